"""A run of the perceptron. Its states are short, so a whole stretch is replayed and kept."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.learners.common.classifier import Line
from core.learners.common.mistakes.arithmetic import Arithmetic, in_units
from core.learners.common.mistakes.lines import LineArithmetic
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.run import Run
from core.learners.perceptron import learning_rule
from core.learners.perceptron.settings import PerceptronRule
from core.progress import Progress, unwatched
from core.text.decimals import Value


def batch_update(arithmetic: Arithmetic, state: Numbers) -> int:
    """Update on all the points that `state` gets wrong as it stands. Gives how many they are."""
    points = np.flatnonzero(arithmetic.mistakes(state, arithmetic.updating))
    arithmetic.replay(state, points, keep=False)
    return len(points)


@dataclass(frozen=True, eq=False, kw_only=True)
class PerceptronRun(LoggedRun):
    rule: PerceptronRule
    arithmetic: LineArithmetic

    def visited(self, step: int) -> Ints:
        if not self.rule.batch:
            return super().visited(step)
        state = self.state(self.updates_by(step - 1))
        return np.flatnonzero(self.arithmetic.mistakes(state, self.arithmetic.updating))

    @property
    def pass_steps(self) -> int | None:
        return 1 if self.rule.batch else super().pass_steps

    @property
    def by_chance(self) -> bool:
        return super().by_chance and not self.rule.batch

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
        block, offset = divmod(updates, self.interval)
        states = self._replayed.get(block) if offset else self.checkpoints[block : block + 1]
        if states is None:
            if len(self._replayed) > 2:
                self._replayed.clear()
            states = self._replayed[block] = self.states(block)
        found: Numbers = states[offset]
        return found

    def path(self, updates: Iterable[int]) -> Floats:
        return np.array([self.state(made) for made in updates], np.float64) * self.arithmetic.units

    def classifier(self, weights: Iterable[Value]) -> Line:
        return Line(self.space, tuple(weights), self.rule.tie_class, self.exact)

    def score(self, updates: int, point: int) -> Value:
        *weights, bias = self.state(updates).tolist()
        raw = learning_rule.score(weights, bias, self.arithmetic.x[point].tolist())
        return in_units([raw], self.arithmetic.score_unit)[0]

    def update_counts(self, updates: int, progress: Progress = unwatched) -> Ints:
        return (Run if self.rule.batch else LoggedRun).update_counts(self, updates, progress)
