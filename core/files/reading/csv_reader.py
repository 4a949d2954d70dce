"""From lines of separated text to rows, and from rows to columns of cells.

Python's csv module says what the cells of a line are. Most lines have the usual number of
separators and no telling quotes, so they need only be cut at those, a block at a time.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Ints, Mask, Numbers
from core.data.table import Codes, Vocabulary
from core.errors import InputError
from core.files.form import SPACES
from core.progress import Progress

_BLOCK = 2**18
"""Bytes at a time: few enough that no step keeps the window waiting."""
_LONGEST_LINE = 2**20
_SHORT = 8
"""A cell of at most so many bytes is compared as one integer, without a string of its own."""
_PADDED = re.compile(rb" (?<=\0 )")
"""A space at the start of a cell. Spaces are rarer than NULs, and so quicker to look for."""
_FIRST_BYTES = np.array([256**size - 1 for size in range(_SHORT + 1)], "<u8")


class Record(NamedTuple):
    line: int
    """Its first line, from 1."""
    cells: list[str]


class Cells(NamedTuple):
    """One column: where each row's text stands in `words`."""

    codes: Codes
    words: list[str]


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


class Reader:
    """Goes through `data`, which is UTF-8 with a line feed at the end of every line."""

    def __init__(self, data: bytes, separator: str) -> None:
        self._data, self._separator, self._stream = data, separator, io.BytesIO(data)
        self._line = 1
        self._taken: list[str] = []
        self._rows = split(self._lines(), separator)

    def _lines(self) -> Iterator[str]:
        while line := self._stream.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise InputError(f"Line {self._line} is too long to be a row of a table.")
            self._taken.append(line.decode())
            yield self._taken[-1]

    def _record(self) -> Record:
        try:
            record = Record(self._line, next(self._rows))
            if len(self._taken) > 1:
                # A stray quote would swallow the rows after it without a trace.
                next(split(self._taken, self._separator, strict=True))
        except csv.Error as error:
            raise InputError(
                f"Line {self._line} has a quote that is not closed, or a cell that is too long."
            ) from error
        self._line += len(self._taken)
        self._taken.clear()
        return record

    def records(self) -> Iterator[Record]:
        """The rows that are not blank, one by one."""
        while self._stream.tell() < len(self._data):
            if "".join((record := self._record()).cells).strip():
                yield record

    def columns(
        self, first_line: int, width: int, fits: Callable[[list[str]], bool], progress: Progress
    ) -> tuple[list[Cells], Ints, list[Record]]:
        """From `first_line` on: `width` columns, each row's line, and the rows that do not fit."""
        while self._line < first_line and self._stream.readline():
            self._line += 1
        columns = [_ColumnBuilder() for _ in range(width)]
        lines: list[Ints] = [np.empty(0, np.int64)]
        misfits: list[Record] = []
        while self._stream.tell() < len(self._data):
            progress(0.8 * self._stream.tell() / len(self._data))
            block, block_lines = self._block(width, fits, misfits)
            lines.append(block_lines)
            for index, column in enumerate(columns if len(block_lines) else ()):
                column.add(block, index)
        found: list[Cells] = []
        for column in columns:
            progress(0.8 + 0.2 * len(found) / width)
            found.append(column.cells())
        return found, np.concatenate(lines), misfits

    def _block(
        self, width: int, fits: Callable[[list[str]], bool], misfits: list[Record]
    ) -> tuple["_Block", Ints]:
        """The next rows that fit, and their lines."""
        start, first, separator = self._stream.tell(), self._line, self._separator
        size = _BLOCK * min(1 + width // 50, 16)  # Each column of each block has its price.
        raw = self._data[start : self._data.find(b"\n", start + size) + 1 or len(self._data)]
        text = _single_spaced(raw) if separator == SPACES else raw
        odd, starts = _odd_lines(text, separator, width)
        raw_starts = _line_starts(raw) if separator == SPACES and odd.any() else starts
        parts, kept, done = [], ~odd, 0
        for row in np.flatnonzero(odd).tolist():
            if row < done:
                continue  # It was inside a quoted cell.
            if row > done:
                parts.append(_cut(text[starts[done] : starts[row]], separator))
            self._stream.seek(start + raw_starts.item(row))
            self._line = first + row
            record = self._record()
            done = self._line - first
            kept[row:done] = False
            if fits(record.cells):
                kept[row] = True
                parts.append("\0".join([*record.cells, *[""] * width][:width]).encode() + b"\0")
            elif "".join(record.cells).strip():
                misfits.append(record)
        if done < len(odd):
            parts.append(_cut(text[starts[done] :], separator))
            self._stream.seek(start + len(raw))
            self._line = first + len(odd)
        return _Block(b"".join(parts), width), first + np.flatnonzero(kept)


def _single_spaced(lines: bytes) -> bytes:
    lines = lines.replace(b"\t", b" ")
    while b"  " in lines:
        lines = lines.replace(b"  ", b" ")
    return lines.replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" ")


def _line_starts(lines: bytes) -> Ints:
    return np.append(0, np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n")) + 1)


def _odd_lines(lines: bytes, separator: str, width: int) -> tuple[Mask, Ints]:
    """Which lines are more than `width` cells between separators, and where each line starts."""
    data = np.frombuffer(lines, np.uint8)
    ends = np.flatnonzero((data == ord(separator)) | (data == ord("\n")))
    last_cells = np.flatnonzero(data[ends] == ord("\n"))
    starts = np.append(0, ends[last_cells] + 1)
    odd = np.diff(last_cells, prepend=-1) != width
    if not separator.isascii():
        return np.ones_like(odd), starts
    if b'"' in lines:
        quoted = data == ord('"')
        quotes = np.diff(np.cumsum(quoted, dtype=np.int32)[ends], prepend=0)
        wrapped = (quotes == 2) & quoted[np.append(0, ends[:-1] + 1)] & quoted[ends - 1]
        odd[np.searchsorted(last_cells, np.flatnonzero((quotes > 0) & ~wrapped))] = True
    return odd, starts


def _cut(lines: bytes, separator: str) -> bytes:
    """Lines that are not odd, as cells that each end with a NUL."""
    cells = lines.translate(bytes.maketrans(separator.encode() + b"\n", b"\0\0"))
    while b" " in cells and _PADDED.search(cells):
        cells = cells.replace(b"\0 ", b"\0")
    return cells.lstrip(b" ").replace(b'"', b"")


class _Block:
    """Rows of `width` cells, each of which ends with a NUL."""

    def __init__(self, data: bytes, width: int) -> None:
        self._width = width
        self._bytes = np.frombuffer(data + bytes(_SHORT), np.uint8)
        ends = np.flatnonzero(self._bytes[: len(data)] == 0)
        self._sizes = np.diff(ends, prepend=-1) - 1
        self._starts = ends - self._sizes

    def texts(self, column: int) -> list[str]:
        sizes = self._sizes[column :: self._width] + 1
        ends = np.cumsum(sizes)
        shifts = np.repeat(self._starts[column :: self._width] - (ends - sizes), sizes)
        shifts += np.arange(len(shifts))
        return self._bytes.take(shifts[:-1]).tobytes().decode().split("\0")

    def integers(self, column: int) -> Numbers | None:
        """The bytes of each cell as one integer, if all are short."""
        sizes = self._sizes[column :: self._width]
        if sizes.max() > _SHORT:
            return None
        windows = np.lib.stride_tricks.sliding_window_view(self._bytes, _SHORT).view("<u8")[:, 0]
        integers: Numbers = windows[self._starts[column :: self._width]] & _FIRST_BYTES[sizes]
        return integers


class _ColumnBuilder:
    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._parts: list[Numbers] = [np.empty(0, np.int32)]
        """Of each block, the codes of the cells or else their integers."""

    def add(self, block: _Block, column: int) -> None:
        short = block.integers(column)
        self._parts.append(self._vocabulary.codes(block.texts(column)) if short is None else short)

    def cells(self) -> Cells:
        parts, words = self._parts, self._vocabulary.words
        if short := [index for index, part in enumerate(parts) if part.dtype != np.int32]:
            distinct, places = _distinct(np.concatenate([parts[index] for index in short]))
            bounds = np.cumsum([len(parts[index]) for index in short])
            for index, codes in zip(short, np.split(places + len(words), bounds), strict=False):
                parts[index] = codes
            words += [cell.decode() for cell in distinct.view(f"S{_SHORT}").tolist()]
        return Cells(np.concatenate(parts), words)


def _distinct(values: Numbers) -> tuple[Numbers, Codes]:
    """As `np.unique` with its inverse, but several times as fast, by way of a hash table."""
    ordered = np.sort(values)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    bits, factor = min(len(distinct).bit_length() + 4, 24), 0x9E3779B97F4A7C15
    slots = np.zeros(2**bits, np.int32)
    slots[(distinct * factor >> 64 - bits).view(np.int64)] = np.arange(len(distinct))
    places = slots[(values * factor >> 64 - bits).view(np.int64)]
    collided = np.flatnonzero(distinct[places] != values)
    places[collided] = np.searchsorted(distinct, values[collided])
    return distinct, places
