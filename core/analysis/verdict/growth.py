"""The two curves of the convergence proof: kγ ≤ w·w* ≤ |w| ≤ R√k after k updates."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.analysis.evaluation.margins import radius_of
from core.analysis.separability.judge import Verdict
from core.arrays import Floats, Ints
from core.learners.common.run import Run
from core.progress import Progress, unwatched

MOST_SAMPLES = 100


class Sizes(NamedTuple):
    """The four terms at some counts of updates, the greatest first. Two of them need a w*."""

    ceiling: Floats
    length: Floats
    alignment: Floats | None
    floor: Floats | None


@dataclass(frozen=True, eq=False)
class Growth:
    run: Run
    radius: float
    verdict: Verdict
    updates: Ints
    """Every count of updates in a short run; in a long one, most of them early."""
    weights: Floats
    """After each of those."""

    @property
    def bound(self) -> float | None:
        """Where the floor meets the ceiling; None if there is no floor."""
        return self.verdict.mistake_bound

    @property
    def letter(self) -> str:
        """For the weights, also where the rule spells them out."""
        symbol = self.run.rule.symbols.weights
        return symbol if len(symbol) == 1 else "w"

    @property
    def names(self) -> tuple[str, str, str, str]:
        """Of the terms, in their order. η is the size of a step."""
        w, step = self.letter, "η" * (self.run.rule.step_size != 1)
        return f"{step}R√k", f"|{w}|", f"{w}·{w}*", f"k{step}γ"

    def ceiling(self, updates: Floats | Ints) -> Floats:
        return np.asarray(self.run.rule.step_size * self.radius * np.sqrt(updates))

    def floor(self, updates: Floats | Ints) -> Floats | None:
        gamma = self.verdict.gamma
        return (
            np.asarray(self.run.rule.step_size * gamma * updates) if gamma and self.bound else None
        )

    def until(self, updates: int) -> tuple[Ints, Sizes]:
        """The counts of updates up to this one, which is the last, and the terms at each."""
        earlier = int(self.updates.searchsorted(updates))
        counts = np.append(self.updates[:earlier], updates)
        weights = np.vstack([self.weights[:earlier], self.run.path([updates])])
        unit = self.run.rule.step_size * self.radius  # In which no square overflows or vanishes.
        length = np.linalg.norm(weights / unit, axis=1) * unit
        direction, floor = self.verdict.direction, self.floor(counts)
        alignment = None if direction is None or floor is None else weights @ direction
        return counts, Sizes(self.ceiling(counts), length, alignment, floor)


def growth_of(run: Run, verdict: Verdict, progress: Progress = unwatched) -> Growth | None:
    """None where the proof says nothing of this run."""
    radius = verdict.radius or radius_of(run.features, run.rule.learns_bias)
    if not (run.rule.has_mistake_bound and 0 < radius < math.inf):
        return None
    last = run.updates
    if last <= MOST_SAMPLES:
        updates = np.arange(last + 1)
    else:
        spread = [0], np.geomspace(1, last, MOST_SAMPLES), np.linspace(1, last, MOST_SAMPLES // 2)
        updates = np.unique(np.concatenate(spread).round().astype(np.int64))
    weights: list[Floats] = []
    for made in updates.tolist():
        progress(len(weights) / len(updates))
        weights.append(run.path([made]))
    return Growth(run, radius, verdict, updates, np.vstack(weights))
