"""Wolfe's method for the shortest way between two hulls, or from the origin to one.

If the way has no length, no line exists. Otherwise the best line stands square across it.
The method keeps a *corral*: a few points, with positive shares that mix them into the ends of the
shortest way so far. Each step lets in a point that the line serves badly.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.geometry.cloud import Cloud
from core.geometry.work import Work

BATCH = 2000
"""How many points join the working set at a time."""


@dataclass(frozen=True, eq=False)
class Way:
    """The shortest way between the flats that the points of a corral span."""

    corral: Ints
    shares: Numbers
    """They add up to 1 in each hull."""
    line: Numbers | None
    """The shortest that gives the whole corral a score of 1. None where the flats meet."""


@dataclass(frozen=True, eq=False)
class Finding:
    way: Way
    proven: bool
    """If not, rounding stopped the search, and the corral is only a good place to start again."""
    support: Ints | None = None


class Arithmetic(Protocol):
    """The part of the method that is done either in floats or exactly."""

    cloud: Cloud
    work: Work
    slack: float
    """How near to 1 a score must be to count as 1."""

    def way(self, corral: Ints) -> Way: ...

    def pick(self, shortfalls: Floats) -> int:
        """Which point to let in, of those that fall short."""

    def proves_meeting(self, way: Way) -> bool: ...


def anchors(hulls: Numbers) -> Ints:
    """For each point of a corral, the place of the first point in the same hull."""
    first: Ints = np.argmax(hulls[:, None] == hulls, axis=1)
    return first


def search(arithmetic: Arithmetic, start: Ints) -> Finding:
    """Search from a corral that has a point in each hull."""
    cloud, slack, work = arithmetic.cloud, arithmetic.slack, arithmetic.work
    way = _settle(arithmetic, start)
    # Most points never matter, so steps look at a sample, and at those found wanting since.
    working = np.arange(0, len(cloud), max(1, len(cloud) // BATCH))
    sample = cloud.take(working)
    seen = set()
    while way.line is not None:
        shortfalls = sample.shortfalls(way.line, slack, work)
        if shortfalls.max() <= slack:
            if sample is not cloud:
                shortfalls = cloud.shortfalls(way.line, slack, work)
            wanting = np.flatnonzero(shortfalls > slack)
            if not len(wanting):
                # The line is the best only if rounding has left its corral on the margin.
                tight = shortfalls >= -slack
                return Finding(way, bool(tight[way.corral].all()), np.flatnonzero(tight))
            wanting = np.append(wanting[:: 1 + len(wanting) // BATCH], shortfalls.argmax())
            working = np.union1d(working, wanting)
            sample, shortfalls = cloud.take(working), shortfalls[working]
        newcomer = working[arithmetic.pick(shortfalls)]
        # Every exact step shortens the way, so only rounding can lead in a circle.
        step = hash((newcomer, *sorted(way.corral.tolist())))
        if newcomer in way.corral or step in seen:
            return Finding(way, False)
        seen.add(step)
        way = _settle(arithmetic, np.append(way.corral, newcomer), np.append(way.shares, 0))
    return Finding(way, arithmetic.proves_meeting(way))


def _settle(arithmetic: Arithmetic, corral: Ints, shares: Numbers | None = None) -> Way:
    """Move the shares towards those of the shortest way, dropping each point that runs out."""
    while True:
        way = arithmetic.way(corral)
        falling = np.flatnonzero(way.shares <= 0)
        if not len(falling):
            return way
        if shares is None:
            shares = np.ones_like(way.shares)
        reach, first = min((shares[i] / (shares[i] - way.shares[i] or 1), i) for i in falling)
        shares = np.delete(shares + reach * (way.shares - shares), first)
        corral = np.delete(corral, first)
