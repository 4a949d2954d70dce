"""The loop around the learning rule."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from core.learners.common.compiler import Loop
from core.learners.gradient import learning_rule
from core.learners.gradient.learning_rule import Method, Net, learn

LARGEST_WEIGHT = 1e12
"""A run has blown up past this. Below it no sum, loss or slope can overflow."""
GOES_ON, MET, BLOWN = range(3)


def _descend(
    xs: Any,
    ts: Any,
    net: Net,
    method: Method,
    orders: Any,
    place: int,
    batch: int,
    updates: int,
    error: float,
    goal: float,
) -> tuple[int, float, int]:
    """Make so many updates, from `place` in the first pass.

    `orders` holds the points of some passes, one after another, and is gone through again and
    again. `error` is the sum of (t − o)² so far in the pass. Gives the updates made, that sum,
    and why it ended.
    """
    size, offset = len(xs), 0
    for made in range(updates):
        end = min(place + batch, size)
        points = orders[offset + place : offset + end]
        error = learn(net, method, xs, ts, points, error if place else 0.0)
        blown = False
        for i in range(len(net.w)):
            blown |= abs(net.w[i]) > LARGEST_WEIGHT
        if blown:
            return made, error, BLOWN
        place = end
        if end == size:
            if error < goal:
                return made + 1, error, MET
            place, offset = 0, (offset + size) % len(orders)
    return updates, error, GOES_ON


def _examples() -> Iterator[tuple[Any, ...]]:
    table, numbers, units = np.zeros((2, 2)), np.zeros(2), np.zeros(2, np.uint32)
    net, method = Net(units, units, *[numbers] * 5), Method(0, 0, 0, True, numbers, numbers)
    yield table, table, net, method, np.zeros(2, np.int64), 0, 0, 0, 0.0, 0.0


_CALLS = (
    learn,
    learning_rule.forward,
    learning_rule.compare,
    learning_rule.backward,
    learning_rule.activate,
    learning_rule.sigmoid,
    learning_rule.softmax,
    learning_rule.derivative,
    learning_rule.loss_slope,
)
descend = Loop(_descend, _CALLS, _examples, allocates=False, as_lists=False)
