"""The kernel perceptron's numbers, in whole numbers or in floats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Numbers
from core.data.points import Points
from core.data.transform import Space
from core.errors import InputError
from core.learners.common.compiler import WORTH_COMPILING
from core.learners.common.mistakes.arithmetic import (
    ROOMY,
    Arithmetic,
    in_common_unit,
    in_units,
    ways,
)
from core.learners.common.mistakes.loops import Loops
from core.learners.kernel import learning_rule
from core.learners.kernel.learning_rule import (
    Convention,
    is_mistake,
    learn,
    polynomial,
    rbf,
    update,
)
from core.learners.kernel.settings import KernelRule
from core.text.decimals import Value, decimal

MAX_WORK = 3_000_000_000
"""The limit on a run, in multiplications."""
KERNEL_COST = 8
"""What a value of K costs beside its features, in multiplications."""
LARGEST_K = 1e150

LOOPS = Loops(
    learn,
    is_mistake,
    update,
    (learning_rule.score, polynomial, rbf),
    lambda kind: (
        np.arange(2),
        Convention(np.zeros((2, 2), kind), kind(1), kind(1), 1, kind(0), 1.0),
    ),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelArithmetic(Arithmetic):
    """Its `x` is each point's number."""

    updating: Convention
    largest_k: float = 0.0

    @cached_property
    def k_unit(self) -> Fraction | None:
        return self.x_unit and self.x_unit ** (2 * self.updating.degree)

    @cached_property
    def score_unit(self) -> Fraction | None:
        return self.k_unit and self.w_unit and self.k_unit * self.w_unit

    def values(self, state: Numbers) -> tuple[Value, ...]:
        counts, places = np.unique(state[: len(self.y)], return_inverse=True)
        alphas = np.array(in_units(counts.tolist(), self.w_unit), object)[places]
        return (*alphas.tolist(), *in_units(state[-1:].tolist(), self.score_unit))

    def point(self, index: int) -> tuple[Value, ...]:
        return in_units(self.updating.points[index].tolist(), self.x_unit)

    def score(self, state: Numbers, index: int) -> Value:
        return in_units(np.array([learning_rule.score(state, index)]).tolist(), self.score_unit)[0]

    def kernel(self, i: int, j: int) -> Value:
        pair = self.updating._replace(points=self.updating.points[[i, j]].astype(object))
        return in_units([(polynomial if pair.degree else rbf)(0, 1, pair)], self.k_unit)[0]

    def exact_w(self, weights: Sequence[Value]) -> tuple[Value, ...]:
        """Σ α·y·x, with every digit."""
        assert self.x_unit is not None
        groups: dict[int, list[int]] = {}  # The αs are mostly the same few objects.
        for j, alpha in enumerate(weights[:-1]):
            groups.setdefault(id(alpha), []).append(j)
        x = self.updating.points
        total = np.full(x.shape[1], Fraction(0))
        for rows in groups.values():
            if alpha := weights[rows[0]]:
                pull = self.y[rows].astype(object) @ x[rows].astype(object)
                total += pull * (alpha * self.x_unit)
        return tuple(total.tolist())

    def could_wrap(self, state: Numbers, updates: int) -> bool:
        if state.dtype != np.int64:
            return False
        step = self.updating.rate * self.largest_k + self.updating.bias_rate
        return bool(2.0 * np.abs(state).max() + updates * step >= ROOMY)

    @property
    def visit_cost(self) -> int:
        return 2

    @property
    def update_cost(self) -> int:
        points, features = self.updating.points.shape
        return max(int(points * (features + KERNEL_COST)), 1)

    @property
    def interval(self) -> int:
        return 128

    @property
    def most_updates(self) -> float:
        return MAX_WORK // self.update_cost

    def decisive(self, state: Numbers) -> Numbers:
        return state[len(self.y) :]


def arithmetics(
    points: Points, space: Space, features: Floats, rule: KernelRule
) -> Iterator[KernelArithmetic]:
    start, (degree, constant) = rule.start_alphas(len(points)), rule.polynomial

    def made(x: Numbers, first: Sequence[Any], *numbers: Any, **more: Any) -> KernelArithmetic:
        rate, bias_rate, coef0 = numbers
        how = Convention(x, rate, bias_rate * rule.learns_bias, degree, coef0, float(rule.gamma))
        order = np.arange(len(x)).astype(object if x.dtype == object else np.int64)
        state = _start_state(first, points, how, order)
        return KernelArithmetic(
            loops=LOOPS, x=order, y=points.y, start=state, updating=how, judging=how, **more
        )

    def whole(x: Numbers, places: int) -> KernelArithmetic | None:
        more = 0  # The constant counts in the square of the features' unit.
        while (coef0 := decimal(constant) * 100 ** (places + more)).denominator > 1:
            more += 1
        one = 10 ** (places + more)
        exactly = {value: decimal(value) for value in {rule.rate, *start}}
        counts, w_unit = in_common_unit(exactly.values())
        count, k_one = dict(zip(exactly, counts, strict=True)), one ** (2 * degree)
        largest = (Fraction(_longest(features)) * one**2 + abs(coef0) + 1) ** degree
        if x.dtype != object:
            reach = count[rule.rate] + sum(abs(count[value]) for value in start)
            if reach * max(largest, k_one) >= ROOMY:
                return None
        first = [*(count[alpha] for alpha in start[:-1]), count[start[-1]] * k_one]
        numbers = count[rule.rate], count[rule.rate] * k_one, int(coef0)
        units = {"x_unit": Fraction(1, one), "w_unit": w_unit, "largest_k": min(largest, ROOMY)}
        return made(x * 10**more, first, *numbers, **units)

    def floats() -> KernelArithmetic:
        x, rate = np.ascontiguousarray(features), float(rule.rate)
        return made(x, start, rate, rate, float(constant))

    if degree and not _longest(features) + abs(constant) <= LARGEST_K ** (1 / degree):
        raise InputError(
            f"A value of the kernel is larger than {LARGEST_K:g}, so scores could overflow.",
            "Add --standardize, or lower --degree.",
        )
    exact = degree and rule.arithmetic == "exact"
    settings = (rule.rate, constant, *start) if exact else None
    return ways(space, points.x, features, settings, whole, floats)


def _longest(features: Floats) -> float:
    """The largest x·x."""
    with np.errstate(over="ignore"):
        return float((features * features).sum(axis=1).max(initial=0))


def _start_state(start: Sequence[Any], points: Points, how: Convention, order: Numbers) -> Numbers:
    """Each α that is given goes in as one update of its own size."""
    state = np.zeros(2 * len(points) + 1, how.points.dtype)
    state[-1], path = start[-1], np.empty((1, len(state)), state.dtype)
    given = [j for j, alpha in enumerate(start[:-1]) if alpha]
    if len(given) * how.points.size * KERNEL_COST > WORTH_COMPILING:
        LOOPS.compile()
    for j in given:
        once = how._replace(rate=how.rate * 0 + start[j], bias_rate=how.rate * 0)
        LOOPS.replay(order[j : j + 1], points.y[j : j + 1], state, once, path)
    return state
