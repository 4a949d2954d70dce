"""The short cut for a large file in which each line is one whole row.

pandas turns blocks of lines into numbers on several cores while the next ones are read. The text
of a number stays in the file's bytes until somebody asks for it.
"""

import io
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, BinaryIO, TypeAlias

import numpy as np
import pandas as pd

from core.arrays import Numbers
from core.files import limits
from core.files.blocks import Cells, Dialect, count_lines
from core.files.form import SPACES
from core.files.layout import Layout, is_comment
from core.files.notation import Notation
from core.lazy import Chain, Lazy
from core.progress import Progress
from core.table import Column, Table

LARGE = 2**20
"""Bytes in a file, above which the short cut pays."""
BLOCK = 2**22
"""Bytes at a time: small enough that no step keeps the window waiting."""

_GAPS = ["", "NA", "NaN", "nan", "?"]
"""The usual missing cells. Others are found too, but make their block of the column slow."""

_Piece: TypeAlias = Numbers | Column
"""One column of one block: its numbers if it has only those and gaps, or else its cells."""


class _IrregularError(Exception):
    """The lines are not simply the rows."""


def read_bulk(
    file: BinaryIO, dialect: Dialect, layout: Layout, first_line: int, progress: Progress
) -> Table | None:
    """The table that starts at `first_line`, or None if its rows need a closer look."""
    blocks: list[bytes] = []
    parsed: list[list[_Piece]] = []
    starts = [0]
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        tasks = []
        for block in _blocks(file, first_line):
            progress(0)
            blocks.append(block)
            tasks.append(pool.submit(_parse, dialect, layout, block))
        for task in tasks:
            parsed.append(task.result())
            starts.append(starts[-1] + len(_numbers(parsed[-1][0])))
            limits.check_table(starts[-1], len(layout.names))
            progress(len(parsed) / len(tasks))
        cells, rows = Cells(dialect, blocks, starts), np.arange(starts[-1], dtype=np.int32)
        texts = [Lazy(len(rows), partial(cells.text, j)) for j in range(len(layout.names))]
        joined = pool.map(partial(_join, rows), layout.names, zip(*parsed, strict=True), texts)
        lines = np.arange(first_line, first_line + len(rows))
        return Table(tuple(joined), lines, layout.left_out) if parsed else None
    except _IrregularError:
        return None
    finally:
        pool.shutdown(cancel_futures=True)


def _blocks(file: BinaryIO, first_line: int) -> Iterator[bytes]:
    """Whole lines, from `first_line` to the last that is not blank."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 100))
    tail = file.read()
    end = file.tell() - len(tail) + len(tail.rstrip(b"\r\n"))
    file.seek(0)
    above = b"".join(file.readline(BLOCK) for _ in range(first_line - 1))
    if above.count(b"\r") != above.count(b"\r\n"):
        raise _IrregularError
    start = len(above)
    while start < end:
        file.seek(start + BLOCK)
        stop = min(start + BLOCK + len(file.readline(2**20)), end)
        file.seek(start)
        block, start = file.read(stop - start), stop
        if stop < end and not block.endswith(b"\n"):
            raise _IrregularError
        yield block


def _parse(dialect: Dialect, layout: Layout, block: bytes) -> list[_Piece]:
    gaps: dict[Any, list[str]] = {j: _GAPS for j, numeric in enumerate(layout.numeric) if numeric}
    try:
        frame = pd.read_csv(
            io.BytesIO(block),
            sep=r"\s+" if dialect.separator == SPACES else dialect.separator,
            decimal=dialect.notation.decimal,
            encoding=dialect.encoding.removesuffix("-sig"),
            dtype={j: "category" for j, numeric in enumerate(layout.numeric) if not numeric},
            header=None,
            keep_default_na=False,
            na_values=gaps,
            skip_blank_lines=False,
            # This slows the parser by half, so it is only for files that are padded.
            skipinitialspace=f"{dialect.separator} ".encode() in block[:4096],
            low_memory=False,
        )
    except (ValueError, OverflowError) as error:
        raise _IrregularError from error
    if frame.shape != (count_lines(block), len(layout.names)) or b"\0" in block:
        raise _IrregularError
    pieces = [_piece(series, dialect.notation) for _, series in frame.items()]
    _check_rows(dialect, layout, block, pieces)
    return pieces


def _check_rows(dialect: Dialect, layout: Layout, block: bytes, pieces: list[_Piece]) -> None:
    first, last = pieces[0], pieces[-1]
    # pandas fills up a short row with empty cells.
    if "" in last.words if isinstance(last, Column) else np.isnan(last).any():
        marks = len(_numbers(last)) * (len(pieces) - 1)
        if dialect.separator == SPACES or block.count(dialect.separator.encode()) != marks:
            raise _IrregularError
    words = first.words if isinstance(first, Column) else ()
    if layout.numeric[0] and any(is_comment([word]) for word in words):
        raise _IrregularError
    # A row without any number may be blank, or the header again.
    if np.all([np.isnan(_numbers(piece)) for piece in pieces], axis=0).any():
        raise _IrregularError


def _piece(series: "pd.Series[float]", notation: Notation) -> _Piece:
    if series.dtype.kind in "fiub":
        return series.to_numpy()
    cells = series.astype("category").array
    assert isinstance(cells, pd.Categorical)
    words = cells.categories.tolist()
    if cells.codes.min() < 0 or not all(isinstance(word, str) for word in words):
        raise _IrregularError  # Taken for gaps or huge integers, so the text is gone.
    plain = Column.of_text("", map(notation.plain, words))
    return plain.take(np.asarray(cells.codes, np.int64))


def _numbers(piece: _Piece) -> Numbers:
    return piece.numbers if isinstance(piece, Column) else piece


def _join(rows: Numbers, name: str, pieces: tuple[_Piece, ...], texts: Lazy) -> Column:
    """Words and gaps get codes of their own, so that finding them needs no text of a number."""
    numbers = np.concatenate([_numbers(piece) for piece in pieces], dtype=np.float64)
    if not any(isinstance(piece, Column) for piece in pieces) and not np.isnan(numbers).any():
        return Column(name, numbers, rows, texts)
    seen: dict[str, int] = {}
    codes, start, unread = np.empty(len(rows), np.int32), 0, []
    for piece in pieces:
        part = codes[start : start + len(_numbers(piece))]
        if isinstance(piece, Column):
            known = np.array([seen.setdefault(word, len(seen)) for word in piece.words], np.int32)
            known.take(piece.codes, out=part, mode="clip")
        else:
            part[:] = -1
            for row in np.flatnonzero(np.isnan(piece)).tolist():
                part[row] = seen.setdefault(texts[start + row], len(seen))
            unread.append(start + np.flatnonzero(part < 0))
        start += len(part)
    for each in unread:
        codes[each] = each + len(seen)
    return Column(name, numbers, codes, Chain(tuple(seen), texts) if unread else tuple(seen))
