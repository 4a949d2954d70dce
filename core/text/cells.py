"""What the text of one cell means."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

_NUMBER = re.compile(r"[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.ASCII | re.I)
_SOME_NUMBER = re.compile(r"\0\s*+[-+−–]?+(?:[\d.][-+−–.\deE]*+|(?i:inf|true|false)\w*+)[\s%]*+\0")
"""Among cells set between NULs: any that is a number, and few others."""
_RESULT = re.compile(
    r"\s*([WLTD]),? ?(\([-+−]\d+\)|(?<= )[-+−]\d+|\(?\d+ ?[-–:] ?\d+\)?)( ?\(?\d?OT\d?\)?)?\s*"
)
_ONE_BY_ONE = 128
TRUTHS = {"true": 1.0, "false": 0.0}
_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_MISSING = frozenset(
    {"", "na", "n/a", "<na>", "nan", "null", "?", "??", "???", *_SPREADSHEET_ERRORS}
)


def parse_number(text: str) -> float:
    """The number that `text` spells, or NaN. `45.7%` is 45.7, and TRUE is 1."""
    plain = text.strip().removesuffix("%").rstrip().replace("−", "-").replace("–", "-")
    return float(plain) if _NUMBER.fullmatch(plain) else TRUTHS.get(plain.lower(), math.nan)


def parse_numbers(texts: Sequence[str]) -> list[float]:
    """As `parse_number` of each, but quick."""
    import msgspec

    # Most numbers are spelled as in JSON, whose parser is ten times as fast as Python's own.
    with suppress(msgspec.DecodeError, UnicodeError):
        numbers = msgspec.json.decode(f"[{','.join(texts)}]", type=list[float])
        if len(numbers) == len(texts):
            return numbers
    if len(texts) <= _ONE_BY_ONE:
        return list(map(parse_number, texts))
    if not _SOME_NUMBER.search("\0".join(["", *texts, ""])):
        return [math.nan] * len(texts)
    size = len(texts) // 16
    return [n for i in range(0, len(texts), size) for n in parse_numbers(texts[i : i + size])]


def is_number(text: str) -> bool:
    return not math.isnan(parse_number(text))


def spell(number: float) -> str:
    """The shortest text that reads back as `number`; nothing for NaN."""
    return "" if math.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def fold(text: str) -> str:
    """The form in which two words are compared: padding and case do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def without_score(text: str) -> str:
    """W for “W (+7)” and L for “L 98-104”, as sports sites give results; other text as it is."""
    return found[1] if (found := _RESULT.fullmatch(text)) else text


def is_missing(text: str) -> bool:
    return fold(text) in _MISSING


def quote(text: str) -> str:
    """A cell as a message shows it: short, and on one line."""
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= 40 else f"“{line[:39]}…”"
