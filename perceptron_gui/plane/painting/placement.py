"""Finding a place on the plane for words, the legend or the inset, where they hide nothing."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.arrays import Floats, Mask
from core.geometry.halfplanes import cut
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing import fade
from perceptron_gui.drawing.canvas import Canvas, Label, Spotlike
from perceptron_gui.drawing.frame import FAR, Frame
from perceptron_gui.plane.projections.projection import Projection

type Place = tuple[float, float]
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

    def __init__(self, canvas: Canvas, projection: Projection, labels: Iterable[Label]) -> None:
        self.canvas, self.projection = canvas, projection
        self.labels = list(labels)
        self.boxes = [label.box for label in self.labels]
        self.has_evidence = self.has_arrows = False
        self.boundaries: list[Classifier] = []
        """Of any shape. Where they run is worked out only if something needs a place."""
        self._strokes: list[Floats] = []

    @cached_property
    def _points(self) -> Floats:
        xy = self.projection.xy
        return self.canvas.frame.pixels(xy[:: len(xy) // MOST_POINTS + 1])

    def add_stroke(self, start: Spotlike, end: Spotlike) -> None:
        self._strokes.append(_ALONG @ self.canvas.frame.pixels(np.array([start, end], float)))

    def add_line(self, line: Classifier) -> bool:
        """False unless it is straight and in view."""
        flat = self.projection.flat(line) if self.projection.can_draw(line) else None
        if ends := cut(self.canvas.frame.corners, flat)[1] if flat else ():
            self.add_stroke(ends[0], ends[-1])
        return bool(ends)

    def _stroke_pixels(self) -> Floats:
        while self.boundaries:
            boundary = self.boundaries.pop()
            if not self.projection.can_draw(boundary):
                continue
            if self.projection.flat(boundary):
                self.add_line(boundary)
            elif boundary.exists and self.projection.inputs == 2:
                self._strokes.append(_borders(boundary, self.canvas.frame))
        return np.concatenate([np.empty((0, 2)), *self._strokes])

    def add_label(self, label: Label) -> None:
        self.labels.append(label)
        self.boxes.append(label.box)

    def harm(self, box: QRectF) -> Harm:
        def within(pixels: Floats, reach: float) -> int:
            return int(self._covered([box.center()], box.size(), pixels, reach).sum())

        strokes = within(self._stroke_pixels(), 2)
        return Harm(sum(map(box.intersects, self.boxes)), within(self._points, RING), strokes)

    def _covered(self, middles: list[QPointF], size: QSizeF, pixels: Floats, reach: float) -> Mask:
        """For a box around each of the middles, which of the pixels it comes within reach of."""
        spare = reach * self.canvas.scale
        # Single precision is ample for pixels, and twice as quick.
        x, y = np.array([at.toTuple() for at in middles], np.float32).reshape(-1, 2).T
        across, down = np.array(pixels.T.clip(-FAR, FAR), np.float32, order="C")
        near = np.abs(across - x[:, None]) < size.width() / 2 + spare
        return np.asarray(near & (np.abs(down - y[:, None]) < size.height() / 2 + spare))

    def place(self, text: str, color: str, size: float, middles: Iterable[QPointF]) -> None:
        """At the first of these spots that hides no point or word, and the least of the lines."""
        frame, room = self.canvas.frame, self.canvas.measure(text, size)
        if not (spots := list(middles)):
            return
        hides = np.asarray(self._covered(spots, room, self._points, RING).any(axis=1))
        crossed = np.asarray(self._covered(spots, room, self._stroke_pixels(), 4).sum(axis=1))
        whole = QRectF(0, 0, frame.width, frame.height)
        for k in sorted(np.flatnonzero(~hides).tolist(), key=crossed.__getitem__):
            label = self.canvas.label(spots[k], text, color, size)
            if whole.contains(label.box) and not any(map(label.box.intersects, self.boxes)):
                self.add_label(label)
                return

    def write_labels(self) -> None:
        for label in self.labels:
            self.canvas.write(label)


@lru_cache(8)
def _borders(classifier: Classifier, frame: Frame) -> Floats:
    """The pixels of a coarse grid at which the prediction changes."""
    spots = fade.grid(frame.bounds, SAMPLES, SAMPLES)
    labels, pixels = classifier.predict(spots), frame.pixels(spots)
    places = np.arange(len(spots)).reshape(SAMPLES, SAMPLES)
    one, other = np.append(places[:-1], places[:, :-1]), np.append(places[1:], places[:, 1:])
    return np.asarray((pixels[one] + pixels[other])[labels[one] != labels[other]] / 2)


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
