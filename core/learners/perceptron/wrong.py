"""Which points are wrong. The rule itself says: at a rate of 0 it logs them and moves nothing."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Ints, Numbers
from core.learners.perceptron.arithmetic import Arithmetic
from core.learners.perceptron.compiler import run_rule

BOX = 256
WORTH_BOXING = 100_000


def wrong_among(arithmetic: Arithmetic, w: Numbers, rows: NDArray[np.uint32]) -> Ints:
    """The log of a pass over `rows`: an entry for each wrong point."""
    signed, log = arithmetic.signed, np.empty(len(rows), np.int64)
    still = arithmetic.rate * 0
    _, count = run_rule(w.copy(), signed, arithmetic.needed, still, rows, 0, False, False, log, 0)
    return log[:count]


class WrongCounter:
    """Counts wrong points exactly, and for a large set without looking at most of them.

    Neighbouring points are packed in boxes. Only the boxes that the line cuts are opened.
    """

    def __init__(self, arithmetic: Arithmetic) -> None:
        size, width = arithmetic.signed.shape
        boxes = size // BOX if size >= WORTH_BOXING and width <= 6 else 0
        self._loose = np.arange(boxes * BOX, size, dtype=np.uint32)
        self._inside = np.arange(boxes * BOX, dtype=np.uint32).reshape(boxes, BOX)
        if boxes:
            order = _neighbours_together(arithmetic.signed)
            signed = arithmetic.signed.take(order, axis=0)
            arithmetic = replace(arithmetic, signed=signed, needed=arithmetic.needed[order])
            columns = [column.reshape(boxes, BOX) for column in signed[: boxes * BOX].T]
            self._ranges = [(column.min(axis=1), column.max(axis=1)) for column in columns]
        self._arithmetic = arithmetic
        self.cost = width * (size // 10 if boxes else size)
        """About how many multiplications one count takes."""

    def __call__(self, w: Numbers) -> int:
        rows, settled = self._loose, 0
        if len(self._inside):
            # Rounding never reverses an order, so these bounds hold in floats too.
            ends = [(low * v, high * v) for (low, high), v in zip(self._ranges, w, strict=True)]
            least = np.add.reduce([np.minimum(*pair) for pair in ends])
            most = np.add.reduce([np.maximum(*pair) for pair in ends])
            settled = BOX * int(np.count_nonzero(most < 0))
            rows = np.append(self._inside[(least <= 0) & (most >= 0)], rows)
        return settled + len(wrong_among(self._arithmetic, w, rows))


def _neighbours_together(signed: Numbers) -> Ints:
    """An order by class, then by strip of the first feature, then along the strip."""
    key = (signed[:, -1] > 0).astype(np.uint16)
    for column, parts in ((signed[:, 0], 48), (signed[:, 1], 256)):
        edges = np.quantile(column[:: len(column) // 5000], np.arange(1, parts) / parts)
        key = key * np.uint16(parts) + np.searchsorted(edges, column).astype(np.uint16)
    return np.argsort(key, kind="stable")
