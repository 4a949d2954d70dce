"""The settings of the multiclass perceptron."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from core.data.classes import Takes
from core.data.points import Points
from core.errors import InputError
from core.learners.common.mistakes.settings import MistakeRule, shared_conventions
from core.learners.common.rule import Course, Need
from core.learners.common.setting import setting

RIVALS = {"best": "the predicted class", "all": "all that score as high"}
MAX_WEIGHTS = 50_000


@dataclass(frozen=True, kw_only=True)
class MulticlassRule(MistakeRule):
    rivals: str = setting(
        "best", "Take from", "{} rivals", choices=RIVALS, help="which classes a mistake takes from"
    )

    def offers_on(self, points: Points) -> frozenset[Need]:
        return frozenset({Need.MISTAKES, Need.CLASS_SCORES})

    @property
    def takes(self) -> Takes:
        return Takes.MANY

    def start_lines(self, features: int, classes: int) -> tuple[float, ...]:
        """Class by class. With the bias off, the biases may be left out."""
        full = (features + 1) * classes
        if full > MAX_WEIGHTS:
            raise InputError(f"That makes {full:,} weights; the limit is {MAX_WEIGHTS:,}.")
        if not self.start:
            return (0.0,) * full
        if len(self.start) not in (full, (features + self.bias) * classes):
            raise InputError(
                f"Give {full} start values (for each of the {classes} classes, a weight for "
                f"each feature, then the bias), not {len(self.start)}."
            )
        width = len(self.start) // classes
        each = (replace(self, start=self.start[k * width :][:width]) for k in range(classes))
        return sum((rule.start_weights(features) for rule in each), ())

    def check_points(self, points: Points, features: int) -> None:
        self.start_lines(features, points.classes)
        self.check_rows(len(points))


COURSES = {
    "multiclass": Course("multiclass", "A line for each class", MulticlassRule(), common=True)
}


def other_conventions(rule: MulticlassRule, points: int) -> Iterator[tuple[str, str, Any]]:
    yield "only the predicted class loses the point", "rivals", "best"
    yield "every class that scores as high as the true one loses the point", "rivals", "all"
    yield from shared_conventions(rule, points)
