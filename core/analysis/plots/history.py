"""What a run looks like as a whole: the curve of its wrong count or its loss."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from core import randomness
from core.arrays import Floats, Ints
from core.data.points import Points
from core.learners.common.rule import Need
from core.learners.common.run import Run
from core.progress import Progress, unwatched

STRETCHES, MOST_COUNTS = 300, 6000
MOST_LOSSES = 1200
"""A loss changes more smoothly than a count."""
CURVE_WORK = 100_000_000
WRONG, LOSS, TEST_LOSS = "wrong", "loss", "test loss"


@dataclass(frozen=True, eq=False)
class Curve:
    """Some quantity over a run, in stretches. In a short run, each update begins one."""

    steps: Ints
    """Where each stretch begins."""
    least: Floats
    most: Floats
    quantity: str = WRONG
    others: Mapping[str, Curve] = field(default_factory=dict)
    """Beside a loss: the wrong count and the test loss, where there are such."""
    kind: str = ""
    """Losses compare only where this is the same."""

    def of(self, quantity: str) -> Curve | None:
        return self if quantity == self.quantity else self.others.get(quantity)

    def top_until(self, step: int) -> float:
        """A round height with room for the losses so far, which tells nothing of later ones."""
        seen = int(np.searchsorted(self.steps, step, side="right"))
        top = max(each.most[:seen].max() for each in (self, self.of(TEST_LOSS) or self))
        power = 10.0 ** math.floor(math.log10(top)) if top > 1e-300 else 1.0
        return float(next(k * power for k in (1, 1.5, 2, 3, 5, 8, 10, 15) if k * power >= top))


def alike(curves: Sequence[Curve]) -> list[Curve | None]:
    """Each run's curve of one quantity: the loss if all have the same, else the wrong count."""
    if len({curve.kind for curve in curves}) == 1:
        return [*curves]
    if curves and not curves[-1].of(WRONG):
        return [curve if curve.kind == curves[-1].kind else None for curve in curves]
    return [curve.of(WRONG) for curve in curves]


def sample_updates(run: Run, most: int) -> Ints:
    """All the update counts from 0 to the last, or `most` of them from all over the run."""
    if run.updates < most:
        return np.arange(run.updates + 1)
    # One at random from each stretch: even gaps could fall in step with a cycle, and hide it.
    edges = np.linspace(1, run.updates, most - 1).astype(np.int64)
    inner = edges[:-1] + (randomness.uniform(0, most - 2) * np.diff(edges)).astype(np.int64)
    return np.concatenate([[0], inner, [run.updates]])


def curve_of(run: Run, progress: Progress = unwatched, tested: Points | None = None) -> Curve:
    """Of the loss where the run has one, and else of the wrong count."""
    quantities = [*_heights(run, 0, tested)]
    most = MOST_LOSSES if LOSS in quantities else MOST_COUNTS
    counts = min(max(CURVE_WORK // max(run.count_cost, 1), 30), most)
    stretches = min(run.updates, STRETCHES, max(counts // 4, 30))
    edges = np.linspace(0, run.updates, stretches + 1).astype(np.int64).tolist()
    ranges: list[tuple[Floats, Floats]] = []
    for first, last in pairwise([*edges, run.updates + 1]):
        progress(len(ranges) / len(edges))
        # Updates that follow one another, so that a cycle shows its whole range.
        looked_at = range(first, last)[: -(-counts // len(edges))]
        values = np.array([[*_heights(run, made, tested).values()] for made in looked_at], float)
        ranges.append((values.min(axis=0), values.max(axis=0)))
    steps = np.array([run.step_of(made) for made in edges])
    main, *others = (
        Curve(steps, low, high, name)
        for name, (low, high) in zip(quantities, np.array(ranges).T, strict=True)
    )
    return replace(main, others={each.quantity: each for each in others}, kind=run.rule.loss_name)


def _heights(run: Run, updates: int, tested: Points | None) -> dict[str, float]:
    heights = {LOSS: run.loss(updates), WRONG: run.wrong(updates) if run.classifies else None}
    if tested and Need.LOSS in run.offers:
        heights[TEST_LOSS] = run.classifier(run.weights(updates)).loss(tested)
    return {name: height for name, height in heights.items() if height is not None}
