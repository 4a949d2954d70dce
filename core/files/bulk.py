"""The short cut for a large file in which each line is one whole row.

pandas turns blocks of lines into numbers on several cores, and the text of a number stays in the
file's bytes until somebody asks for it.
"""

import io
import os
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np
import pandas as pd

from core.arrays import Ints
from core.cells import fold
from core.files import limits
from core.files.form import SPACES
from core.files.layout import Layout, is_comment
from core.files.notation import Notation
from core.files.records import split
from core.lazy import Chain, Lazy
from core.progress import Progress
from core.table import Column, Table

BLOCK = 2**20
"""Bytes at a time: small enough that no step keeps the window waiting."""

_NEWLINE = ord("\n")


class _IrregularError(Exception):
    """The lines are not simply the rows."""


def check_size(data: bytes, width: int) -> None:
    """Refuse a file that is past the limits before any of it is parsed."""
    likely = _count_lines(data[-BLOCK:]) * (1 + len(data) // BLOCK)
    if 2 * likely > limits.ROWS or 2 * likely * width > limits.CELLS:
        limits.check_table(_count_lines(data) - 1, width)


def _count_lines(data: bytes) -> int:
    view = np.frombuffer(data, np.uint8)
    blocks = (view[start : start + BLOCK] for start in range(0, len(view), BLOCK))
    return sum(int(np.count_nonzero(block == _NEWLINE)) for block in blocks)


@dataclass(frozen=True)
class Source:
    data: bytes
    encoding: str
    separator: str
    notation: Notation


def read_bulk(source: Source, layout: Layout, first_line: int, progress: Progress) -> Table | None:
    """The table that starts at `first_line`, or None if its rows need a closer look."""
    spans = list(_spans(source.data, first_line))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    blocks: list[list[np.ndarray | Column]] = []
    try:
        for block in pool.map(partial(_parse, source, layout), spans):
            blocks.append(block)
            progress(0.9 * len(blocks) / len(spans))
    except _IrregularError:
        return None
    finally:
        pool.shutdown(cancel_futures=True)
    if not blocks:
        return None
    starts = [0, *accumulate(len(_numbers(block[0])) for block in blocks)]
    limits.check_table(starts[-1], len(layout.names))
    cells, rows = _Cells(source, spans, starts), np.arange(starts[-1], dtype=np.int32)
    columns = []
    for j, name in enumerate(layout.names):
        progress(0.9 + 0.1 * j / len(layout.names))
        texts = Lazy(len(rows), partial(cells.text, j))
        columns.append(_join(name, [block[j] for block in blocks], rows, texts))
    lines = np.arange(first_line, first_line + len(rows))
    return Table(tuple(columns), lines, layout.left_out)


def _spans(data: bytes, first_line: int) -> Iterator[slice]:
    start, end = 0, len(data) - len(tail := data[-100:]) + len(tail.rstrip(b"\r\n"))
    for _ in range(first_line - 1):
        start = data.find(b"\n", start) + 1
    above = data[:start]
    if above.count(b"\r") != above.count(b"\r\n") or b"\n" not in data[start : start + BLOCK]:
        return
    while start < end:
        stop = data.find(b"\n", start + BLOCK, end) + 1 or end
        yield slice(start, stop)
        start = stop


def _parse(source: Source, layout: Layout, span: slice) -> list[np.ndarray | Column]:
    """For each column of one block, its numbers if it has nothing else, or else its cells."""
    block, width = source.data[span], len(layout.names)
    rows = _count_lines(block) + (not block.endswith(b"\n"))
    try:
        frame = pd.read_csv(
            io.BytesIO(block),
            sep=r"\s+" if source.separator == SPACES else source.separator,
            decimal=source.notation.decimal,
            encoding=source.encoding.removesuffix("-sig"),
            dtype={j: "category" for j in range(width) if not layout.numeric[j]},
            header=None,
            na_filter=False,
            skip_blank_lines=False,
            # This slows the parser by half, so it is only for files that are padded.
            skipinitialspace=f"{source.separator} ".encode() in block[:4096],
            low_memory=False,
        )
    except (ValueError, OverflowError) as error:
        raise _IrregularError from error
    if frame.shape != (rows, width) or b"\0" in block:
        raise _IrregularError
    pieces = [_piece(series, source.notation) for _, series in frame.items()]
    first, last = pieces[0], pieces[-1]
    # pandas fills up a short row with empty cells.
    if isinstance(last, Column) and "" in last.words:
        marks = block.count(source.separator.encode())
        if source.separator == SPACES or marks != rows * (width - 1):
            raise _IrregularError
    if isinstance(first, Column):
        if layout.numeric[0] and any(is_comment([word]) for word in first.words):
            raise _IrregularError
        wordy = np.all([np.isnan(_numbers(piece)) for piece in pieces], axis=0)
        openers = {"", *(header[0] for header in layout.headers)}
        if any(fold(first.words[code]) in openers for code in np.unique(first.codes[wordy])):
            raise _IrregularError  # A blank row, or the header again.
    return pieces


def _piece(series: "pd.Series[float]", notation: Notation) -> np.ndarray | Column:
    if series.dtype.kind in "fiu":
        return series.to_numpy()
    cells = series.astype("category").cat
    words = cells.categories.tolist()
    if not all(isinstance(word, str) for word in words):
        raise _IrregularError  # Read as booleans or huge integers, so the text is gone.
    plain = Column.of_text("", map(notation.plain, words))
    return plain.take(np.asarray(cells.codes, np.int64))


def _numbers(piece: np.ndarray | Column) -> np.ndarray:
    return piece.numbers if isinstance(piece, Column) else piece


def _join(name: str, pieces: list[np.ndarray | Column], rows: np.ndarray, texts: Lazy) -> Column:
    numbers = np.concatenate([_numbers(piece) for piece in pieces], dtype=np.float64)
    if not any(isinstance(piece, Column) for piece in pieces):
        return Column(name, numbers, rows, texts)
    seen: dict[str, int] = {}
    codes, start = np.full(len(rows), -1, np.int32), 0
    for piece in pieces:
        stop = start + len(_numbers(piece))
        if isinstance(piece, Column):
            known = np.array([seen.setdefault(word, len(seen)) for word in piece.words], np.int32)
            known.take(piece.codes, out=codes[start:stop], mode="clip")
        start = stop
    unread = np.flatnonzero(codes < 0)
    codes[unread] = unread + len(seen)
    return Column(name, numbers, codes, Chain(tuple(seen), texts))


class _Cells:
    """Finds the text of any cell in the bytes of the file."""

    def __init__(self, source: Source, spans: list[slice], starts: list[int]) -> None:
        self._source, self._spans, self._starts = source, spans, starts
        self._edges: dict[int, Ints] = {}
        self._latest: tuple[int, list[str]] = (-1, [])

    def text(self, column: int, row: int) -> str:
        latest = self._latest  # Read once: the window and a save may both be asking.
        if latest[0] != row:
            latest = self._latest = row, next(split([self._line(row)], self._source.separator))
        return self._source.notation.plain(latest[1][column])

    def _line(self, row: int) -> str:
        data, block = self._source.data, bisect_right(self._starts, row) - 1
        if block not in self._edges:
            span = self._spans[block]
            ends = np.flatnonzero(np.frombuffer(data, np.uint8)[span] == _NEWLINE) + span.start + 1
            self._edges[block] = np.concatenate([[span.start], ends, [span.stop]])
        edges, index = self._edges[block], row - self._starts[block]
        return data[edges[index] : edges[index + 1]].decode(self._source.encoding)
