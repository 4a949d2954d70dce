"""The grid of a homework problem: blank, or with the points and the final boundary."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from core.teaching.homework.problems import Problem
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import DASHED, Canvas, Stroke
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.export.homework.paper import CENTRE, INK, RIGHT, write
from perceptron_gui.plane.projections.projection import Projection

_TICKS = 20
"""The room for the numbers, left of the grid and under it."""
_CELL = 2
"""Pixels between the spots at which a curved boundary is looked for."""


def draw_picture(painter: QPainter, box: QRectF, reach: int, solved: Problem | None) -> None:
    side, edge = box.width() - _TICKS, reach + 1
    frame = Frame(-edge, edge, -edge, edge, side, side)
    area = QRectF(box.left() + _TICKS, box.top(), side, side)
    every = 1 + (reach > 5)
    for tick in range(-(reach // every) * every, reach + 1, every):
        at = area.topLeft() + frame.at((tick, tick))
        below = QRectF(at.x() - 10, area.bottom() + 2, 20, 14)
        write(painter, below, figure(tick), 10, CENTRE, INK.muted)
        write(painter, QRectF(box.left(), at.y() - 7, 16, 14), figure(tick), 10, RIGHT, INK.muted)
    write(painter, QRectF(area.right() - 14, area.bottom() + 2, 14, 14), "x₁", 11, RIGHT)
    write(painter, QRectF(box.left(), area.top() - 4, 16, 14), "x₂", 11, RIGHT)
    with Canvas(painter, frame, INK, exporting=True).inside(area, frame) as canvas:
        if solved:
            Projection(solved.dataset).shade(canvas, solved.run.end.classifier)
        for tick in range(-edge, edge + 1):
            stroke = Stroke(INK.muted, 1) if tick == 0 else Stroke(INK.border, 0.8)
            canvas.straight((1, 0, -tick), stroke)
            canvas.straight((0, 1, -tick), stroke)
        if solved:
            _draw_answer(canvas, solved)
        canvas.outline(Stroke(INK.faint, 1.4)).drawRect(QRectF(0, 0, side, side))


def _draw_answer(canvas: Canvas, problem: Problem) -> None:
    """The start's boundary is dashed."""
    run, projection = problem.run, Projection(problem.dataset)
    projection.draw_line(canvas, run.at(0).classifier, Stroke(INK.muted, 1, DASHED), _CELL)
    projection.draw_line(canvas, run.end.classifier, Stroke(INK.text, 1.8), _CELL)
    points = run.points
    for label in range(points.classes):
        canvas.markers(points.x[points.labels == label], label, 5.5)
    for number, spot in enumerate(points.x, 1):
        at = canvas.frame.at(spot) + QPointF(10, -8)
        write(canvas.painter, QRectF(at.x() - 8, at.y() - 7, 16, 14), str(number), 11, CENTRE)
