"""The axis of every plot."""

import html
import math
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPen
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from perceptron_gui.drawing.canvas import printable
from perceptron_gui.widgets import theme

type Ticks = list[tuple[float, list[float]]]
"""For each level of ticks, their spacing and their values."""


class Axis(pg.AxisItem):  # type: ignore[misc]
    """One level of ticks, with true minus signs, and a title that is plain text."""

    gap = 55.0
    """The least pixels between ticks."""
    counts = False
    """Whether it counts things, so that its ticks are whole."""
    ends_only = False
    numbered = True
    logarithmic = False
    """Whether a place on it is log(1 + value)."""
    _title = _color = ""

    def restyle(self, title: str, colors: theme.Colors, size: float, title_size: float) -> None:
        """Without a title it has no ticks either."""
        self._title, self._color = printable(title), colors.muted
        self.setPen(QPen(QColor(colors.faint), 1))
        self.setTextPen(QPen(QColor(colors.muted), 1))
        self.setStyle(tickFont=theme.font(size), tickLength=0, tickAlpha=0, showValues=bool(title))
        self.label.setFont(theme.font(title_size))
        self.setLabel(self._fitted_title(), color=self._color)
        self.resizeEvent()  # Centres the title.

    def _fitted_title(self) -> str:
        # A short title may overhang a short axis.
        room = max(self.size().width(), self.size().height(), 6 * self.label.font().pixelSize())
        metrics = QFontMetricsF(self.label.font())
        return html.escape(metrics.elidedText(self._title, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QGraphicsSceneResizeEvent | None = None) -> None:
        if self._title and (title := self._fitted_title()) != self.labelText:
            self.setLabel(title, color=self._color)
        super().resizeEvent(event)
        if self.orientation == "bottom":
            self.label.moveBy(0, -2)  # pyqtgraph sets it so low that a g loses its tail.
        # Qt renews only part of the cache of an item that overhangs its view, so drop it all.
        self.setCacheMode(self.cacheMode())

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        if not self.numbered:
            return []
        if self.ends_only:
            return [(high - low, [low, high])]
        if self.logarithmic:
            powers = math.log10(max(math.expm1(high), 1))
            every = max(math.ceil(1.3 * self.gap * powers / max(size, 1)), 1)
            return [(1, [0, *(math.log1p(10**k) for k in range(every, int(powers) + 1, every))])]
        ticks: Ticks = super().tickValues(low, high, size)
        return ticks

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        span, gap = abs(high - low), self.gap
        if span and self.orientation == "bottom":  # Long numbers need more room side by side.
            digits = math.log10(max(abs(low), abs(high), 1)) + max(1 - math.log10(span), 0)
            gap *= max(min(digits + 3, 15) / 6, 1)
        least = max(span * gap / max(size, 1), self.counts)
        if not least:
            return []
        power = 10.0 ** int(f"{least:e}".partition("e")[2])
        steps = [power * k for k in (0.5, 1, 2, 5, 10)]
        finer, step = next(pair for pair in pairwise(steps) if pair[1] >= least)
        lone = math.floor(high / step) <= math.ceil(low / step)  # One number gives no scale.
        room = finer >= max(least / 3, self.counts) and self.orientation == "left"
        return [(finer if lone and room else step, 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logarithmic:
            values = [math.expm1(value) for value in values]
        return [self._text(value, spacing).replace("-", "−") for value in values]

    def _text(self, value: float, spacing: float) -> str:
        if self.counts:
            return f"{round(value):,}"
        if self.ends_only:
            return f"{value:.3g}"
        exact = 0.0 + round(value / spacing) * spacing
        return f"{exact:.12g}" if abs(exact) < 1e7 or abs(exact) > 1e4 * spacing else f"{exact:.5g}"
