"""Decimal marks and thousands marks. Inside the app, every number has a point and no groups."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from core.arrays import Ints
from core.data.table import GLANCE, Vocabulary, batches, scattered
from core.errors import InputError
from core.files.reading.csv_reader import Cells
from core.text.cells import is_missing, is_number, quote

_GROUP_MARKS = " '’\u00a0\u202f"


def _grouped(mark: str, decimal: str) -> re.Pattern[str]:
    groups = rf"([{mark}{_GROUP_MARKS}]\d{{3}})+"
    return re.compile(rf"\s*[-+−]?[1-9]\d{{0,2}}{groups}([{decimal}]\d*)?\s*%?\s*")


_GROUPED = {".": _grouped(",", "."), ",": _grouped(".", ",")}
_EITHER = re.compile(r"\s*[-+−]?[1-9]\d{0,2}([.,])\d{3}\s*%?\s*")
_NOT_GROUP_MARK = {".": re.compile(r"[-+−\d.%]"), ",": re.compile(r"[-+−\d,%]")}
_ALL_ONES = str.maketrans("0123456789\1", "11111111110")


def with_point(cell: str, decimal: str | None) -> str:
    """A number as the app holds it; other text as it is. Without a `decimal`, either will do."""
    if decimal is None:
        return cell if is_number(cell) else with_point(with_point(cell, ","), ".")
    if _GROUPED[decimal].fullmatch(cell):
        cell = "".join(_NOT_GROUP_MARK[decimal].findall(cell))
    return pointed if decimal == "," and is_number(pointed := cell.replace(",", ".")) else cell


def may_occur(data: bytes, separator: str, decimal: str | None) -> bool:
    """False for most files, in which no cell can have a mark that is not a decimal point."""
    marks = set(_marks(decimal)) - ({separator} if b'"' not in data else set())
    return any(mark.encode()[:1] in data for mark in marks)


def _marks(decimal: str | None) -> str:
    return f",{_GROUP_MARKS}" + "." * (decimal == ",")


def convert(columns: Sequence[Cells], lines: Ints, decimal: str | None) -> str:
    """Give a point to the numbers of every column of numbers, and say which mark they had.

    Cells such as 1,234 are read as all the other cells of the file say, or not at all.
    """
    numeric = [column for column in columns if _holds_numbers(column)]
    texts = ("".join(batch) for column in numeric for batch in batches(column.words))
    if not any(mark in text for text in texts for mark in _marks(decimal)):
        return decimal or "."
    shaped = [(column, _shapes(column.words)) for column in numeric]
    decimal = decimal or _decimal_mark(shaped, lines)
    for column, shapes in shaped:
        for code, shape in enumerate(shapes.words):
            if with_point(shape, decimal) != shape:
                grouped, words = _GROUPED[decimal].fullmatch(shape), column.words
                for index in np.flatnonzero(shapes.codes == code).tolist():
                    word = words[index]
                    words[index] = with_point(word, decimal) if grouped else word.replace(",", ".")
    return decimal


def decimal_mark(column: Cells, lines: Ints) -> str:
    """The mark that some cells have."""
    return _decimal_mark([(column, _shapes(column.words))], lines)


def _holds_numbers(column: Cells) -> bool:
    """Judged on cells from all over the column, leaving out those that are missing."""
    codes = column.codes
    for _ in range(2):
        rows = scattered(len(codes))[: None if len(codes) <= GLANCE else GLANCE // 5]
        found, counts = np.unique(codes[rows], return_counts=True)
        cells = zip((column.words[code] for code in found), counts, strict=True)
        if filled := [(cell, count) for cell, count in cells if not is_missing(cell)]:
            numbers = sum(count for cell, count in filled if is_number(with_point(cell, None)))
            return bool(2 * numbers >= sum(count for _, count in filled))
        codes = codes[~np.isin(codes, found)]
    return False


def _shapes(words: list[str]) -> Cells:
    """The words with every digit but a leading 0 made a 1. There are few such shapes to judge."""
    vocabulary, codes = Vocabulary(), [np.empty(0, np.int32)]
    for batch in batches(words):
        text = "\0" + "\0".join(batch)
        for before in "\0 +-−":
            text = text.replace(f"{before}0", f"{before}\1")
        codes.append(vocabulary.codes(text.translate(_ALL_ONES).split("\0")[1:]))
    return Cells(np.concatenate(codes), vocabulary.words)


def _decimal_mark(shaped: Sequence[tuple[Cells, Cells]], lines: Ints) -> str:
    counts: Counter[str] = Counter()
    for column, shapes in shaped:
        found = np.bincount(shapes.codes[column.codes]).tolist()
        for shape, count in zip(shapes.words, found, strict=False):
            counts[shape] += count
    if not any("," in shape for shape in counts):
        return "."
    votes, doubts = _votes(counts.items())
    decimal, other = (",", ".") if votes[","] > votes["."] else (".", ",")
    # One stray 1,5 must not turn a file's every 1.234 into thousands.
    outnumbered = decimal == "," and doubts["."] > 3 * votes[","]
    if doubts[other] and (votes[other] or not votes[decimal] or outnumbered):
        row, cell = min(_first_doubts(shaped, other))
        raise InputError(
            f"Line {lines[row]}: {quote(cell)} may be {cell.replace(other, '').strip()} or "
            f"{cell.replace(other, '.').strip()}.",
            "Name the decimal mark with --decimal, or save the file without thousands marks.",
        )
    return decimal


def _votes(counts: Iterable[tuple[str, int]]) -> tuple[Counter[str], Counter[str]]:
    """How many cells have each mark as their decimal mark, and how many may have."""
    votes: Counter[str] = Counter()
    doubts: Counter[str] = Counter()
    for cell, count in counts:
        if either := _EITHER.fullmatch(cell):
            doubts[either[1]] += count
        elif "," in cell or "." in cell:
            comma = "." not in cell and is_number(cell.replace(",", "."))
            votes["."] += count * bool(is_number(cell) or _GROUPED["."].fullmatch(cell))
            votes[","] += count * bool(comma or _GROUPED[","].fullmatch(cell))
    return votes, doubts


def _first_doubts(shaped: Sequence[tuple[Cells, Cells]], mark: str) -> Iterable[tuple[int, str]]:
    """Of each column, the first row and cell in which `mark` may be either kind of mark."""
    for column, shapes in shaped:
        doubtful = [mark in shape and bool(_EITHER.fullmatch(shape)) for shape in shapes.words]
        for row in np.flatnonzero(np.array(doubtful)[shapes.codes][column.codes])[:1].tolist():
            yield row, column.words[column.codes[row]]
