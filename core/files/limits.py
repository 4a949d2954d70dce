"""The most that we read: well above real use, and below what would exhaust a laptop."""

from core.errors import InputError

BYTES = 10**9
UNPACKED_BYTES = 250 * 10**6
"""Of a workbook, which is held in memory several times over."""
WORKBOOK_CELLS = 20 * 10**6
MARKED_UP = 50 * 10**6
"""Characters of Markdown, LaTeX or points in brackets, which are read cell by cell."""
ROWS = 10**7
COLUMNS = 2000
CELLS = 10**8
FEATURES = 1000


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are too many {what}: {count:,}, and the limit is {limit:,}.")


def check_table(rows: int, columns: int) -> None:
    check(rows, ROWS, "rows")
    check(rows * columns, CELLS, "cells")
