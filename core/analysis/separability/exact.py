"""Wolfe's method in integers: never wrong, but slow with many features."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.analysis.separability.budget import Budget
from core.analysis.separability.search import Gap, anchors
from core.analysis.separability.signed_points import SignedPoints
from core.arrays import Floats, Ints
from core.geometry.integers import as_integers, dot


@dataclass
class ExactSolver:
    signed: SignedPoints
    budget: Budget
    slack: float = 1e-9

    def gap(self, active: Ints) -> Gap:
        hulls = self.signed.hulls(active)
        anchor = anchors(hulls).tolist()
        self.budget.spend(2000 * len(active) * len(self.signed.z))
        columns = self.signed.features[:, active].T
        values, scale = as_integers(value for point in columns for value in point.tolist())
        points = np.array(values, object).reshape(columns.shape)

        # The gap is the sum of the anchors, plus some amount of each edge that leaves an anchor.
        bases = sorted(set(anchor))
        others = [i for i in range(len(active)) if i not in bases]
        edges = np.array([points[i] - points[anchor[i]] for i in others], object)
        amounts, unit = _least_squares(
            edges.tolist(), (-points[bases].sum(0)).tolist(), self.budget
        )
        shares = [unit * (i in bases) for i in range(len(active))]
        for i, amount in zip(others, amounts, strict=True):
            shares[i] += amount
            shares[anchor[i]] -= amount
        gap = [dot(shares, feature) for feature in points.T]

        line = None
        if square := dot(gap, gap):
            stretch = len(bases) * unit
            weights = [stretch * scale * value for value in gap]
            if self.signed.free_bias:
                weights.append(int(hulls[0]) * (square - stretch * dot(gap, points[0])))
            line = np.array([Fraction(weight, square) for weight in weights])
        return Gap(active, np.array([Fraction(share, unit) for share in shares]), line)

    def pick(self, shortfalls: Floats) -> int:
        return int(shortfalls.argmax())

    def proves_meeting(self, gap: Gap) -> bool:
        """Positive shares that mix the points into exactly nothing are the proof itself."""
        return True


def _least_squares(
    edges: list[list[int]], goal: list[int], budget: Budget
) -> tuple[list[int], int]:
    """The amounts of the edges that come nearest to the goal, over one denominator.

    This is Bareiss's elimination on the upper half of the normal equations. All its divisions
    are exact. An edge that depends on earlier ones has a pivot of 0, and gets no amount.
    """
    size = len(edges)
    words = sum(max(map(abs, edge)).bit_length() for edge in edges) / 30
    budget.spend(size**3 * (50 + words**2 / 2) + 50 * size**2 * len(goal))
    rows = []
    for i, edge in enumerate(edges):
        budget.report()
        rows.append([dot(edge, other) for other in (*edges[i:], goal)])

    unit = 1
    for i, top in enumerate(rows):
        if pivot := top[0]:
            for k in range(1, size - i):
                budget.report()
                pairs = zip(rows[i + k], top[k:], strict=True)
                rows[i + k] = [(pivot * a - top[k] * b) // unit for a, b in pairs]
            unit = pivot

    amounts: list[int] = []
    for pivot, *rest, target in reversed(rows):
        amounts.insert(0, (unit * target - dot(rest, amounts)) // pivot if pivot else 0)
    return amounts, unit
