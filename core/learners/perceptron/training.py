"""Training: feeds the learning rule its points in order, and keeps the log."""

import math
from time import perf_counter

import numpy as np

from core.arrays import Ints, Numbers, Signs
from core.data.points import Points
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.compiler import WORTH_COMPILING
from core.learners.common.run import Stop
from core.learners.common.schedule import Schedule
from core.learners.perceptron import loops
from core.learners.perceptron.arithmetic import Arithmetic, arithmetics
from core.learners.perceptron.rule import PerceptronRule
from core.learners.perceptron.run import PerceptronRun, batch_update, checkpoint_interval
from core.progress import Progress, unwatched

MAX_UPDATES = 50_000_000
MAX_SEARCH = 10_000_000_000
"""The limit on updates × points × (features + 1) for the orders that search for a wrong point."""
MAX_LONG_WORK = 30_000_000
"""The most multiplications that a run does in Python's own integers."""


def train(
    points: Points,
    rule: PerceptronRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> PerceptronRun:
    """A caller with a time limit never waits for the compiler."""
    space = (transform or Transform()).fit(points.x)
    x = space.features(points.x)
    features = points if x is points.x else Points(x, points.labels, points.rows)
    rule.check(*x.shape)
    in_turn = np.roll(np.arange(len(points)), 1 - rule.first_row)
    schedule = Schedule(in_turn, rule.order == "shuffled", rule.seed, dict(rule.picks))
    deadline = perf_counter() + time_limit
    for arithmetic in arithmetics(points, space, x, rule):
        trainer = Trainer(arithmetic, rule, schedule, progress, deadline)
        try:
            steps, stop = trainer.run()
        except OutgrownError:
            continue
        trainer.log.resize(trainer.updates, refcheck=False)
        return PerceptronRun(
            points=points,
            space=space,
            features=features,
            rule=rule,
            steps=steps,
            stop=stop,
            arithmetic=arithmetic,
            schedule=schedule,
            log=trainer.log,
            checkpoints=np.array(trainer.checkpoints),
            interval=trainer.interval,
        )
    raise AssertionError("floats are never outgrown")


class OutgrownError(Exception):
    """The job needs the next kind of arithmetic."""


class Trainer:
    """One attempt at a run, in one arithmetic."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        rule: PerceptronRule,
        schedule: Schedule,
        progress: Progress,
        deadline: float = math.inf,
    ) -> None:
        self.arithmetic, self.rule, self.schedule = arithmetic, rule, schedule
        self.progress, self.deadline = progress, deadline
        self.state = arithmetic.start.copy()
        self.size, self.width = len(arithmetic.y), len(self.state)
        # Memory is claimed only as the log fills.
        self.log = np.empty(min(rule.passes * self.size, MAX_UPDATES), np.int64)
        self.interval = checkpoint_interval(rule, self.size, self.width)
        self.checkpoints = [self.state.copy()]
        self.updates = self.work = 0
        self.first_work = 10_000
        """Multiplications before the first look at whether the run has converged."""

    def run(self) -> tuple[int, Stop]:
        """Gives the steps made, and why they ended."""
        if not self.size:
            return 0, Stop.EMPTY
        if self.rule.batch:
            return self._in_batches()
        return self._in_passes() if self.rule.has_passes else self._among_wrong_points()

    def _in_passes(self) -> tuple[int, Stop]:
        size, done, schedule = self.size, 0, self.schedule
        limit = min(self.rule.passes, 2**62 // size**2)
        last_pick, rows = max(schedule.picks, default=-1), schedule.in_turn[:0]
        while done < limit:
            count, position = min(self._passes_at_once(), limit - done), 0
            if not schedule.repeats or len(rows) < count * size:
                xs, ys, rows = self._in_order(schedule.passes(done, count))
            while position < count * size:
                if self.updates == MAX_UPDATES:
                    return done * size + position, Stop.UPDATES
                rest = slice(position, count * size)
                position += self._visit(xs[rest], ys[rest], rows[rest], done * size + position)
            done += count
            # After a clean pass nothing changes any more, so it is enough to look back for one.
            last_update = int(self.log[self.updates - 1]) // size if self.updates else -1
            clean = max(last_update, last_pick) // size + 2
            if clean <= done:
                return self._passes_shown(clean, limit) * size, Stop.CONVERGED
            if done < limit and self._out_of_time(count, done / limit):
                return done * size, Stop.UNFINISHED
        return done * size, Stop.PASSES

    def _in_batches(self) -> tuple[int, Stop]:
        limit = min(self.rule.passes, MAX_UPDATES)
        while self.updates < limit:
            self._passes_at_once()
            entry = self._room(self.updates + 1)
            if not batch_update(self.arithmetic, self.state):
                return self._passes_shown(self.updates + 1, limit), Stop.CONVERGED
            entry[0] = self.updates * self.size
            self._count(1)
            if self.updates < limit and self._out_of_time(1, self.updates / limit):
                return self.updates, Stop.UNFINISHED
        return limit, Stop.PASSES if limit == self.rule.passes else Stop.UPDATES

    def _among_wrong_points(self) -> tuple[int, Stop]:
        numbers, schedule, size, drawn = self.arithmetic, self.schedule, self.size, 0
        limit = min(len(self.log), max(MAX_SEARCH // (size * self.width), 1))
        xs, ys, rows = self._in_order(schedule.in_turn)
        while numbers.mistakes(self.state, numbers.updating).any():
            first, count = self.updates, self._passes_at_once()
            if first == limit:
                stop = Stop.PASSES if limit == self.rule.passes * size else Stop.WORK
                return first, Stop.UPDATES if limit == MAX_UPDATES else stop
            until = min(limit, first + count, *(step for step in schedule.picks if step > first))
            if first in schedule.picks:
                self._visit(*self._in_order(np.array([schedule.picks[first]])))
                if self.updates == first:
                    raise InputError(f"The point picked for step {first + 1} is not wrong there.")
            elif self.rule.order == "first-wrong":
                log = self._room(until)
                made = loops.visit_first_wrong(xs, ys, self.state, numbers.updating, log)
                log[:made] = rows[log[:made]]
                self._count(made)
            else:
                draws = schedule.draws(drawn, min(count * size, 16_384))
                drawn += self._visit(*self._in_order(draws), until=until)
            new = self.log[first : self.updates]
            new[:] = np.arange(first, self.updates) * size + new % size
            if self._out_of_time(len(new) + 1, self.updates / limit):
                return self.updates, Stop.UNFINISHED
        return self.updates, Stop.CONVERGED

    def _passes_shown(self, clean: int, limit: int) -> int:
        """The average goes on moving for as long as the passes last."""
        return limit if self.rule.variant == "averaged" else clean

    def _in_order(self, rows: Ints) -> tuple[Numbers, Signs, Ints]:
        return self.arithmetic.x.take(rows, axis=0), self.arithmetic.y.take(rows), rows

    def _visit(
        self, xs: Numbers, ys: Signs, rows: Ints, first: int = 0, until: int = MAX_UPDATES
    ) -> int:
        """Visit points up to update number `until` or the next checkpoint. Gives how many."""
        rule, log = self.arithmetic.updating, self._room(until)
        visits, made = loops.visit_in_turn(xs, ys, self.state, rule, log, rows, first, self.size)
        self._count(made)
        return int(visits)

    def _room(self, until: int) -> Ints:
        """The part of the log that may be filled next."""
        rule = self.rule
        plain = not (rule.band or rule.batch or rule.fixed_bias)
        if self.arithmetic.could_wrap(
            self.state, self.size if rule.batch else self.interval, plain
        ):
            raise OutgrownError
        return self.log[self.updates : min(until, len(self.checkpoints) * self.interval)]

    def _count(self, made: int) -> None:
        self.updates += made
        if self.updates == len(self.checkpoints) * self.interval:
            self.checkpoints.append(self.state.copy())

    def _passes_at_once(self) -> int:
        """More and more, up to a millisecond's work: what is done past a clean pass is wasted."""
        one, bounded = self.size * self.width, self.state.dtype != object
        if bounded and self.deadline == math.inf and self.work + one > WORTH_COMPILING:
            loops.compile_all()
        least, most = (
            (self.first_work, 300_000) if bounded and loops.LOOPS[-1].compiled else (100, 10_000)
        )
        return max(1, min(max(self.work, least), most) // one)

    def _out_of_time(self, passes: int, share: float) -> bool:
        self.work += passes * self.size * self.width
        if self.state.dtype == object and self.work > MAX_LONG_WORK:
            raise OutgrownError
        self.progress(max(share, self.updates / MAX_UPDATES))
        return perf_counter() > self.deadline
