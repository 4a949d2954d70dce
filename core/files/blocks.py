"""The text of cells, left in a file's bytes until it is asked for."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.files.form import SPACES
from core.files.notation import Notation
from core.files.records import split

_NEWLINE = ord("\n")
_STEP = 2**20


@dataclass(frozen=True)
class Dialect:
    """All that it takes to turn a line of bytes into cells."""

    encoding: str
    separator: str
    notation: Notation


def count_lines(data: bytes) -> int:
    view = np.frombuffer(data, np.uint8)
    parts = (view[start : start + _STEP] for start in range(0, len(view), _STEP))
    return sum(int(np.count_nonzero(part == _NEWLINE)) for part in parts) + (data[-1:] != b"\n")


class Cells:
    """The cells of blocks of lines, each line a row. `starts` has each block's first row."""

    def __init__(self, dialect: Dialect, blocks: list[bytes], starts: list[int]) -> None:
        self._dialect, self._blocks, self._starts = dialect, blocks, starts
        self._edges: dict[int, Ints] = {}
        self._latest: tuple[int, list[str]] = (-1, [])

    def text(self, column: int, row: int) -> str:
        latest = self._latest  # Read once: the window and a save may both be asking.
        if latest[0] != row:
            latest = self._latest = row, self._split(self._line(row))
        return self._dialect.notation.plain(latest[1][column])

    def _split(self, line: str) -> list[str]:
        separator = self._dialect.separator
        if '"' in line or " " in line or separator == SPACES:
            return next(split([line], separator))
        return line.rstrip("\r\n").split(separator)

    def _line(self, row: int) -> str:
        number = bisect_right(self._starts, row) - 1
        block = self._blocks[number]
        if number not in self._edges:
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == _NEWLINE) + 1
            self._edges[number] = np.concatenate([[0], ends, [len(block)]])
        edges, index = self._edges[number], row - self._starts[number]
        return block[edges.item(index) : edges.item(index + 1)].decode(self._dialect.encoding)
