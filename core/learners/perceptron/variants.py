"""The pocket and the averaged perceptron. Both are read from a run's log; neither trains."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

import numpy as np

from core.arrays import Floats
from core.learners.common.compiler import WORTH_COMPILING
from core.learners.common.learner import Alternative, Remedy
from core.learners.perceptron import loops
from core.learners.perceptron.run import PerceptronRun
from core.progress import Progress, unwatched
from core.text.decimals import decimal

MAX_POCKET_WORK = 3_000_000_000
"""The limit on multiplications, at updates × points × (features + 1)."""
MAX_POCKET_UPDATES = 2_000_000


def pocket_reach(run: PerceptronRun) -> int:
    """How many updates the pocket checks within its limits. It checks the last one too."""
    return min(run.updates, MAX_POCKET_WORK // run.count_cost, MAX_POCKET_UPDATES)


@dataclass(frozen=True, eq=False)
class Pocket:
    run: PerceptronRun
    records: list[int]
    """Each update after which fewer points were wrong than ever before."""

    @classmethod
    def of(cls, run: PerceptronRun, progress: Progress = unwatched) -> Pocket:
        checked, records, fewest = pocket_reach(run), [], len(run.points) + 1
        if checked * run.count_cost > WORTH_COMPILING:
            loops.compile_all()
        for update in chain(range(checked + 1), [run.updates]):
            progress(min(update / (checked + 1), 1))
            if (wrong := run.wrong(update)) < fewest:
                records.append(update)
                fewest = wrong
        return cls(run, records)

    def at(self, step: int) -> Alternative:
        run, checked = self.run, pocket_reach(self.run)
        update = self.records[bisect_right(self.records, run.at(step).updates) - 1]
        moment, note = run.at(run.step_of(update)), f"found at update {update:,}"
        if checked < run.updates:
            note += f" of {checked:,} checked"
        facts = {"pocket_update": update, "pocket_checked": checked}
        return Alternative("Pocket", moment.classifier, moment, note, facts)


@dataclass(frozen=True, eq=False)
class Average:
    """The mean of the weights after every step, over all the passes given."""

    run: PerceptronRun
    totals: list[Floats]
    """For each checkpoint, the sum of the states over the steps before its update."""

    @classmethod
    def of(cls, run: PerceptronRun, progress: Progress = unwatched) -> Average:
        totals = [np.zeros(run.checkpoints.shape[1])]
        for block in range(1, len(run.checkpoints)):
            progress(block / len(run.checkpoints))
            totals.append(totals[-1] + _held(run, block - 1, run.step_of(block * run.interval) - 1))
        return cls(run, totals)

    def at(self, step: int) -> Alternative:
        run, weights = self.run, self.run.weights(0)
        if step := min(step, run.steps):
            block = run.updates_by(step) // run.interval
            total = (self.totals[block] + _held(run, block, step)).tolist()
            sums = np.array([*map(Fraction, total)] if run.exact else total)
            weights = tuple(value / step for value in run.arithmetic.values(sums))
        return Alternative("Average", run.classifier(weights))


def _held(run: PerceptronRun, block: int, until: int) -> Floats:
    """The sum of the states after each step, from a checkpoint's update up to step `until`."""
    first = block * run.interval
    count = run.updates_by(until) - first
    steps = run.log[first : first + count] // max(len(run.points), 1)
    spans = np.diff(steps, prepend=max(run.step_of(first) - 1, 0), append=until)
    held: Floats = (run.states(block)[: count + 1].astype(float) * spans[:, None]).sum(axis=0)
    return held


def variant_of(run: PerceptronRun, progress: Progress = unwatched) -> Pocket | Average | None:
    if run.rule.variant == "plain":
        return None
    return (Pocket if run.rule.variant == "pocket" else Average).of(run, progress)


def remedies(run: PerceptronRun, separable: bool | None) -> Iterator[Remedy]:
    if separable is False and run.rule.variant == "plain":
        yield Remedy("Use the pocket", replace(run.rule, variant="pocket"))
    if separable and not run.rule.finds_any_line and run.rule.rate >= 1e-11:
        yield Remedy("Smaller rate", replace(run.rule, rate=float(decimal(run.rule.rate) / 10)))
