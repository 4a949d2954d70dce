"""Where points and boundaries lie on the screen's two axes, for any number of features."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from core.arrays import Floats, Ints, Mask
from core.data.dataset import Dataset
from core.data.names import axis_titles
from core.data.points import Points
from core.geometry.halfplanes import cut
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.contour import CELL, outline
from perceptron_gui.drawing.frame import Bounds, Frame, around
from perceptron_gui.plane.projections import field, regions

HOME: Bounds = (-6, 6, -4.5, 4.5)
MOST_TRACED = 300
MOST_MOVING = 600_000
"""With many features every point moves at each update, so only so many numbers are drawn."""


@dataclass(frozen=True, eq=False)
class Projection:
    """One or two features are drawn as they are.

    With more, the first runs across and the score runs up, so the boundary is the level line
    at 0, and a point is on the wrong side in the picture exactly when it is wrong.
    """

    dataset: Dataset
    by_score: Classifier | None = None

    @property
    def inputs(self) -> int:
        return len(self.dataset.features)

    @property
    def coordinates(self) -> int:
        """How many of a point's numbers its place tells."""
        return self.inputs

    @cached_property
    def _stride(self) -> int:
        usable = self.dataset.usable
        size = len(usable) * max(self.inputs, 10)
        return size // MOST_MOVING + 1 if self.by_score else 1

    @cached_property
    def points(self) -> Points:
        usable, every = self.dataset.usable, slice(None, None, self._stride)
        return usable.take(every)

    @property
    def hollow(self) -> Mask:
        return self.dataset.held_out[:: self._stride]

    @cached_property
    def _scores(self) -> Floats:
        assert self.by_score
        return self.by_score.scores(self.points.x)

    @cached_property
    def _largest(self) -> float:
        return float(np.abs(self._scores).max(initial=0)) or 1.0

    @cached_property
    def xy(self) -> Floats:
        if self.by_score:
            return np.column_stack([self.points.x[:, 0], self._scores / self._largest])
        return self.place(self.points.x)

    def place(self, x: Floats) -> Floats:
        if self.by_score:
            return np.column_stack([x[:, 0], self.by_score.scores(x) / self._largest])
        return x if self.inputs == 2 else np.column_stack([x, np.zeros(len(x))])

    def of_points(self, points: Ints | list[int]) -> Floats:
        """Where these training points are."""
        return self.of(self.dataset.points.take(np.asarray(points, np.int64)))

    def of(self, points: Points) -> Floats:
        return self.place(points.x)

    def of_rows(self, rows: Ints) -> Floats:
        """Where these rows of the table are, if they give points."""
        usable = self.dataset.usable
        places = np.searchsorted(usable.rows, rows).clip(max=len(usable) - 1)
        return self.of(usable.take(places[usable.rows[places] == rows]) if len(usable) else usable)

    @property
    def thinned(self) -> str:
        return f" (1 point in {self._stride:,})" * (self._stride > 1)

    @property
    def titles(self) -> tuple[str, str]:
        titles = axis_titles(self.dataset)
        if self.by_score:
            return titles[0], f"Score ÷ largest score{self.thinned}"
        return titles[0], titles[1] if self.inputs == 2 else ""

    def fit(self, tips: Floats) -> tuple[Bounds, bool]:
        """Bounds around the points, and whether their ranges are alike enough for equal scales.

        The tips of the arrows are taken in too, where that does not make the points small.
        """
        if not len(self.points):
            return (HOME, True) if self.inputs == 2 else ((*HOME[:2], -1.2, 1.2), False)
        left, right, bottom, top = bounds = around(self._spots, 0.13)
        if self.inputs != 2:
            return (left, right, -1.2, 1.2), False
        spans = right - left, top - bottom
        alike = max(spans) < 5 * min(spans)
        if alike and len(tips):
            wider = around(np.vstack([self._spots, tips]), 0.16)
            growth = max(wider[1] - wider[0], wider[3] - wider[2]) / max(spans)
            bounds = wider if growth < (3.5 if len(self.points) <= 4 else 1.5) else bounds
        return bounds, alike

    @property
    def _spots(self) -> Floats:
        asked = self.dataset.to_predict
        return np.vstack([self.xy, self.place(asked.x)]) if len(asked) else self.xy

    def near(self, frame: Frame, pixel: QPointF, reach: float) -> Ints:
        """The places in `points` of those within reach of a pixel, the nearest first."""
        x, across = frame.spot(pixel)[0], reach * frame.units[0]
        strip = np.flatnonzero((self.xy[:, 0] >= x - across) & (self.xy[:, 0] <= x + across))[::-1]
        distances = np.hypot(*(frame.pixels(self.xy[strip]) - pixel.toTuple()).T)
        close = np.flatnonzero(distances <= reach)
        places: Ints = strip[close[np.argsort(distances[close], kind="stable")]]
        return places

    def flat(self, line: Classifier) -> tuple[float, float, float] | None:
        """The boundary as ax + by + c = 0; None if it is curved."""
        if self.by_score:
            return 0.0, 1.0, 0.0
        if not (line.line and line.space.straight):
            return None
        *slopes, bias = map(float, line.line.own)
        return slopes[0], slopes[1] if self.inputs == 2 else 0.0, bias

    def can_draw(self, line: Classifier) -> bool:
        """Lines other than the one that sets the scores have no place among many features."""
        return line is self.by_score if self.by_score else line.space.inputs == self.inputs

    def draw_line(
        self, canvas: Canvas, line: Classifier, stroke: Stroke, cell: float = CELL
    ) -> None:
        if not (line.exists and self.can_draw(line)):
            return
        if flat := self.flat(line):
            canvas.straight(flat, stroke)
        elif line.by_class:
            regions.draw_borders(canvas, line, stroke, cell)
        elif _is_smooth(line) and not _is_traced(line):
            path = field.boundary(canvas.frame, field.scores_of(canvas, line)[..., 0])
            canvas.outline(stroke).drawPath(path)
        else:
            canvas.outline(stroke).drawPath(_region(line, canvas.frame, 1, cell))

    def shade(self, canvas: Canvas, line: Classifier) -> None:
        """Tint each side in the colour of its class."""
        frame, colors, painter = canvas.frame, canvas.colors, canvas.painter
        if self.by_score and _is_smooth(line):
            field.shade(canvas, field.spots_of(canvas)[:, :2, 1:] * self._largest)
            return
        if _is_smooth(line):
            scores = field.scores_of(canvas, line)
            if line.alphas is not None:  # A kernel's scores span many powers of ten.
                scores = np.sign(scores) * (0.35 + np.abs(scores) ** 0.25)
            field.shade(canvas, scores)
            return
        if line.by_class:
            regions.shade(canvas, line)
            return
        for side, color in ((-1, colors.negative_side), (1, colors.positive_side)):
            if flat := self.flat(line):
                canvas.fill(cut(frame.corners, [side * value for value in flat])[0], color)
            elif side < 0 and not line.space.transform.hidden:
                painter.fillRect(QRectF(0, 0, frame.width, frame.height), QColor(color))
            else:  # Behind hidden neurons, whole areas can score 0 and belong to neither side.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.fillPath(_region(line, frame, side, CELL), QColor(color))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _is_traced(line: Classifier) -> bool:
    """A kernel's score can fall too steeply to interpolate; but tracing many terms is slow."""
    return line.alphas is not None and len(line.alphas) <= MOST_TRACED


def _is_smooth(line: Classifier) -> bool:
    """Whether its scores have no jumps, and say how sure it is."""
    by_kernel = line.alphas is not None and not line.line
    return bool(line.layers or by_kernel) and not line.space.transform.hidden


@lru_cache(32)
def _region(line: Classifier, frame: Frame, side: int, cell: float) -> QPainterPath:
    return outline(frame, lambda xy: side * line.scores(xy[:, : line.space.inputs]) > 0, cell)
