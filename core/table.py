"""An immutable table whose cells keep both their text and their number."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask
from core.cells import fold, is_missing, parse_number, spell

PLAIN = -1
"""The code of a cell that has no text of its own: it is spelled from its number."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats
    """NaN where the cell is not a number."""
    codes: NDArray[np.int32]
    """Where each cell's text stands in `words`, or PLAIN."""
    words: Sequence[str] = ()
    title: str = ""
    """What an axis says, where that is not the name."""

    @classmethod
    def of_numbers(cls, name: str, numbers: Floats, title: str = "") -> Column:
        numbers = np.ascontiguousarray(numbers, dtype=np.float64)
        return cls(name, numbers, np.full(len(numbers), PLAIN, np.int32), (), title)

    @classmethod
    def of_text(cls, name: str, cells: Iterable[str], title: str = "") -> Column:
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.int32)
        numbers = np.array([parse_number(word) for word in seen], np.float64)
        return cls(name, numbers[codes], codes, tuple(seen), title)

    def text(self, row: int) -> str:
        code = int(self.codes[row])
        return spell(self.numbers[row]) if code == PLAIN else self.words[code]

    @cached_property
    def _wordy(self) -> dict[int, int]:
        """The codes of the cells that are not numbers, and how often each occurs."""
        counts = np.bincount(self.codes[np.isnan(self.numbers)] + 1)
        return {int(code) - 1: int(counts[code]) for code in np.flatnonzero(counts)}

    def _word(self, code: int) -> str:
        return "" if code == PLAIN else self.words[code]

    def _among(self, codes: list[int]) -> Mask:
        if not codes:
            return np.zeros(len(self.codes), bool)
        return np.isin(self.codes, codes) & np.isnan(self.numbers)

    @cached_property
    def missing(self) -> Mask:
        return self._among([code for code in self._wordy if is_missing(self._word(code))])

    def matches(self, value: str) -> Mask:
        """The cells equal to `value`, whatever their case, padding or spelling of a number."""
        number = parse_number(value)
        if not math.isnan(number):
            return np.equal(self.numbers, number)
        return self._among([code for code in self._wordy if fold(self._word(code)) == fold(value)])

    @cached_property
    def values(self) -> dict[str, int]:
        """Each distinct value and its count: numbers rising, then words from A to Z."""
        numbers, counts = np.unique(self.numbers[~np.isnan(self.numbers)], return_counts=True)
        found = {spell(number): int(count) for number, count in zip(numbers, counts, strict=True)}
        spellings: dict[str, str] = {}
        for code in sorted(
            self._wordy, key=lambda code: (fold(self._word(code)), self._word(code))
        ):
            if not is_missing(word := self._word(code)):
                word = spellings.setdefault(fold(word), word.strip())
                found[word] = found.get(word, 0) + self._wordy[code]
        return found

    def take(self, rows: Ints) -> Column:
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    def padded(self, count: int) -> Column:
        """With `count` blank cells at the end."""
        return replace(
            self,
            numbers=np.append(self.numbers, np.full(count, np.nan)),
            codes=np.append(self.codes, np.full(count, PLAIN, np.int32)),
        )

    def written(self, rows: Ints, value: str | Floats) -> Column:
        """With one text in all of `rows`, or with a number in each."""
        numbers, codes, words = self.numbers.copy(), self.codes.copy(), self.words
        numbers[rows] = parse_number(value) if isinstance(value, str) else value
        codes[rows] = PLAIN
        if isinstance(value, str) and value != spell(parse_number(value)):
            words = words if value in words else (*words, value)
            codes[rows] = words.index(value)
        return replace(self, numbers=numbers, codes=codes, words=words)


@dataclass(frozen=True)
class LeftOut:
    """A row that gives no point."""

    line: int
    """Its line in the file, from 1; 0 for a row that was added by hand."""
    reason: str


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Ints
    """Each row's line in the file, from 1; 0 for a row that came from no file."""
    left_out: tuple[LeftOut, ...] = ()
    """The rows of the file that are not in the table."""

    @classmethod
    def of(cls, *columns: Column) -> Table:
        return cls(columns, np.zeros(len(columns[0].numbers), np.int64))

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def take(self, rows: Ints) -> Table:
        columns = tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, lines=self.lines[rows])

    def padded(self, count: int) -> Table:
        """With `count` blank rows at the end."""
        columns = tuple(column.padded(count) for column in self.columns)
        return replace(self, columns=columns, lines=np.append(self.lines, np.zeros(count, int)))

    def written(self, rows: Ints, values: Mapping[int, str | Floats]) -> Table:
        """With new values in `rows` of some columns."""
        columns = tuple(
            column.written(rows, values[index]) if index in values else column
            for index, column in enumerate(self.columns)
        )
        return replace(self, columns=columns)
