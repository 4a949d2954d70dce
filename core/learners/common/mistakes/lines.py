"""The arithmetic of a state that is one or more lines, each its weights and then its bias."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats, Numbers
from core.learners.common.mistakes.arithmetic import ROOMY, Arithmetic, in_common_unit, in_units
from core.text.decimals import Value, decimal


@dataclass(frozen=True, eq=False, kw_only=True)
class LineArithmetic(Arithmetic):
    plain: bool = False
    """Whether the convergence proof holds, by which an update adds at most (rate·R)² to |w|²."""

    @cached_property
    def score_unit(self) -> Fraction | None:
        """What a 1 in a bias or a score stands for."""
        return self.w_unit and self.x_unit and self.w_unit * self.x_unit

    @cached_property
    def units(self) -> Floats:
        """What turns a line into floats to draw."""
        return np.array([self.w_unit or 1] * self.x.shape[1] + [self.score_unit or 1], float)

    @cached_property
    def _radius(self) -> float:
        """No point is longer, with its bias input."""
        largest = max(self.x.max(initial=0), -self.x.min(initial=0), 1 / (self.x_unit or 1))
        return float(largest) * math.sqrt(self.x.shape[1] + 1)

    def lines(self, state: Numbers) -> Numbers:
        return state.reshape(-1, self.x.shape[1] + 1)

    def line_values(self, line: Numbers) -> tuple[Value, ...]:
        *weights, bias = line.tolist()
        return in_units(weights, self.w_unit) + in_units([bias], self.score_unit)

    def values(self, state: Numbers) -> tuple[Value, ...]:
        return sum(map(self.line_values, self.lines(state)), ())

    def point(self, index: int) -> tuple[Value, ...]:
        return in_units(self.x[index].tolist(), self.x_unit)

    def could_wrap(self, state: Numbers, updates: int) -> bool:
        if not self.x_unit or state.dtype == object:
            return False
        step = self.updating.rate * self._radius
        if self.plain:
            *weights, bias = state.tolist()
            longest = math.hypot(*weights, bias * float(self.x_unit), math.sqrt(updates) * step)
        else:
            lines = self.lines(state) * (self.units / self.units[0])
            longest = math.sqrt((lines * lines).sum(axis=1).max()) + updates * step
        return bool(longest * self._radius >= ROOMY)


class WholeLines(NamedTuple):
    start: Numbers
    rate: int
    bias_rate: int
    x_unit: Fraction
    w_unit: Fraction


def whole_lines(
    x: Numbers, places: int, rate: Fraction, start: Sequence[float]
) -> WholeLines | None:
    """The rate and the start for features that are shifted by so many places, if they fit."""
    one, width = 10**places, x.shape[1] + 1
    exactly = {value: decimal(value) for value in set(start)}
    (step, *counts), w_unit = in_common_unit([rate / one, *exactly.values()])
    state: list[Any] = [*map(dict(zip(exactly, counts, strict=True)).get, start)]
    state[width - 1 :: width] = [bias * one for bias in state[width - 1 :: width]]
    if x.dtype != object and max(step * one * one, *map(abs, state)) >= ROOMY:
        return None
    return WholeLines(np.array(state, x.dtype), step, step * one * one, Fraction(1, one), w_unit)
