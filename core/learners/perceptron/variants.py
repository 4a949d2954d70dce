"""The pocket and the averaged perceptron. Both are read from a run's log; neither trains."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from core.arrays import Floats
from core.data.transform import Line
from core.learners.perceptron import compiler
from core.learners.perceptron.run import CHECKPOINT, Run
from core.progress import Progress, unwatched
from core.text.decimals import Value

MAX_POCKET_WORK = 3_000_000_000
"""The limit on multiplications, at updates × points × (features + 1)."""
MAX_POCKET_UPDATES = 2_000_000


@dataclass(frozen=True)
class Answer:
    """The line that a variant gives at some step."""

    line: Line
    wrong: int
    update: int | None = None
    """When the pocket found it."""


@dataclass(frozen=True, eq=False)
class Pocket:
    run: Run
    records: list[tuple[int, int]]
    """(update, wrong count) each time that fewer points were wrong than ever before."""
    checked: int
    """How many updates were checked within the work limit."""

    @classmethod
    def of(cls, run: Run, progress: Progress = unwatched) -> Pocket:
        cost = max(run.count_wrong.cost, 1)
        checked = min(run.updates, MAX_POCKET_WORK // cost, MAX_POCKET_UPDATES)
        if run.checkpoints.dtype == object:
            checked = min(checked, MAX_POCKET_WORK // 100 // cost)
        elif checked * cost > compiler.WORTH_COMPILING:
            compiler.compile_rule()
        records: list[tuple[int, int]] = []
        for block in range(checked // CHECKPOINT + 1):
            first = block * CHECKPOINT
            for update, w in enumerate(
                run.replay(block, min(CHECKPOINT - 1, checked - first)), first
            ):
                progress(update / (checked + 1))
                wrong = run.count_wrong(w)
                if not records or wrong < records[-1][1]:
                    records.append((update, wrong))
        if checked < run.updates and run.end.wrong < records[-1][1]:
            records.append((run.updates, run.end.wrong))
        return cls(run, records, checked)

    def at(self, step: int) -> Answer:
        made = self.run.updates_by(min(step, self.run.steps))
        update, wrong = self.records[bisect_right(self.records, made, key=lambda r: r[0]) - 1]
        return Answer(self.run.line(self.run.weights(update)), wrong, update)


@dataclass(frozen=True, eq=False)
class Average:
    """The mean of the weights after every visit, over all the passes given."""

    run: Run
    totals: list[Floats]
    """For each checkpoint, the sum of the raw weights over the steps before its update."""

    @classmethod
    def of(cls, run: Run, progress: Progress = unwatched) -> Average:
        totals = [np.zeros(run.checkpoints.shape[1])]
        for block in range(1, len(run.checkpoints)):
            progress(block / len(run.checkpoints))
            totals.append(totals[-1] + _held(run, block - 1, run.step_of(block * CHECKPOINT) - 1))
        return cls(run, totals)

    def at(self, step: int) -> Answer:
        run = self.run
        weights: tuple[Value, ...] = run.weights(0)
        if step := min(step, self.run.steps):
            block = run.updates_by(step) // CHECKPOINT
            total, unit = self.totals[block] + _held(run, block, step), run.arithmetic.w_unit
            weights = tuple(Fraction(v) * unit / step if unit else v / step for v in total.tolist())
        line = run.line(weights)
        return Answer(line, line.count_wrong(run.points, run.rule.tie))


def _held(run: Run, block: int, until: int) -> Floats:
    """The sum of the weights after each step, from a checkpoint's update up to step `until`."""
    first = block * CHECKPOINT
    count = run.updates_by(until) - first
    visits = run.log[first : first + count] // max(len(run.points), 1)
    spans = np.diff(visits, prepend=max(run.step_of(first) - 1, 0), append=until)
    held: Floats = (run.replay(block, count).astype(float) * spans[:, None]).sum(axis=0)
    return held


VARIANTS: dict[str, type[Pocket | Average]] = {"pocket": Pocket, "averaged": Average}


def variant_of(run: Run, progress: Progress = unwatched) -> Pocket | Average | None:
    kind = VARIANTS.get(run.rule.variant)
    return kind.of(run, progress) if kind else None
