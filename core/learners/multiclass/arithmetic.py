"""The multiclass perceptron's numbers, in whole numbers or in floats."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from core.arrays import Floats, Numbers
from core.data.points import Points
from core.data.transform import Space
from core.learners.common.mistakes.arithmetic import ways
from core.learners.common.mistakes.lines import LineArithmetic, whole_lines
from core.learners.common.mistakes.loops import Loops
from core.learners.multiclass.learning_rule import Convention, add, is_mistake, learn, score, winner
from core.learners.multiclass.settings import MulticlassRule
from core.text.decimals import decimal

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


def arithmetics(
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
