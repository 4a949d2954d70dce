"""An immutable table whose cells keep both their text and their number."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask, Numbers
from core.text.cells import fold, is_missing, parse_number, parse_numbers, spell, without_score

type Codes = NDArray[np.int32]

PLAIN = -1
"""The code of a cell that has no text of its own: it is spelled from its number."""

FEW = 100
"""The most distinct values that still count as classes, or fit in a list to pick from."""

GLANCE = 1000
"""How many rows it takes to tell what kind of column one has."""

_BATCH = 2**13


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """So few texts at a time that no call on them keeps other threads waiting."""
    return (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))


class Vocabulary:
    """Collects the texts of a column, so that one which repeats is held and parsed once."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._places = _Places(self.words)

    def codes(self, cells: Sequence[str]) -> Codes:
        """Where each of `cells` stands in `words`."""
        if len(set(cells[:GLANCE])) > 0.98 * GLANCE:  # Searching would cost more than it saves.
            self.words += cells
            return np.arange(len(self.words) - len(cells), len(self.words), dtype=np.int32)
        return np.fromiter(map(self._places.__getitem__, cells), np.int32, len(cells))


class _Places(dict[str, int]):
    """Where each word stands in a list. A new word is added to the list."""

    def __init__(self, words: list[str]) -> None:
        self._words = words

    def __missing__(self, word: str) -> int:
        self[word] = len(self._words)
        self._words.append(word)
        return self[word]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats
    """NaN where the cell is not a number."""
    codes: Codes
    """Where each cell's text stands in `words`, or PLAIN."""
    words: tuple[str, ...] = ()
    title: str = ""
    """What an axis says, where that is not the name."""

    @classmethod
    def of_numbers(cls, name: str, numbers: Floats, title: str = "") -> Column:
        numbers = np.ascontiguousarray(numbers, dtype=np.float64)
        return cls(name, numbers, np.full(len(numbers), PLAIN, np.int32), (), title)

    @classmethod
    def of_text(cls, name: str, cells: Iterable[str], title: str = "") -> Column:
        vocabulary = Vocabulary()
        parts = map(vocabulary.codes, batches(list(cells)))
        codes = np.concatenate([np.empty(0, np.int32), *parts])
        return cls.of_words(name, codes, vocabulary.words, title)

    @classmethod
    def of_words(cls, name: str, codes: Codes, words: Sequence[str], title: str = "") -> Column:
        parts = (np.fromiter(parse_numbers(each), np.float64, len(each)) for each in batches(words))
        numbers = np.concatenate([np.empty(0), *parts])
        return cls(name, numbers[codes], codes, tuple(words), title)

    def text(self, row: int) -> str:
        code = self.codes.item(row)
        return spell(self.numbers.item(row)) if code == PLAIN else self.words[code]

    def texts(self) -> list[str]:
        """The text of every cell."""
        plain, words = self.codes == PLAIN, self.words
        numbers, places = np.unique(self.numbers[plain], return_inverse=True)
        texts = np.empty(len(plain), object)
        texts[plain] = np.array([spell(number) for number in numbers.tolist()], object)[places]
        texts[~plain] = np.array([words[code] for code in self.codes[~plain].tolist()], object)
        return list(texts)

    @cached_property
    def _wordy(self) -> Mask:
        """The cells that are not numbers."""
        return np.isnan(self.numbers)

    @cached_property
    def _tally(self) -> tuple[Ints, Ints]:
        """The codes of the cells that are not numbers, and how often each occurs."""
        codes = self.codes if self._wordy.all() else self.codes[self._wordy]
        found, counts = _count(codes)
        return found.astype(np.int64), counts

    def _words(self) -> Iterator[tuple[int, str]]:
        return (
            (code, "" if code == PLAIN else self.words[code]) for code in map(int, self._tally[0])
        )

    def _among(self, codes: list[int]) -> Mask:
        if not codes:
            return np.zeros(len(self.codes), bool)
        return np.isin(self.codes, codes, kind="sort") & self._wordy

    def says(self, test: Callable[[str], bool]) -> Mask:
        """The cells that are not numbers, and whose text passes `test`."""
        return self._among([code for code, word in self._words() if test(word)])

    @cached_property
    def missing(self) -> Mask:
        return self.says(is_missing)

    def matches(self, value: str) -> Mask:
        """The cells equal to `value`, whatever their case, padding or spelling of a number."""
        number, folded = parse_number(value), fold(without_score(value))
        if not math.isnan(number):
            return np.equal(self.numbers, number)
        if folded not in self._found:
            words = ((code, without_score(word)) for code, word in self._words())
            self._found[folded] = [code for code, word in words if fold(word) == folded]
        return self._among(self._found[folded])

    @cached_property
    def _found(self) -> dict[str, list[int]]:
        """Earlier searches: a filter asks again after every edit of any other column."""
        return {}

    @cached_property
    def values(self) -> dict[str, int]:
        """Each distinct value and its count: numbers rising, then words from A to Z."""
        numbers, counts = _count(self.numbers[~self._wordy] if self._wordy.any() else self.numbers)
        found = {spell(number): int(size) for number, size in zip(numbers, counts, strict=True)}
        words = zip((without_score(word) for _, word in self._words()), self._tally[1], strict=True)
        spellings: dict[str, str] = {}
        for word, size in sorted(words, key=lambda pair: (fold(pair[0]), -pair[1], pair[0])):
            if not is_missing(word):
                word = spellings.setdefault(fold(word), word.strip())
                found[word] = found.get(word, 0) + int(size)
        return found

    @cached_property
    def glance(self) -> Column:
        """Rows from all over the column, few enough to look at one by one."""
        size = len(self.numbers)
        # Not every n-th row, which could fall in step with a pattern in the file.
        return self if size <= GLANCE else self.take(scattered(size))

    @cached_property
    def classes(self) -> dict[str, int] | None:
        """The values if they are few, or else None, which is quick to tell at any size."""
        many = len(np.unique(self.glance.numbers)) > FEW + 1 or len(self.glance.values) > FEW
        return None if many or len(self.values) > FEW else self.values

    @cached_property
    def largest(self) -> float:
        """The size of the number farthest from 0."""
        return float(
            max(np.fmax.reduce(self.numbers, initial=0), -np.fmin.reduce(self.numbers, initial=0))
        )

    @cached_property
    def blank(self) -> bool:
        return bool(self.glance.missing.all() and self.missing.all())

    @cached_property
    def numeric(self) -> bool:
        """Whether this is a column of numbers, give or take some odd cells."""
        sample = self if self.glance.missing.all() else self.glance
        numbers = np.count_nonzero(~sample._wordy)
        return bool(2 * numbers >= np.count_nonzero(~sample.missing))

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
            codes[rows], words = len(words), (*words, value)
        return replace(self, numbers=numbers, codes=codes, words=words)


def scattered(size: int) -> Ints:
    """Up to GLANCE rows, spread evenly by the golden ratio."""
    if size <= GLANCE:
        return np.arange(size)
    return (np.arange(GLANCE) * 0.6180339887498949 % 1 * size).astype(np.int64)


def _count(values: Numbers) -> tuple[Numbers, Ints]:
    """Each distinct value, rising, and its count. A dozen or fewer need no sort."""
    # Without the counts, np.unique imports numpy.ma, which would delay the first paint.
    likely, _ = np.unique(values[scattered(len(values))], return_counts=True)
    if len(likely) <= 12:
        counts = np.array([np.count_nonzero(values == value) for value in likely], np.int64)
        if counts.sum() == len(values):
            return likely, counts
    return np.unique(values, return_counts=True)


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
    serials: Ints | None = None
    """See `ids`; None while the rows stand as they came."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For a reshaped file: from the names and numbers of its columns to the names here."""

    @classmethod
    def of(cls, *columns: Column) -> Table:
        return cls(columns, np.zeros(len(columns[0].numbers), np.int64))

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def ids(self) -> Ints:
        """A number for each row that stays with it when others are removed or reordered."""
        return np.arange(len(self)) if self.serials is None else self.serials

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def take(self, rows: Ints) -> Table:
        columns = tuple(column.take(rows) for column in self.columns)
        serials = rows if self.serials is None else self.serials[rows]
        return replace(self, columns=columns, lines=self.lines[rows], serials=serials)

    def padded(self, count: int) -> Table:
        """With `count` blank rows at the end."""
        columns = tuple(column.padded(count) for column in self.columns)
        lines = np.append(self.lines, np.zeros(count, int))
        serials = np.append(self.ids, np.arange(count) + self.ids.max(initial=-1) + 1)
        return replace(self, columns=columns, lines=lines, serials=serials)

    def written(self, rows: Ints, values: Mapping[int, str | Floats]) -> Table:
        """With new values in `rows` of some columns."""
        columns = tuple(
            column.written(rows, values[index]) if index in values else column
            for index, column in enumerate(self.columns)
        )
        return replace(self, columns=columns)
