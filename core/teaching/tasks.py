"""Tasks that a scene can set, and that the app checks."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.analysis.evaluation.evaluation import Evaluation
from core.data.points import Points
from core.learners.common.run import Moment


@dataclass(frozen=True)
class Attempt:
    """Where the student stands."""

    given: Points
    """The points as the scene gave them."""
    moment: Moment
    my_line: Evaluation | None
    separable: bool | None

    def added(self, count: int) -> bool:
        """Whether the points are those given, and so many more."""
        now, size = self.moment.run.points, len(self.given)
        same = np.array_equal(now.x[:size], self.given.x) and np.array_equal(
            now.y[:size], self.given.y
        )
        return same and len(now) == size + count


@dataclass(frozen=True)
class Task:
    text: str
    done: Callable[[Attempt], bool]


def _separates(attempt: Attempt) -> bool:
    return bool(attempt.my_line and attempt.added(0) and not attempt.my_line.wrong)


def _converged(attempt: Attempt) -> bool:
    return bool(attempt.moment.stop) and attempt.moment.run.converged


def _learned_opposite(attempt: Attempt) -> bool:
    now, given = attempt.moment.run.points, attempt.given
    return (
        _converged(attempt) and np.array_equal(now.x, given.x) and np.array_equal(now.y, -given.y)
    )


TASKS = {
    "separate": Task("Draw My line so that it separates the points", _separates),
    "break": Task(
        "Add one point so that no line can separate them",
        lambda attempt: attempt.added(1) and attempt.separable is False,
    ),
    "converge": Task(
        "Train on these points until the run converges",
        lambda attempt: attempt.added(0) and _converged(attempt),
    ),
    "flip": Task("Flip every label, then train until the run converges", _learned_opposite),
}
