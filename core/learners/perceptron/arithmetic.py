"""The numbers that a run computes in: decimals scaled to whole numbers, or floats."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import add, mul
from typing import Any

import numpy as np

from core.arrays import Floats, Mask, Numbers
from core.data.points import LARGEST, Points
from core.errors import InputError
from core.learners.perceptron.rule import TIES, Rule
from core.text.decimals import DECIMALS, Value, decimal, decimals_of

SMALL_JOB = 3000
"""The most numbers in a data set for which Python's own integers are fast enough."""


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """A job's numbers, in the form that `learn` takes."""

    signed: Numbers
    needed: Numbers
    start: Numbers
    rate: int | float
    x_unit: Fraction | None = None
    """What a 1 in `signed` stands for; None in floats."""
    w_unit: Fraction | None = None
    radius: float = 0.0
    """No row of `signed` is longer. Only 64-bit integers need to know."""
    why_floats: str = ""
    """Why floats ran where exact arithmetic was asked for."""

    @property
    def name(self) -> str:
        return "float" if self.w_unit is None else "exact"

    def values(self, raw: Numbers) -> tuple[Value, ...]:
        """Weights in ordinary numbers."""
        return _in_units(raw.tolist(), self.w_unit)

    def point(self, index: int, label: int) -> tuple[Value, ...]:
        """The features of one point in ordinary numbers."""
        return _in_units([label * v for v in self.signed[index, :-1].tolist()], self.x_unit)

    def score(self, w: Numbers, index: int, label: int) -> Value:
        # Not `sum`, which from Python 3.12 corrects float rounding that the rule does not.
        raw = label * reduce(add, map(mul, w.tolist(), self.signed[index].tolist()))
        return _in_units([raw], self._score_unit)[0]

    @cached_property
    def _score_unit(self) -> Fraction | None:
        return self.w_unit and self.x_unit and self.w_unit * self.x_unit

    def could_wrap(self, w: Numbers, updates: int) -> bool:
        """Whether a 64-bit score could overflow within so many more updates."""
        if not self.radius:
            return False
        # As in the convergence proof, an update adds at most (rate·R)² to |w|².
        longest = math.hypot(*w.tolist(), math.sqrt(updates) * self.rate * self.radius)
        return longest * self.radius >= 2.0**62


def _in_units(raw: list[Any], unit: Fraction | None) -> tuple[Value, ...]:
    if unit is None:
        return tuple([value + 0.0 for value in raw])  # No −0.0.
    top, bottom = unit.as_integer_ratio()
    return tuple([Fraction(value * top, bottom) for value in raw])


def arithmetics(points: Points, rule: Rule, rounded: bool = False) -> Iterator[Arithmetic]:
    """The ways to compute this job, best first. The next is for when numbers outgrow the last.

    `rounded` says that the features are the results of float sums, and no decimals.
    """
    size, features = points.x.shape
    signed = np.empty((size, features + 1))
    signed[:, :-1], signed[:, -1] = points.x, rule.bias
    signed *= points.y[:, None]
    largest = max(signed.max(initial=0), -signed.min(initial=0))
    if not largest <= LARGEST:
        raise InputError(f"A feature is larger than {LARGEST:g}, so scores could overflow.")
    wrong_on_line = points.y != TIES[rule.tie]
    start = rule.start_weights(features)

    why = ""
    if rule.arithmetic == "exact":
        why = "these features are not short decimals"
        if not rounded:
            why = f"a number has more than {DECIMALS} decimals"
            for scaled, places in _scalings(signed, largest):
                if not all(_is_short(decimal(value)) for value in (rule.rate, *start)):
                    break
                why = "the numbers grow too long for a job of this size"
                yield from _whole(scaled, wrong_on_line, start, rule.rate, places, largest)
    needed = np.where(wrong_on_line, math.ulp(0), 0.0)
    yield Arithmetic(signed, needed, np.array(start, float), float(rule.rate), why_floats=why)


def _is_short(value: Fraction) -> bool:
    return not 10**DECIMALS % value.denominator


def _scalings(signed: Floats, largest: float) -> Iterator[tuple[Numbers, int]]:
    """The points as whole numbers, with the decimals shifted: in 64 bits, then in any size."""
    places = decimals_of(signed)
    if places is not None and largest * 10**places < 2**50:
        yield np.rint(signed * 10**places).astype(np.int64), places
    if signed.size <= SMALL_JOB and (places is not None or largest * 10**DECIMALS >= 2**50):
        values = [decimal(value) for value in signed.flat]
        if all(map(_is_short, values)):
            whole = [int(value * 10**DECIMALS) for value in values]
            yield np.array(whole, object).reshape(signed.shape), DECIMALS


def _whole(
    signed: Numbers,
    wrong_on_line: Mask,
    start: tuple[float, ...],
    rate: float,
    places: int,
    largest: float,
) -> Iterator[Arithmetic]:
    """The job in these whole numbers, if its start weights fit them."""
    x_unit, finest = Fraction(1, 10**places), 10 ** (2 * DECIMALS)
    counts = [int(value * finest) for value in (decimal(rate) * x_unit, *map(decimal, start))]
    common = math.gcd(*counts)
    step, *weights = (count // common for count in counts)
    bounded = signed.dtype != object
    if not bounded or max(step, *map(abs, weights)) < 2**62:
        radius = max(largest * 10**places * math.sqrt(len(weights)), 1) if bounded else 0.0
        first: Any = np.array(weights, signed.dtype)
        w_unit = Fraction(common, finest)
        needed = wrong_on_line.astype(signed.dtype)
        yield Arithmetic(signed, needed, first, step, x_unit, w_unit, radius)
