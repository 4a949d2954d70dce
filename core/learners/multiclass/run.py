"""A run of the multiclass perceptron."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.learners.common.mistakes.arithmetic import in_units
from core.learners.common.mistakes.lines import LineArithmetic
from core.learners.common.mistakes.run import LoggedRun
from core.learners.multiclass.classifier import ClassLines
from core.learners.multiclass.learning_rule import score
from core.learners.multiclass.settings import MulticlassRule
from core.text.decimals import Value
from core.text.numbers import counted


@dataclass(frozen=True, eq=False, kw_only=True)
class MulticlassRun(LoggedRun):
    rule: MulticlassRule
    arithmetic: LineArithmetic

    def classifier(self, weights: Iterable[Value]) -> ClassLines:
        first_wins = self.rule.rivals == "best"
        return ClassLines(self.space, tuple(weights), self.points.names, first_wins, self.exact)

    def path(self, updates: Iterable[int]) -> Floats:
        states = np.array([self.state(made) for made in updates], np.float64)
        return states * np.tile(self.arithmetic.units, self.points.classes)

    def scores(self, updates: int, point: int) -> tuple[Value, ...]:
        """One for each class."""
        lines, x = self.state(updates).tolist(), self.arithmetic.x[point].tolist()
        raw = [score(lines, k, x) for k in range(self.points.classes)]
        return in_units(raw, self.arithmetic.score_unit)

    def score(self, updates: int, point: int) -> Value:
        return max(self.scores(updates, point))

    def line(self, updates: int, label: int) -> tuple[Value, ...]:
        numbers = self.arithmetic
        return numbers.line_values(numbers.lines(self.state(updates))[label])

    @property
    def biases(self) -> Ints:
        features = self.features.x.shape[1]
        return np.arange(features, len(self.arithmetic.start), features + 1)

    @property
    def weights_wanted(self) -> str:
        each = counted(self.features.x.shape[1], "weight") + " and the bias" * self.rule.learns_bias
        return f"{each} for each of {self.points.classes} classes"
