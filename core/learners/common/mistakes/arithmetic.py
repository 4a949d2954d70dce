"""The numbers that a run computes in: decimals scaled to whole numbers, or floats."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, Mask, Numbers, Signs
from core.data.points import LARGEST
from core.data.transform import Space
from core.errors import InputError
from core.learners.common.mistakes.loops import Loops
from core.text.decimals import DECIMALS, Value, decimal, decimals_of

SMALL_JOB = 3000
"""The most numbers in a data set for which Python's own integers are fast enough."""
ROOMY = 2**62
"""Whole numbers below this are safe in 64 bits."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Arithmetic(ABC):
    """A job's numbers, in the form that its learning rule takes."""

    loops: Loops
    x: Numbers
    y: Signs
    start: Numbers
    """The first state."""
    updating: Any
    """The rule's numbers."""
    judging: Any
    """The same, but such that the mistakes are just the wrong points."""
    x_unit: Fraction | None = None
    """What a 1 in a feature stands for; None in floats."""
    w_unit: Fraction | None = None
    """The same for a weight."""
    why_floats: str = ""

    @abstractmethod
    def values(self, state: Numbers) -> tuple[Value, ...]:
        """What a state says of all that is trained, in ordinary numbers."""

    @abstractmethod
    def point(self, index: int) -> tuple[Value, ...]: ...

    @abstractmethod
    def could_wrap(self, state: Numbers, updates: int) -> bool:
        """Whether a 64-bit score could overflow within so many more updates."""

    @property
    def visit_cost(self) -> int:
        """About how many multiplications a visit takes."""
        return len(self.start)

    @property
    def update_cost(self) -> int:
        return len(self.start)

    @property
    def interval(self) -> int:
        """How many updates lie between two kept states: few enough to replay at once."""
        return min(max(2**16 // len(self.start), 256), max(len(self.y), 4096))

    @property
    def most_updates(self) -> float:
        """The learner's own limit on a run, if its updates are dear."""
        return math.inf

    def decisive(self, state: Numbers) -> Numbers:
        """The part of a state that decides all later steps."""
        return state

    def mistakes(self, state: Numbers, rule: Any) -> Mask:
        marks = np.empty(len(self.y), bool)
        self.loops.mark_mistakes(self.x, self.y, state, rule, marks)
        return marks

    def replay(self, state: Numbers, points: Ints, keep: bool = True) -> Numbers:
        """Update `state` on each of these points. With `keep`, gives it after each."""
        path = np.empty((max(len(points) * keep, 1), len(state)), state.dtype)
        xs, ys = self.x.take(points, axis=0), self.y.take(points)
        self.loops.replay(xs, ys, state, self.updating, path)
        return path[: len(points) * keep]


_fraction = lru_cache(2**15)(Fraction)
"""Fractions are slow to make, and most of a picture's weights are as they were a step ago."""


def in_units(raw: list[Any], unit: Fraction | None) -> tuple[Value, ...]:
    if unit is None:
        return tuple([value + 0.0 for value in raw])  # No −0.0.
    top, bottom = unit.as_integer_ratio()
    return tuple([_fraction(value * top, bottom) for value in raw])


def in_common_unit(values: Iterable[Fraction]) -> tuple[list[int], Fraction]:
    """Decimals as counts of the largest unit that measures them all; and that unit."""
    finest = 10 ** (2 * DECIMALS)
    counts = [int(value * finest) for value in values]
    common = math.gcd(*counts)
    return [count // common for count in counts], Fraction(common, finest)


def ways[A: Arithmetic](
    space: Space,
    own: Floats,
    features: Floats,
    settings: Sequence[float] | None,
    whole: Callable[[Numbers, int], A | None],
    floats: Callable[[], A],
) -> Iterator[A]:
    """The ways to compute a job, best first. The next is for when numbers outgrow the last.

    `settings` are the rule's numbers, or None to go straight to floats. `whole` is given the
    features with their decimals shifted by so many places, and says None if the job does not fit.
    """
    largest = max(features.max(initial=0), -features.min(initial=0))
    if not largest <= LARGEST:
        raise InputError(f"A feature is larger than {LARGEST:g}, so scores could overflow.")
    why = ""
    if settings is not None:
        why = "these features are not short decimals"
        if not space.rounded:
            why = f"a number has more than {DECIMALS} decimals"
            if all(_is_short(decimal(value)) for value in set(settings)):
                short = decimals_of(features)
                if short is not None:
                    why = "the numbers grow too long for a job of this size"
                for x, places in _scalings(own, space, features, short, largest):
                    if exact := whole(x, places):
                        yield exact
    yield replace(floats(), why_floats=why)


def _is_short(value: Fraction) -> bool:
    return not 10**DECIMALS % value.denominator


def _scalings(
    own: Floats, space: Space, features: Floats, places: int | None, largest: float
) -> Iterator[tuple[Numbers, int]]:
    """The features as whole numbers, with the decimals shifted: in 64 bits, then in any size."""
    places = None if space.loses_digits(own) else places
    if places is not None and largest * 10**places < 2**50:
        yield np.rint(features * 10**places).astype(np.int64, order="C"), places
    small = len(features) * (features.shape[1] + 1) <= SMALL_JOB
    if small and (places is not None or largest * 10**DECIMALS >= 2**40):
        values = space.on_paper(own)
        if all(map(_is_short, values.flat)):
            whole = [int(value * 10**DECIMALS) for value in values.flat]
            yield np.array(whole, object).reshape(values.shape), DECIMALS
