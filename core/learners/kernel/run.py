"""A run of the kernel perceptron."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.run import Dual
from core.learners.kernel.arithmetic import KernelArithmetic
from core.learners.kernel.classifier import KernelSum
from core.learners.kernel.settings import KernelRule
from core.text.decimals import Value


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelRun(LoggedRun):
    rule: KernelRule
    arithmetic: KernelArithmetic
    _recent: dict[tuple[Value, ...], KernelSum] = field(default_factory=dict)

    def classifier(self, weights: Iterable[Value]) -> KernelSum:
        """The same object while it is recent, so that a boundary need not be traced again."""
        weights = tuple(weights)
        if self._recent and (found := self._recent.get(weights)):
            return found
        for old in list(self._recent)[:-3]:
            self._recent.pop(old, None)
        exact_w = self.arithmetic.exact_w if self.exact else None
        made = KernelSum(self.space, weights, self.rule, self.features, exact_w)
        if not self.exact:  # Fractions are slow to hash.
            self._recent[weights] = made
        return made

    def score(self, updates: int, point: int) -> Value:
        return self.arithmetic.score(self.state(updates), point)

    def path(self, updates: Iterable[int]) -> Floats:
        """What there is to draw is Σ α·y·x with the bias, which is the line of a linear kernel."""
        weights = super().path(updates)
        return np.column_stack([weights[:, :-1] * self.points.y @ self.features.x, weights[:, -1]])

    @property
    def dual(self) -> Dual:
        return Dual(self.rule.formula, *self.rule.polynomial, self.arithmetic.kernel)

    @property
    def weights_wanted(self) -> str:
        return f"an α for each of {len(self.points):,} points" + " and b" * self.rule.learns_bias
