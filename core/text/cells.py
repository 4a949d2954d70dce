"""What the text of one cell means."""

import math
import re
import unicodedata

_NUMBER = re.compile(r"[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.ASCII | re.I)
TRUTHS = {"true": 1.0, "false": 0.0}
_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_MISSING = frozenset({"", "na", "n/a", "<na>", "nan", "null", "?", *_SPREADSHEET_ERRORS})


def parse_number(text: str) -> float:
    """The number that `text` spells, or NaN. `45.7%` is 45.7, and TRUE is 1."""
    plain = text.strip().removesuffix("%").rstrip().replace("−", "-").replace("–", "-")
    return float(plain) if _NUMBER.fullmatch(plain) else TRUTHS.get(plain.lower(), math.nan)


def is_number(text: str) -> bool:
    return not math.isnan(parse_number(text))


def spell(number: float) -> str:
    """The shortest text that reads back as `number`; nothing for NaN."""
    return "" if math.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def fold(text: str) -> str:
    """The form in which two words are compared: padding and case do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def is_missing(text: str) -> bool:
    return fold(text) in _MISSING


def quote(text: str) -> str:
    """A cell as a message shows it: short, and on one line."""
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= 40 else f"“{line[:39]}…”"
