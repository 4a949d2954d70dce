"""Numbers as people read them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from core.text.cells import spell
from core.text.decimals import Value

ALL_DIGITS = 17
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_UNIT = 10**18
"""A score is a product of decimals with up to 12 and up to 6 places."""


def in_full(value: Value) -> str:
    """Every digit, for files and scripts."""
    if type(value) is not Fraction:
        return spell(float(value))
    return _quotient(*value.as_integer_ratio())


@lru_cache(256)
def _quotient(top: int, bottom: int) -> str:
    """The sums of one step write each of their numbers several times."""
    if bottom == 1 or _UNIT % bottom:
        return str(top) if bottom == 1 else spell(top / bottom)
    whole, part = divmod(abs(top) * (_UNIT // bottom), _UNIT)
    return f"{'-' * (top < 0)}{whole}.{str(_UNIT + part)[1:].rstrip('0')}"


def rounded(value: Value, digits: int) -> str:
    """In full if that is about as short, and else to so many significant digits."""
    full = in_full(value)
    if digits >= ALL_DIGITS or len(full) <= digits + (10 if type(value) is Fraction else 4):
        return full
    whole = len(f"{abs(float(value)):.0f}")
    return f"{float(value):.{max(digits, whole) if whole < 10 else digits}g}"


def figure(value: Value, digits: int = 4) -> str:
    """A number for the screen, with a true minus sign."""
    return rounded(value, digits).replace("-", "−").replace("e+", "e")


def equals(values: Sequence[Value], digits: int = 4) -> str:
    """The sign to put before these figures: = if they are all shown in full."""
    return "=" if all(rounded(value, digits) == in_full(value) for value in values) else "≈"


def factor(value: Value, digits: int = 4) -> str:
    """A figure inside a sum, where a negative one needs brackets."""
    text = figure(value, digits)
    return f"({text})" if text.startswith("−") else text


def vector(values: Sequence[Value], digits: int = 4, most: int = 5) -> str:
    if len(values) == 1:
        return figure(values[0], digits)
    if len(values) > max(most, 2):
        return f"({figure(values[0], digits)}, {figure(values[1], digits)}, …)"
    return f"({', '.join(figure(value, digits) for value in values)})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def percent(share: float) -> str:
    """Never 0% or 100% for a share that is not quite that."""
    whole = round(100 * share)
    return ">99%" if whole == 100 > 100 * share else "<1%" if whole == 0 < share else f"{whole}%"
