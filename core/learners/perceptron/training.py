"""Training: feeds the learning rule its points in order, and keeps the log."""

import math
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from core.data.points import Points
from core.data.transform import Transform
from core.errors import InputError
from core.learners.perceptron import compiler
from core.learners.perceptron.arithmetic import Arithmetic, arithmetics
from core.learners.perceptron.rule import Rule
from core.learners.perceptron.run import CHECKPOINT, Run, Stop
from core.learners.perceptron.wrong import wrong_among
from core.learners.schedule import Schedule
from core.progress import Progress, unwatched

MAX_UPDATES = 50_000_000
MAX_SEARCH = 10_000_000_000
"""The limit on updates × points × (features + 1) for the orders that search for a wrong point."""
STEADY = 7
"""With more than one update in so many visits, mistakes count as hard to foresee."""
MAX_LONG_WORK = 30_000_000
"""The most multiplications that a run does in Python's own integers."""


def train(
    points: Points,
    rule: Rule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> Run:
    """The run of `rule` on `points`.

    After `patience` seconds it gives the run so far, as UNFINISHED; a caller in such a hurry
    never waits for the compiler.
    """
    space = (transform or Transform()).fit(points.x)
    features = Points(space.features(points.x), points.labels, points.rows)
    rule.check(*features.x.shape)
    schedule, deadline = Schedule(rule, len(points)), perf_counter() + time_limit
    for arithmetic in arithmetics(features, rule, space.rounded):
        trainer = Trainer(arithmetic, rule, schedule, progress, deadline)
        try:
            steps, stop = trainer.run()
        except OutgrownError:
            continue
        trainer.log.resize(trainer.updates, refcheck=False)
        log, checkpoints = trainer.log, np.array(trainer.checkpoints)
        return Run(
            points, space, features, rule, arithmetic, schedule, log, checkpoints, steps, stop
        )
    raise AssertionError("floats are never outgrown")


class OutgrownError(Exception):
    """The job needs the next kind of arithmetic."""


class Trainer:
    """One attempt at a run, in one arithmetic."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        rule: Rule,
        schedule: Schedule,
        progress: Progress,
        deadline: float = math.inf,
    ) -> None:
        self.arithmetic, self.rule, self.schedule = arithmetic, rule, schedule
        self.progress, self.deadline = progress, deadline
        self.size, self.width = arithmetic.signed.shape
        self.w = arithmetic.start.copy()
        # Memory is claimed only as the log fills.
        self.log = np.empty(min(rule.passes * self.size, MAX_UPDATES), np.int64)
        self.checkpoints = [self.w.copy()]
        self.updates = self.work = 0
        self.steady = False
        self.first_batch = 30_000
        """Multiplications. Few, because what is done past a clean pass is wasted."""

    def run(self) -> tuple[int, Stop]:
        if not self.size:
            return 0, Stop.EMPTY
        return self._in_passes() if self.rule.has_passes else self._among_wrong_points()

    def _in_passes(self) -> tuple[int, Stop]:
        size, done = self.size, 0
        limit = min(self.rule.passes, 2**62 // size**2)
        last_pick = max(self.schedule.picks, default=-1)
        while done < limit:
            count = min(self._batch(), limit - done)
            rows, position = self.schedule.passes(done, count), 0
            while position < len(rows):
                if self.updates == MAX_UPDATES:
                    return done * size + position, Stop.UPDATES
                position = self._learn(rows, position, len(self.log), done * size)
            done += count
            # After a clean pass nothing changes any more, so it is enough to look back for one.
            last_update = int(self.log[self.updates - 1]) // size if self.updates else -1
            clean = max(last_update, last_pick) // size + 2
            if clean <= done:
                # The average goes on moving for as long as the passes last.
                return (limit if self.rule.variant == "averaged" else clean) * size, Stop.CONVERGED
            if done < limit and self._out_of_time(count, done / limit):
                return done * size, Stop.UNFINISHED
        return done * size, Stop.PASSES

    def _among_wrong_points(self) -> tuple[int, Stop]:
        schedule, size, drawn = self.schedule, self.size, 0
        limit = min(len(self.log), max(MAX_SEARCH // (size * self.width), 1))
        while len(wrong_among(self.arithmetic, self.w, schedule.in_turn)):
            first, count = self.updates, self._batch()
            if first == limit:
                asked = self.rule.passes * size
                stop = Stop.PASSES if limit == asked else Stop.WORK
                return first, Stop.UPDATES if limit == MAX_UPDATES else stop
            until = min(limit, first + count, *(step for step in schedule.picks if step > first))
            if first in schedule.picks:
                self._learn(np.array([schedule.picks[first]], np.uint32), 0, first + 1)
                if self.updates == first:
                    raise InputError(f"The point picked for step {first + 1} is not wrong there.")
            elif self.rule.order == "first-wrong":
                self._learn(schedule.in_turn, 0, until, rescan=True)
            else:
                drawn += self._learn(schedule.draws(drawn, min(count * size, 16_384)), 0, until)
            new = self.log[first : self.updates]
            new[:] = np.arange(first, self.updates) * size + new % size
            if self._out_of_time(len(new) + 1, self.updates / limit):
                return self.updates, Stop.UNFINISHED
        return self.updates, Stop.CONVERGED

    def _learn(
        self,
        rows: NDArray[np.uint32],
        position: int,
        until: int,
        first_visit: int = 0,
        rescan: bool = False,
    ) -> int:
        """Learn up to update number `until` or the next checkpoint; returns the new position."""
        numbers = self.arithmetic
        if numbers.could_wrap(self.w, CHECKPOINT):
            raise OutgrownError
        checkpoint = len(self.checkpoints) * CHECKPOINT
        log = self.log[self.updates : min(until, checkpoint)]
        job = numbers.signed, numbers.needed, numbers.rate, rows, position, rescan, self.steady
        reached, made = compiler.run_rule(self.w, *job, log, first_visit)
        self.steady = made * STEADY > reached - position > 2000 and compiler.is_compiled()
        self.updates += made
        if self.updates == checkpoint:
            self.checkpoints.append(self.w.copy())
        return reached

    def _batch(self) -> int:
        """How many passes' worth to do next: more and more, up to a few milliseconds' work."""
        one = self.size * self.width
        bounded = self.w.dtype != object
        if bounded and self.deadline == math.inf and self.work + one > compiler.WORTH_COMPILING:
            compiler.compile_rule()
        fast = bounded and compiler.is_compiled()
        least, most = (self.first_batch, 1_500_000) if fast else (100, 10_000)
        return max(1, min(max(self.work, least), most) // one)

    def _out_of_time(self, passes: int, share: float) -> bool:
        self.work += passes * self.size * self.width
        if self.w.dtype == object and self.work > MAX_LONG_WORK:
            raise OutgrownError
        self.progress(max(share, self.updates / MAX_UPDATES))
        return perf_counter() > self.deadline
