"""The multiclass learning rule. Training, replay and every count of wrong points come here.

`lines` holds each class's weights and then its bias, one class after another. It is plain
Python, which runs on floats or on whole numbers of any size, and which numba compiles for speed.
"""

from typing import Any, NamedTuple


class Convention(NamedTuple):
    rate: Any
    bias_rate: Any
    """The rate again, or 0 where the bias is off or fixed."""
    classes: int
    all_rivals: bool


def learn(lines: Any, x: Any, label: int, rule: Convention) -> bool:
    """Visit the point x. On a mistake its own class gains x, and each rival loses x."""
    mistake = False
    if rule.all_rivals:
        own = score(lines, label, x)
        for k in range(rule.classes):
            if k != label and score(lines, k, x) >= own:
                add(lines, k, x, -1, rule)
                mistake = True
    else:
        best = winner(lines, x, rule)
        if best != label:
            add(lines, best, x, -1, rule)
            mistake = True
    if mistake:
        add(lines, label, x, +1, rule)
    return mistake


def is_mistake(lines: Any, x: Any, label: int, rule: Convention) -> bool:
    if not rule.all_rivals:
        return winner(lines, x, rule) != label
    own, rivals = score(lines, label, x), 0
    for k in range(rule.classes):
        rivals += k != label and score(lines, k, x) >= own
    return rivals > 0


def winner(lines: Any, x: Any, rule: Convention) -> int:
    """The class with the highest score. The first wins a tie."""
    best, highest = 0, score(lines, 0, x)
    for k in range(1, rule.classes):
        theirs = score(lines, k, x)
        if theirs > highest:
            best, highest = k, theirs
    return best


def score(lines: Any, k: int, x: Any) -> Any:
    """wₖ·x + bₖ, summed from left to right."""
    line = lines[k * (len(x) + 1) :]
    total = 0 * x[0]
    for j in range(len(x)):
        total += line[j] * x[j]
    return total + line[len(x)]


def add(lines: Any, k: int, x: Any, sign: int, rule: Convention) -> None:
    """(wₖ, bₖ) += sign·rate·(x, 1), in place."""
    line = lines[k * (len(x) + 1) :]
    for j in range(len(x)):
        line[j] += rule.rate * sign * x[j]
    line[len(x)] += rule.bias_rate * sign
