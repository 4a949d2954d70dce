"""Training: feeds the learning rule its points in order, and keeps the log."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, Numbers, Signs
from core.data.points import Points
from core.data.transform import Space, Transform
from core.errors import InputError
from core.learners.common.compiler import WORTH_COMPILING
from core.learners.common.mistakes.arithmetic import Arithmetic
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.mistakes.settings import MistakeRule
from core.learners.common.run import Stop
from core.learners.common.schedule import Schedule
from core.progress import Progress, unwatched

MAX_UPDATES = 50_000_000
MAX_SEARCH = 10_000_000_000
"""The limit on updates × points × (features + 1) for the orders that search for a wrong point."""
MAX_LONG_WORK = 60_000_000
"""The most multiplications that a run does in Python's own integers."""


class OutgrownError(Exception):
    """The job needs the next kind of arithmetic."""


class Trainer:
    """One attempt at a run, in one arithmetic."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        rule: MistakeRule,
        schedule: Schedule,
        progress: Progress,
        deadline: float = math.inf,
    ) -> None:
        self.arithmetic, self.rule, self.schedule = arithmetic, rule, schedule
        self.progress, self.deadline = progress, deadline
        self.state = arithmetic.start.copy()
        self.size, self.width = len(arithmetic.y), arithmetic.visit_cost
        self.most_updates = int(min(MAX_UPDATES, arithmetic.most_updates))
        # Memory is claimed only as the log fills.
        self.log = np.empty(min(rule.passes * self.size, self.most_updates), np.int64)
        self.interval = arithmetic.interval
        self.checkpoints = [self.state.copy()]
        self.updates = self.work = 0
        self.first_work = 10_000
        """Multiplications before the first look at whether the run has converged."""

    def run(self) -> tuple[int, Stop]:
        """Gives the steps made, and why they ended."""
        if not self.size:
            return 0, Stop.EMPTY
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
                if self.updates == self.most_updates:
                    return done * size + position, self._update_limit
                if position and self._out_of_time(done / limit):
                    return done * size + position, Stop.UNFINISHED
                rest = slice(position, min(count * size, position + self._at_once(self.width)))
                position += self._visit(xs[rest], ys[rest], rows[rest], done * size + position)
            done += count
            # After a clean pass nothing changes any more, so it is enough to look back for one.
            last_update = int(self.log[self.updates - 1]) // size if self.updates else -1
            clean = max(last_update, last_pick) // size + 2
            if clean <= done:
                return self._passes_shown(clean, limit) * size, Stop.CONVERGED
            if done < limit and self._out_of_time(done / limit):
                return done * size, Stop.UNFINISHED
        return done * size, Stop.PASSES

    def _among_wrong_points(self) -> tuple[int, Stop]:
        numbers, schedule, size, drawn = self.arithmetic, self.schedule, self.size, 0
        limit = min(len(self.log), max(MAX_SEARCH // (size * self.width), 1))
        xs, ys, rows = self._in_order(schedule.in_turn)
        while numbers.mistakes(self.state, numbers.updating).any():
            first, count = self.updates, self._passes_at_once()
            if first == limit:
                stop = Stop.PASSES if limit == self.rule.passes * size else Stop.WORK
                return first, self._update_limit if limit == self.most_updates else stop
            until = min(limit, first + count, *(step for step in schedule.picks if step > first))
            if first in schedule.picks:
                self._visit(*self._in_order(np.array([schedule.picks[first]])))
                if self.updates == first:
                    raise InputError(f"The point picked for step {first + 1} is not wrong there.")
            elif self.rule.order == "first-wrong":
                log = self._room(until)
                made = numbers.loops.visit_first_wrong(xs, ys, self.state, numbers.updating, log)
                log[:made] = rows[log[:made]]
                self._count(made)
            else:
                draws = schedule.draws(drawn, min(count * size, 16_384))
                drawn += self._visit(*self._in_order(draws), until=until)
            new = self.log[first : self.updates]
            new[:] = np.arange(first, self.updates) * size + new % size
            self.work += (len(new) + 1) * size * self.width
            if self._out_of_time(self.updates / limit):
                return self.updates, Stop.UNFINISHED
        return self.updates, Stop.CONVERGED

    @property
    def _update_limit(self) -> Stop:
        return Stop.UPDATES if self.most_updates == MAX_UPDATES else Stop.WORK

    def _passes_shown(self, clean: int, limit: int) -> int:
        return clean if self.rule.stops_when_clean else limit

    def _in_order(self, rows: Ints) -> tuple[Numbers, Signs, Ints]:
        return self.arithmetic.x.take(rows, axis=0), self.arithmetic.y.take(rows), rows

    def _visit(
        self, xs: Numbers, ys: Signs, rows: Ints, first: int = 0, until: int = MAX_UPDATES
    ) -> int:
        """Visit points up to update number `until` or the next checkpoint. Gives how many."""
        rule, log = self.arithmetic.updating, self._room(until)
        loop = self.arithmetic.loops.visit_in_turn
        visits, made = loop(xs, ys, self.state, rule, log, rows, first, self.size)
        self.work += visits * self.width
        self._count(made)
        return int(visits)

    def _room(self, until: int) -> Ints:
        """The part of the log that may be filled next."""
        if self.arithmetic.could_wrap(self.state, self.interval):
            raise OutgrownError
        until = min(until, self.updates + self._at_once(self.arithmetic.update_cost))
        return self.log[self.updates : min(until, len(self.checkpoints) * self.interval)]

    def _count(self, made: int) -> None:
        self.updates += made
        self.work += made * self.arithmetic.update_cost
        if self.updates == len(self.checkpoints) * self.interval:
            self.checkpoints.append(self.state.copy())

    def _passes_at_once(self) -> int:
        """More and more, up to a millisecond's work: what is done past a clean pass is wasted."""
        one = self.size * self.width
        self._compile_for(one)
        least, most = (self.first_work, 300_000) if self._compiled else (100, 10_000)
        return max(1, min(max(self.work, least), most) // one)

    def _at_once(self, cost: int) -> int:
        """How many things of this cost to do before the next look at the clock."""
        self._compile_for(cost)
        return max(1, (3_000_000 if self._compiled else 15_000) // cost)

    @property
    def _compiled(self) -> bool:
        return self.state.dtype != object and self.arithmetic.loops.compiled

    def _compile_for(self, work: int) -> None:
        worth_it = self.deadline == math.inf and self.work + work > WORTH_COMPILING
        if worth_it and self.state.dtype != object and not self._compiled:
            self.arithmetic.loops.compile()

    def _out_of_time(self, share: float) -> bool:
        if self.state.dtype == object and self.work > MAX_LONG_WORK:
            raise OutgrownError
        self.progress(max(share, self.updates / self.most_updates))
        return perf_counter() > self.deadline


def train_logged[R: LoggedRun](
    kind: type[R],
    arithmetics: Callable[[Points, Space, Floats, Any], Iterable[Arithmetic]],
    points: Points,
    rule: MistakeRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
    trainer_kind: type[Trainer] = Trainer,
) -> R:
    """In the first arithmetic that lasts. A caller with a time limit never waits to compile."""
    space = (transform or Transform()).fit(points.x)
    x = space.features(points.x)
    rule.check_points(points, x.shape[1])
    in_turn = np.roll(np.arange(len(points)), 1 - rule.first_row)
    schedule = Schedule(in_turn, rule.order == "shuffled", rule.seed, dict(rule.picks))
    deadline = perf_counter() + time_limit
    for arithmetic in arithmetics(points, space, x, rule):
        trainer = trainer_kind(arithmetic, rule, schedule, progress, deadline)
        try:
            steps, stop = trainer.run()
        except OutgrownError:
            continue
        trainer.log.resize(trainer.updates, refcheck=False)
        return kind(
            points=points,
            space=space,
            features=points if x is points.x else replace(points, x=x),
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
