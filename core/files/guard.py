"""Keeping a spreadsheet from running our text as a formula."""

import re

from core.text.cells import is_number

_RISKY = re.compile(r"'*[=+@-]")


def guard(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) and not is_number(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text
