"""Decimal marks and thousands marks. Inside the app, every number has a point and no groups."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.files.guard import unguard
from core.files.records import Record
from core.text.cells import is_number, parse_number, quote


def _grouped(marks: str, decimal: str) -> re.Pattern[str]:
    marks += " '’\u00a0\u202f"
    return re.compile(rf"\s*[-+−]?[1-9]\d{{0,2}}([{marks}]\d{{3}})+([{decimal}]\d*)?\s*%?\s*")


_GROUPED = {".": _grouped(",", "."), ",": _grouped(".", ",")}
_EITHER = re.compile(r"\s*[-+−]?[1-9]\d{0,2}([.,])\d{3}\s*%?\s*")
_NOT_GROUP_MARK = {".": re.compile(r"[-+−\d.%]"), ",": re.compile(r"[-+−\d,%]")}
_MORE_THAN_TEXT = re.compile(
    r"\0(?![a-dghj-su-zA-DGHJ-SU-Z])"  # Most words are ruled out by their first letter.
    r"([-+−–0-9 .,'’eE%\s]++|'[^\0]*+|[-+−–\s]*+(?i:inf|infinity|true|false)[%\s]*+)(?=\0)"
)
"""Among cells set between NULs: each that is a number in some notation, or guarded; few others."""


class Exact(str):
    """A cell that a workbook stores as a number, so that it has no notation to find out."""


@dataclass(frozen=True)
class Notation:
    decimal: str = "."
    grouped: bool = False
    """Whether thousands are marked, as in 1,234.5."""

    def plain(self, cell: str) -> str:
        """The cell as the app holds it."""
        if isinstance(cell, Exact):
            return cell
        if self.grouped and _GROUPED[self.decimal].fullmatch(cell):
            cell = "".join(_NOT_GROUP_MARK[self.decimal].findall(cell))
        if self.decimal == "," and is_number(pointed := cell.replace(",", ".")):
            return pointed
        return unguard(cell)

    def plain_records(self, records: Iterable[Record]) -> Iterator[Record]:
        return (Record(line, [self.plain(cell) for cell in cells]) for line, cells in records)

    def read(self, cells: list[str]) -> tuple[list[str], Floats]:
        """Cells as the app holds them, and their numbers. Quick on mere text."""
        words, numbers = cells.copy(), np.full(len(cells), np.nan)
        found = set(_MORE_THAN_TEXT.findall("\0" + "\0".join(cells) + "\0"))
        for index in compress(count(), map(found.__contains__, cells)) if found else ():
            words[index] = self.plain(cells[index])
            numbers[index] = parse_number(words[index])
        return words, numbers


def detect_notation(head: Sequence[Record], decimal: str | None) -> Notation:
    """Cells such as 1,234 are read as the other cells of the file say, or not at all."""
    cells = [(line, cell) for line, row in head for cell in row if not isinstance(cell, Exact)]
    grouped = any(_GROUPED["."].fullmatch(cell) and not is_number(cell) for _, cell in cells)
    if decimal is None:
        commas = any("," in cell for _, cell in cells)
        decimal = _vote(cells) if commas else "."
    return Notation(decimal, grouped or decimal == ",")


def _vote(cells: Sequence[tuple[int, str]]) -> str:
    votes = {".": 0, ",": 0}
    doubts: dict[str, list[tuple[int, str]]] = {".": [], ",": []}
    for line, cell in cells:
        if either := _EITHER.fullmatch(cell):
            doubts[either[1]].append((line, cell))
        elif "," in cell or "." in cell:
            comma = "." not in cell and is_number(cell.replace(",", "."))
            votes["."] += bool(is_number(cell) or _GROUPED["."].fullmatch(cell))
            votes[","] += bool(comma or _GROUPED[","].fullmatch(cell))
    decimal, other = (",", ".") if votes[","] > votes["."] else (".", ",")
    # One stray 1,5 must not turn a file's every 1.234 into thousands.
    outnumbered = decimal == "," and len(doubts["."]) > 3 * votes[","]
    if doubts[other] and (votes[other] or not votes[decimal] or outnumbered):
        line, cell = doubts[other][0]
        raise InputError(
            f"Line {line}: {quote(cell)} may be {cell.replace(other, '').strip()} or "
            f"{cell.replace(other, '.').strip()}. Choose the decimal mark in the import dialog, "
            "or save the file without thousands marks."
        )
    return decimal
