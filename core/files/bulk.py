"""The short cut for a large file in which no row spans lines.

Blocks of lines are parsed on several cores while the next ones are read. Each line has a place in
the columns. The few that are not simply rows go the plain way, and give up their place if they
turn out to be none.
"""

import csv
import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from io import BufferedIOBase
from itertools import pairwise
from statistics import fmean

import numpy as np

from core.arrays import Floats, Ints, Numbers
from core.data.lazy import Chain, Lazy
from core.data.table import Column, Table
from core.files import limits
from core.files.blocks import Block, Cells, Dialect, EntangledError, cut
from core.files.layout import Layout
from core.files.parsing import Parsed, Parser, Piece
from core.files.records import Record, records, split
from core.files.tabulating import tabulate
from core.progress import Progress, part

LARGE = 2**20
"""Bytes in a file, above which the short cut pays."""
BLOCK = 3 * 2**20
"""Bytes at a time: few enough that no step keeps the window waiting."""
_BLOCK_CELLS = 400_000
"""Cells at a time: few enough that each block can use the memory of the one before."""
_MERGED = 1000
"""The most words in one block of a column that are worth seeking among those of the others."""


def read_bulk(
    file: BufferedIOBase,
    dialect: Dialect,
    layout: Layout,
    head: Sequence[Record],
    progress: Progress,
) -> tuple[Table, bool] | None:
    """The table that begins with `head`, and whether it holds every record.

    None if the whole file must go the plain way.
    """
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        return _read(pool, file, dialect, layout, head, progress)
    except EntangledError:
        return None
    finally:
        pool.shutdown(cancel_futures=True)


def _read(
    pool: ThreadPoolExecutor,
    file: BufferedIOBase,
    dialect: Dialect,
    layout: Layout,
    head: Sequence[Record],
    progress: Progress,
) -> tuple[Table, bool]:
    parser, first_line, width = Parser(dialect, layout, head), head[0].line, len(layout.names)
    blocks: list[Block] = []
    tasks: deque[Future[Parsed]] = deque()

    def load() -> int:
        size = 0
        for data in cut(file, first_line, _block_size(head, width)):
            progress(0)
            blocks.append(block := Block(dialect, data))
            tasks.append(pool.submit(parser.parse, block))
            limits.check_table(size := size + block.size, width)
        return size

    size = pool.submit(load).result()  # In the pool, so that no more threads run than cores.
    cells = Cells(blocks)
    rows, lines = np.arange(size, dtype=np.int32), np.arange(first_line, first_line + size)
    drafts = [_Draft(rows, numbers) for numbers in np.empty((width, size))]
    aside: list[int] = []
    for start, stop in pairwise(cells.starts):
        parsed = tasks.popleft().result()
        for draft, piece in zip(drafts, parsed.pieces, strict=False):
            draft.put(slice(start, stop), piece)
        aside += (start + row for row in parsed.aside)
        progress(0.7 * stop / size)

    odd = _lines(cells, aside, first_line, part(progress, 0.7, 0.9))
    body = dialect.notation.plain_records(records(odd, dialect.separator))
    found, whole = tabulate(body, layout, part(progress, 0.9, 1), others=size - len(aside))
    columns = []
    for j, (draft, column) in enumerate(zip(drafts, found.columns, strict=True)):
        piece = Piece(column.numbers, slice(None), column.codes, column.words)
        draft.put(found.lines - first_line, piece)
        columns.append(draft.column(column.name, Lazy(size, partial(cells.text, j))))
    table = Table(tuple(columns), lines, found.left_out)
    if len(found) < len(aside):
        kept = np.ones(size, bool)
        kept[aside], kept[found.lines - first_line] = False, True
        table = replace(table.take(np.flatnonzero(kept)), serials=None)
    return table, whole


def _block_size(head: Sequence[Record], width: int) -> int:
    """Each column of each block has its price, so a very wide file gets larger blocks."""
    cell_bytes = fmean(len(cell) + 1 for record in head for cell in record.cells)
    return min(BLOCK, int(cell_bytes * _BLOCK_CELLS)) * min(1 + width // 100, 5)


def _lines(
    cells: Cells, rows: list[int], first_line: int, progress: Progress
) -> Iterator[tuple[int, str]]:
    """Some lines with their numbers, provided that each is sound text and ends its row."""
    for done, row in enumerate(rows):
        if done % 1024 == 0:
            progress(done / len(rows))
        try:
            line = cells.line(row).removeprefix("\ufeff")
            next(split([line], cells.dialect.separator, strict=True))
        except (UnicodeError, csv.Error) as error:
            raise EntangledError from error
        if "\0" in line or "\r" in line.removesuffix("\r\n"):
            raise EntangledError
        yield first_line + row, line


class _Draft:
    """A column in the making.

    The code of a number is its row, where its text can be had. Words and gaps get the codes after
    those, so that finding them needs no text of a number.
    """

    def __init__(self, rows: Numbers, numbers: Floats) -> None:
        self._rows, self._codes, self._numbers = rows, rows, numbers
        self._words: list[str] = []
        self._seen: dict[str, int] = {}

    def put(self, rows: slice | Ints, piece: Piece) -> None:
        self._numbers[rows] = piece.numbers
        if piece.words:
            if self._codes is self._rows:
                self._codes = self._rows.copy()
            codes = self._codes[rows]
            codes[piece.worded] = (len(self._rows) + self._add(piece.words)).take(piece.codes)
            self._codes[rows] = codes

    def _add(self, words: Sequence[str]) -> Ints:
        """Where each of `words` stands among the column's."""
        if len(words) > _MERGED:
            self._words += words
            return np.arange(len(self._words) - len(words), len(self._words))
        for word in words:
            if self._seen.setdefault(word, len(self._words)) == len(self._words):
                self._words.append(word)
        return np.array([self._seen[word] for word in words])

    def column(self, name: str, texts: Lazy) -> Column:
        words = Chain(texts, tuple(self._words)) if self._words else texts
        return Column(name, self._numbers, self._codes, words)
