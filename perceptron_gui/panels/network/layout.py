"""Where a network's neurons, weights, numbers and buttons lie in its diagram."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from core.analysis.backpropagation.diagram import Part
from core.arrays import Floats

MOST_INPUTS, FEW_WEIGHTS = 32, 24
"""Inputs that are drawn, and the weights of a network that is small enough for numbers."""
MOST_NUMBERED = 6
"""Weights of one layer. Among more, a number on one could be taken for another's."""
LINE, FOOT, LARGEST_MAP, BESIDE = 13, 17, 42, 66
"""In pixels at the usual size: a line of type, the buttons, a neuron, and words beside it."""
NUMBER = QSizeF(37, 11)


class Words(Enum):
    """Where a layer's neurons have their names and numbers."""

    AROUND = auto()
    BESIDE = auto()
    NAME = auto()
    """Only the name and the output, above."""
    NONE = auto()


class Button(NamedTuple):
    box: QRectF
    sign: str
    tip: str
    hidden: tuple[int, ...]
    """The sizes of the hidden layers that it asks for."""


@dataclass(frozen=True)
class Layout:
    sizes: tuple[int, ...]
    """From the inputs to the outputs. Each is a column."""
    width: float
    height: float
    long_names: bool
    named_outputs: bool = False
    """Each output then has the name of its class beside it."""

    @cached_property
    def scale(self) -> float:
        """It grows with its room, and its type with it."""
        narrow = len(self.sizes) == 3 and max(self.sizes) <= 2
        return min(max(min(self.width / (300 if narrow else 376), self.height / 215), 0.9), 2.4)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return min(self.sizes[0], MOST_INPUTS), *self.sizes[1:]

    @cached_property
    def _room(self) -> float:
        """The height above the buttons."""
        return max(self.height - FOOT * self.scale, 1)

    @cached_property
    def words(self) -> list[Words]:
        """For each layer."""
        across, found = self.width / len(self.sizes) / self.scale, []
        for count in self.counts[1:]:
            pitch = self._room / count / self.scale
            if pitch >= (66 if count <= 2 else 80) and across >= 70:
                found.append(Words.AROUND)
            elif pitch >= 37 and across >= 120:
                found.append(Words.BESIDE)
            else:
                found.append(Words.NAME if pitch >= 34 and across >= 55 else Words.NONE)
        if self.named_outputs and self._room / self.counts[-1] / self.scale >= 12 and across >= 70:
            found[-1] = Words.BESIDE
        return found

    @cached_property
    def xs(self) -> list[float]:
        """The middle of each column's neurons. The gaps that the weights cross are alike."""
        beside = [0, *(BESIDE * self.scale * (each is Words.BESIDE) for each in self.words)]
        left = (78 if self.long_names else 38) * self.scale
        right = (42 if self.words[-1] in (Words.AROUND, Words.NAME) else 24) * self.scale
        right += 14 * self.scale * self.named_outputs
        xs = np.linspace(left, self.width - right - sum(beside), len(self.sizes))
        return [float(x) for x in xs + np.cumsum([0, *beside[:-1]])]

    @cached_property
    def boxes(self) -> list[list[QRectF]]:
        return [[*self._column(column)] for column in range(len(self.sizes))]

    def _column(self, column: int) -> Iterator[QRectF]:
        """A crowded column is staggered over some lanes, which leaves its maps larger."""
        count, scale, gap = self.counts[column], self.scale, self.xs[1] - self.xs[0]
        words = self.words[column - 1] if column else Words.NONE
        above, below = {Words.AROUND: (1, 2), Words.NAME: (1, 0)}.get(words, (0, 0))
        pitch = min(self._room / count, 125 * scale)
        lanes = min(math.ceil(16 * scale / pitch), 3) if column else 1
        pitch = min(pitch, self._room / (count + lanes - 1))
        largest = min((LARGEST_MAP if column else 30) * scale, 0.5 * gap / lanes)
        side = round(max(min(lanes * pitch - (above + below) * LINE * scale - 3, largest), 3))
        lift = (below - above) * LINE * scale / 2
        for k in range(count):
            x = self.xs[column] + (k % lanes - (lanes - 1) / 2) * (side + 2)
            y = self._room / 2 + (k - (count - 1) / 2) * pitch - lift
            yield QRectF(round(x - side / 2), round(y - side / 2), side, side)

    def box_of(self, part: Part) -> QRectF:
        return self.boxes[part.layer + 1][part.neuron]

    def lines_of(self, part: Part) -> list[QRectF]:
        """The places of a neuron's name, its bias and its δ, as far as they have any."""
        return self._lines[part.layer][part.neuron]

    @cached_property
    def _lines(self) -> list[list[list[QRectF]]]:
        layers = enumerate(self.sizes[1:])
        return [[self._place_lines(Part(n, k)) for k in range(size)] for n, size in layers]

    def _place_lines(self, part: Part) -> list[QRectF]:
        box, words, line = self.box_of(part), self.words[part.layer], LINE * self.scale
        if words is Words.BESIDE:
            rooms = self._room / self.counts[part.layer + 1] / (0.92 * line)
            shown = 3 if rooms >= 3 else 1
            tops = (box.center().y() + (k - shown / 2) * 0.92 * line for k in range(shown))
            return [QRectF(box.right() + 4, y, BESIDE * self.scale - 4, line) for y in tops]
        rows = box.top() - line - 1, box.bottom() + 1, box.bottom() + 1 + line
        count, half = {Words.AROUND: 3, Words.NAME: 1}.get(words, 0), 34 * self.scale
        return [QRectF(box.center().x() - half, y, 2 * half, line) for y in rows[:count]]

    @cached_property
    def wires(self) -> list[QLineF]:
        """A line for each weight, layer by layer and neuron by neuron."""
        found = []
        for part in self._parts:
            start, port = _edge(self.boxes[part.layer][part.source or 0], 1), self._port(part)
            if part.layer and self.words[part.layer - 1] is Words.BESIDE:
                start += QPointF(BESIDE * self.scale, 0)
            found.append(QLineF(start, _edge(port or self.box_of(part), -1)))
        return found

    def _port(self, part: Part) -> QRectF | None:
        """Where weights would cross too often for numbers on them, each ends at its number."""
        inputs, size = self.counts[part.layer], NUMBER * self.scale
        if self.words[part.layer] is not Words.BESIDE or inputs > 3:
            return None
        down = ((part.source or 0) - (inputs - 1) / 2) * (1.4 if inputs < 3 else 1) * size.height()
        return _around(_edge(self.box_of(part), -1) + QPointF(-size.width() / 2 - 6, down), size)

    def wire(self, part: Part) -> QLineF | None:
        """None for a bias, and for an input that is not drawn."""
        return self.wires[self._parts.index(part)] if part in self._parts else None

    @cached_property
    def _parts(self) -> list[Part]:
        """That of each wire."""
        return [
            Part(layer, neuron, source)
            for layer, (inputs, neurons) in enumerate(pairwise(self.counts))
            for neuron, source in product(range(neurons), range(inputs))
        ]

    @cached_property
    def _ends(self) -> Floats:
        return np.array([line.toTuple() for line in self.wires]).reshape(-1, 2, 2)

    @cached_property
    def numbers(self) -> dict[Part, QRectF]:
        """The place of each weight's number, in those layers where all of them have one."""
        found: dict[Part, QRectF] = {}
        for layer, (inputs, neurons) in enumerate(pairwise(self.counts)):
            few = inputs * neurons <= MOST_NUMBERED or self._port(Part(layer, 0, 0))
            if not few or len(self._parts) > FEW_WEIGHTS:
                continue
            # Where many weights meet, their numbers have more room near the other end.
            best = 0.3 if inputs > 2 * neurons else 0.45
            tries = (self._numbers_near(layer, share) for share in (best, 0.8, 0.2, 0.65))
            found |= next(filter(None, tries), {})
        return found

    def _numbers_near(self, layer: int, wanted: float) -> dict[Part, QRectF]:
        size, found = NUMBER * self.scale, {}
        taken = [box for column in self.boxes for box in column]
        taken += [box for part in self._parts for box in self.lines_of(part)]
        shares = sorted(np.linspace(0.1, 0.9, 33), key=lambda share: abs(share - wanted))

        def crossings(spot: Floats) -> int:
            ends = (np.add(spot, (way * size.width() / 2, 0)) for way in (-1, 0, 1))
            return int((np.min([*map(self._distances, ends)], axis=0) < size.height()).sum())

        for part, (start, end) in zip(self._parts, self._ends, strict=True):
            if part.layer != layer:
                continue
            # Best where no other weight passes, so that it is plain whose number it is.
            spots = sorted((start + share * (end - start) for share in shares), key=crossings)
            boxes = (_around(QPointF(*spot), size) for spot in spots)
            free = (box for box in boxes if not any(map(box.intersects, taken)))
            if not (box := self._port(part) or next(free, None)):
                return {}
            taken.append(box)
            found[part] = box
        return found

    def _distances(self, spot: Floats) -> Floats:
        """From a spot to each wire."""
        start, along = self._ends[:, 0], self._ends[:, 1] - self._ends[:, 0]
        shares = ((spot - start) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)
        return np.asarray(np.hypot(*(start + shares.clip(0, 1)[:, None] * along - spot).T))

    def part_at(self, pixel: QPointF, has_bias: bool) -> Part | None:

        for layer, column in enumerate(self.boxes[1:]):
            for neuron, box in enumerate(column):
                bias = Part(layer, neuron, self.sizes[layer])
                if has_bias and self.bias_box(bias).contains(pixel):
                    return bias
                if box.contains(pixel):
                    return Part(layer, neuron)
        for part, box in self.numbers.items():
            if box.contains(pixel):
                return part
        distances = self._distances(np.array(pixel.toTuple()))
        return self._parts[distances.argmin()] if distances.min() < 6 * self.scale else None

    def bias_box(self, part: Part) -> QRectF:
        """Its number, or else a dot on the neuron's lower left corner."""
        lines = self.lines_of(part)
        return lines[1] if len(lines) > 1 else self._dots[part.layer][part.neuron]

    @cached_property
    def _dots(self) -> list[list[QRectF]]:
        def dot(box: QRectF) -> QRectF:
            return _around(box.bottomLeft(), QSizeF(1, 1) * min(box.width() / 3.5, 6 * self.scale))

        return [[*map(dot, column)] for column in self.boxes[1:]]

    @cached_property
    def buttons(self) -> list[Button]:
        hidden, y, scale = self.sizes[1:-1], self.height - FOOT * self.scale / 2, self.scale
        found = []

        def add(x: float, width: float, sign: str, tip: str, sizes: tuple[int, ...]) -> None:
            box = _around(QPointF(x, y), QSizeF(width, 14) * scale)
            found.append(Button(box, sign, tip, tuple(size for size in sizes if size)))

        for layer, size in enumerate(hidden):
            x, before, after = self.xs[layer + 1], hidden[:layer], hidden[layer + 1 :]
            if hidden != (1,):
                tip = "Remove a neuron" if size > 1 else "Remove this layer"
                add(x - 16 * scale, 14, "−", tip, (*before, size - 1, *after))
            add(x + 16 * scale, 14, "+", "Add a neuron", (*before, size + 1, *after))
        add(self.width - 24 * scale, 46, "+ layer", "Add a hidden layer", (*hidden, hidden[-1]))
        if len(hidden) > 1:
            add(24 * scale, 46, "− layer", "Remove the last hidden layer", hidden[:-1])
        return found


def _around(middle: QPointF, size: QSizeF) -> QRectF:
    return QRectF(middle - QPointF(size.width(), size.height()) / 2, size)


def _edge(box: QRectF, side: int) -> QPointF:
    return box.center() + QPointF(side * (box.width() / 2 - 1), 0)
