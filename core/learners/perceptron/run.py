"""A finished run, and any moment of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.data.points import Points
from core.data.transform import Line, Space
from core.learners.perceptron.arithmetic import Arithmetic
from core.learners.perceptron.rule import Rule
from core.learners.perceptron.wrong import WrongCounter, wrong_among
from core.learners.schedule import Schedule
from core.progress import Progress, unwatched
from core.text.decimals import Value

CHECKPOINT = 4096
"""The weights are kept after every so many updates, and replayed from there."""


class Stop(Enum):
    """Why a run ended."""

    CONVERGED = auto()
    PASSES = auto()
    UPDATES = auto()
    WORK = auto()
    UNFINISHED = auto()
    EMPTY = auto()


@dataclass(frozen=True, eq=False)
class Run:
    points: Points
    space: Space
    features: Points
    """The points as the rule sees them."""
    rule: Rule
    arithmetic: Arithmetic
    schedule: Schedule
    log: Ints
    """For each update: visit × number of points + point."""
    checkpoints: Numbers
    steps: int
    stop: Stop
    _replayed: dict[int, Numbers] = field(default_factory=dict)

    @property
    def updates(self) -> int:
        return len(self.log)

    @property
    def converged(self) -> bool:
        return self.stop is Stop.CONVERGED

    @property
    def end(self) -> Moment:
        return self.at(self.steps)

    def at(self, step: int) -> Moment:
        """The moment after so many steps."""
        return Moment(self, min(max(step, 0), self.steps))

    def updates_by(self, step: int) -> int:
        """How many updates the first `step` steps made."""
        return int(self.log.searchsorted(step * len(self.points)))

    def step_of(self, update: int) -> int:
        """The step that made update number `update`, counting both from 1."""
        return int(self.log[update - 1]) // len(self.points) + 1 if update else 0

    def next_update(self, step: int) -> int:
        """The first step after this one that makes an update, or else the last step."""
        made = self.updates_by(step)
        return self.step_of(made + 1) if made < self.updates else self.steps

    def blame(self, updates: int, progress: Progress = unwatched) -> Ints:
        """How many of the first so many updates each point caused."""
        size, chunk = len(self.points), 2**21
        counts = np.zeros(size, np.int64)
        for first in range(0, updates, chunk):
            progress(first / updates)
            counts += np.bincount(
                self.log[first : min(first + chunk, updates)] % size, minlength=size
            )
        return counts

    def replay(self, block: int, count: int = CHECKPOINT) -> Numbers:
        """The raw weights at a checkpoint, and after each of the next `count` updates."""
        entries = self.log[block * CHECKPOINT : block * CHECKPOINT + count]
        points = entries % max(len(self.points), 1)
        changes = self.arithmetic.rate * self.arithmetic.signed.take(points, axis=0)
        # A running sum adds in the order of the updates, so floats come out as they did.
        weights: Numbers = np.vstack([self.checkpoints[block], changes]).cumsum(axis=0)
        return weights

    def raw_weights(self, updates: int) -> Numbers:
        """The weights after so many updates, in the run's own numbers."""
        block, offset = divmod(updates, CHECKPOINT)
        weights = self._replayed.get(block) if offset else self.checkpoints[block : block + 1]
        if weights is None:
            if len(self._replayed) > 2:
                self._replayed.clear()
            weights = self._replayed[block] = self.replay(block)
        found: Numbers = weights[offset]
        return found

    def weights(self, updates: int) -> tuple[Value, ...]:
        """The weights, then the bias, after so many updates."""
        return self.arithmetic.values(self.raw_weights(updates))

    def path(self, updates: Iterable[int]) -> Floats:
        """The weights after each of these counts of updates, as floats to draw."""
        path: Floats = np.array([self.raw_weights(made) for made in updates], np.float64)
        path *= float(self.arithmetic.w_unit or 1)
        return path

    def line(self, weights: tuple[Value, ...] | Floats) -> Line:
        """The boundary that any weights draw in this run's space."""
        return Line(self.space, tuple(weights), self.arithmetic.name == "exact")

    @cached_property
    def count_wrong(self) -> WrongCounter:
        return WrongCounter(self.arithmetic)

    def wrong_points(self, updates: int) -> Ints:
        """The points that are wrong after so many updates."""
        entries = wrong_among(self.arithmetic, self.raw_weights(updates), self.schedule.in_turn)
        return entries % max(len(self.points), 1)


@dataclass(frozen=True)
class Visit:
    """One point, met by the weights of the time."""

    run: Run
    point: int
    earlier: int
    """How many updates came before it."""
    updated: bool

    @property
    def y(self) -> int:
        return int(self.run.points.y[self.point])

    @cached_property
    def x(self) -> tuple[Value, ...]:
        return self.run.arithmetic.point(self.point, self.y)

    @cached_property
    def before(self) -> tuple[Value, ...]:
        return self.run.weights(self.earlier)

    @cached_property
    def after(self) -> tuple[Value, ...]:
        return self.run.weights(self.earlier + self.updated)

    @cached_property
    def score(self) -> Value:
        return self._score(self.earlier)

    @cached_property
    def score_after(self) -> Value:
        return self._score(self.earlier + self.updated)

    def _score(self, updates: int) -> Value:
        return self.run.arithmetic.score(self.run.raw_weights(updates), self.point, self.y)


@dataclass(frozen=True)
class Moment:
    """All there is to say after some steps of a run."""

    run: Run
    step: int

    @cached_property
    def updates(self) -> int:
        return self.run.updates_by(self.step)

    @cached_property
    def weights(self) -> tuple[Value, ...]:
        """The weights as trained, then the bias."""
        return self.run.weights(self.updates)

    @cached_property
    def line(self) -> Line:
        return self.run.line(self.weights)

    @cached_property
    def visit(self) -> Visit | None:
        """What the last step did; None at the start."""
        if not self.step:
            return None
        run = self.run
        updated = run.step_of(self.updates) == self.step
        if updated:
            point = int(run.log[self.updates - 1]) % len(run.points)
        else:
            point = run.schedule.point_at(self.step - 1)
        return Visit(run, point, self.updates - updated, updated)

    @property
    def passes(self) -> int | None:
        """The pass under way, from 1; None for the orders that have no passes."""
        return -(-self.step // max(len(self.run.points), 1)) if self.run.rule.has_passes else None

    @property
    def updates_in_pass(self) -> int:
        first = max((self.passes or 0) - 1, 0) * len(self.run.points)
        return self.updates - self.run.updates_by(first)

    @cached_property
    def wrong(self) -> int:
        """How many points are wrong now."""
        return self.run.count_wrong(self.run.raw_weights(self.updates))

    @cached_property
    def wrong_points(self) -> Ints:
        return self.run.wrong_points(self.updates)

    @property
    def stop(self) -> Stop | None:
        """Why the run ends here; None if it goes on."""
        ended = self.step == self.run.steps and self.run.stop is not Stop.UNFINISHED
        return self.run.stop if ended else None
