"""Writing a table so that our reader gets it back, and a spreadsheet runs none of it."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from operator import eq
from pathlib import Path

import numpy as np

from core.arrays import Ints, Mask
from core.data.table import PLAIN, Column, Table
from core.errors import InputError
from core.files.form import SPACES, USUAL, Format, Source
from core.files.guard import guard
from core.files.reading.csv_reader import split
from core.files.writing import atomic
from core.progress import Progress, part, unwatched
from core.text.cells import is_number, quote

_BATCH_CELLS = 100_000


def write(path: Path, table: Table, form: Format = USUAL, progress: Progress = unwatched) -> None:
    """In the form of a file that was read, what was not edited is written as it stood there."""
    parts = list(_parts(table, form, part(progress, 0, 0.9)))
    # Without a byte order mark, Excel on Windows takes UTF-8 for the system's code page.
    encoding = form.encoding or ("utf-8" if all(map(str.isascii, parts)) else "utf-8-sig")
    encoder = codecs.getincrementalencoder(encoding)()
    with atomic.replacing(path) as file:
        for done, text in enumerate(parts):
            progress(0.9 + 0.1 * done / len(parts))
            try:
                file.write(encoder.encode(text))
            except UnicodeEncodeError as error:
                letter = quote(text[error.start])
                raise InputError(
                    f"Cannot write {path.name}: {encoding} has no {letter}. Use Save As."
                ) from error


def as_text(table: Table) -> str:
    """For the clipboard."""
    return "".join(_parts(table, Format(separator="\t"), unwatched))


def _parts(table: Table, form: Format, progress: Progress) -> Iterator[str]:
    writer = _Writer(form)
    original = _Original(form.source, table, writer) if form.source else None
    if original and original.table.names == table.names:
        yield original.header
    elif form.header is not False:
        yield writer.line([writer.cell(name) for name in table.names])
    size = _BATCH_CELLS // len(table.columns) + 1
    for start in range(0, len(table), size):
        progress(start / len(table))
        rows = np.arange(start, min(start + size, len(table)))
        yield "".join(original.lines(rows) if original else writer.lines(table.take(rows)))


class _Writer:
    """Spells cells and rows in one form."""

    def __init__(self, form: Format) -> None:
        self.separator, self.newline = form.separator or ",", form.newline or "\n"
        self._comma = form.decimal == ","
        # Other separators are quoted too, so that no reader takes one of them for ours.
        marks = r"\s" if self.separator == SPACES else re.escape(self.separator)
        self._special = re.compile(rf'["\r\n\t;|{marks}]').search

    def quoted(self, text: str) -> str:
        if self._special(text) or text[:1] == " " or (not text and self.separator == SPACES):
            return '"' + text.replace('"', '""') + '"'
        return text

    def cell(self, text: str) -> str:
        comma = self._comma and is_number(text)
        return self.quoted(text.replace(".", ",") if comma else guard(text))

    def line(self, cells: Sequence[str]) -> str:
        return self.separator.join(cells) + self.newline

    def lines(self, table: Table) -> list[str]:
        return list(map(self.line, zip(*map(self._cells, table.columns), strict=True)))

    def _cells(self, column: Column) -> list[str]:
        texts, cell = column.texts(), cache(self.cell)
        joined = "".join(texts)
        if self._comma or " " in joined or self._special(joined):
            return list(map(cell, texts))
        for row in np.flatnonzero(np.isnan(column.numbers)).tolist():
            texts[row] = cell(texts[row])
        return texts


class _Original:
    """The rows of the file that a table came from."""

    def __init__(self, source: Source, edited: Table, writer: _Writer) -> None:
        self.table, self._edited, self._writer = source.table, edited, writer
        self._lines = _lines(source.text, writer.newline)
        self._bounds = np.append(self.table.lines - 1, len(self._lines))
        self.header = "".join(self._lines[: self._bounds[0]])
        names = self.table.names
        self._same_columns = edited.names == names
        self._places = [
            index if self._same_columns else names.index(name) if name in names else None
            for index, name in enumerate(edited.names)
        ]
        """Where each column stood in the file."""

    def lines(self, rows: Ints) -> list[str]:
        """The text of some rows of the edited table."""
        now = self._edited.take(rows)
        if not len(self.table):
            return self._writer.lines(now)
        places = np.searchsorted(self.table.lines, now.lines).clip(max=len(self.table) - 1)
        before, known = self.table.take(places), self.table.lines[places] == now.lines
        kept = np.array(
            [
                known & (place is not None and _same(column, before.columns[place]))
                for column, place in zip(now.columns, self._places, strict=True)
            ]
        )
        starts, stops = self._bounds[places].tolist(), self._bounds[places + 1].tolist()
        texts = ["".join(self._lines[a:b]) for a, b in zip(starts, stops, strict=True)]
        changed = np.flatnonzero(~(kept.all(axis=0) & self._same_columns))
        typed = zip(*(column.take(changed).texts() for column in now.columns), strict=True)
        for row, cells in zip(changed.tolist(), typed, strict=True):
            text = texts[row] if known[row] else self._writer.newline
            texts[row] = self._edited_line(text, cells, kept[:, row].tolist())
        return texts

    def _edited_line(self, text: str, cells: Sequence[str], kept: Sequence[bool]) -> str:
        """The cells that were not edited keep their own spelling."""
        writer = self._writer
        old = dict(enumerate(next(split(io.StringIO(text, newline=""), writer.separator))))
        written = (
            writer.quoted(old.get(place, "")) if same and place is not None else writer.cell(cell)
            for cell, place, same in zip(cells, self._places, kept, strict=True)
        )
        return writer.separator.join(written) + text[len(text.rstrip("\r\n")) :]


def _lines(text: str, newline: str) -> list[str]:
    """Each line with its end, as the reader counts them."""
    lines = [line[0] for line in re.finditer(r"[^\r\n]*+(?:\r\r\n|\r\n|[\r\n])|[^\r\n]+", text)]
    if not text.endswith(("\r", "\n")):
        lines[-1] += newline
    return lines


def _same(column: Column, other: Column) -> Mask:
    """Which cells have the same text in both."""
    if column.words is other.words and (column.codes != PLAIN).all():
        return np.equal(column.codes, other.codes)
    return np.fromiter(map(eq, column.texts(), other.texts()), bool)
