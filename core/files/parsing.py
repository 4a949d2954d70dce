"""One block of lines through pandas. Lines that are not simply rows are set aside."""

import io
import re
from collections.abc import Sequence
from functools import cached_property
from statistics import mode
from typing import Any, BinaryIO, NamedTuple, cast

import numpy as np
import pandas as pd

from core.arrays import Ints, Numbers
from core.data.table import FEW, Column
from core.files.blocks import Block, Dialect, count
from core.files.form import SPACES
from core.files.layout import Layout, is_comment
from core.files.records import Record
from core.text.cells import is_missing

_GAPS = ["", "NA", "NaN", "nan", "?"]
"""The usual missing cells. Others are found too, but make their block of the column slow."""
_HELPING = 2**19
"""Bytes that pandas gets at a time."""


class Piece(NamedTuple):
    """Some rows of one column."""

    numbers: Numbers
    worded: Ints | slice
    """The rows that have `codes`. The text of the others stays in the block."""
    codes: Numbers
    words: Sequence[str]


class Parsed(NamedTuple):
    pieces: list[Piece]
    aside: Sequence[int]
    """The lines that need a closer look. What the pieces hold there means nothing."""


class _IrregularError(Exception):
    """Some line is not simply a row."""


class _Feed(io.RawIOBase):
    """A block as a UTF-8 file for pandas, without the copy that BytesIO would make."""

    def __init__(self, block: Block) -> None:
        self._rest, encoding = block.data, block.dialect.encoding
        if not encoding.startswith("utf-8"):
            self._rest = memoryview(str(block.data, encoding).encode())

    def read(self, size: int = -1) -> bytes:
        """pandas takes more than it asks for, and each call makes the other threads wait."""
        data, self._rest = bytes(self._rest[:_HELPING]), self._rest[_HELPING:]
        if b"\0" in data:
            raise _IrregularError
        return data


class Parser:
    """For the blocks of one file. `head` is its first rows, which tell what to expect."""

    def __init__(self, dialect: Dialect, layout: Layout, head: Sequence[Record]) -> None:
        self._dialect, self._layout = dialect, layout
        # Where lines end with a separator, they have more cells than the table has columns.
        width = max(len(layout.names), mode(len(record.cells) for record in head))
        self._numeric = [*layout.numeric, *[False] * (width - len(layout.names))]
        rows = [record.cells for record in head if len(record.cells) == width]
        self._gaps: dict[Any, list[str]] = {}
        self._types: dict[Any, str] = {}
        for j, numeric in enumerate(self._numeric):
            cells = {row[j] for row in rows}
            if numeric:
                gaps = [cell for cell in cells if not cell[-1:].isdigit() and is_missing(cell)]
                self._gaps[j] = gaps if len(gaps) == 1 else _GAPS
            else:
                # pandas sorts categories, which is slow if there are many.
                self._types[j] = "object" if len(cells) > FEW else "category"

    def parse(self, block: Block) -> Parsed:
        try:
            return Parsed(self._pieces(block), ())
        except _IrregularError:
            lines = bytes(block.data).removesuffix(b"\n").split(b"\n")
        aside = [row for row, line in enumerate(lines) if not self._row.fullmatch(line)]
        filler = self._dialect.separator.join("0" if n else "x" for n in self._layout.numeric)
        filler += self._dialect.separator * (len(self._numeric) - len(self._layout.names))
        for row in aside:
            lines[row] = filler.encode()
        try:
            return Parsed(self._pieces(Block(self._dialect, memoryview(b"\n".join(lines)))), aside)
        except _IrregularError:
            return Parsed([], range(block.size))

    @cached_property
    def _row(self) -> re.Pattern[bytes]:
        """What a line that is simply a row looks like."""
        separator = self._dialect.separator
        marks = r" \t" if separator == SPACES else re.escape(separator)
        between = f"[{marks}]++" if separator == SPACES else marks
        text = rf'(?:"[^"]*+"|[^"{marks}\r]){"++" if separator == SPACES else "*+"}'
        number = rf' *+(?="?[-+]?[{self._dialect.notation.decimal}]?\d){text}'
        cells = between.join(number if numeric else text for numeric in self._numeric)
        return re.compile(rf" *+{cells} *+\r?".encode())

    def _pieces(self, block: Block) -> list[Piece]:
        dialect = self._dialect
        try:
            frame = pd.read_csv(
                cast(BinaryIO, _Feed(block)),
                sep=r"\s+" if dialect.separator == SPACES else dialect.separator,
                decimal=dialect.notation.decimal,
                dtype=self._types or None,
                header=None,
                keep_default_na=False,
                na_values=self._gaps,
                skip_blank_lines=False,
                # This slows the parser by half. Numbers are read with or without it.
                skipinitialspace=_padded(block.data[: None if self._types else 4096], dialect),
                low_memory=False,
            )
        except (ValueError, OverflowError) as error:
            raise _IrregularError from error
        if frame.shape != (block.size, len(self._numeric)):
            raise _IrregularError
        pieces = [self._piece(block, j, series) for j, (_, series) in enumerate(frame.items())]
        self._check(block, pieces)
        return pieces[: len(self._layout.names)]

    def _piece(self, block: Block, column: int, series: "pd.Series[Any]") -> Piece:
        if series.dtype.kind in "iub":
            return Piece(series.to_numpy(), slice(0), np.empty(0, np.int32), ())
        if series.dtype.kind == "f":
            numbers = series.to_numpy()
            rows, gaps = np.flatnonzero(np.isnan(numbers)), self._gaps[column]
            if len(gaps) == 1:
                return Piece(numbers, rows, np.zeros(len(rows), np.int32), gaps[: len(rows)])
            try:
                spelled = Column.of_text("", (block.cells(row)[column] for row in rows.tolist()))
            except IndexError as error:
                raise _IrregularError from error
            return Piece(numbers, rows, spelled.codes, spelled.words)
        codes, cells = _distinct(series)
        if codes.min() < 0 or pd.api.types.infer_dtype(cells, skipna=False) != "string":
            raise _IrregularError  # Taken for gaps or numbers, so the text is gone.
        if self._numeric[column] and any(cell.startswith(" ") for cell in cells):
            raise _IrregularError
        words, numbers = self._dialect.notation.read(cells.tolist())
        if "\n" in "".join(words):
            raise _IrregularError
        return Piece(numbers[codes], slice(None), codes, words)

    def _check(self, block: Block, pieces: list[Piece]) -> None:
        layout, separator, first = self._layout, self._dialect.separator, pieces[0]
        # pandas fills up a short row with empty cells.
        if "" in pieces[-1].words:
            marks = count(_unquoted(bytes(block.data)), separator)
            if separator == SPACES or marks != block.size * (len(pieces) - 1):
                raise _IrregularError
        if any(word.strip() for piece in pieces[len(layout.names) :] for word in piece.words):
            raise _IrregularError
        if layout.numeric[0] and any(is_comment([word]) for word in first.words):
            raise _IrregularError
        # A row without any number may be blank, or the header again.
        worded = all(piece.words for piece in pieces)
        if worded and np.all([np.isnan(piece.numbers) for piece in pieces], axis=0).any():
            raise _IrregularError
        if not layout.sure and "" in first.words:  # So may this, if the names are numbers.
            raise _IrregularError


def _distinct(series: "pd.Series[Any]") -> tuple[Numbers, Numbers]:
    """Codes, and the cells that they stand for."""
    if isinstance(cells := series.array, pd.Categorical):
        return cells.codes, np.asarray(cells.categories)
    values = np.asarray(cells, object)
    # pandas makes one object for equal cells, and addresses are quicker to compare than texts.
    codes, found = pd.factorize(np.frombuffer(values.tobytes(), np.intp))
    if len(found) == len(values):
        return codes, values
    rows = np.empty(len(found), np.intp)
    rows[codes] = np.arange(len(codes))
    return codes, values[rows]


def _unquoted(data: bytes) -> bytes:
    return b"".join(data.split(b'"')[::2]) if b'"' in data else data


def _padded(data: memoryview, dialect: Dialect) -> bool:
    """Whether some cell begins with a space."""
    view = np.frombuffer(data, np.uint8)
    before = view[np.flatnonzero(view == ord(" ")) - 1]
    return view.item(0) == ord(" ") or any(
        ord(mark) in before for mark in (dialect.separator, "\n")
    )
