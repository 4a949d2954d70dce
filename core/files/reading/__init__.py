"""The one way from a file, or from pasted text, to a table."""

import io
import re
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from core.data.table import Column, Table, batches
from core.errors import InputError
from core.files import limits
from core.files.form import USUAL, Format, Source
from core.files.guard import unguard
from core.files.reading import decimal_marks, decoding, other_formats, pasted, xlsx
from core.files.reading.csv_reader import Reader, Record
from core.files.reading.layout import find_layout
from core.files.reading.other_lines import without_other_lines
from core.files.reading.separator import detect_separator
from core.progress import Progress, part, unwatched
from core.text.cells import quote

__all__ = ["Format", "Reading", "read", "read_text"]

_HEAD_ROWS, _HEAD_CELLS, _HEAD_BYTES = 300, 30_000, 2**21
"""How much of a file decides its separator and its header."""


@dataclass(frozen=True)
class Reading:
    table: Table
    form: Format
    """What was given or detected."""
    sheets: tuple[str, ...] = ()
    sure: bool = True
    """False if the header, the sheet or the encoding may well be another."""
    rewritable: bool = False
    """Writing the table in `form` gives the file back, so it is safe to save over it."""
    assumed_encoding: bool = False
    """The text is not UTF, so its letters may be those of another code page."""


def read(path: Path, form: Format = USUAL, progress: Progress = unwatched) -> Reading:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path.name or path}: it is not a file.")
        limits.check(path.stat().st_size, limits.BYTES, "bytes in the file")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {error.strerror or error}.") from error
    other_formats.refuse_bytes(data)
    if xlsx.is_workbook(data):
        return _read_workbook(data, form, progress)
    if form.sheet is not None:
        raise InputError("Only an xlsx workbook has sheets.", "Leave out --sheet.")
    text, encoding = decoding.decode(data, form.encoding)
    reversible = encoding.startswith("utf-8") or text.encode(encoding, "replace") == data
    del data
    reading = _read_text(text, replace(form, encoding=encoding), progress)
    assumed = form.encoding is None and not encoding.startswith("utf")
    return replace(
        reading,
        sure=reading.sure and not assumed,
        rewritable=reading.rewritable and reversible,
        assumed_encoding=assumed,
    )


def read_text(text: str, form: Format = USUAL, progress: Progress = unwatched) -> Reading:
    """Cells pasted from a spreadsheet, or any other table in a string."""
    limits.check(len(text), limits.BYTES, "characters")
    return replace(_read_text(text, replace(form, encoding="utf-8"), progress), rewritable=False)


def _read_text(text: str, form: Format, progress: Progress) -> Reading:
    if len(form.separator or ",") != 1 or form.separator in ('"', "\n", "\r", "\0"):
        raise InputError("The separator must be one character, and not a quote or a line end.")
    data = decoding.as_lines(text, part(progress, 0, 0.05))
    top = _top(data)
    other_formats.refuse_text(top)
    found = pasted.as_cells(data, top, form.separator, part(progress, 0.05, 0.7))
    separator = form.separator or detect_separator(top)
    if found is None and not form.transpose:
        return _read_cells(text, data, replace(form, separator=separator), progress)

    if found is not None:
        data, separator = found.encode(), "\t"
    if form.transpose:
        data = pasted.transposed(Reader(data, separator).records()).encode()
    reading = _read_cells("", data, replace(form, separator="\t"), part(progress, 0.7, 1))
    used = replace(reading.form, separator=None if found else separator, source=None)
    return replace(reading, form=used, rewritable=False)


def _top(data: bytes) -> list[str]:
    return [*islice(io.StringIO(data[:_HEAD_BYTES].decode(errors="ignore")), _HEAD_ROWS)]


def _read_cells(text: str, data: bytes, form: Format, progress: Progress) -> Reading:
    """`data` is `text` as the reader takes it."""
    separator = form.separator or ","
    head = _head(Reader(data, separator), form.decimal)
    layout = find_layout(head, form.header)
    first_line = head[layout.start].line if layout.start < len(head) else head[-1].line + 1
    limits.check_table(decoding.count_lines(data) - first_line + 1, len(layout.names))

    cells, lines, misfits = Reader(data, separator).columns(
        first_line, layout.width, layout.fits, part(progress, 0.05, 0.6)
    )
    marked = decimal_marks.may_occur(data, separator, form.decimal)
    decimal = decimal_marks.convert(cells, lines, form.decimal) if marked else form.decimal or "."
    columns: list[Column] = []
    guarded = b"'" in data
    for name, (codes, words) in zip((*layout.names, *[""] * layout.width), cells, strict=False):
        progress(0.6 + 0.4 * len(columns) / len(cells))
        if guarded and any("'" in "".join(batch) for batch in batches(words)):
            words = [unguard(word) for word in words]
        columns.append(Column.of_words(name, codes, words))
    table, whole = without_other_lines(Table(tuple(columns), lines), misfits, layout)

    newline = re.search(r"\r\n|\r\r\n|[\r\n]|$", text[:_HEAD_BYTES])
    used = replace(form, decimal=decimal, header=bool(layout.headers))
    rewritable = whole and layout.start <= bool(layout.headers)
    source = Source(text, table) if rewritable else None
    used = replace(used, newline=(newline and newline[0]) or "\n", source=source)
    return Reading(table, used, sure=layout.sure, rewritable=rewritable)


def _head(reader: Reader, decimal: str | None) -> list[Record]:
    """The first rows, with whatever may be a number spelled as one."""
    head, size = [], 0
    for line, cells in islice(reader.records(), _HEAD_ROWS):
        head.append(Record(line, [unguard(decimal_marks.with_point(c, decimal)) for c in cells]))
        if (size := size + len(cells)) > _HEAD_CELLS:
            break
    return head


def _read_workbook(data: bytes, form: Format, progress: Progress) -> Reading:
    book = xlsx.Workbook(data, progress)
    sheets = book.visible if form.sheet is None else (book.find(form.sheet),)
    faults = []
    for sheet in sheets:
        try:
            text, decimal = book.as_csv(sheet, form.decimal, part(progress, 0, 0.8))
            given = replace(form, separator=",", decimal=decimal)
            reading = _read_text(text, given, part(progress, 0.8, 1))
        except InputError as error:
            faults.append(InputError(f"Sheet {quote(sheet)}: {error.cause}", error.advice))
            continue
        if len(reading.table) or sheet == sheets[-1]:
            used = replace(reading.form, separator=None, sheet=sheet, newline=None, source=None)
            return Reading(reading.table, used, book.sheets, reading.sure and len(book.visible) < 2)
    raise faults[0] if faults else InputError("The workbook has no visible sheet.")
