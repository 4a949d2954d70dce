"""What a run looks like as a whole: its curve of wrong counts, and its cycle if it has one."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core import randomness
from core.arrays import Floats, Ints
from core.learners.perceptron.run import Run
from core.progress import Progress, unwatched

STRETCHES, MOST_COUNTS = 300, 6000
CURVE_WORK = 100_000_000
CYCLE_SEARCH = 5000
"""Repeats are looked for within this many passes (or updates, in the order first-wrong)."""


@dataclass(frozen=True, eq=False)
class Curve:
    """The wrong count over a run, in stretches. In a short run, each update begins a stretch."""

    steps: Ints
    """Where each stretch begins."""
    least: Floats
    most: Floats


def sample_updates(run: Run, most: int) -> Ints:
    """All the update counts from 0 to the last, or `most` of them from all over the run."""
    if run.updates < most:
        return np.arange(run.updates + 1)
    # One at random from each stretch: even gaps could fall in step with a cycle, and hide it.
    edges = np.linspace(1, run.updates, most - 1).astype(np.int64)
    inner = edges[:-1] + (randomness.uniform(0, most - 2) * np.diff(edges)).astype(np.int64)
    return np.concatenate([[0], inner, [run.updates]])


def curve_of(run: Run, progress: Progress = unwatched) -> Curve:
    budget = CURVE_WORK // (100 if run.checkpoints.dtype == object else 1)
    counts = min(max(budget // max(run.count_wrong.cost, 1), 30), MOST_COUNTS)
    stretches = min(run.updates, STRETCHES, max(counts // 4, 30))
    edges = np.linspace(0, run.updates, stretches + 1).astype(np.int64).tolist()
    ranges: list[tuple[int, int]] = []
    for first, last in pairwise([*edges, run.updates + 1]):
        progress(len(ranges) / len(edges))
        # Updates that follow one another, so that a cycle shows its whole range.
        looked_at = range(first, last)[: -(-counts // len(edges))]
        wrong = [run.count_wrong(run.raw_weights(made)) for made in looked_at]
        ranges.append((min(wrong), max(wrong)))
    least, most = np.array(ranges, float).T
    return Curve(np.array([run.step_of(made) for made in edges]), least, most)


@dataclass(frozen=True)
class Cycle:
    """After step `last` the weights are as after step `first`, and so it goes on for ever."""

    first: int
    last: int


def cycle_of(run: Run, progress: Progress = unwatched) -> Cycle | None:
    rule = run.rule
    if run.converged or not run.steps or rule.order not in ("cyclic", "first-wrong"):
        return None
    period = len(run.points) if rule.has_passes else 1
    after_picks = -(-max((step + 1 for step, _ in rule.picks), default=0) // period) * period
    seen: dict[tuple[object, ...], int] = {}
    for step in range(after_picks, run.steps + 1, period)[:CYCLE_SEARCH]:
        progress(len(seen) / CYCLE_SEARCH)
        first = seen.setdefault(tuple(run.raw_weights(run.updates_by(step)).tolist()), step)
        if first < step:
            return Cycle(first, step)
    return None
