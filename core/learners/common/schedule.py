"""The order in which the points are visited."""

from collections.abc import Mapping

import numpy as np

from core import randomness
from core.arrays import Ints


class Schedule:
    def __init__(
        self, in_turn: Ints, shuffled: bool, seed: int, picks: Mapping[int, int] | None = None
    ) -> None:
        """`picks` are points chosen by hand, by the visit whose turn they take."""
        self.in_turn, self.picks = in_turn, picks or {}
        self._shuffled, self._seed, self._size = shuffled, seed, len(in_turn)
        self._last: tuple[int, Ints] = (-1, in_turn)

    @property
    def repeats(self) -> bool:
        """Whether all passes are alike."""
        return not (self._shuffled or self.picks)

    def passes(self, first: int, count: int) -> Ints:
        """The points visited in `count` passes, from pass `first` (the first of all is 0)."""
        if self._shuffled:
            rows = self.in_turn[randomness.shuffles(self._seed, self._size, first, count).ravel()]
        else:
            rows = np.tile(self.in_turn, count)
        for visit, point in self.picks.items():
            if 0 <= (position := visit - first * self._size) < len(rows):
                rows[position] = point
        return rows

    def point_at(self, visit: int) -> int:
        number, position = divmod(visit, self._size)
        known, rows = self._last
        if self._shuffled and known != number:
            self._last = known, rows = number, self.passes(number, 1)
        return self.picks.get(visit, int(rows[position]))

    def draws(self, first: int, count: int) -> Ints:
        """Points drawn at random. The first wrong one is a fair draw among the wrong ones."""
        places = randomness.stream(self._seed, first, count) % np.uint64(self._size)
        return self.in_turn.take(places.astype(np.int64))
