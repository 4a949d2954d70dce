"""The rule as a listing, as columns of a trace, and as a program."""

from collections.abc import Sequence

from core.data.dataset import Dataset
from core.learners.common.classifier import class_of
from core.learners.common.mistakes.listing import looped, times_rate
from core.learners.common.mistakes.script import program
from core.learners.common.notation import label_number
from core.learners.common.run import Run, Visit
from core.learners.common.script import spaced
from core.learners.common.sums import RESULT, RIGHT, WRONG
from core.learners.kernel.rule import KernelRule
from core.learners.kernel.training import KernelRun
from core.text.numbers import figure, in_full, subscript
from core.text.sums import Listing

MOST_COLUMNS = 30
"""With more points, a trace has only the α of the point visited."""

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


def listing_of(rule: KernelRule) -> Listing:
    start = "α as given" if any(rule.start or ()) else "α = 0" + ", b = 0" * rule.bias
    wrong = f"yᵢ(Σ αⱼ·yⱼ·K(xⱼ, xᵢ){' + b' * rule.bias}) ≤ 0"
    update = f"αᵢ += {figure(rule.rate)}" + f",  b += {times_rate(rule)}yᵢ" * rule.learns_bias
    return looped(rule, f"{start};  K = {rule.formula}", "(xᵢ, yᵢ)", wrong, [update])


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    alpha, number = ("alpha", str) if plain else ("α", subscript)
    alphas = [alpha + number(j + 1) for j in range(len(run.points))]
    alphas = alphas if len(alphas) <= MOST_COLUMNS else [alpha]
    return ["score", "output" if plain else "out", RESULT, *alphas, "bias" if plain else "b"]


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    rule, after = visit.run.rule, visit.after
    shown = after if len(after) <= MOST_COLUMNS + 1 else (after[visit.point], after[-1])
    output = label_number(rule, class_of(visit.score, rule.tie_class))
    return [in_full(visit.score), output, WRONG if visit.updated else RIGHT, *map(in_full, shown)]


def script_of(dataset: Dataset, run: KernelRun) -> str:
    degree, constant = run.rule.polynomial
    kernel = f"np.exp(-{run.rule.gamma!r} * dot(X - x, X - x))"
    if degree:
        kernel = f'np.prod([dot(X, x) + number("{in_full(constant)}")] * {degree}, axis=0)'
    rule = _RULE.format(start=spaced(run.weights(0)), kernel=kernel)
    return program("The kernel perceptron", dataset, run, run.points.y.tolist(), rule, _RESULT)
