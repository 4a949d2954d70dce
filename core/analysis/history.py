"""What a run looks like as a whole: the curve of its wrong count or its loss."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core import randomness
from core.arrays import Floats, Ints
from core.learners.common.run import Run
from core.progress import Progress, unwatched

STRETCHES, MOST_COUNTS = 300, 6000
CURVE_WORK = 100_000_000


@dataclass(frozen=True, eq=False)
class Curve:
    """The wrong count or the loss, in stretches. In a short run, each update begins one."""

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
    counts = min(max(CURVE_WORK // max(run.count_cost, 1), 30), MOST_COUNTS)
    stretches = min(run.updates, STRETCHES, max(counts // 4, 30))
    edges = np.linspace(0, run.updates, stretches + 1).astype(np.int64).tolist()
    ranges: list[tuple[float, float]] = []
    for first, last in pairwise([*edges, run.updates + 1]):
        progress(len(ranges) / len(edges))
        # Updates that follow one another, so that a cycle shows its whole range.
        looked_at = range(first, last)[: -(-counts // len(edges))]
        values = [_height(run, made) for made in looked_at]
        ranges.append((min(values), max(values)))
    least, most = np.array(ranges, float).T
    return Curve(np.array([run.step_of(made) for made in edges]), least, most)


def _height(run: Run, updates: int) -> float:
    loss = run.loss(updates)
    return run.wrong(updates) if loss is None else loss
