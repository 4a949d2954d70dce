"""The points as the search sees them, and scores that can be relied on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core.analysis.separability.budget import Budget
from core.arrays import Floats, Ints, Numbers
from core.data.points import Points
from core.geometry.integers import as_float, as_integers, dot, rounding


def rounded(line: Numbers) -> Floats:
    if line.dtype != object:
        return line
    return np.array([as_float(*value.as_integer_ratio()) for value in line])


@dataclass(frozen=True, eq=False)
class SignedPoints:
    """Each point times its label, so that a line is right wherever `line @ z` is positive."""

    z: Floats
    """One column a point."""
    free_bias: bool
    """Whether the last row is the label, and its weight no part of the length of a line."""

    @classmethod
    def of(cls, points: Points, bias: bool) -> SignedPoints:
        count, features = points.x.shape
        z = np.empty((features + bias, count))
        z[features:] = points.y
        np.multiply(points.x.T, points.y, out=z[:features])
        return cls(z, bias)

    def __len__(self) -> int:
        return int(self.z.shape[1])

    def take(self, which: Ints) -> SignedPoints:
        return (
            self if len(which) == len(self) else SignedPoints(self.z.take(which, 1), self.free_bias)
        )

    @property
    def features(self) -> Floats:
        return self.z[:-1] if self.free_bias else self.z

    def hulls(self, which: Ints) -> Numbers:
        """The hull that each point is in: one for each class, or with no free bias one for all."""
        return self.z[-1, which] if self.free_bias else np.ones(len(which))

    @cached_property
    def extent(self) -> Floats:
        extent: Floats = np.maximum(self.z.max(axis=1), -self.z.min(axis=1))
        return extent

    def shortfalls(self, line: Numbers, slack: float, budget: Budget) -> Floats:
        """How far each point's score is below 1.

        A shortfall above the slack is a true one. If there is none, that is proof that every
        point scores at least 1 − 2·slack.
        """
        budget.spend(self.z.size + 1e5)
        weights = rounded(line)
        shortfalls: Floats = 1 - weights @ self.z
        errors = rounding(len(line)) * np.abs(weights)
        if errors @ self.extent <= slack:
            return shortfalls
        budget.spend(2 * self.z.size)
        doubt = errors @ np.abs(self.z)
        if (sure := shortfalls - doubt > slack).any():
            return np.where(sure, shortfalls, -np.inf)
        # Written with a "not", so that a score which overflowed to NaN is in doubt too.
        unsure = np.flatnonzero(~((doubt <= slack) | (shortfalls + doubt < -slack)))
        shortfalls[unsure] = self._exact_shortfalls(line, unsure, budget)
        return shortfalls

    def _exact_shortfalls(self, line: Numbers, which: Ints, budget: Budget) -> Floats:
        weights, unit = as_integers(line.tolist())

        @lru_cache(maxsize=4096)
        def shortfall(*point: float) -> float:
            budget.spend(len(point) * (2000 + unit.bit_length() / 10))
            values, scale = as_integers(point)
            return as_float(unit * scale - dot(weights, values), unit * scale)

        blocks = np.array_split(which, 1 + len(which) * len(line) // 20_000)
        points = (point for block in blocks for point in self.z[:, block].T.tolist())
        return np.fromiter((shortfall(*point) for point in points), np.float64)
