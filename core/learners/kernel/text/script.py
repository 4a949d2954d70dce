"""A run as a short program that stands alone and prints the same weights."""

from core.data.dataset import Dataset
from core.learners.common.mistakes.text.script import program
from core.learners.common.text.script import spaced
from core.learners.kernel.run import KernelRun
from core.text.numbers import in_full

_RULE = """\
start = numbers("{start}")
alphas, bias = start[:-1], start[-1]


def kernel(x):
    return {kernel}


# Each point's sum of alpha * y * K, which every update keeps up to date.
sums = sum((alphas[j] * Y[j] * kernel(X[j]) for j in np.flatnonzero(alphas)), alphas * 0)


def is_mistake(point):
    return Y[point] * (sums[point] + bias) <= 0


def update(point):
    global bias, sums
    alphas[point] += rate
    bias += bias_rate * Y[point]
    sums = sums + rate * Y[point] * kernel(X[point])
"""
_RESULT = """\
print("alphas:", [float(alpha) for alpha in alphas])
print("bias:", float(bias))
"""


def script_of(dataset: Dataset, run: KernelRun) -> str:
    degree, constant = run.rule.polynomial
    kernel = f"np.exp(-{run.rule.gamma!r} * dot(X - x, X - x))"
    if degree:
        kernel = f'np.prod([dot(X, x) + number("{in_full(constant)}")] * {degree}, axis=0)'
    rule = _RULE.format(start=spaced(run.weights(0)), kernel=kernel)
    return program("The kernel perceptron", dataset, run, run.points.y.tolist(), rule, _RESULT)
