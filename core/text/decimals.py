"""Floats, read as the decimals that were typed: 0.1 is one tenth."""

from fractions import Fraction

import numpy as np

from core.arrays import Floats

type Value = Fraction | float
"""A number as a run knows it: a Fraction in exact arithmetic."""

DECIMALS = 6


def decimal(number: float) -> Fraction:
    """The decimal that was typed, rather than the binary fraction that holds it."""
    return Fraction(repr(float(number)))


def decimals_of(x: Floats) -> int | None:
    """The fewest decimals, up to six, that write every value."""
    few = x.ravel()[:64]
    for places in range(DECIMALS + 1):
        if all(np.array_equal(np.rint(v * 10**places) / 10**places, v) for v in (few, x)):
            return places
    return None
