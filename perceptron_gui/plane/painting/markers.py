"""The points themselves: markers with names for few, one image for many."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QImage

from core.arrays import Floats
from core.progress import Progress
from perceptron_gui.drawing.canvas import Canvas, Label
from perceptron_gui.drawing.density import density_image
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.widgets.jobs import Job
from perceptron_gui.widgets.theme import Colors

MOST_NAMED, MOST_MARKERS, MOST_IN_A_FRAME = 30, 3000, 100_000
_SIDES = (1, -1), (1, 1), (-1, -1), (-1, 1), (1, 0), (-1, 0), (0, -2.2), (0, 2.2)
"""Where a name may stand, the best first."""


def radius_for(count: int) -> float:
    """The size of a marker among so many."""
    return 7.0 if count <= 40 else 5.5 if count <= 200 else 4.0 if count <= 1000 else 3.0


class Markers(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Job(self)
        self._image: tuple[Projection, Frame, Colors, QImage] | None = None
        self.names: list[Label] = []
        """Placed with the markers, and left for the view to write once its lines are drawn."""

    def draw(self, canvas: Canvas, projection: Projection) -> None:
        self.names = []
        if len(projection.points) > MOST_MARKERS:
            self._draw_image(canvas, projection)
            return
        self._image = None
        _draw_markers(canvas, projection)
        if len(projection.dataset.points) <= MOST_NAMED:
            self.names = _place_names(canvas, projection)
        for spot in projection.place(projection.dataset.to_predict.x[:MOST_NAMED]):
            canvas.text(canvas.frame.at(spot), "?", canvas.colors.text, 20, bold=True)

    def forget(self) -> None:
        self._job.cancel()
        self._image = None

    def _draw_image(self, canvas: Canvas, projection: Projection) -> None:
        """While a new image is on its way, the last one is stretched to follow the view."""
        wanted = projection, canvas.frame, canvas.colors
        if self._image is None or self._image[:3] != wanted:
            if canvas.exporting or len(projection.points) <= MOST_IN_A_FRAME:
                self._image = _render(*wanted)
            elif not self._job.busy:
                self._job.start(partial(_render, *wanted), self._keep)
        if self._image:
            _, frame, _, image = self._image
            corners = (frame.left, frame.top), (frame.right, frame.bottom)
            canvas.painter.drawImage(QRectF(*map(canvas.frame.at, corners)), image)

    def _keep(self, image: tuple[Projection, Frame, Colors, QImage]) -> None:
        self._image = image
        self.changed.emit()


def _render(
    projection: Projection, frame: Frame, colors: Colors, _: Progress | None = None
) -> tuple[Projection, Frame, Colors, QImage]:
    return (
        projection,
        frame,
        colors,
        density_image(projection.xy, projection.points.labels, frame, colors),
    )


def _draw_markers(canvas: Canvas, projection: Projection) -> None:
    xy, labels, hollow = projection.xy, projection.points.labels, projection.hollow
    radius = radius_for(len(labels))
    places = xy[:, 0] + 1j * xy[:, 1]
    # Where classes share a place, the first lies under the others, which are drawn smaller.
    order = np.argsort(labels, kind="stable")
    _, first, place = np.unique(places[order], return_index=True, return_inverse=True)
    on_top = np.empty(len(labels), bool)
    on_top[order] = labels[order] != labels[order][first][place]
    # The classes take turns, so that in a crowd none lies all on top.
    present = sorted(set(labels.tolist()))
    rounds = 1 if len(labels) <= 200 else max(12 // max(len(present), 2), 1)
    turns = np.arange(len(labels)) * rounds // max(len(labels), 1)
    for turn in range(rounds):
        for is_hollow in (True, False) if hollow.any() else (False,):
            these = (turns == turn) & (hollow == is_hollow) & ~on_top
            for label in present:
                canvas.markers(xy[these & (labels == label)], label, radius, is_hollow)
    for label in sorted(set(labels[on_top].tolist())):
        canvas.markers(xy[on_top & (labels == label)], label, radius * 0.62)


def _place_names(canvas: Canvas, projection: Projection) -> list[Label]:
    dataset, frame = projection.dataset, canvas.frame
    names: dict[tuple[float, float], list[str]] = {}
    xy: Floats = projection.of(dataset.points)
    for point in np.flatnonzero(frame.holds(xy)).tolist():
        name = dataset.name(int(dataset.points.rows[point]))[:24] or str(point + 1)
        names.setdefault((xy[point, 0], xy[point, 1]), []).append(name)
    ring = QPointF(13, 13) * canvas.scale
    taken = [QRectF(at - ring, at + ring) for at in map(frame.at, names)]
    whole, shift = QRectF(0, 0, frame.width, frame.height), QPointF(19, 12) * canvas.scale
    placed = []
    pixels = frame.pixels(np.reshape([*names], (-1, 2)))
    for own, (spot, here) in enumerate(names.items()):
        text, at = ", ".join(here), frame.at(spot)
        size = canvas.measure(text, 11)
        boxes = [QRectF(QPointF(), size) for _ in _SIDES]
        for box, (across, down) in zip(boxes, _SIDES, strict=True):
            box.moveCenter(at + QPointF(across * (shift.x() + size.width() / 2), down * shift.y()))
        if projection.inputs == 1:  # Beside it, a name would be over another value.
            boxes.reverse()
        elif not any(spot):  # The weights' arrows start here, as a rule up and to the right.
            boxes.append(boxes.pop(0))
        # A name that stands nearer to another point would be taken for that one's.
        middles = np.array([box.center().toTuple() for box in boxes])
        misleads = np.linalg.norm(middles[:, None] - pixels, axis=2).argmin(axis=1) != own
        boxes = [boxes[k] for k in np.argsort(misleads, kind="stable")]
        free = (b for b in boxes if whole.contains(b) and not any(map(b.intersects, taken)))
        if place := next(free, None):  # In a crowd, hovering tells the name.
            taken.append(place.adjusted(-4, 0, 4, 0))
            placed.append(Label(place, text, canvas.colors.muted, 11))
    return placed
