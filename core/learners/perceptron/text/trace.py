"""The perceptron's columns of a trace."""

from collections.abc import Sequence

from core.learners.common.classifier import class_of
from core.learners.common.notation import label_number, units_suffix, weight_names
from core.learners.common.run import Run, Visit
from core.learners.common.text.sums import RESULT, RIGHT, WRONG
from core.learners.perceptron.text.sums import result_of
from core.text.numbers import in_full


def _shown(run: Run, plain: bool) -> int | None:
    """How many weights: a bias that is off has a column only where programs expect one."""
    return None if plain or run.rule.bias else -1


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    names = weight_names(run.rule, features, plain)[: _shown(run, plain)]
    units = units_suffix(run.space)
    return [
        "score",
        "output" if plain else "out",
        RESULT,
        *(name + units for name in names),
    ]


def trace_weights(run: Run) -> int:
    return len(run.weights(0)[: _shown(run, plain=False)])


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    rule = visit.run.rule
    weights = map(
        in_full,
        visit.after if plain else rule.symbols.written(visit.after)[: _shown(visit.run, plain)],
    )
    if not visit.single:
        return ["", "", WRONG if visit.updated else RIGHT, *weights]
    output = label_number(rule, class_of(visit.score, rule.tie_class))
    return [in_full(visit.score), output, result_of(visit), *weights]
