"""Exact sums in whole numbers, and the error bound that says when floats will do."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from operator import mul


def as_integers(values: Iterable[float | Fraction]) -> tuple[list[int], int]:
    """The numerators of the values over one denominator, and that denominator."""
    ratios = [(Decimal(repr(v)) if isinstance(v, float) else v).as_integer_ratio() for v in values]
    common = math.lcm(*{below for _, below in ratios})
    return [above * (common // below) for above, below in ratios], common


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))


def as_float(above: int, below: int) -> float:
    """The nearest float to a ratio with a positive denominator, or else an infinity."""
    try:
        return above / below
    except OverflowError:
        return math.inf if above > 0 else -math.inf


def rounding(terms: int) -> float:
    """A bound on the error of a float dot product of decimals, as a share of Σ|a·b|."""
    return (terms + 3) * 2.0**-52
