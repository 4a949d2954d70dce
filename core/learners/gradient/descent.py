"""A job in the form that the learning rule takes. It carries any state forward."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.data.points import Points
from core.errors import InputError
from core.learners.common.schedule import Schedule
from core.learners.gradient import loops
from core.learners.gradient.functions import ACTIVATIONS, LOSSES
from core.learners.gradient.learning_rule import Method, Net
from core.learners.gradient.network import Shape
from core.learners.gradient.settings import GradientRule, is_bias

LARGEST_VALUE = 1e30
"""Of a feature or a target. With the limit on weights, it keeps every number finite."""
MOST_SHUFFLED = 100_000
"""Visits whose order is drawn at once."""


class State(NamedTuple):
    """All that later updates depend on."""

    updates: int
    weights: Floats
    error: float
    """The sum of (t − o)² so far in the pass."""


class Descent:
    def __init__(self, features: Points, rule: GradientRule) -> None:
        self.shape = shape = Shape.of(rule, features)
        rule.check_points(features, shape.sizes[0])
        self.x, self.targets = map(_checked, (features.x, shape.targets(features)))
        shape.check(self.targets)
        self.size, self.goal = len(features), rule.stop_error or 0.0
        self.batch = rule.batch_size(self.size)
        self.pass_steps = -(-self.size // self.batch)
        self.schedule = Schedule(np.arange(self.size), rule.order == "shuffled", rule.seed)
        self.start = State(0, np.array(rule.first_weights(shape.sizes[0], shape.sizes[-1])), 0.0)
        self.step_work = self.batch * (len(self.start.weights) + 10 * sum(shape.sizes[1:]))
        """About how many multiplications an update takes."""
        biases = is_bias(shape.sizes)
        self.method = Method(
            ACTIVATIONS[shape.hidden].code,
            ACTIVATIONS[shape.output].code,
            LOSSES[shape.loss].code,
            rule.reduce == "mean",
            np.where(biases & (not rule.learns_bias), 0.0, rule.rate),
            np.where(biases, 0.0, rule.l2),
        )
        self._first, self._row = _numbering(shape.sizes)
        self._shuffle: tuple[tuple[int, int], Ints] = ((-1, 0), self.schedule.in_turn)

    def net(self, weights: Floats) -> Net:
        """Each caller has its own, since a run is read from several threads."""
        z, a, delta = np.zeros((3, len(self._row)))
        return Net(self._first, self._row, weights.copy(), np.zeros(len(weights)), z, a, delta)

    def advance(self, state: State, updates: int) -> tuple[State, int]:
        """The state so many updates later, unless the run ends first; and how that went."""
        net, (done, _, error) = self.net(state.weights), state
        end, result = done + updates, loops.GOES_ON
        while done < end and result == loops.GOES_ON:
            number, step = divmod(done, self.pass_steps)
            orders, count = self._orders(number, step, end - done)
            made, error, result = self._descend(net, orders, step * self.batch, count, error)
            done += made
        return State(done, net.w, error), result

    def worked(self, weights: Floats, points: Ints) -> Net:
        """After one update on these points."""
        net = self.net(weights)
        x, targets = self.x.take(points, axis=0), self.targets.take(points, axis=0)
        loops.descend(x, targets, net, self.method, np.arange(len(x)), 0, len(x), 1, 0.0, 0.0)
        return net

    def points_of(self, update: int) -> Ints:
        number, step = divmod(update - 1, self.pass_steps)
        return self._orders(number, step, 1)[0][step * self.batch :][: self.batch]

    def _descend(
        self, net: Net, orders: Ints, place: int, updates: int, error: float
    ) -> tuple[int, float, int]:
        where = orders, place, self.batch, updates, error, self.goal
        made, error, result = loops.descend(self.x, self.targets, net, self.method, *where)
        return made, error, result

    def _orders(self, number: int, step: int, updates: int) -> tuple[Ints, int]:
        """The points of some passes from this one, and how many of the updates they last for."""
        if self.schedule.repeats:
            return self.schedule.in_turn, updates
        passes = min(-(-(step + updates) // self.pass_steps), MOST_SHUFFLED // self.size + 1)
        known, orders = self._shuffle
        if known != (number, passes):
            orders = self.schedule.passes(number, passes)
            self._shuffle = (number, passes), orders
        return orders, min(updates, passes * self.pass_steps - step)


def _checked(values: Floats) -> Floats:
    if not max(values.max(initial=0), -values.min(initial=0)) <= LARGEST_VALUE:
        raise InputError(
            f"A feature or a target is larger than {LARGEST_VALUE:g}, so the loss could overflow."
        )
    return np.require(values, np.float64, ("C", "W"))


def _numbering(sizes: tuple[int, ...]) -> tuple[Ints, Ints]:
    """`first` and `row` of a Net."""
    first = [0, *accumulate(sizes)]
    row, place = [0] * sizes[0], 0
    for before, (inputs, neurons) in zip(first, pairwise(sizes), strict=False):
        row += [place + k * (inputs + 1) - before for k in range(neurons)]
        place += neurons * (inputs + 1)
    # Unsigned, so that compiled code need not look out for indices that count from the end.
    return np.array(first, np.uint32), np.array(row, np.uint32)
