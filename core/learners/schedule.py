"""The order in which the points are visited."""

import numpy as np
from numpy.typing import NDArray

from core import randomness
from core.arrays import Ints
from core.learners.perceptron.rule import Rule


class Schedule:
    def __init__(self, rule: Rule, size: int, order: Ints | None = None) -> None:
        """`order` stands in for the order of the rows."""
        self._rule, self._size = rule, size
        self.picks = dict(rule.picks)
        order = np.roll(np.arange(size), 1 - rule.first_row) if order is None else order
        self.in_turn = order.astype(np.uint32)
        self._last: tuple[int, NDArray[np.uint32]] = (-1, self.in_turn)

    def passes(self, first: int, count: int) -> NDArray[np.uint32]:
        """The points visited in `count` passes, from pass `first` (the first of all is 0)."""
        if self._rule.order == "shuffled":
            rows = self.in_turn[
                randomness.shuffles(self._rule.seed, self._size, first, count).ravel()
            ]
        else:
            rows = np.tile(self.in_turn, count) if count > 1 or self.picks else self.in_turn
        for step, point in self.picks.items():
            if 0 <= (position := step - first * self._size) < len(rows):
                rows[position] = point
        return rows

    def point_at(self, visit: int) -> int:
        number, position = divmod(visit, self._size)
        known, rows = self._last
        if self._rule.order == "shuffled" and known != number:
            self._last = known, rows = number, self.passes(number, 1)
        return self.picks.get(visit, int(rows[position]))

    def draws(self, first: int, count: int) -> NDArray[np.uint32]:
        """Points drawn at random. The first wrong one is a fair draw among the wrong ones."""
        places = randomness.stream(self._rule.seed, first, count) % np.uint64(self._size)
        return self.in_turn.take(places.astype(np.int64))
