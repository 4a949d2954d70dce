"""Finding a place on the plane for words, the legend or the inset, where they hide nothing."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.arrays import Floats, Mask
from core.geometry.halfplanes import cut
from perceptron_gui.drawing.canvas import Canvas, Spotlike
from perceptron_gui.drawing.frame import FAR
from perceptron_gui.plane.projections.projection import Projection

Place = tuple[float, float]
"""From (0, 0) at the top left to (1, 1) at the bottom right."""
ANYWHERE: tuple[Place, ...] = tuple(
    sorted(
        product((0, 0.25, 0.5, 0.75, 1), (0, 0.15, 0.3, 0.5, 0.7, 0.85, 1)),
        key=lambda place: sum(min(share, 1 - share) for share in place),
    )
)
"""The nearer to a corner, the earlier."""
MOST_POINTS, RING, SAMPLES = 2000, 13, 40
_ALONG = np.linspace((1, 0), (0, 1), SAMPLES)
"""How much of each end of a stroke goes into each of its samples."""


class Harm(NamedTuple):
    """What a box would hide, the worst first."""

    boxes: int = 0
    points: int = 0
    strokes: int = 0


class Taken:
    """What one picture has drawn so far that must stay in sight."""

    def __init__(self, canvas: Canvas, projection: Projection, names: Iterable[QRectF]) -> None:
        self.canvas, self.projection = canvas, projection
        self.boxes = list(names)
        self.has_lines = False
        self._strokes: list[Floats] = []

    @cached_property
    def _points(self) -> Floats:
        xy = self.projection.xy
        return self.canvas.frame.pixels(xy[:: len(xy) // MOST_POINTS + 1])

    def add_stroke(self, start: Spotlike, end: Spotlike) -> None:
        self._strokes.append(_ALONG @ self.canvas.frame.pixels(np.array([start, end], float)))

    def add_line(self, line: Sequence[float] | None) -> None:
        if line and (ends := cut(self.canvas.frame.corners, line)[1]):
            self.has_lines = True
            self.add_stroke(ends[0], ends[-1])

    def harm(self, box: QRectF) -> Harm:
        def within(pixels: Floats, reach: float) -> int:
            return int(self._covered([box.center()], box.size(), pixels, reach).sum())

        strokes = within(np.concatenate(self._strokes), 2) if self._strokes else 0
        return Harm(sum(map(box.intersects, self.boxes)), within(self._points, RING), strokes)

    def _covered(self, middles: list[QPointF], size: QSizeF, pixels: Floats, reach: float) -> Mask:
        """For a box around each of the middles, which of the pixels it comes within reach of."""
        spare = reach * self.canvas.scale
        # Single precision is ample for pixels, and twice as quick.
        x, y = np.array([at.toTuple() for at in middles], np.float32).reshape(-1, 2).T
        across, down = np.array(pixels.T.clip(-FAR, FAR), np.float32, order="C")
        near = np.abs(across - x[:, None]) < size.width() / 2 + spare
        return np.asarray(near & (np.abs(down - y[:, None]) < size.height() / 2 + spare))

    def write(self, text: str, color: str, size: float, middles: Iterable[QPointF]) -> None:
        """At the first of these spots where it hides nothing; where there is none, not at all."""
        frame, room = self.canvas.frame, self.canvas.measure(text, size)
        whole, corner = QRectF(0, 0, frame.width, frame.height), QPointF(*room.toTuple()) / 2
        if not (spots := list(middles)):
            return
        hides = np.asarray(self._covered(spots, room, self._points, RING).any(axis=1))
        for middle in compress(spots, ~hides):
            box = QRectF(middle - corner, room)
            if whole.contains(box) and not any(map(box.intersects, self.boxes)):
                self.canvas.text(middle, text, color, size)
                self.boxes.append(box)
                return


class Placer:
    """Keeps its place for as long as that gets no worse, so that nothing jumps about in play."""

    def __init__(self) -> None:
        self._key: object = None
        self.box, self.harm = QRectF(), Harm()

    def find(self, taken: Taken, options: Sequence[tuple[Place, QSizeF]]) -> QRectF:
        """The first of the options that does the least harm."""
        frame, gap = taken.canvas.frame, 8 * taken.canvas.scale

        def box(place: Place, size: QSizeF) -> QRectF:
            spare = QSizeF(frame.width - 2 * gap, frame.height - 2 * gap) - size
            x, y = gap + place[0] * spare.width(), gap + place[1] * spare.height()
            return QRectF(x, y, size.width(), size.height())

        key = taken.projection.dataset, frame, options
        if key != self._key or taken.harm(self.box) > self.harm:
            self._key, self.harm = key, Harm(2**31)
            for each in (box(*option) for option in options):
                if (harm := taken.harm(each)) < self.harm:
                    self.box, self.harm = each, harm
                if not any(harm):
                    break
        return self.box
