"""The settings that say in which order the points are visited, and in which numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from core.data.points import Points
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.common.setting import Scope, setting
from core.text.typed import typed_whole

ORDERS = {
    "cyclic": "in turn",
    "shuffled": "shuffled each pass",
    "first-wrong": "first wrong point",
    "random-wrong": "random wrong point",
}
ARITHMETICS = {"exact": "exact, as on paper", "float": "floats, as in NumPy"}


def _picks(text: str) -> tuple[tuple[int, int], ...]:
    parts = (part.rpartition(":") for part in text.split(","))
    return tuple(
        (typed_whole(step) - 1 if step else place, typed_whole(point) - 1)
        for place, (step, _, point) in enumerate(parts)
    )


@dataclass(frozen=True, kw_only=True)
class MistakeRule(Rule):
    first_row: int = setting(
        1,
        "First row",
        "from row {}",
        Scope.DATA,
        parse=typed_whole,
        metavar="K",
        help="rotate the rows to begin with this one",
    )
    order: str = setting("cyclic", "Order", "{}", choices=ORDERS)
    arithmetic: str = setting("exact", "Arithmetic", "{}", choices=ARITHMETICS)
    picks: tuple[tuple[int, int], ...] = setting(
        (),
        "",
        "picked points",
        Scope.DATA,
        parse=_picks,
        show=str,
        option="pick",
        metavar="[STEP:]POINT,…",
        help="choose who is visited",
    )
    """Points chosen by hand: (step, point), both from 0. Each takes that step's turn."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.first_row < 1:
            raise InputError("The first row must be 1 or more.")
        if any(step < 0 or point < 0 for step, point in self.picks):
            raise InputError("Picked steps and points count from 1.")

    @property
    def has_passes(self) -> bool:
        """False for the orders in which every step is an update."""
        return self.order in ("cyclic", "shuffled")

    @property
    def shows_rounding(self) -> bool:
        return self.arithmetic == "float"

    @property
    def stops_when_clean(self) -> bool:
        """Whether a pass with no update is the last."""
        return True

    def check_points(self, points: Points, features: int) -> None:
        super().check_points(points, features)
        self.check_rows(len(points))

    def check_rows(self, points: int) -> None:
        if self.first_row > max(points, 1):
            raise InputError(f"The first row is {self.first_row}, but there are {points} points.")
        if any(point >= points for _, point in self.picks):
            raise InputError(f"A picked point is past the last of the {points} points.")

    def for_points(self, points: int) -> Self:
        return replace(self, picks=(), first_row=self.first_row if self.first_row <= points else 1)

    def with_pick(self, step: int, point: int) -> Self:
        return replace(self, picks=(*(p for p in self.picks if p[0] < step), (step, point)))


def shared_conventions(rule: MistakeRule, points: int) -> Iterator[tuple[str, str, Any]]:
    for rate in (1, 0.5, 0.1):
        yield f"the rate is {rate}", "rate", rate
    yield "the search starts again from the first point after each update", "order", "first-wrong"
    yield "the points are visited in turn", "order", "cyclic"
    yield f"there is {'no' if rule.bias else 'a'} bias", "bias", not rule.bias
    if rule.bias:
        yield f"the bias is {'not ' * rule.fixed_bias}fixed", "fixed_bias", not rule.fixed_bias
    yield "the weights start from zero", "start", None
    yield "the sums are exact", "arithmetic", "exact"
    yield "the sums are done in floats", "arithmetic", "float"
    for row in range(1, min(points, 8) + 1):
        yield f"training starts from point {row}", "first_row", row
