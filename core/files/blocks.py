"""A file as blocks of lines, in whose bytes the text of cells stays until it is asked for."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BufferedIOBase
from itertools import accumulate

import numpy as np

from core.arrays import Ints
from core.files.form import SPACES
from core.files.notation import Notation
from core.files.records import split

_NEWLINE = ord("\n")
_STEP = 2**20


class EntangledError(Exception):
    """The file cannot be cut into rows at its line feeds."""


@dataclass(frozen=True)
class Dialect:
    """All that it takes to turn a line of bytes into cells."""

    encoding: str
    separator: str
    notation: Notation


def count(data: bytes | memoryview, mark: str) -> int:
    """Many times as fast as `bytes.count`, and other threads run meanwhile."""
    view = np.frombuffer(data, np.uint8)
    parts = (view[start : start + _STEP] for start in range(0, len(view), _STEP))
    return sum(int(np.count_nonzero(part == ord(mark))) for part in parts)


def count_lines(data: bytes | memoryview) -> int:
    return count(data, "\n") + (data[-1:] != b"\n")


class Block:
    def __init__(self, dialect: Dialect, data: memoryview) -> None:
        self.dialect, self.data, self.size = dialect, data, count_lines(data)

    @cached_property
    def _edges(self) -> Ints:
        ends = np.flatnonzero(np.frombuffer(self.data, np.uint8) == _NEWLINE) + 1
        return np.concatenate([[0], ends, [len(self.data)]])

    def line(self, row: int) -> str:
        start, stop = self._edges.item(row), self._edges.item(row + 1)
        return str(self.data[start:stop], self.dialect.encoding)

    def cells(self, row: int) -> list[str]:
        line, separator = self.line(row), self.dialect.separator
        if '"' in line or " " in line or separator == SPACES:
            return next(split([line], separator))
        return line.rstrip("\r\n").split(separator)


def cut(file: BufferedIOBase, first_line: int, size: int) -> Iterator[memoryview]:
    """Whole lines of about `size` bytes, from `first_line` to the last that is not blank."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 100))
    tail = file.read()
    end = file.tell() - len(tail) + len(tail.rstrip(b"\r\n"))
    file.seek(0)
    above = b"".join(file.readline(_STEP) for _ in range(first_line - 1))
    if above.count(b"\r") != above.count(b"\r\n"):
        raise EntangledError
    # One array, since NumPy asks for large pages, which the system hands out much faster.
    start, whole = len(above), np.empty(end, np.uint8).data
    while start < end:
        file.seek(start + size)
        stop = min(start + size + len(file.readline(_STEP)), end)
        file.seek(start)
        data, start = whole[start:stop], stop
        if file.readinto(data) != len(data) or (stop < end and data[-1] != _NEWLINE):
            raise EntangledError
        yield data


class Cells:
    """The cells of blocks that follow one another, each line a row."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks, self.dialect = blocks, blocks[0].dialect
        self.starts = [0, *accumulate(block.size for block in blocks)]
        self._latest: tuple[int, list[str]] = (-1, [])

    def _find(self, row: int) -> tuple[Block, int]:
        number = bisect_right(self.starts, row) - 1
        return self._blocks[number], row - self.starts[number]

    def line(self, row: int) -> str:
        return Block.line(*self._find(row))

    def text(self, column: int, row: int) -> str:
        latest = self._latest  # Read once: the window and a save may both be asking.
        if latest[0] != row:
            latest = self._latest = row, Block.cells(*self._find(row))
        return self.dialect.notation.plain(latest[1][column])
