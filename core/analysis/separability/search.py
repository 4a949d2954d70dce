"""Wolfe's method for the shortest gap between two hulls, or from the origin to one.

If the gap has no length, no line exists. Otherwise the best line stands square across it.
The method keeps an *active set*: a few points, with positive shares that mix them into the ends
of the shortest gap so far. Each step lets in a point that the line serves badly.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.analysis.separability.budget import Budget
from core.analysis.separability.signed_points import SignedPoints
from core.arrays import Floats, Ints, Numbers

BATCH = 2000
"""How many points join the working set at a time."""


@dataclass(frozen=True, eq=False)
class Gap:
    """The shortest gap between the flats that the points of an active set span."""

    active: Ints
    shares: Numbers
    """They add up to 1 in each hull."""
    line: Numbers | None
    """The shortest that gives the whole active set a score of 1. None where the flats meet."""


@dataclass(frozen=True, eq=False)
class SearchResult:
    gap: Gap
    proven: bool
    """If not, rounding stopped the search, and its active set is only a place to start again."""
    support: Ints | None = None


class Solver(Protocol):
    """The part of the method that is done either in floats or exactly."""

    signed: SignedPoints
    budget: Budget
    slack: float
    """How near to 1 a score must be to count as 1."""

    def gap(self, active: Ints) -> Gap: ...

    def pick(self, shortfalls: Floats) -> int:
        """Which point to let in, of those that fall short."""

    def proves_meeting(self, gap: Gap) -> bool: ...


def anchors(hulls: Numbers) -> Ints:
    """For each point of an active set, the place of the first point in the same hull."""
    first: Ints = np.argmax(hulls[:, None] == hulls, axis=1)
    return first


def search(solver: Solver, start: Ints) -> SearchResult:
    """Search from an active set that has a point in each hull."""
    signed, slack, budget = solver.signed, solver.slack, solver.budget
    gap = _settle(solver, start)
    # Most points never matter, so steps look at a sample, and at those found wanting since.
    working = np.arange(0, len(signed), max(1, len(signed) // BATCH))
    sample = signed.take(working)
    seen = set()
    while gap.line is not None:
        shortfalls = sample.shortfalls(gap.line, slack, budget)
        if shortfalls.max() <= slack:
            if sample is not signed:
                shortfalls = signed.shortfalls(gap.line, slack, budget)
            wanting = np.flatnonzero(shortfalls > slack)
            if not len(wanting):
                # The line is the best only if rounding has left its active set on the margin.
                tight = shortfalls >= -slack
                return SearchResult(gap, bool(tight[gap.active].all()), np.flatnonzero(tight))
            wanting = np.append(wanting[:: 1 + len(wanting) // BATCH], shortfalls.argmax())
            working = np.union1d(working, wanting)
            sample, shortfalls = signed.take(working), shortfalls[working]
        newcomer = working[solver.pick(shortfalls)]
        # Every exact step shortens the gap, so only rounding can lead in a circle.
        step = hash((newcomer, *sorted(gap.active.tolist())))
        if newcomer in gap.active or step in seen:
            return SearchResult(gap, False)
        seen.add(step)
        gap = _settle(solver, np.append(gap.active, newcomer), np.append(gap.shares, 0))
    return SearchResult(gap, solver.proves_meeting(gap))


def _settle(solver: Solver, active: Ints, shares: Numbers | None = None) -> Gap:
    """Move the shares towards those of the shortest gap, dropping each point that runs out."""
    while True:
        gap = solver.gap(active)
        falling = np.flatnonzero(gap.shares <= 0)
        if not len(falling):
            return gap
        if shares is None:
            shares = np.ones_like(gap.shares)
        reach, first = min((shares[i] / (shares[i] - gap.shares[i] or 1), i) for i in falling)
        shares = np.delete(shares + reach * (gap.shares - shares), first)
        active = np.delete(active, first)
