"""From lines of text to rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import clevercsv

from core.errors import InputError
from core.files.form import SPACES

_SAMPLE_LINES, _SAMPLE_SIZE = 30, 3000
_QUOTED = re.compile(r'"[^"]*"')
_FIGURE = r"[-+]?[.,]?\d+([.,]\d*)?([eE][-+]?\d+)?(?<!,)"
_SPACED_FIGURES = rf"(^|\t) *{_FIGURE}( (?!\d{{3}}\b(?!\.))|  +){_FIGURE}\s"
"""Two numbers with only spaces between them, which are not the groups of 1 234."""


class Record(NamedTuple):
    line: int
    cells: list[str]


def detect_separator(lines: Sequence[str]) -> str:
    """Judged on the rows at the end of `lines`, which are clear of titles and comments."""
    text = _QUOTED.sub("text", "".join(lines))
    filled = [line for line in re.split("[\r\n]+", text) if line.strip()]
    rows = [line for line in filled if line[0] != "#" and re.search(r"\d", line)] or filled
    rows = rows[-max(2, min(_SAMPLE_LINES, _SAMPLE_SIZE // len(rows[-1]))) :] if rows else []

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, row + "\n")) for row in rows) > len(rows)

    # Commas and spaces also occur inside cells, so they need a reason to be offered.
    offered = [mark for mark in ";\t|" if mostly(re.escape(mark))]
    aligned = len({len(row.split()) for row in rows}) == 1 < len({row.count("\t") for row in rows})
    if offered in ([], ["\t"]) and (mostly(_SPACED_FIGURES) or (offered and aligned)):
        return SPACES
    if offered and mostly(r"[^\d\s;],|,[^\d\s]"):
        offered.append(",")
    offered = offered or [mark for mark in ", " if mostly(mark)][:1] or [","]
    if len(offered) == 1:
        return offered[0]
    sample = "\n".join(row[:_SAMPLE_SIZE] for row in rows)
    dialect = clevercsv.Detector().detect(sample, delimiters=offered)
    return str(dialect.delimiter) if dialect and dialect.delimiter in offered else offered[0]


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def records(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[Record]:
    """The rows that are not blank."""
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line[1]

    try:
        for cells in split(feed(), separator):
            if len(taken) > 1:
                # A stray quote would swallow the rows after it without a trace.
                next(split((text for _, text in taken), separator, strict=True))
            if "".join(cells).strip():
                yield Record(taken[0][0], cells)
            taken.clear()
    except csv.Error as error:
        raise InputError(
            f"Line {taken[0][0]} has a quote that is not closed, or a cell that is too long."
        ) from error
