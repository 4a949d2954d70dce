"""Random points and start weights to try. Whole numbers decide all, so every machine agrees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from core import randomness
from core.data.points import Points
from core.teaching.homework.request import Request

type Spot = tuple[int, int]
_TENTHS = [tenths / 10 for tenths in range(-9, 10) if tenths]
_BLOCK = 4096


@dataclass(frozen=True)
class Draft:
    spots: tuple[Spot, ...]
    labels: tuple[int, ...]
    regions: Sequence[Sequence[Spot]]
    """For each class, where its points may lie."""

    @property
    def points(self) -> Points:
        rows = np.arange(len(self.labels))
        labels = np.array(self.labels, np.int8)
        return Points(np.array(self.spots, float), labels, rows, len(self.regions))


class Drafter:
    def __init__(self, request: Request) -> None:
        self._request, self._numbers = request, _numbers(request.seed)
        self._grid = np.array([(*spot, 1) for spot in request.spots])

    def _pick[T](self, choices: Sequence[T]) -> T:
        return choices[next(self._numbers) % len(choices)]

    def _shuffled[T](self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: next(self._numbers))

    def _regions(self) -> list[list[Spot]]:
        """Where each class wins under some random lines, so that a run can end."""
        request = self._request
        reach = 6 * request.reach * request.rule.learns_bias
        ranges = range(-9, 10), range(-9, 10), range(-reach, reach + 1)
        lines = np.array([[*map(self._pick, ranges)] for _ in range(request.classes)])
        scores = self._grid @ lines.T
        wins = scores == scores.max(axis=1, keepdims=True)
        wins &= wins.sum(axis=1, keepdims=True) == 1
        return [[request.spots[k] for k in np.flatnonzero(won)] for won in wins.T]

    def fresh(self) -> Draft | None:
        """With classes as even as can be; None if the lines drawn left one too little room."""
        request, regions = self._request, self._regions()
        classes = self._shuffled(range(request.classes))
        labels = self._shuffled([classes[k % len(classes)] for k in range(request.points)])
        spots: list[Spot] = []
        for label in labels:
            if not (free := [spot for spot in regions[label] if spot not in spots]):
                return None
            spots.append(self._pick(free))
        return Draft(tuple(spots), tuple(labels), regions)

    def varied(self, draft: Draft) -> Draft | None:
        """With one point moved; None if the spot drawn is taken."""
        point = self._pick(range(len(draft.spots)))
        spot = self._pick(draft.regions[draft.labels[point]])
        spots = (*draft.spots[:point], spot, *draft.spots[point + 1 :])
        return None if spot in draft.spots else replace(draft, spots=spots)

    def start(self) -> tuple[float, ...]:
        """Tenths, for the weights of each neuron and its bias."""
        layers, bias = self._request.example.at(0).classifier.layers, self._request.rule.bias
        return tuple(
            self._pick(_TENTHS) if bias or place < len(neuron) else 0.0
            for layer in layers
            for neuron in layer.table
            for place in range(1, len(neuron) + 1)
        )


def _numbers(seed: int) -> Iterator[int]:
    for first in count(0, _BLOCK):
        yield from randomness.stream(seed, first, _BLOCK).tolist()
