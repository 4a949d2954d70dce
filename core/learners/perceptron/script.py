"""A run as a short NumPy program that stands alone and prints the same weights."""

from collections.abc import Iterable

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.perceptron.rule import Rule
from core.learners.perceptron.run import Run, Stop
from core.text.numbers import in_full

MAX_NUMBERS = 500_000

_WRONG = {
    "mistake": "y[i] * score(w, i) <= 0",
    "positive": "(1 if score(w, i) >= 0 else -1) != y[i]",
    "negative": "(1 if score(w, i) > 0 else -1) != y[i]",
}

_PROGRAM = """\
\"\"\"The perceptron, with its data. Exported from Perceptron Lab; it needs only NumPy.\"\"\"
{imports}
import numpy as np

# One row a point: {names}, then the label.
data = np.array([
{rows}
], dtype=object)
{numbers}
X, y = number(data[:, :-1]), data[:, -1]
{standardize}X = np.column_stack([X, number([{one}] * len(X))])  # the bias is the last weight
w = number({start})
rate = number([{rate}])[0]
rows = np.roll(np.arange(len(X)), {roll})
{chance}

def score(w, i):
    return np.cumsum(w * X[i])[-1]  # left to right, with the bias last


def wrong(w, i):
    return {wrong}


history = []  # the weights after each step
{loop}
{variant}{own_units}
print("weights:", [float(value) for value in w[:-1]])
print("bias:", float(w[-1]))
"""

_IN_PASSES = """\
for _ in range({passes}):
    clean = {clean}
    for i in {order}:{pick}
        if wrong(w, i):
            w = w + rate * y[i] * X[i]
            clean = False
        history.append(w)
{stop}"""

_AMONG_WRONG = """\
while len(history) < {limit} and any(wrong(w, i) for i in rows):
    i = {picked}next(i for i in {order} if wrong(w, i))
    w = w + rate * y[i] * X[i]
    history.append(w)
"""

_ORDERS = {
    "cyclic": "rows",
    "first-wrong": "rows",
    "shuffled": "rows[np.argsort(chance.random_raw(len(X)) >> 24, kind='stable')]",
    "random-wrong": "iter(lambda: rows[chance.random_raw() % len(X)], -1)",
}

_VARIANTS = {
    "plain": "",
    "pocket": "seen = [number({start}), *history]\n"
    "w = min(seen, key=lambda w: sum(wrong(w, i) for i in rows))\n",
    "averaged": "w = sum(history) / len(history) if history else w\n",
}


def script_of(dataset: Dataset, run: Run) -> str:
    rule, space = run.rule, run.space
    if run.features.x.size > MAX_NUMBERS or run.stop is Stop.UPDATES:
        raise InputError(
            f"This run is too large for a script, which holds {MAX_NUMBERS:,} numbers."
        )
    exact = run.arithmetic.name == "exact"
    x = space.expanded(run.points.x, on_paper=True)
    start = _listed(rule.start_weights(x.shape[1]))
    standardize = own_units = ""
    if space.mean is not None and space.deviation is not None:
        standardize = (
            f"mean, deviation = number({_listed(space.mean)}), number({_listed(space.deviation)})\n"
            "X = (X - mean) / deviation\n"
        )
        own_units = "w = np.append(w[:-1] / deviation, w[-1] - w[:-1] / deviation @ mean)\n"
    chance = f"chance = np.random.PCG64({rule.seed})\n" * (_ORDERS[rule.order] != "rows")
    picks = f"picks = {dict(rule.picks)}  # step: point, both from 0\n" * bool(rule.picks)
    names = space.transform.names([column.name for column in dataset.features])
    return _PROGRAM.format(
        imports="\nfrom fractions import Fraction\n" * exact,
        # Written as Python literals, no name can break out of its comment.
        names=", ".join(map(repr, names)),
        rows="\n".join(
            f"    {_listed([*row, y])}," for row, y in zip(x, run.points.y, strict=True)
        ),
        numbers="number = np.vectorize(lambda value: Fraction(str(value)))  # exact, as on paper"
        if exact
        else "number = np.vectorize(float)",
        standardize=standardize,
        one=int(rule.bias),
        start=start,
        rate=in_full(rule.rate),
        roll=1 - rule.first_row,
        chance=chance + picks,
        wrong=_WRONG[rule.tie],
        loop=_loop(rule, run.updates if run.stop is Stop.WORK else rule.passes * len(x)),
        variant=_VARIANTS[rule.variant].format(start=start),
        own_units=own_units,
    )


def _loop(rule: Rule, limit: int) -> str:
    order = _ORDERS[rule.order]
    if not rule.has_passes:
        picked = "picks[len(history)] if len(history) in picks else " * bool(rule.picks)
        return _AMONG_WRONG.format(limit=limit, order=order, picked=picked)
    return _IN_PASSES.format(
        passes=rule.passes,
        clean="len(history) > max(picks)" if rule.picks else "True",
        order=order,
        pick="\n        i = picks.get(len(history), i)" * bool(rule.picks),
        # The average goes on through all the passes.
        stop="" if rule.variant == "averaged" else "    if clean:\n        break\n",
    )


def _listed(values: Iterable[float]) -> str:
    return f"[{', '.join(in_full(float(value)) for value in values)}]"
