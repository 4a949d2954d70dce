"""A run as a log of its updates, and the state now and then."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from core.arrays import Ints, Numbers
from core.learners.common.mistakes.arithmetic import Arithmetic
from core.learners.common.mistakes.settings import MistakeRule
from core.learners.common.run import Cycle, Run
from core.learners.common.schedule import Schedule
from core.progress import Progress, unwatched
from core.text.decimals import Value

CYCLE_SEARCH = 5000
"""Repeats are looked for within this many passes (or updates, in the order first-wrong)."""
CYCLE_NUMBERS, CYCLE_WORK = 5_000_000, 300_000_000
"""And only while the states to remember, and the multiplications to replay, are no more."""
STATES_KEPT = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class LoggedRun(Run):
    rule: MistakeRule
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
        made = self.updates_by(step - 1)
        if self.updates_by(step) > made:
            return self.log[made : made + 1] % self._size
        return np.array([self.schedule.point_at(step - 1)])

    @property
    def pass_steps(self) -> int | None:
        return len(self.points) if self.rule.has_passes else None

    @property
    def by_chance(self) -> bool:
        return self.rule.order in ("shuffled", "random-wrong")

    def state(self, updates: int) -> Numbers:
        """After so many updates, in the run's own numbers: replayed from the nearest one known."""
        block, offset = divmod(updates, self.interval)
        known: dict[int, Numbers] = {updates - offset: self.checkpoints[block], **self._replayed}
        if updates in known:
            return known[updates]
        made = max(count for count in known if count < updates)
        state = known[made].copy()
        # The state before is kept too, since a step's sums show both.
        for until in (updates - 1, updates):
            self.arithmetic.replay(state, self.log[made:until] % self._size, keep=False)
            made, self._replayed[until] = until, state.copy()
        for old in list(self._replayed)[:-STATES_KEPT]:
            self._replayed.pop(old, None)
        return state

    def weights(self, updates: int) -> tuple[Value, ...]:
        return self.arithmetic.values(self.state(updates))

    @property
    def exact(self) -> bool:
        return self.arithmetic.w_unit is not None

    @property
    def why_floats(self) -> str:
        return self.arithmetic.why_floats

    @property
    def count_cost(self) -> int:
        numbers = len(self.points) * self.arithmetic.visit_cost + self.arithmetic.update_cost
        return max(numbers * (100 if self.checkpoints.dtype == object else 1), 1)

    def features_of(self, point: int) -> tuple[Value, ...]:
        return self.arithmetic.point(point)

    def wrong_points(self, updates: int) -> Ints:
        numbers = self.arithmetic
        return np.flatnonzero(numbers.mistakes(self.state(updates), numbers.judging))

    def wrong(self, updates: int) -> int:
        numbers = self.arithmetic
        return int(np.count_nonzero(numbers.mistakes(self.state(updates), numbers.judging)))

    def update_counts(self, updates: int, progress: Progress = unwatched) -> Ints:
        size, chunk = len(self.points), 2**21
        counts = np.zeros(size, np.int64)
        for first in range(0, updates, chunk):
            progress(first / updates)
            counts += np.bincount(self.log[:updates][first : first + chunk] % size, minlength=size)
        return counts

    def cycle(self, progress: Progress = unwatched) -> Cycle | None:
        rule, period = self.rule, self.pass_steps or 1
        if self.converged or not self.steps or self.by_chance:
            return None
        after_picks = -(-max((step + 1 for step, _ in rule.picks), default=0) // period) * period
        seen: dict[tuple[object, ...], int] = {}
        cost = self.arithmetic.update_cost
        for step in range(after_picks, self.steps + 1, period)[:CYCLE_SEARCH]:
            progress(len(seen) / CYCLE_SEARCH)
            made = self.updates_by(step)
            state = self.arithmetic.decisive(self.state(made))
            if len(seen) * len(state) > CYCLE_NUMBERS or made * cost > CYCLE_WORK:
                return None
            first = seen.setdefault(tuple(state.tolist()), step)
            if first < step:
                return Cycle(first, step)
        return None
