"""Why it stops: the two curves of the proof, between the limits that meet at the bound."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPolygonF

from core.analysis.verdict.growth import Growth
from core.analysis.verdict.words import bound_figure, growth_text
from core.arrays import Floats, Ints
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import DASHED, DOTTED, RIGHT, Canvas, Stroke
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Card, Panel, column, label

HEAD = 48
"""Pixels above the axes, for the terms."""


class Term(NamedTuple):
    name: str
    values: Floats
    stroke: Stroke


def stands_alone(state: AppState) -> bool:
    """Whether the curves go beside the plane in an export, which has no tabs.

    With an overlay or pictures on, the scene is about those, and they keep their room.
    """
    show, answer = state.display.show, state.answer
    wanted = show.tab == "verdict" and not (show.overlays or state.shows_pictures)
    return bool(wanted and answer.verdict and answer.mistake_bound)


class GrowthChart(Chart):
    """Heights are in multiples of what the first update must reach, so the rate changes nothing."""

    def __init__(self, state: AppState, colors: theme.Colors | None = None) -> None:
        super().__init__("Curves of the proof", colors)
        self._state, self._stretched, self._unit = state, False, 1.0
        self._last, self._between = 1.0, QPolygonF()
        self.add_layer(self._draw_limits, cached=True)
        self._curves = self.add_layer(self._draw_curves)
        self.axes["bottom"].counts = self.axes["left"].counts = True
        self.reframed.connect(self._make_room_for_terms)
        self.follow(*state.answer_signals)

    def subject(self) -> Growth | None:
        self._state.analysis.find_growth()
        return self._state.answer.growth

    def build(self) -> None:
        if (growth := self.subject()) is None:
            return
        updates, one = max(growth.run.updates, 1), np.ones(1)
        floor, (ceiling_name, *_, floor_name) = growth.floor(one), growth.names
        self._unit = float((growth.ceiling(one) if floor is None else floor)[0])
        self._last = growth.bound or updates
        # On plain axes, a run far shorter than its bound would be lost in a corner.
        self._stretched = self._last > 4 * updates or self._last > 1000
        for axis in self.axes.values():
            axis.logarithmic = self._stretched
        unit = ceiling_name.removesuffix("√k") if floor is None else floor_name.removeprefix("k")
        log = " (log scale)" * self._stretched
        self.set_titles(f"updates k{log}", f"multiples of {unit}")
        end = np.array([self._last], float)
        right, top = self._place(end, growth.ceiling(end))[0].tolist()
        self.show_bounds((0, 1.04 * right, 0, 1.2 * top))

    def follow_cursor(self) -> None:
        self._curves.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 225)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 225)

    def _place(self, updates: Floats | Ints, sizes: Floats) -> Floats:
        spots: Floats = np.column_stack([updates, sizes / self._unit])
        return np.log1p(spots.clip(0)) if self._stretched else spots

    def _strokes(self) -> list[Stroke]:
        """In the order of the terms."""
        above, below = self.colors.third, self.colors.good
        return [
            Stroke(above, 1.6, DASHED),
            Stroke(above, 2.8),
            Stroke(below, 2.8),
            Stroke(below, 1.6, DASHED),
        ]

    def _limits(self, growth: Growth) -> tuple[Floats, Floats]:
        """The ceiling and the floor, between which the curves stay."""
        shares = np.linspace(0, 1, 90) ** 2
        k = np.expm1(shares * np.log1p(self._last)) if self._stretched else shares * self._last
        floor = growth.floor(k)
        return self._place(k, growth.ceiling(k)), self._place(k, 0 * k if floor is None else floor)

    def _draw_limits(self, canvas: Canvas) -> None:
        if (growth := self._state.answer.growth) is None:
            return
        (ceiling, below), colors = self._limits(growth), canvas.colors
        self._between = canvas.polygon([*ceiling, *below[::-1]])
        canvas.fill([*ceiling, *below[::-1]], theme.wash(colors.text, 0.06))
        upper, *_, lower = self._strokes()
        canvas.outline(upper).drawPolyline(canvas.polygon(ceiling))
        if growth.bound:
            canvas.outline(lower).drawPolyline(canvas.polygon(below))
            _dot(canvas, ceiling[-1], colors.warning, 4.5)
            at = canvas.frame.at(ceiling[-1]) + QPointF(4, -12) * canvas.scale
            words = f"k = {bound_figure(growth.bound)}"
            if canvas.measure(longer := f"they cross at {words}", 12, bold=True).width() < at.x():
                words = longer
            canvas.text(at, words, colors.warning, 12, RIGHT, bold=True)

    def _draw_curves(self, canvas: Canvas) -> None:
        answer = self._state.answer
        if (growth := answer.growth) is None:
            return
        counts, sizes = growth.until(answer.moment.updates)
        terms = [
            Term(name, values, stroke)
            for name, values, stroke in zip(growth.names, sizes, self._strokes(), strict=True)
            if values is not None
        ]
        self._draw_cursor(canvas, int(counts[-1]), self._place(counts, sizes.ceiling)[-1])
        for _, values, stroke in terms[1:3]:
            spots = self._place(counts, values)
            canvas.outline(stroke).drawPolyline(canvas.polygon(spots))
            _dot(canvas, spots[-1], stroke.color, 4.5)
        _draw_terms(canvas, self._curves.rect(), terms[::-1])

    def _draw_cursor(self, canvas: Canvas, updates: int, top: Floats) -> None:
        color, foot, words = canvas.colors.current, canvas.frame.at((top[0], 0)), f"k = {updates:,}"
        canvas.outline(Stroke(color, 1.5, DOTTED)).drawLine(foot, canvas.frame.at(top))
        # Beside the cursor's foot, or else in a corner that the curves cannot reach.
        frame, aside = canvas.frame, canvas.measure(words, 12).width() / 2 + 5 * canvas.scale
        xs = foot.x() + aside, foot.x() - aside, max(frame.width - aside, foot.x() + aside)
        low = (
            QPointF(x, foot.y() - 10 * canvas.scale)
            for x in xs
            if aside <= x <= frame.width - aside
        )
        boxes = (canvas.label(at, words, color, 12).box.adjusted(-3, -3, 3, 0) for at in low)
        free = (box.center() for box in boxes if not self._between.intersects(QPolygonF(box)))
        canvas.text(next(free, QPointF(aside, 4 * canvas.scale)), words, color, 12)

    def _make_room_for_terms(self) -> None:
        head, frame = HEAD * self.type_scale, self.frame
        self.getPlotItem().layout.setContentsMargins(8, head, 10, 0)
        whole = QRectF(0, -head, frame.width, frame.height + head)
        self._curves.setRect(whole.adjusted(-self.box.x(), 0, 0, 0))


def _dot(canvas: Canvas, spot: Floats, color: str, radius: float) -> None:
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(QColor(color))
    canvas.painter.drawEllipse(canvas.frame.at(spot), radius * canvas.scale, radius * canvas.scale)


def _draw_terms(canvas: Canvas, box: QRectF, terms: list[Term]) -> None:
    """The proof's chain of inequalities with its present values, which is the legend too."""
    scale, width = canvas.scale, box.width() / len(terms)
    for place, (name, values, stroke) in enumerate(terms):
        at = box.topLeft() + QPointF((place + 0.5) * width, 16 * scale)
        arm, line = QPointF(min(24 * scale, 0.3 * width), 0), QPointF(0, 17 * scale)
        canvas.outline(stroke).drawLine(at - line * 0.7 - arm, at - line * 0.7 + arm)
        canvas.text(at, name, stroke.color, 13, bold=True)
        canvas.text(at + line, figure(values[-1], 3), canvas.colors.text, 13)
        if place:
            canvas.text(at - QPointF(width / 2, 0), "≤", canvas.colors.muted, 16)


class GrowthCard(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.chart, self.note = GrowthChart(state), label(role="note", wrap=True)
        card = Card(label("The curves of the proof", "heading"), self.chart, self.note)
        card.parts.setStretch(1, 1)
        self.setLayout(column(card))
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        growth = self.chart.subject()
        self.chart.setVisible(growth is not None)
        self.note.setText(growth_text(growth) if growth else "Working it out…")
