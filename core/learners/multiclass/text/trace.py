"""The multiclass perceptron's columns of a trace."""

from collections.abc import Sequence

from core.learners.common.notation import units_suffix, weight_names
from core.learners.common.run import Run, Visit
from core.learners.common.text.sums import RESULT, RIGHT, WRONG
from core.learners.multiclass.text.sums import Contest
from core.text.numbers import in_full


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    classes, units = run.points.names, units_suffix(run.space)
    weights = weight_names(run.rule, features, plain)
    return [
        *(f"score {name}" for name in classes),
        "output" if plain else "out",
        RESULT,
        *(f"{weight} of {name}{units}" for name in classes for weight in weights),
    ]


def trace_weights(run: Run) -> int:
    return len(run.weights(0))


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    contest = Contest(visit)
    return [
        *map(in_full, contest.scores),
        "none" if contest.winner is None else visit.run.points.names[contest.winner],
        WRONG if visit.updated else RIGHT,
        *map(in_full, visit.after),
    ]
