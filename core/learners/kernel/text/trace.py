"""The kernel perceptron's columns of a trace."""

from collections.abc import Sequence

from core.learners.common.classifier import class_of
from core.learners.common.notation import label_number
from core.learners.common.run import Run, Visit
from core.learners.common.text.sums import RESULT, RIGHT, WRONG
from core.text.numbers import in_full, subscript

MOST_COLUMNS = 30
"""With more points, a trace has only the α of the point visited."""


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    alpha, number = ("alpha", str) if plain else ("α", subscript)
    alphas = [alpha + number(j + 1) for j in range(len(run.points))]
    alphas = alphas if len(alphas) <= MOST_COLUMNS else [alpha]
    return ["score", "output" if plain else "out", RESULT, *alphas, "bias" if plain else "b"]


def trace_weights(run: Run) -> int:
    return len(run.points) + 1 if len(run.points) <= MOST_COLUMNS else 2


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    rule, after = visit.run.rule, visit.after
    shown = after if len(after) <= MOST_COLUMNS + 1 else (after[visit.point], after[-1])
    output = label_number(rule, class_of(visit.score, rule.tie_class))
    return [in_full(visit.score), output, WRONG if visit.updated else RIGHT, *map(in_full, shown)]
