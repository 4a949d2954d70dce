"""The part of the plane that each class wins, where each has a score of its own."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from core.geometry.halfplanes import Spot, cut, rectangle
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.contour import CELL, outlines
from perceptron_gui.drawing.frame import Frame

type Regions = dict[int, QPainterPath]
SPARE = 8
"""Pixels beyond the view, where the edges that are only the view's own are out of sight."""


def shade(canvas: Canvas, classifier: Classifier) -> None:
    painter = canvas.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for label, path in _regions(classifier, canvas.frame, CELL).items():
        painter.fillPath(path, QColor(canvas.colors.of_region(label)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_borders(canvas: Canvas, classifier: Classifier, stroke: Stroke, cell: float) -> None:
    painter = canvas.outline(stroke)
    if not _is_straight(classifier):
        # Every border has a later class on one side.
        for path in [*_regions(classifier, canvas.frame, cell).values()][1:]:
            painter.drawPath(path)
        return
    edges = set()
    for corners in _polygons(_table(classifier), canvas.frame).values():
        points = [(round(x, 1), round(y, 1)) for x, y in corners]
        edges |= {tuple(sorted(pair)) for pair in zip(points, points[1:] + points[:1], strict=True)}
    painter.drawLines([QLineF(*start, *end) for start, end in sorted(edges)])


def _is_straight(classifier: Classifier) -> bool:
    return len(classifier.lines) > 1 and classifier.space.straight


def _table(classifier: Classifier) -> tuple[tuple[float, float, float], ...]:
    """Each class's score as ax + by + c."""
    own = ([*map(float, line.own)] for line in classifier.lines)
    return tuple((line[0], line[1] if len(line) > 2 else 0.0, line[-1]) for line in own)


@lru_cache(8)
def _polygons(lines: tuple[tuple[float, float, float], ...], frame: Frame) -> dict[int, list[Spot]]:
    """In pixels. The first class wins a tie."""
    across, up = frame.units
    scores = np.array(lines) @ [[across, 0, frame.left], [0, -up, frame.top], [0, 0, 1]]
    view = rectangle(-SPARE, frame.width + SPARE, -SPARE, frame.height + SPARE)
    found = {}
    for label, own in enumerate(scores):
        leads = own - scores
        if not leads[:label].any(axis=1).all():
            continue
        polygon = view
        for lead in leads.tolist():
            polygon = polygon and cut(polygon, lead)[0]
        if len(polygon) > 2:
            found[label] = polygon
    return found


@lru_cache(8)
def _regions(classifier: Classifier, frame: Frame, cell: float) -> Regions:
    if _is_straight(classifier):
        found = {}
        for label, corners in _polygons(_table(classifier), frame).items():
            found[label] = QPainterPath()
            found[label].addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        return found
    return outlines(frame, lambda xy: classifier.predict(xy[:, : classifier.space.inputs]), cell)
