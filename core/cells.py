"""What the text of one cell means."""

import math
import re

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?"})


def parse_number(text: str) -> float:
    """The number that `text` spells, or NaN. `45.7%` is 45.7."""
    plain = text.strip().removesuffix("%").rstrip().replace("−", "-")
    return float(plain) if _NUMBER.fullmatch(plain) else math.nan


def spell(number: float) -> str:
    """The shortest text that reads back as `number`; nothing for NaN."""
    return "" if math.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def fold(text: str) -> str:
    """The form in which two words are compared: padding and case do not count."""
    return " ".join(text.split()).casefold()


def is_missing(text: str) -> bool:
    return fold(text) in _MISSING
