"""Training a line for each class, and the run that comes of it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.data.points import Points
from core.data.transform import Space, Transform
from core.learners.common.mistakes.arithmetic import in_units, ways
from core.learners.common.mistakes.lines import LineArithmetic, whole_lines
from core.learners.common.mistakes.loops import Loops
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.mistakes.trainer import train_logged
from core.learners.multiclass.classifier import ClassLines
from core.learners.multiclass.learning import Convention, add, is_mistake, learn, score, winner
from core.learners.multiclass.rule import MulticlassRule
from core.progress import Progress, unwatched
from core.text.decimals import Value, decimal
from core.text.numbers import counted

MAX_KEPT = 30_000_000
"""The most numbers in all of a run's checkpoints."""

LOOPS = Loops(
    learn,
    is_mistake,
    learn,
    (add, score, winner),
    lambda kind: (np.zeros((2, 2), kind), Convention(kind(1), kind(1), 2, False)),
    plane=True,
)


class MulticlassArithmetic(LineArithmetic):
    @property
    def interval(self) -> int:
        return max(super().interval, 512)

    @property
    def most_updates(self) -> float:
        return MAX_KEPT // len(self.start) * self.interval


@dataclass(frozen=True, eq=False, kw_only=True)
class MulticlassRun(LoggedRun):
    rule: MulticlassRule
    arithmetic: LineArithmetic

    def classifier(self, weights: Iterable[Value]) -> ClassLines:
        first_wins = self.rule.rivals == "best"
        return ClassLines(self.space, tuple(weights), self.points.names, first_wins, self.exact)

    def path(self, updates: Iterable[int]) -> Floats:
        states = np.array([self.state(made) for made in updates], np.float64)
        return states * np.tile(self.arithmetic.units, self.points.classes)

    def scores(self, updates: int, point: int) -> tuple[Value, ...]:
        """One for each class."""
        lines, x = self.state(updates).tolist(), self.arithmetic.x[point].tolist()
        raw = [score(lines, k, x) for k in range(self.points.classes)]
        return in_units(raw, self.arithmetic.score_unit)

    def score(self, updates: int, point: int) -> Value:
        return max(self.scores(updates, point))

    def line(self, updates: int, label: int) -> tuple[Value, ...]:
        numbers = self.arithmetic
        return numbers.line_values(numbers.lines(self.state(updates))[label])

    @property
    def biases(self) -> Ints:
        features = self.features.x.shape[1]
        return np.arange(features, len(self.arithmetic.start), features + 1)

    @property
    def weights_wanted(self) -> str:
        each = counted(self.features.x.shape[1], "weight") + " and the bias" * self.rule.learns_bias
        return f"{each} for each of {self.points.classes} classes"


def train(
    points: Points,
    rule: MulticlassRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> MulticlassRun:
    return train_logged(MulticlassRun, _arithmetics, points, rule, transform, progress, time_limit)


def _arithmetics(
    points: Points, space: Space, features: Floats, rule: MulticlassRule
) -> Iterator[LineArithmetic]:
    start = rule.start_lines(features.shape[1], points.classes)

    def made(x: Numbers, first: Numbers, rate: Any, bias_rate: Any, **units: Any) -> LineArithmetic:
        how = Convention(rate, bias_rate * rule.learns_bias, points.classes, rule.rivals == "all")
        return MulticlassArithmetic(
            loops=LOOPS, x=x, y=points.labels, start=first, updating=how, judging=how, **units
        )

    def whole(x: Numbers, places: int) -> LineArithmetic | None:
        job = whole_lines(x, places, decimal(rule.rate), start)
        return job and made(x, *job[:3], x_unit=job.x_unit, w_unit=job.w_unit)

    def floats() -> LineArithmetic:
        rate = float(rule.rate)
        return made(np.ascontiguousarray(features), np.array(start, float), rate, rate)

    settings = (rule.rate, *start) if rule.arithmetic == "exact" else None
    return ways(space, points.x, features, settings, whole, floats)
