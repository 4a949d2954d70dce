"""The perceptron's learning rule. Training, replay and every count of wrong points come here.

It is plain Python. It runs as it stands on floats or on whole numbers of any size, and numba
compiles these very functions for speed.
"""

from typing import Any, NamedTuple


class Convention(NamedTuple):
    """The numbers in which courses differ."""

    rate: Any
    bias_rate: Any
    """The rate again, or 0 where the bias is off or fixed."""
    band: Any
    """How far beyond the line a point must be to be left alone; usually 0."""
    tie: int
    """The y that is left alone when it is exactly that far; 0 for neither."""


def learn(weights: Any, bias: Any, x: Any, y: int, rule: Convention) -> tuple[Any, bool]:
    """Visit the point x, whose label y is +1 or −1. Gives the bias, and whether it updated."""
    if is_mistake(y, score(weights, bias, x), rule):
        return update(weights, bias, x, y, rule), True
    return bias, False


def score(weights: Any, bias: Any, x: Any) -> Any:
    """weights·x + bias, summed from left to right as a course's own program does."""
    total = weights[0] * x[0]
    for j in range(1, len(x)):
        total += weights[j] * x[j]
    return total + bias


def is_mistake(y: int, score: Any, rule: Convention) -> Any:
    return y * score <= rule.band and not (y * score == rule.band and y == rule.tie)


def update(weights: Any, bias: Any, x: Any, y: int, rule: Convention) -> Any:
    """weights += rate·y·x, in place. Gives the new bias."""
    for j in range(len(x)):
        weights[j] += rule.rate * y * x[j]
    return bias + rule.bias_rate * y
