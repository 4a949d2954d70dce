"""The kernel learning rule. Training, replay and every count of wrong points come here.

A point x scores Σ αⱼ·yⱼ·K(xⱼ, x) + b. The `state` is each point's α, then each point's sum as it
now stands, then b. So a visit only looks a sum up, and no table of K is ever kept.
"""

import math
from typing import Any, NamedTuple


class Convention(NamedTuple):
    points: Any
    rate: Any
    bias_rate: Any
    """The rate again, or 0 where the bias is off or fixed."""
    degree: int
    """0 for rbf. The linear kernel has 1, with a `coef0` of 0."""
    coef0: Any
    gamma: float


def learn(state: Any, j: int, y: int, rule: Convention) -> bool:
    """Visit point number j, whose label y is +1 or −1. Gives whether it updated."""
    if is_mistake(state, j, y, rule):
        update(state, j, y, rule)
        return True
    return False


def score(state: Any, j: int) -> Any:
    return state[len(state) // 2 + j] + state[-1]


def is_mistake(state: Any, j: int, y: int, rule: Convention) -> Any:
    return y * score(state, j) <= 0


def update(state: Any, j: int, y: int, rule: Convention) -> None:
    """αⱼ += rate and b += rate·y, in place; and every sum follows."""
    state[j] += rule.rate
    state[-1] += rule.bias_rate * y
    sums = state[len(state) // 2 : -1]
    for i in range(len(sums)):
        if rule.degree:
            sums[i] += rule.rate * y * polynomial(i, j, rule)
        else:
            sums[i] += rule.rate * y * rbf(i, j, rule)


def polynomial(i: int, j: int, rule: Convention) -> Any:
    """(xᵢ·xⱼ + coef0)^degree"""
    x = rule.points
    dot = x[i, 0] * x[j, 0]
    for k in range(1, x.shape[1]):
        dot += x[i, k] * x[j, k]
    power = dot + rule.coef0
    for _ in range(1, rule.degree):
        power *= dot + rule.coef0
    return power


def rbf(i: int, j: int, rule: Convention) -> float:
    """exp(−γ·|xᵢ − xⱼ|²)"""
    x, squared = rule.points, 0.0
    for k in range(x.shape[1]):
        squared += (x[i, k] - x[j, k]) * (x[i, k] - x[j, k])
    return math.exp(-rule.gamma * squared)
