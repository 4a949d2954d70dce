"""From a point's own values to the features that the rule sees, and the way back."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement

import numpy as np

from core.arrays import Floats, Numbers
from core.data.points import LARGEST
from core.errors import InputError
from core.text.decimals import Value, decimal, decimals_of
from core.text.numbers import subscript

MAX_FEATURES = 1000
MAX_NUMBERS = 500_000_000
FEW_COLUMNS, ROWS_AT_ONCE = 24, 128
MOST_DIGITS = 1e14
"""A product of decimals survives rounding while its digits make a number below this."""
EXPANSIONS = {"product": combinations, "quadratic": combinations_with_replacement}
ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "step": lambda score: (score > 0).astype(np.float64),
    "sigmoid": lambda score: (1 + np.tanh(score / 2)) / 2,
    "relu": lambda score: np.maximum(score, 0.0),
}


@dataclass(frozen=True)
class Transform:
    """Expand the features or pass them through a hidden layer; then standardise."""

    expand: str | None = None
    hidden: tuple[tuple[float, ...], ...] = ()
    """Each hidden neuron's weights, then its bias."""
    activation: str = "step"
    standardize: bool = False

    def __post_init__(self) -> None:
        if self.expand is not None and self.expand not in EXPANSIONS:
            raise InputError(f"The expansion must be one of: {', '.join(EXPANSIONS)}.")
        if self.activation not in ACTIVATIONS:
            raise InputError(f"The activation must be one of: {', '.join(ACTIVATIONS)}.")
        if self.expand and self.hidden:
            raise InputError("Choose more features or a hidden layer, not both.")
        if not all(abs(value) <= LARGEST for line in self.hidden for value in line):
            raise InputError(f"Hidden weights must be numbers no larger than {LARGEST:g}.")

    def pairs(self, inputs: int) -> list[tuple[int, ...]]:
        """The inputs whose products are added, in order."""
        return list(EXPANSIONS[self.expand](range(inputs), 2)) if self.expand else []

    def width(self, inputs: int) -> int:
        """How many features the rule sees."""
        if any(len(line) != inputs + 1 for line in self.hidden):
            raise InputError(f"A hidden line needs {inputs} weights and a bias.")
        width = len(self.hidden) or inputs + len(self.pairs(inputs))
        if width > MAX_FEATURES:
            raise InputError(f"That makes {width:,} features; the limit is {MAX_FEATURES:,}.")
        return width

    def names(self, inputs: Sequence[str]) -> list[str]:
        if self.hidden:
            return [f"h{subscript(k + 1)}" for k in range(len(self.hidden))]
        pairs = self.pairs(len(inputs))
        return [
            *inputs,
            *(f"{inputs[i]}²" if i == j else f"{inputs[i]}·{inputs[j]}" for i, j in pairs),
        ]

    def fit(self, x: Floats) -> Space:
        """This transform, with the means and deviations of these training points."""
        if len(x) * self.width(x.shape[1]) > MAX_NUMBERS:
            raise InputError(f"Points × features must not be above {MAX_NUMBERS:,}.")
        plain = Space(self, x.shape[1])
        if not (self.standardize and len(x)):
            return plain
        raw = plain.features(x)
        if not np.abs(raw).max() <= LARGEST:
            return plain  # Training refuses it.
        varies, deviation = np.ptp(raw, axis=0) > 0, raw.std(axis=0)
        return replace(
            plain,
            mean=np.where(varies, raw.mean(axis=0), raw[0]),
            deviation=np.where(varies & (deviation > 0), deviation, 1.0),
        )


@dataclass(frozen=True, eq=False)
class Space:
    """A transform, fitted to some points."""

    transform: Transform
    inputs: int
    mean: Floats | None = None
    deviation: Floats | None = None

    @property
    def width(self) -> int:
        return self.transform.width(self.inputs)

    @property
    def straight(self) -> bool:
        """Whether boundaries are straight in the data's own plane."""
        return not (self.transform.hidden or self.transform.pairs(self.inputs))

    @property
    def is_plane(self) -> bool:
        """Whether the rule sees just two features as they are, so that weights are arrows there."""
        return self.inputs == 2 and self.straight and self.mean is None

    @property
    def rounded(self) -> bool:
        """Whether the features have no exact decimal form."""
        smooth = bool(self.transform.hidden) and self.transform.activation == "sigmoid"
        return self.mean is not None or smooth

    def expanded(self, x: Floats) -> Floats:
        """The features before standardising, without the binary noise in 0.1 × 0.7."""
        transform = self.transform
        if transform.hidden:
            lines = np.array(transform.hidden)
            scores = np.column_stack([weighted_sum(line, x, snap=True) for line in lines])
            tidy = _tidy(scores, decimals_of(x), decimals_of(lines))
            return ACTIVATIONS[transform.activation](tidy)
        if transform.pairs(self.inputs):
            places = decimals_of(x)
            return np.hstack([x, _tidy(self._products(x), places, places)])
        return x

    def _products(self, x: Numbers) -> Numbers:
        left, right = np.array(self.transform.pairs(self.inputs)).T
        products: Numbers = x[:, left] * x[:, right]
        return products

    def features(self, x: Floats) -> Floats:
        return self.scaled(self.expanded(x))

    def scaled(self, raw: Floats) -> Floats:
        """Expanded features, standardised if this space is."""
        if self.mean is None or self.deviation is None:
            return raw
        return (raw - self.mean) / self.deviation

    def loses_digits(self, x: Floats) -> bool:
        """Whether a product of these values has more digits than a float holds."""
        transform = self.transform
        if self.straight or (transform.hidden and transform.activation == "step"):
            return False
        others = np.array(transform.hidden) if transform.hidden else x
        digits = (np.abs(v).max(initial=0) * 10 ** (decimals_of(v) or 0) for v in (x, others))
        return bool(math.prod(digits) >= MOST_DIGITS)

    def on_paper(self, x: Floats) -> Numbers:
        """The features as Fractions, with every digit. Only where they are not `rounded`."""
        exactly, transform = np.vectorize(decimal, [object]), self.transform
        if not self.loses_digits(x):
            return np.asarray(exactly(self.expanded(x)))
        values = exactly(x)
        if not transform.hidden:
            return np.hstack([values, self._products(values)])
        lines = exactly(np.array(transform.hidden))
        return np.asarray(np.maximum(values @ lines[:, :-1].T + lines[:, -1], 0))

    def own_units(self, weights: tuple[Value, ...]) -> tuple[Value, ...]:
        """Trained weights as the same line on features that are not standardised."""
        if self.mean is None or self.deviation is None:
            return weights
        slopes = np.array(weights[:-1], float) / self.deviation
        return (*slopes.tolist(), float(weights[-1] - slopes @ self.mean))

    def trained_units(self, weights: Sequence[Value]) -> tuple[float, ...]:
        """The reverse of `own_units`."""
        line = np.array(weights, float)
        if self.mean is not None and self.deviation is not None:
            line = np.append(line[:-1] * self.deviation, line[-1] + line[:-1] @ self.mean)
        return tuple(line.tolist())


def weighted_sum(weights: Floats, x: Floats, snap: bool) -> Floats:
    """Scores, summed as the rule sums them. With `snap`, mere rounding noise becomes 0."""
    total, size = np.zeros(len(x)), np.zeros(len(x))
    if x.shape[1] > FEW_COLUMNS:  # A running sum along each row keeps the order of the terms.
        for first in range(0, len(x), ROWS_AT_ONCE):
            rows = slice(first, first + ROWS_AT_ONCE)
            terms = x[rows] * weights[:-1]
            total[rows], size[rows] = terms.cumsum(axis=1)[:, -1], np.abs(terms).sum(axis=1)
        weights, x = weights[-1:], x[:, :0]
    for weight, column in zip(weights, (*x.T, 1.0), strict=True):
        total += (term := weight * column)
        if snap:
            size += np.abs(term)
    return np.where(np.abs(total) <= size * 1e-15, 0.0, total) if snap else total


def _tidy(products: Floats, left: int | None, right: int | None) -> Floats:
    """Products of decimals, rounded to the decimals that they have on paper."""
    if left is None or right is None:
        return products
    return np.where(
        np.abs(products) < MOST_DIGITS / 10 ** (left + right),
        products.round(left + right),
        products,
    )
