"""The one way from a file, or from pasted cells, to a table."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.data.table import Table
from core.errors import InputError
from core.files import bulk, decoding, limits, writing
from core.files.blocks import Dialect, count_lines
from core.files.choosing import is_plain
from core.files.form import USUAL, Format
from core.files.layout import Layout, find_layout
from core.files.notation import Notation, detect_notation
from core.files.records import Record, detect_separator, records
from core.files.tabulating import tabulate
from core.files.workbook import Workbook, is_workbook
from core.nba import formats, games
from core.progress import Progress, part, unwatched
from core.text.cells import fold, quote

__all__ = ["Format", "Reading", "read", "read_text"]

_FIRST_BYTES, _HEAD_ROWS, _HEAD_CELLS = 2**20, 300, 30_000
"""How much of a file decides its form."""


@dataclass(frozen=True)
class Reading:
    table: Table
    form: Format
    """What was given or detected."""
    sheets: tuple[str, ...] = ()
    plain: bool = False
    """Two features and a label, with nothing to ask the user."""
    rewritable: bool = False
    """Writing the table in `form` gives the file back, so it is safe to save over it."""
    nba: bool = False


def read(path: Path, form: Format = USUAL, progress: Progress = unwatched) -> Reading:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path.name or path}: it is not a file.")
        limits.check(path.stat().st_size, limits.BYTES, "bytes in the file")
        with path.open("rb") as file:
            return _recognised(_read_file(file, form, progress))
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {error.strerror or error}.") from error


def read_text(text: str, form: Format = USUAL, progress: Progress = unwatched) -> Reading:
    """Cells pasted from a spreadsheet, or any other table in a string."""
    file = io.BytesIO(text.encode(errors="replace"))
    reading = _read_file(file, replace(form, encoding="utf-8"), progress)
    return _recognised(replace(reading, rewritable=False))


def _recognised(reading: Reading) -> Reading:
    if (table := formats.normalise(reading.table)) is not None:
        return replace(reading, table=table, plain=False, rewritable=False, nba=True)
    plain = reading.plain and is_plain(reading.table)
    return replace(reading, plain=plain, nba=games.is_games(reading.table))


class _Start(NamedTuple):
    """What the first lines of a text file tell, and the records after them."""

    top: list[str]
    dialect: Dialect
    layout: Layout
    body: list[Record]
    rest: Iterator[Record]


def _read_file(file: io.BufferedIOBase, form: Format, progress: Progress) -> Reading:
    data = file.read(_FIRST_BYTES) + file.readline(_FIRST_BYTES)
    if is_workbook(data):
        return _read_workbook(data + file.read(), form, progress)
    if form.sheet is not None:
        raise InputError("Only an xlsx workbook has sheets: leave out --sheet.")
    large = file.seek(0, os.SEEK_END) > bulk.LARGE
    if large and (reading := _read_large(file, data, form, progress)):
        return reading
    file.seek(0)
    data = file.read()
    start = _begin(data, form, part(progress, 0, 0.7))
    limits.check_table(count_lines(data) - start.layout.start, len(start.layout.names))
    body = chain(start.body, start.dialect.notation.plain_records(start.rest))
    return _finish(start, *tabulate(body, start.layout, part(progress, 0.7, 1)))


def _read_large(
    file: io.BufferedIOBase, first: bytes, form: Format, progress: Progress
) -> Reading | None:
    """By the short cut, in the form of the `first` bytes. None if that does not work."""
    encoding = form.encoding or decoding.detect_encoding(first)
    if decoding.is_wide(encoding):
        file = decoding.as_utf8(file, encoding, part(progress, 0, 0.3))
        reading = _read_file(file, replace(form, encoding="utf-8"), part(progress, 0.3, 1))
        return replace(reading, form=replace(reading.form, encoding=encoding))
    if not first.endswith(b"\n"):
        return None
    start = _begin(first, replace(form, encoding=encoding), unwatched)
    found = start.body and bulk.read_bulk(file, start.dialect, start.layout, start.body, progress)
    return _finish(start, *found) if found else None


def _begin(data: bytes, form: Format, progress: Progress) -> _Start:
    encoding = form.encoding or decoding.detect_encoding(data)
    top = [line for _, line in islice(decoding.lines(data, encoding, unwatched), _HEAD_ROWS)]
    _refuse_other_formats(top)
    separator = form.separator or detect_separator(top)
    rest = records(decoding.lines(data, encoding, progress), separator)
    head, notation, layout = _survey(rest, form)
    return _Start(top, Dialect(encoding, separator, notation), layout, head[layout.start :], rest)


def _finish(start: _Start, table: Table, whole: bool) -> Reading:
    top, dialect, layout = start.top, start.dialect, start.layout
    decimal, newline = dialect.notation.decimal, top[0][len(top[0].rstrip("\r\n")) :] or "\n"
    used = Format(dialect.separator, decimal, bool(layout.headers), dialect.encoding, None, newline)
    whole = whole and layout.start <= 1 and (decimal == "," or not dialect.notation.grouped)
    rewritable = whole and _writes_back(table, used, top)
    return Reading(table, used, plain=layout.sure, rewritable=rewritable)


def _read_workbook(data: bytes, form: Format, progress: Progress) -> Reading:
    book = Workbook(data, progress)
    faults = []
    for sheet in book.sheets if form.sheet is None else [_find_sheet(book.sheets, form.sheet)]:
        rest = book.records(sheet)
        try:
            head, notation, layout = _survey(rest, form)
        except InputError as error:
            faults.append(f"Sheet {quote(sheet)}: {error}")
            continue
        body = chain(head[layout.start :], notation.plain_records(rest))
        table, _ = tabulate(body, layout, progress)
        if len(table) or sheet == book.sheets[-1] or form.sheet is not None:
            used = Format(decimal=notation.decimal, header=bool(layout.headers), sheet=sheet)
            return Reading(table, used, book.sheets, plain=layout.sure and len(book.sheets) == 1)
    raise InputError(faults[0] if faults else "The workbook has no sheets.")


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    if sheet := (by_number | {fold(sheet): sheet for sheet in sheets}).get(fold(wanted)):
        return sheet
    names = ", ".join(map(quote, sheets))
    raise InputError(f"There is no sheet {quote(wanted)}. Give --sheet one of {names}.")


def _survey(rest: Iterator[Record], form: Format) -> tuple[list[Record], Notation, Layout]:
    """Take the first records, and learn from them how to read all."""
    head, cells = [], 0
    for record in islice(rest, _HEAD_ROWS):
        head.append(record)
        if (cells := cells + len(record.cells)) > _HEAD_CELLS:
            break
    notation = detect_notation(head, form.decimal)
    head = list(notation.plain_records(head))
    return head, notation, find_layout(head, form.header)


def _refuse_other_formats(top: list[str]) -> None:
    if any(line[:9].lower() == "@relation" for line in top):
        raise InputError("This is a Weka ARFF file. Save it as CSV.")
    if re.match(r'\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html)', "".join(top[:3]), re.I):
        raise InputError("This is JSON, XML or a web page, not a table. Save the table as CSV.")


def _writes_back(table: Table, form: Format, top: list[str]) -> bool:
    """Whether our writer gives the first lines exactly as they are: quotes, padding and all."""
    ours = "".join(writing.lines(table.take(np.flatnonzero(table.lines[:50])), form))
    theirs = "".join(top).rstrip("\r\n") + (form.newline or "\n")
    return theirs.startswith(ours)
