"""A run as a short program that stands alone and prints the same weights."""

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.common.run import Stop
from core.learners.common.text.script import MAX_NUMBERS, TOO_LARGE, data_fields
from core.learners.gradient.run import GradientRun
from core.text.numbers import in_full

_PROGRAM = '''\
"""Gradient descent, with its data. Exported from Perceptron Lab; it needs only NumPy."""

{math}import numpy as np

# One row a point: {names}, then {targets}.
DATA = """
{rows}
"""
X, T = np.hsplit(np.loadtxt(DATA.splitlines(), ndmin=2), [{features}])
{standardize}
# For each layer, a row for each neuron: its weights, then its bias.
layers = [
{start}
]
RATE, L2, BATCH = {rate}, {l2}, {batch}
{chance}{exp}

def total(terms):
    """Adds from first to last, as the app does. Any other order changes the last digits."""
    return np.cumsum(terms, axis=0)[-1]

{functions}
def learn(x, t):
    """One update, on a column of x and of t for each point. Gives the sum of (t - o)^2."""
    inputs, a = [], x
    for w in layers:
        inputs.append(np.vstack([a, np.ones(a.shape[1])]))  # The bias has the input 1.
        z = total(w.T[:, :, None] * inputs[-1][:, None, :])
        a = {activate}
    o = a
    delta = {delta}
    for w, a in zip(layers[::-1], inputs[::-1]):
        slope = total(delta.T[:, :, None] * a.T[:, None, :]){share}
{back}        w[:, :-1] -= RATE * (slope[:, :-1] + L2 * w[:, :-1])
{bias}    return np.sum((t - o) ** 2)


{loop}

{result}'''
_SIGMOID = """
def sigmoid(z):
    return 1 / (1 + exp(np.minimum(-z, 700)))

"""
_SOFTMAX = """
def softmax(z):
    powers = exp(z - z.max(axis=0))
    return powers / total(powers)

"""
_ACTIVATIONS = {
    "linear": ("z", ""),
    "sigmoid": ("sigmoid(z)", " * ({0} * (1 - {0}))"),
    "tanh": ("2 * sigmoid(2 * z) - 1", " * (1 - {0} * {0})"),
    "bipolar": ("2 * sigmoid(z) - 1", " * ((1 - {0} * {0}) / 2)"),
    "relu": ("np.maximum(z, 0)", " * ({0} > 0)"),
    "softmax": ("softmax(z)", ""),
}
"""Each one's code, and that of its slope as a factor."""
_LOSS_SLOPES = {"half-squared": "(o - t)", "squared": "2 * (o - t)", "hinge": "-t * (t * o <= 1)"}


def script_of(dataset: Dataset, run: GradientRun) -> str:
    rule, space, descent, shape = run.rule, run.space, run.descent, run.descent.shape
    if descent.x.size + descent.targets.size > MAX_NUMBERS:
        raise InputError(TOO_LARGE)
    (hidden, hidden_slope), (output, output_slope) = (
        _ACTIVATIONS[name] for name in (shape.hidden, shape.output)
    )
    activate = f"{output} if w is layers[-1] else {hidden}" if rule.layers else output
    functions = _SIGMOID * ("sigmoid" in activate) + _SOFTMAX * (shape.output == "softmax")
    back = f"total(w[:, :-1, None] * delta[:, None, :]){hidden_slope.format('a[:-1]')}"
    delta = "o - t"
    if shape.loss in _LOSS_SLOPES:
        delta = _LOSS_SLOPES[shape.loss] + output_slope.format("o")
    rows = zip(space.expanded(run.points.x).tolist(), descent.targets.tolist(), strict=True)
    return _PROGRAM.format(
        math="import math\n\n" * bool(functions),
        **data_fields(dataset, space, (x + t for x, t in rows)),
        targets="the target" + "s" * (shape.sizes[-1] > 1),
        features=shape.sizes[0],
        start="\n".join(
            f"    np.array({t.tolist()})," for t in shape.tables(descent.start.weights)
        ),
        rate=in_full(rule.rate),
        l2=in_full(rule.l2),
        batch=descent.batch,
        chance=f"chance = np.random.PCG64({rule.seed})\n" * (rule.order == "shuffled"),
        exp="exp = np.vectorize(math.exp, [float])\n" * bool(functions),
        functions=functions,
        activate=activate,
        delta=delta,
        share=" * (1 / x.shape[1])" * (descent.method.mean and descent.batch > 1),
        back=f"        if w is not layers[0]:\n            delta = {back}\n" * bool(rule.layers),
        bias="        w[:, -1] -= RATE * slope[:, -1]\n" * rule.learns_bias,
        loop="\n".join(_loop(run)),
        result="".join(f"{line}\n" for line in _result(run)),
    )


def _loop(run: GradientRun) -> list[str]:
    rule, passes, batches = run.rule, run.rule.passes, "range(0, len(X), BATCH)"
    order = "np.arange(len(X))"
    if rule.order == "shuffled":
        order = "np.argsort(chance.random_raw(len(X)) >> 24, kind='stable')"
    lines = []
    if run.stop in (Stop.BLOWN, Stop.WORK):
        passes = run.end.passes or 0
        lines.append(f"UPDATES = {run.updates}  # The app ends the run here.")
        batches += f"[: UPDATES - number * {run.pass_steps}]"
    lines += [
        f"for number in range({passes}):",
        f"    order = {order}",
        f"    batches = [order[first : first + BATCH] for first in {batches}]",
        "    error = sum(learn(X[batch].T, T[batch].T) for batch in batches)",
    ]
    if rule.stop_error:
        lines += [f"    if error < {in_full(rule.stop_error)}:", "        break"]
    return lines


def _result(run: GradientRun) -> list[str]:
    lines = ['print("layers:", [w.tolist() for w in layers])']
    if len(run.neurons) == 1:
        lines.append("weights, bias = layers[0][0, :-1], layers[0][0, -1]")
        if run.space.mean is not None:
            lines.append("weights, bias = weights / deviation, bias - weights / deviation @ mean")
        lines += ['print("weights:", weights.tolist())', 'print("bias:", float(bias))']
    return lines
