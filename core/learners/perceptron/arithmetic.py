"""The numbers that a run computes in: decimals scaled to whole numbers, or floats."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Mask, Numbers, Signs
from core.data.points import LARGEST, NEGATIVE, POSITIVE, Points
from core.data.transform import Space
from core.errors import InputError
from core.learners.perceptron import learning, loops
from core.learners.perceptron.learning import Convention
from core.learners.perceptron.rule import PerceptronRule
from core.text.decimals import DECIMALS, Value, decimal, decimals_of

SMALL_JOB = 3000
"""The most numbers in a data set for which Python's own integers are fast enough."""


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """A job's numbers, in the form that the learning rule takes."""

    x: Numbers
    y: Signs
    start: Numbers
    """The weights, then the bias: the first state."""
    updating: Convention
    judging: Convention
    """Without the band, so that its mistakes are the wrong points."""
    x_unit: Fraction | None = None
    """What a 1 in `x` stands for; None in floats."""
    w_unit: Fraction | None = None
    """The same for a weight. The bias and scores count in the product of the two."""
    radius: float = 0.0
    """No point is longer, with its bias input. Only 64-bit integers need to know."""
    why_floats: str = ""

    @cached_property
    def _score_unit(self) -> Fraction | None:
        return self.w_unit and self.x_unit and self.w_unit * self.x_unit

    @cached_property
    def units(self) -> Floats:
        """What turns a state into floats to draw."""
        return np.array([self.w_unit or 1] * self.x.shape[1] + [self._score_unit or 1], float)

    def values(self, state: Numbers) -> tuple[Value, ...]:
        """A state in ordinary numbers."""
        *weights, bias = state.tolist()
        return _in_units(weights, self.w_unit) + _in_units([bias], self._score_unit)

    def point(self, index: int) -> tuple[Value, ...]:
        return _in_units(self.x[index].tolist(), self.x_unit)

    def score(self, state: Numbers, index: int) -> Value:
        *weights, bias = state.tolist()
        raw = learning.score(weights, bias, self.x[index].tolist())
        return _in_units([raw], self._score_unit)[0]

    def mistakes(self, state: Numbers, convention: Convention) -> Mask:
        marks = np.empty(len(self.y), bool)
        loops.mark_mistakes(self.x, self.y, state, convention, marks)
        return marks

    def replay(self, state: Numbers, points: Numbers, keep: bool = True) -> Numbers:
        """Update `state` on each of these points. With `keep`, gives it after each."""
        path = np.empty((max(len(points) * keep, 1), len(state)), state.dtype)
        loops.replay(self.x.take(points, axis=0), self.y.take(points), state, self.updating, path)
        return path[: len(points) * keep]

    def could_wrap(self, state: Numbers, updates: int, plain: bool) -> bool:
        """Whether a 64-bit score could overflow within so many more updates."""
        if not (self.radius and self.x_unit):
            return False
        *weights, bias = state.tolist()
        length = math.hypot(*weights, bias * float(self.x_unit))
        step = self.updating.rate * self.radius
        # As in the convergence proof, a plain update adds at most (rate·R)² to |w|².
        longest = (
            math.hypot(length, math.sqrt(updates) * step) if plain else length + updates * step
        )
        return longest * self.radius >= 2.0**62


def _in_units(raw: list[Any], unit: Fraction | None) -> tuple[Value, ...]:
    if unit is None:
        return tuple([value + 0.0 for value in raw])  # No −0.0.
    top, bottom = unit.as_integer_ratio()
    return tuple([Fraction(value * top, bottom) for value in raw])


def arithmetics(
    points: Points, space: Space, features: Floats, rule: PerceptronRule
) -> Iterator[Arithmetic]:
    """The ways to compute this job, best first. The next is for when numbers outgrow the last."""
    largest = max(features.max(initial=0), -features.min(initial=0))
    if not largest <= LARGEST:
        raise InputError(f"A feature is larger than {LARGEST:g}, so scores could overflow.")
    start, why = rule.start_weights(features.shape[1]), ""
    if rule.arithmetic == "exact":
        why = "these features are not short decimals"
        if not space.rounded:
            why = f"a number has more than {DECIMALS} decimals"
            if all(_is_short(decimal(value)) for value in (rule.rate, *start)):
                short = decimals_of(features)
                if short is not None:
                    why = "the numbers grow too long for a job of this size"
                for x, places in _scalings(points, space, features, short, largest):
                    yield from _whole(x, points.y, rule, places, largest)
    rate, band = float(rule.step_size), rule.band and float(rule.band)
    x, conventions = np.ascontiguousarray(features), _conventions(rule, rate, rate, band)
    yield Arithmetic(x, points.y, np.array(start, float), *conventions, why_floats=why)


def _conventions(
    rule: PerceptronRule, rate: Any, bias_rate: Any, band: Any
) -> tuple[Convention, Convention]:
    """For updating and for judging, with all numbers of one kind."""
    tie = {POSITIVE: 1, NEGATIVE: -1}.get(rule.tie_class, 0)
    judging = Convention(rate, bias_rate * rule.learns_bias, rate * 0, tie)
    if band is None:
        return judging, judging
    return judging._replace(band=judging.band + band, tie=0), judging


def _is_short(value: Fraction) -> bool:
    return not 10**DECIMALS % value.denominator


def _scalings(
    points: Points, space: Space, features: Floats, places: int | None, largest: float
) -> Iterator[tuple[Numbers, int]]:
    """The features as whole numbers, with the decimals shifted: in 64 bits, then in any size."""
    places = None if space.loses_digits(points.x) else places
    if places is not None and largest * 10**places < 2**50:
        yield np.rint(features * 10**places).astype(np.int64, order="C"), places
    small = len(features) * (features.shape[1] + 1) <= SMALL_JOB
    if small and (places is not None or largest * 10**DECIMALS >= 2**40):
        values = space.on_paper(points.x)
        if all(map(_is_short, values.flat)):
            whole = [int(value * 10**DECIMALS) for value in values.flat]
            yield np.array(whole, object).reshape(values.shape), DECIMALS


def _whole(
    x: Numbers, y: Signs, rule: PerceptronRule, places: int, largest: float
) -> Iterator[Arithmetic]:
    """The job in these whole numbers, if its start weights fit them."""
    one, finest, start = 10**places, 10 ** (2 * DECIMALS), rule.start_weights(x.shape[1])
    step = decimal(rule.rate) * (1 + rule.doubled) / one
    counts = [int(value * finest) for value in (step, *map(decimal, start))]
    common = math.gcd(*counts)
    rate, *weights, bias = (count // common for count in counts)
    state, bias_rate, w_unit = [*weights, bias * one], rate * one * one, Fraction(common, finest)
    band = rule.band and math.floor(decimal(rule.band) * one / w_unit)
    conventions = _conventions(rule, rate, bias_rate, None if band is None else int(band))
    bounded = x.dtype != object
    if not bounded or max(bias_rate, band or 0, *map(abs, state)) < 2**62:
        first: Any = np.array(state, x.dtype)
        exact = Arithmetic(x, y, first, *conventions, Fraction(1, one), w_unit)
        radius = max(largest, 1) * one * math.sqrt(len(state))
        yield replace(exact, radius=radius) if bounded else exact
