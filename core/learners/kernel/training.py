"""Training in the dual form, and the run that comes of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.mistakes.trainer import train_logged
from core.learners.common.run import Dual
from core.learners.kernel.arithmetic import KernelArithmetic, arithmetics
from core.learners.kernel.classifier import KernelSum
from core.learners.kernel.rule import KernelRule
from core.progress import Progress, unwatched
from core.text.decimals import Value


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelRun(LoggedRun):
    rule: KernelRule
    arithmetic: KernelArithmetic

    def classifier(self, weights: Iterable[Value]) -> KernelSum:
        exact_w = self.arithmetic.exact_w if self.exact else None
        return KernelSum(self.space, tuple(weights), self.rule, self.features, exact_w)

    def score(self, updates: int, point: int) -> Value:
        return self.arithmetic.score(self.state(updates), point)

    @property
    def dual(self) -> Dual:
        return Dual(self.rule.formula, *self.rule.polynomial, self.arithmetic.kernel)

    @property
    def weights_wanted(self) -> str:
        return f"an α for each of {len(self.points):,} points" + " and b" * self.rule.learns_bias


def train(
    points: Points,
    rule: KernelRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> KernelRun:
    return train_logged(KernelRun, arithmetics, points, rule, transform, progress, time_limit)
