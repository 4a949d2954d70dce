"""A run of the perceptron: a log of its updates, and the weights now and then."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.learners.common.classifier import Line
from core.learners.common.run import Cycle, Run
from core.learners.common.schedule import Schedule
from core.learners.perceptron.arithmetic import Arithmetic
from core.learners.perceptron.rule import PerceptronRule
from core.progress import Progress, unwatched
from core.text.decimals import Value

CYCLE_SEARCH = 5000
"""Repeats are looked for within this many passes (or updates, in the order first-wrong)."""


def checkpoint_interval(rule: PerceptronRule, size: int, width: int) -> int:
    """How many updates lie between two kept states: few enough to replay at once."""
    interval = min(max(2**16 // width, 256), 4096)
    return max(interval // max(size, 1), 1) if rule.batch else interval


def batch_update(arithmetic: Arithmetic, state: Numbers) -> int:
    """Update on all the points that `state` gets wrong as it stands. Gives how many they are."""
    points = np.flatnonzero(arithmetic.mistakes(state, arithmetic.updating))
    arithmetic.replay(state, points, keep=False)
    return len(points)


@dataclass(frozen=True, eq=False, kw_only=True)
class PerceptronRun(Run):
    rule: PerceptronRule
    arithmetic: Arithmetic
    schedule: Schedule
    log: Ints
    """For each update: the steps before it × the number of points + its point."""
    checkpoints: Numbers
    interval: int
    _replayed: dict[int, Numbers] = field(default_factory=dict)

    @property
    def _size(self) -> int:
        return max(len(self.points), 1)

    def updates_by(self, step: int) -> int:
        return int(self.log.searchsorted(step * self._size))

    def step_of(self, update: int) -> int:
        return int(self.log[update - 1]) // self._size + 1 if update else 0

    def visited(self, step: int) -> Ints:
        made, numbers = self.updates_by(step - 1), self.arithmetic
        if self.rule.batch:
            return np.flatnonzero(numbers.mistakes(self.state(made), numbers.updating))
        if self.updates_by(step) > made:
            return self.log[made : made + 1] % self._size
        return np.array([self.schedule.point_at(step - 1)])

    @property
    def pass_steps(self) -> int | None:
        return 1 if self.rule.batch else len(self.points) if self.rule.has_passes else None

    def states(self, block: int) -> Numbers:
        """The state at a checkpoint, and after each update up to the next."""
        first, state = block * self.interval, self.checkpoints[block].copy()
        entries = self.log[first : first + self.interval]
        if self.rule.batch:
            after = [state.copy() for _ in entries if batch_update(self.arithmetic, state)]
            return np.vstack([self.checkpoints[block], *after])
        path = self.arithmetic.replay(state, entries % self._size)
        return np.vstack([self.checkpoints[block], path])

    def state(self, updates: int) -> Numbers:
        """The weights after so many updates, in the run's own numbers."""
        block, offset = divmod(updates, self.interval)
        states = self._replayed.get(block) if offset else self.checkpoints[block : block + 1]
        if states is None:
            if len(self._replayed) > 2:
                self._replayed.clear()
            states = self._replayed[block] = self.states(block)
        found: Numbers = states[offset]
        return found

    def weights(self, updates: int) -> tuple[Value, ...]:
        return self.arithmetic.values(self.state(updates))

    def path(self, updates: Iterable[int]) -> Floats:
        return np.array([self.state(made) for made in updates], np.float64) * self.arithmetic.units

    def classifier(self, weights: Iterable[Value]) -> Line:
        return Line(self.space, tuple(weights), self.rule.tie_class, self.exact)

    @property
    def exact(self) -> bool:
        return self.arithmetic.w_unit is not None

    @property
    def why_floats(self) -> str:
        return self.arithmetic.why_floats

    @property
    def count_cost(self) -> int:
        numbers = len(self.points) * len(self.arithmetic.start)
        return max(numbers * (100 if self.checkpoints.dtype == object else 1), 1)

    def features_of(self, point: int) -> tuple[Value, ...]:
        return self.arithmetic.point(point)

    def score(self, updates: int, point: int) -> Value:
        return self.arithmetic.score(self.state(updates), point)

    def wrong_points(self, updates: int) -> Ints:
        numbers = self.arithmetic
        return np.flatnonzero(numbers.mistakes(self.state(updates), numbers.judging))

    def wrong(self, updates: int) -> int:
        numbers = self.arithmetic
        return int(np.count_nonzero(numbers.mistakes(self.state(updates), numbers.judging)))

    def update_counts(self, updates: int, progress: Progress = unwatched) -> Ints:
        if self.rule.batch:
            return super().update_counts(updates, progress)
        size, chunk = len(self.points), 2**21
        counts = np.zeros(size, np.int64)
        for first in range(0, updates, chunk):
            progress(first / updates)
            counts += np.bincount(self.log[:updates][first : first + chunk] % size, minlength=size)
        return counts

    def cycle(self, progress: Progress = unwatched) -> Cycle | None:
        rule, period = self.rule, self.pass_steps or 1
        random = rule.order in ("shuffled", "random-wrong") and not rule.batch
        if self.converged or not self.steps or random:
            return None
        after_picks = -(-max((step + 1 for step, _ in rule.picks), default=0) // period) * period
        seen: dict[tuple[object, ...], int] = {}
        for step in range(after_picks, self.steps + 1, period)[:CYCLE_SEARCH]:
            progress(len(seen) / CYCLE_SEARCH)
            first = seen.setdefault(tuple(self.state(self.updates_by(step)).tolist()), step)
            if first < step:
                return Cycle(first, step)
        return None
