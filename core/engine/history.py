"""What a run looks like as a whole: its curve of wrong counts, and its cycle if it has one."""

from dataclasses import dataclass

import numpy as np

from core import chance
from core.arrays import Ints
from core.engine.run import Run
from core.progress import Progress, unwatched

CURVE_SAMPLES = 1000
CURVE_WORK = 100_000_000
CYCLE_SEARCH = 5000
"""Repeats are looked for within this many passes (or updates, in the order first-wrong)."""


@dataclass(frozen=True, eq=False)
class Curve:
    """The wrong count from each of some steps on: after every update, or else a sample."""

    steps: Ints
    wrong: Ints


def sample_updates(run: Run, most: int) -> Ints:
    """All the update counts from 0 to the last, or `most` of them from all over the run."""
    if run.updates < most:
        return np.arange(run.updates + 1)
    # One at random from each stretch: even gaps could fall in step with a cycle, and hide it.
    edges = np.linspace(1, run.updates, most - 1).astype(np.int64)
    inner = edges[:-1] + (chance.uniform(0, most - 2) * np.diff(edges)).astype(np.int64)
    return np.concatenate([[0], inner, [run.updates]])


def curve_of(run: Run, progress: Progress = unwatched) -> Curve:
    budget = CURVE_WORK // (100 if run.checkpoints.dtype == object else 1)
    most = min(max(budget // max(run.count_wrong.cost, 1), 30), CURVE_SAMPLES)
    updates = sample_updates(run, most)
    wrong: list[int] = []
    for made in updates.tolist():
        progress(len(wrong) / len(updates))
        wrong.append(run.count_wrong(run.raw_weights(made)))
    return Curve(np.array([run.step_of(made) for made in updates.tolist()]), np.array(wrong))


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
