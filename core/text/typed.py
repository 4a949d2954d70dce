"""Numbers as people type them, in a field or an option."""

import math
import re

from core.errors import InputError
from core.text.cells import parse_number


def typed_number(text: str) -> float:
    """A number from a field or an option. A fraction or a decimal comma will do."""
    thousands = re.fullmatch(r"\s*[-+−]?[1-9]\d{0,2},\d{3}\s*", text)
    if thousands:
        raise InputError(f"“{text}” could be thousands or decimals. Write it without the comma.")
    top, slash, bottom = text.replace(",", ".").partition("/")
    number = parse_number(top) / (parse_number(bottom) or math.nan) if slash else parse_number(top)
    if not math.isfinite(number):
        raise InputError(f"“{text}” is not a number." if text.strip() else "Type a number.")
    return number


def typed_whole(text: str) -> int:
    if re.fullmatch(r"\s*[1-9]\d{0,2}(\.\d{3})+\s*", text):
        raise InputError(f"“{text}” could be thousands or decimals. Write it without the point.")
    number = typed_number(re.sub(r"(?<=\d)[,_ ](?=\d{3}\b)", "", text))
    if not number.is_integer():
        raise InputError(f"“{text}” is not a whole number.")
    return int(number)


def typed_numbers(text: str) -> tuple[float, ...]:
    """A list such as `1, -0.8, 0`, `(1 2) 0` or `0,5; 1`."""
    return tuple(map(typed_number, split_numbers(text)))


def split_numbers(text: str) -> list[str]:
    """The numbers of a list. Among semicolons or tabs, a comma in one is its decimal mark."""
    found: list[str] = []
    for bracketed, bare in re.findall(r"[(\[]([^()\[\]]*)[)\]]|([^()\[\]]+)", text):
        words = re.findall(r"[^\s;,]+(?:,[^\s;,]+)*", bracketed or bare)
        decimal_commas = "." not in text and re.search(r"[;\t]", bracketed or text)
        for word in words:
            either = "." not in text and re.fullmatch(r"[-+−]?\d+,\d+", word)
            if either and decimal_commas:
                found.append(word.replace(",", "."))
            elif (either and len(words) > 1) or re.search(r"\d,0\d", word):
                raise InputError(
                    f"“{word}” could be one number or several. "
                    "Write decimals with a point, or put semicolons between the numbers."
                )
            else:
                found += word.split(",")
    return found
