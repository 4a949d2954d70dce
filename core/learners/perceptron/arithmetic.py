"""The perceptron's numbers, in whole numbers or in floats."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.arrays import Floats, Numbers
from core.data.points import NEGATIVE, POSITIVE, Points
from core.data.transform import Space
from core.learners.common.mistakes.arithmetic import ROOMY, ways
from core.learners.common.mistakes.lines import LineArithmetic, whole_lines
from core.learners.perceptron.learning_rule import Convention
from core.learners.perceptron.loops import LOOPS
from core.learners.perceptron.settings import PerceptronRule
from core.text.decimals import decimal


def arithmetics(
    points: Points, space: Space, features: Floats, rule: PerceptronRule
) -> Iterator[LineArithmetic]:
    start = rule.start_weights(features.shape[1])
    alike: dict[str, Any] = {"loops": LOOPS, "y": points.y}

    def whole(x: Numbers, places: int) -> LineArithmetic | None:
        if not (job := whole_lines(x, places, decimal(rule.rate) * (1 + rule.doubled), start)):
            return None
        band = None
        if rule.band is not None:
            band = math.floor(decimal(rule.band) / job.x_unit / job.w_unit)
        if x.dtype != object and (band or 0) >= ROOMY:
            return None
        return LineArithmetic(
            x=x,
            start=job.start,
            x_unit=job.x_unit,
            w_unit=job.w_unit,
            plain=not (rule.band or rule.batch or rule.fixed_bias),
            **_conventions(rule, job.rate, job.bias_rate, band),
            **alike,
        )

    def floats() -> LineArithmetic:
        rate, band = float(rule.step_size), rule.band and float(rule.band)
        x, conventions = np.ascontiguousarray(features), _conventions(rule, rate, rate, band)
        return LineArithmetic(x=x, start=np.array(start, float), **conventions, **alike)

    settings = (rule.rate, *start) if rule.arithmetic == "exact" else None
    return ways(space, points.x, features, settings, whole, floats)


def _conventions(rule: PerceptronRule, rate: Any, bias_rate: Any, band: Any) -> dict[str, Any]:
    """For updating and for judging, with all numbers of one kind."""
    tie = {POSITIVE: 1, NEGATIVE: -1}.get(rule.tie_class, 0)
    judging = Convention(rate, bias_rate * rule.learns_bias, rate * 0, tie)
    updating = judging if band is None else judging._replace(band=judging.band + band, tie=0)
    return {"updating": updating, "judging": judging}
