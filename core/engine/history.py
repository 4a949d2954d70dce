"""What a run looks like as a whole: its curve of wrong counts, and its cycle if it has one."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.engine.run import CHECKPOINT, Run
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
    """All the update counts from 0 to the last, or `most` of them spread evenly."""
    return np.linspace(0, run.updates, min(run.updates + 1, most)).round().astype(np.int64)


def curve_of(run: Run, progress: Progress = unwatched) -> Curve:
    budget = CURVE_WORK // (100 if run.checkpoints.dtype == object else 1)
    most = min(max(budget // max(run.count_wrong.cost, 1), 30), CURVE_SAMPLES)
    updates = sample_updates(run, most)
    if run.updates > most * CHECKPOINT:
        updates[:-1] -= updates[:-1] % CHECKPOINT  # These need no replay.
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
