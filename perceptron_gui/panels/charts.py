"""The small charts: the timeline, the curves of pinned runs, and the histogram of many runs."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPolygonF

from core.analysis.history import Curve
from core.analysis.proof import mistake_bound
from core.arrays import Floats
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import DASHED, LEFT, RIGHT, Canvas, Stroke
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, scale_of

MOST_CORNERS = 300


def stairs(curve: Curve, until: int) -> Floats:
    """The corners of a curve that holds each count until the next, and the last until a step."""
    last = len(curve.steps) - 1
    kept = np.append(np.arange(0, last, last // MOST_CORNERS + 1), last)
    steps, wrong = np.append(curve.steps[kept], until), curve.most[kept]
    return np.column_stack([steps.repeat(2)[1:-1], wrong.repeat(2)]).astype(float)


class Chart(Drawing):
    """Has a count up its left side, and room for words below."""

    FOOT = 16

    def __init__(self, name: str, state: AppState) -> None:
        super().__init__(name)
        self._state = state

    def sizeHint(self) -> QSize:
        return QSize(200, 110)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 44)

    def area(self, top: float) -> QRectF:
        scale = scale_of(self)
        left = (22 + 7 * len(f"{top:,.0f}")) * scale
        return QRectF(
            left, 6 * scale, self.width() - left - 4, self.height() - (6 + self.FOOT) * scale
        )

    def axes(
        self, painter: QPainter, across: tuple[float, float], top: float, title: str
    ) -> Canvas:
        """Draws the axes, and gives a canvas whose origin is the corner of the plotting area."""
        area, colors = self.area(top), theme.colors()
        painter.translate(area.topLeft())
        canvas = Canvas(
            painter,
            Frame(*across, 0, max(top, 1), area.width(), area.height()),
            colors,
            scale_of(self),
        )
        painter.fillRect(QRectF(0, area.height(), area.width(), 1), QColor(colors.border))
        for y, count in ((0, top), (area.height(), 0)):
            canvas.text(QPointF(-5, y), f"{count:,.0f}", colors.muted, 11, RIGHT)
        painter.rotate(-90)
        canvas.text(
            QPointF(-area.height() / 2, 6 * canvas.scale - area.left()), title, colors.muted, 11
        )
        painter.rotate(90)
        return canvas

    def foot(self, canvas: Canvas, left: str, middle: str, right: str) -> None:
        y, width = canvas.frame.height + 10, canvas.frame.width
        canvas.text(QPointF(0, y), left, canvas.colors.muted, 11, LEFT)
        canvas.text(QPointF(width / 2, y), middle, canvas.colors.muted, 11)
        canvas.text(QPointF(width, y), right, canvas.colors.muted, 11, RIGHT)


class Timeline(Chart):
    FOOT = 7

    def __init__(self, state: AppState) -> None:
        super().__init__("Timeline", state)
        self.setObjectName("timeline")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Wrong points over the run. Drag to go to any moment.")
        self._shape: tuple[object, QPolygonF] = (None, QPolygonF())
        self.follow(state.model.moved, state.analysis.changed, state.predict.changed)

    def sizeHint(self) -> QSize:
        return QSize(200, round(54 * scale_of(self)))

    def draw(self, painter: QPainter) -> None:
        model, curve = self._state.model, self._state.analysis.curve
        canvas = self.axes(painter, (0, max(model.run.steps, 1)), len(model.run.points), "wrong")
        frame, colors = canvas.frame, canvas.colors
        if curve and model.reached and not self._state.predict.on:
            if self._shape[0] != (key := (curve, frame)):
                corners = frame.pixels(stairs(curve, model.run.steps)).round().tolist()
                ends = (frame.width, frame.height), (0, frame.height)
                self._shape = key, QPolygonF([QPointF(*corner) for corner in (*corners, *ends)])
            painter.save()
            painter.setClipRect(QRectF(0, -1, frame.at((model.reached, 0)).x(), frame.height + 2))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            canvas.outline(Stroke(colors.muted, 1 / canvas.scale)).setBrush(QColor(colors.chosen))
            painter.drawPolygon(self._shape[1])
            painter.restore()
        x = frame.at((model.moment.step, 0)).x()
        canvas.outline(Stroke(colors.current, 3)).drawLine(QLineF(x, -5, x, frame.height + 5))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        run = self._state.model.run
        area = self.area(len(run.points))
        share = min(max((event.position().x() - area.left()) / area.width(), 0), 1)
        if not self._state.predict.on:
            self._state.player.go(round(share * run.steps))


class Curves(Chart):
    def __init__(self, state: AppState) -> None:
        super().__init__("Wrong points in each run", state)
        self._shapes: tuple[object, list[QPolygonF]] = (None, [])
        self.follow(state.model.moved, state.analysis.changed, state.pinned.changed)

    def draw(self, painter: QPainter) -> None:
        state, colors = self._state, theme.colors()
        pins = state.pinned.pins.items()
        curves = [(pin.curve, colors.of_pin(letter)) for letter, pin in pins if pin.curve]
        curves += [(state.analysis.curve, colors.text)] if state.analysis.curve else []
        lengths = [int(curve.steps[-1]) + 1 for curve, _ in curves] or [1]
        last = math.ceil(max(lengths) * 1.1)
        stretched = last > 20 * min(lengths)
        across = np.log1p if stretched else np.positive
        top = max((int(curve.most.max()) for curve, _ in curves), default=0)
        canvas = self.axes(painter, (0, float(across(last))), top, "wrong")
        self.foot(canvas, "0", "steps (log scale)" if stretched else "steps", f"{last:,}")
        if self._shapes[0] != (key := (curves, canvas.frame)):
            corners = (stairs(curve, math.ceil((curve.steps[-1] + 1) * 1.1)) for curve, _ in curves)
            self._shapes = (
                key,
                [canvas.polygon(np.column_stack([across(c[:, 0]), c[:, 1]])) for c in corners],
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for (curve, color), shape in zip(curves, self._shapes[1], strict=True):
            current = curve is state.analysis.curve
            if current:
                reached = canvas.frame.at((float(across(state.model.reached)), 0)).x()
                painter.setClipRect(QRectF(0, -2, reached, self.height()))
            for shift in (0,) if current else (-1, 0, 1):  # Thick pens are slow on long zigzags.
                canvas.outline(Stroke(color)).drawPolyline(shape.translated(shift, shift))


class Histogram(Chart):
    def __init__(self, state: AppState) -> None:
        super().__init__("Updates needed in each order", state)
        self.follow(state.pinned.changed, state.analysis.changed)

    def draw(self, painter: QPainter) -> None:
        many, verdict = self._state.pinned.many, self._state.analysis.verdict
        if not many:
            return
        bound = mistake_bound(self._state.model.run, verdict) if verdict else None
        low, high = int(many.updates.min()), int(many.updates.max()) + 1
        size = math.ceil((high - low) / 30)
        counts = np.bincount((many.updates - low) // size)
        end = low + size * len(counts)
        in_view = bound is not None and bound < 3 * end
        right = max(end, bound * 1.05) if bound and in_view else end
        canvas = self.axes(painter, (low, right), int(counts.max()), "runs")
        self.foot(canvas, f"{low:,}", "updates", f"{right:,.0f}")
        frame, colors = canvas.frame, canvas.colors
        for place, count in enumerate(counts.tolist()):
            bar = QRectF(
                frame.at((low + place * size, count)), frame.at((low + (place + 1) * size, 0))
            )
            painter.fillRect(bar.adjusted(0, 0, -1, 0), QColor(theme.wash(colors.current, 0.7)))
        if bound:
            if in_view:
                canvas.straight((1, 0, -bound), Stroke(colors.warning, 1.5, DASHED))
            at = QPointF(min(frame.at((bound, 0)).x() - 4, frame.width), 5)
            canvas.text(
                at, f"bound {figure(bound, 3)}{'' if in_view else ' →'}", colors.warning, 11, RIGHT
            )
