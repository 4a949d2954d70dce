"""A line through NBA games, read aloud."""

from collections.abc import Sequence

import numpy as np

from core.data.dataset import Dataset
from core.nba import games

_FEW_GAMES = 30
_PHRASES = {
    "fg_pct": "field-goal percentage",
    "fg3_pct": "three-point percentage",
    "ft_pct": "free-throw percentage",
}


def describe(
    dataset: Dataset, weights: Sequence[float], bias: float, other: Sequence[float] | None
) -> list[str]:
    """What a converged line says, and why that may prove little.

    `other` holds the weights that the same rule finds with the rows in another order.
    """
    names = [column.name for column in dataset.features]
    sign = games.winning_side(dataset)
    if not games.is_games(dataset.table) or sign is None or len(weights) != len(names):
        return []
    points, sentences = dataset.points, []
    if len(set(points.y.tolist())) < 2:
        return ["These games all ended the same way, so the line says nothing about winning."]
    if len(names) == 2:
        sentences += _reading(names, sign * weights[0], sign * weights[1])
        if (first := _trade(names, weights)) and other and (second := _trade(names, other)):
            same_way = np.array_equal(np.sign(weights), np.sign(other))
            if second != first or not same_way:
                told = " ".join(_reading(names, sign * other[0], sign * other[1]))
                sentences.append(
                    f"Another row order makes that {second}."
                    if same_way
                    else f"Another row order gives another line. {told.replace('this', 'that', 1)}"
                )
    elif len(names) == 1 and weights[0]:
        side = "above" if sign * weights[0] > 0 else "below"
        limit = -bias / weights[0]
        sentences.append(
            f"The line calls a game a win with {_phrase(names[0])} {side} {limit:.3g}."
        )
    if len(points) < _FEW_GAMES:
        sentences.append(f"With only {len(points)} games, many other lines would fit as well.")
    for name, values in zip(names, points.x.T, strict=True):
        above, below = values[points.y > 0], values[points.y < 0]
        if len(names) > 1 and (above.min() > below.max() or above.max() < below.min()):
            sentences.append(
                f"These games are separated by {_phrase(name)} alone, "
                "so they do not show that anything else matters."
            )
    if {"fg_pct", "fg3_pct"} <= set(names):
        sentences.append("Field-goal percentage includes three-pointers, so the two overlap.")
    return sentences


def _phrase(name: str) -> str:
    return _PHRASES.get(name, games.TITLES.get(name, name).lower())


def _amount(name: str, size: float) -> str:
    """`size` counts percentage points for a statistic that is a fraction."""
    figure = np.format_float_positional(size, precision=2, fractional=False, trim="-")
    if name in _PHRASES:
        return f"{figure} point{'s' * (figure != '1')} of {_phrase(name)}"
    return f"{figure} in {_phrase(name)}"


def _trade(names: Sequence[str], weights: Sequence[float]) -> str:
    """How much of the second statistic moves the score as far as one step of the first."""
    first, second = (
        abs(weight) * (0.01 if name in _PHRASES else 1)
        for name, weight in zip(names, weights, strict=True)
    )
    return _amount(names[1], first / second) if first and second else ""


def _reading(names: Sequence[str], first: float, second: float) -> list[str]:
    """The weights are those that count towards a win."""
    if not (trade := _trade(names, (first, second))):
        used = [name for name, weight in zip(names, (first, second), strict=True) if weight]
        return [f"By this line, only {_phrase(name)} counts." for name in used]
    step = _amount(names[0], 1)
    verb = "is worth as much as" if first * second > 0 else "cancels out"
    sentences = [f"By this line, a rise of {step} {verb} a rise of {trade}."]
    against = [_phrase(n) for n, weight in zip(names, (first, second), strict=True) if weight < 0]
    if against:
        sentences.append(f"It counts {' and '.join(against)} against winning.")
    return sentences
