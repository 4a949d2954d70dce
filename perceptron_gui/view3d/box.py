"""The box round the points: its three far walls with their grid, and its ticks and titles."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from core.arrays import Floats
from perceptron_gui.drawing.axis import Axis
from perceptron_gui.drawing.canvas import Canvas, Label, Stroke
from perceptron_gui.view3d.projection import Projection3D
from perceptron_gui.widgets import theme

AXES = range(3)


def rectangle(projection: Projection3D, axis: int, level: float) -> Floats:
    """The corners of a slice of the box, across an axis."""
    low, high = projection.lift.box
    (a, b), (c, d) = np.delete(low, axis), np.delete(high, axis)
    return np.insert([(a, b), (c, b), (c, d), (a, d)], axis, level, axis=1)


def draw_segments(
    canvas: Canvas, projection: Projection3D, starts: Floats, ends: Floats, stroke: Stroke
) -> None:
    pixels = np.hstack([canvas.frame.pixels(projection.on_screen(s)) for s in (starts, ends)])
    canvas.outline(stroke).drawLines([QLineF(*line) for line in pixels.tolist()])


def draw_box(canvas: Canvas, projection: Projection3D, ticker: Axis) -> list[Label]:
    """Gives its numbers and titles, to be written over the arrows that pass them."""
    low, high = projection.lift.box
    far, near = np.where(projection.eye > 0, [low, high], [high, low])
    ticks = [_ticks(canvas, projection, ticker, axis) for axis in AXES]
    grid, edge = (Stroke(theme.wash(canvas.colors.text, share)) for share in (0.08, 0.25))
    # After a lift, the floor and the points' own level are enough to tell the depth by.
    for wall in [2] if projection.lift.adds_one else AXES:
        level = 0.0 if projection.lift.adds_one else far[wall]
        for axis in set(AXES) - {wall}:
            starts, ends = (np.tile(corner, (len(ticks[axis]), 1)) for corner in (low, high))
            for spots in (starts, ends):
                spots[:, wall], spots[:, axis] = level, list(ticks[axis])
            draw_segments(canvas, projection, starts, ends, grid)
        corners = projection.on_screen(rectangle(projection, wall, level))
        canvas.outline(edge).drawPolygon(canvas.polygon(corners))
    floor = low[2] if projection.lift.adds_one else far[2]
    base = rectangle(projection, 2, floor)
    leftmost = base[projection.on_screen(base)[:, 0].argmin()]
    front = np.append((near if projection.eye[2] > 0 else far)[:2], floor)
    labels: list[Label] = []
    for axis, corner in ((2, leftmost), (0, front), (1, front)):
        _draw_axis(canvas, projection, axis, corner, ticks[axis], labels)
    return labels


def _ticks(canvas: Canvas, projection: Projection3D, ticker: Axis, axis: int) -> dict[float, str]:
    if axis == 2 and projection.lift.adds_one:
        return {1.0: "1"}  # The origin is named, and its word would cover a 0.
    low, high = (float(corner[axis]) for corner in projection.lift.box)
    return {
        value: text
        for spacing, values in ticker.tickValues(low, high, 5.5 * ticker.gap)
        for value, text in zip(values, ticker.tickStrings(values, 1, spacing), strict=True)
    }


def _draw_axis(
    canvas: Canvas,
    projection: Projection3D,
    axis: int,
    corner: Floats,
    ticks: dict[float, str],
    labels: list[Label],
) -> None:
    """Along the edge of the box through this corner. Numbers that would overprint are left out."""
    spots = np.tile(corner, (len(ticks) + 2, 1))
    spots[:, axis] = [*(end[axis] for end in projection.lift.box), *ticks]
    start, end, *places = map(canvas.frame.at, projection.on_screen(spots))
    edge, scale, colors = QLineF(start, end), canvas.scale, canvas.colors
    if edge.length() < 30 * scale:
        return
    canvas.outline(Stroke(colors.faint, 1.2)).drawLine(edge)
    out = QPointF(edge.dy(), -edge.dx()) / edge.length()
    if QPointF.dotProduct(out, edge.center() - canvas.frame.at((0, 0))) < 0:
        out = -out

    def place(at: QPointF, gap: float, text: str, size: float) -> tuple[QRectF, float]:
        """A box for the words, and how far out it reaches."""
        box = QRectF(QPointF(), canvas.measure(text, size))
        reach = abs(out.x()) * box.width() + abs(out.y()) * box.height()
        box.moveCenter(at + out * (gap + reach / 2))
        box.moveLeft(min(max(box.left(), 0), canvas.frame.width - box.width()))
        box.moveBottom(min(box.bottom(), canvas.frame.height))
        return box, gap + reach

    numbers = [
        (text, *place(at, 5 * scale, text, 12))
        for at, text in zip(places, ticks.values(), strict=True)
    ]
    title = QFontMetricsF(canvas.font(14)).elidedText(
        projection.lift.titles[axis], Qt.TextElideMode.ElideRight, 170 * scale
    )
    gap = max((reach for *_, reach in numbers), default=0) + 5 * scale
    # The title comes first: where the view's edge pushes it onto a number, the number goes.
    labels.append(Label(place(edge.center(), gap, title, 14)[0], title, colors.text, 14))
    for text, box, _ in numbers:
        if not any(box.intersects(label.box) for label in labels):
            labels.append(Label(box, text, colors.muted, 12))
