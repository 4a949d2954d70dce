"""Finding the table among the first rows of a file: where it starts, how wide, what names."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from core.data.table import LeftOut
from core.errors import InputError
from core.files import limits
from core.files.reading.csv_reader import Record
from core.text.cells import fold, is_missing, is_number, parse_number

_SENTENCE = re.compile(r"\b(the|these|this|following|below|given|using)\b|[:.]$", re.I)
"""Tells the opening words of an exercise from a header that names some empty columns too."""


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    start: int
    """The index of the first record of data."""
    least: int
    """The fewest cells that a row may have. The columns after them are mostly empty."""
    width: int
    """More than the names where most lines end with a separator."""
    numeric: tuple[bool, ...]
    headers: frozenset[tuple[str, ...]]
    """The header rows, to know them when they come again."""
    left_out: tuple[LeftOut, ...]
    """Rows above the table that may have been meant as data."""
    sure: bool
    """False if the header could as well be a row of data."""

    def fits(self, cells: Sequence[str]) -> bool:
        return self.least <= len(cells) and filled(cells) <= len(self.names)


def filled(cells: Sequence[str]) -> int:
    """How many cells there are, without the empty ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


def signature(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(fold(cell) for cell in cells[: filled(cells)])


def is_comment(cells: Sequence[str]) -> bool:
    return cells[0].lstrip().startswith(("#", "%", "//", "```")) and not is_missing(cells[0])


def find_layout(head: Sequence[Record], header: bool | None) -> Layout:
    rows = [record.cells for record in head]
    least, body = _body(rows)
    numeric = [_is_numeric([row[j] for row in body[-50:]]) for j in range(least)]
    start = next((i for i, row in enumerate(rows) if _is_data(row, body, numeric)), len(rows))
    if body and not any(numeric):
        start = _start_of_words(rows, body)
    above = [i for i in range(start) if _may_name(rows[i], least)]
    if header is False:
        start, above = min((i for i in above if not is_comment(rows[i])), default=start), []
    elif header and not above and start < len(rows):
        start, above = start + 1, [start]
    # Group names and units repeat or have gaps, so the real names are the most varied row.
    best = max(above, key=lambda i: _fitness(rows[i], least), default=None)
    given = [] if best is None else _names(rows, best, above, body)
    width = max(least, filled(given))
    limits.check(width, limits.COLUMNS, "columns")
    given = [*given, *[""] * width][:width]
    strays = [
        LeftOut(line, "it stands above the table and does not fit it")
        for line, cells in head[0 if best is None else best + 1 : start]
        if not is_comment(cells) and 2 * sum(map(is_number, cells)) >= filled(cells)
    ]
    return Layout(
        names=tuple(
            name or ("index" if j == 0 and best is not None else f"column {j + 1}")
            for j, name in enumerate(given)
        ),
        start=start,
        least=least,
        width=max(width, min(mode([len(row) for row in body] or [0]), limits.COLUMNS)),
        numeric=(*numeric, *[False] * (width - least)),
        headers=frozenset(signature(rows[i]) for i in above),
        left_out=tuple(strays),
        sure=not any(map(is_number, given)),
    )


def _body(rows: list[list[str]]) -> tuple[int, list[list[str]]]:
    """The usual width of a row of data, and the rows that have it."""
    spoken = [row for row in rows if not is_comment(row)] or rows
    if not spoken:
        raise InputError("The file is empty.")
    numbered = [row for row in rows if any(map(is_number, row))]
    # Where every row of numbers begins like a comment, as `#ff0000` does, none of them is one.
    hashed = [row for row in numbered if len(row) == len(spoken[-1]) > 1]
    data = [row for row in numbered if not is_comment(row)] or hashed or spoken
    alike = [row for row in spoken if len(row) == len(spoken[-1]) > 1]
    if len(alike) > 2 * len(data):  # The few numbers are in a title, or are slips among words.
        data = alike
    widths = Counter(len(row) for row in data)
    usual = max(widths, key=lambda width: (widths[width], width))
    least = max(filled(row) for row in data if len(row) == usual)
    limits.check(least, limits.COLUMNS, "columns")
    if usual < 2:
        line = data[-1][0]
        hint = "each whole line is in quotes, or " if "," in line or ";" in line else ""
        raise InputError(
            f"This is not a table: it has one column. Perhaps {hint}the separator is unusual."
        )
    body = [row for row in data if len(row) >= least >= filled(row)]
    if 2 * len(body) <= len(data) and len(data) > 4:
        raise InputError("This is not a table: its lines differ in their number of cells.")
    return least, body if len(body) > 1 or any(map(is_number, body[0])) else []


def _start_of_words(rows: list[list[str]], body: list[list[str]]) -> int:
    """In a table of words, a row is data if its words come again below it, or follows a header."""
    folded = [[fold(cell) for cell in row] for row in body]
    for place, (row, cells) in enumerate(zip(body[:5], folded, strict=False)):
        columns = zip(cells, *folded[place + 1 :], strict=False)
        if 2 * sum(bool(first) and first in below for first, *below in columns) >= filled(cells):
            return rows.index(row)
        if len(set(cells[1:]) - {""}) == filled(body[-1]) - 1:  # Neither a title nor group names.
            return rows.index(row) + 1
    return rows.index(body[0]) + 1


def _is_numeric(cells: list[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and 2 * numbers >= sum(not is_missing(cell) for cell in cells)


def _is_data(row: list[str], body: list[list[str]], numeric: list[bool]) -> bool:
    """Whether a row belongs with the body, even with a gap or a slip in it."""
    width = len(numeric)
    if not body or not len(row) >= width >= filled(row) or (is_comment(row) and numeric[0]):
        return False
    last = fold(row[width - 1])
    labels = {fold(other[width - 1]) for other in body if other is not row}
    familiar = not is_missing(last) and last in labels
    cells = [cell for cell, wanted in zip(row, numeric, strict=False) if wanted]
    numbers = [parse_number(cell) for cell in cells if is_number(cell)]
    words = sum(not is_number(cell) and not is_missing(cell) for cell in cells)
    if _counts_columns(numbers) and len(body) > 4 and (words or len(row) > 2):
        # Its last cell may yet be a label: a missing one, the only other class, or a slip.
        alike = not is_number(last) and bool(difflib.get_close_matches(last, labels, cutoff=0.65))
        alike |= not is_number(last) and all(len(label) == len(last) for label in labels)
        return familiar or is_missing(last) or len(labels) == 1 or alike
    if not words:
        return bool(numbers) or familiar or all(is_missing(cell) for cell in row)
    return familiar or (len(numbers) >= words and filled(row) == width)


def _counts_columns(numbers: list[float]) -> bool:
    """Whether numbers run like the names that pandas gives to columns, or like years."""
    return (
        len(numbers) > 1
        and (numbers[0] == 0 or 1800 < numbers[0] < 2200)
        and all(number == numbers[0] + i for i, number in enumerate(numbers))
    )


def _uncommented(row: list[str]) -> list[str]:
    """NumPy writes a header as a comment."""
    return [row[0].removeprefix("# "), *row[1:]]


def _may_name(row: list[str], least: int) -> bool:
    named = sum(bool(cell.strip()) for cell in row)
    wordy = any(len(cell.split()) > 3 for cell in row)
    if is_comment(row) and (wordy or not least <= filled(row) <= least + (row[0] == "#")):
        return False
    numbers = [parse_number(cell) for cell in row if is_number(cell)]
    if 2 * len(numbers) > filled(row) > least and not _counts_columns(numbers):
        return False  # A row of data with a cell too many.
    if filled(row) > least and _SENTENCE.search(" ".join(row).strip()):
        return False
    wide_enough = len(row) >= least or (len(row) == least - 1 and not any(map(is_number, row)))
    return wide_enough and named >= min(2, least)


def _fitness(row: list[str], least: int) -> tuple[bool, int, bool, int]:
    distinct = len({fold(cell) for cell in row} - {""})
    wordiest = max(len(cell.split()) for cell in row)
    return not is_comment(row), min(distinct, least), filled(row) == least, -(wordiest > 2)


def _names(rows: list[list[str]], best: int, above: list[int], body: list[list[str]]) -> list[str]:
    row, width = rows[best], max(map(filled, body), default=0)
    row = row[1:] if row[0] == "#" and filled(row) == width + 1 and body else _uncommented(row)
    names = [cell.strip() for cell in row]
    firsts = [row[0] for row in body]
    if len(names) == width - 1 and len(set(firsts)) == len(firsts) and "." not in "".join(firsts):
        return ["", *names]  # R gives no name to its row names.
    if best - 1 in above and len(groups := rows[best - 1]) == len(names):
        counts = Counter(names)
        return [
            f"{group.strip()} {name}".strip() if counts[name] > 1 or not name else name
            for group, name in zip(groups, names, strict=True)
        ]
    return names
