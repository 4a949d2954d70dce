"""Shows sums as they are worked on paper."""

import math
import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
)

from core.text.sums import Span, Sums
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, scale_of

FULL, READABLE, SMALLEST = 14, 12, 9
"""Sizes of type, in pixels."""
_INSIDE_A_PAIR = re.compile(r"(?<=\d), (?=[−\d])(?=[^,]*\))")
"""A line may break at a sign, but not here."""
type _Page = tuple[list[tuple[QPointF, QTextLayout]], float]
"""Each paragraph at its place, and the height of all."""


class SumsView(Drawing):
    """Shows any sums. The type shrinks until they fit, so the cards around seldom move."""

    cramped = Signal(int)
    """The sums need this height to stay readable, which is more than they have."""

    def __init__(self) -> None:
        super().__init__("Sums")
        self.sums = Sums("")
        self._last: tuple[object, _Page] = None, ([], 0)
        self.regrow()

    def regrow(self) -> None:
        """Back to the full size of type. It stays small otherwise, so that play does not jitter."""
        self._size = round(FULL * scale_of(self))

    def check_room(self) -> None:
        readable = round(READABLE * scale_of(self) ** 0.5)
        if self.isVisible() and self._laid_out(max(self._size, readable))[1] > self.height():
            needed = math.ceil(self._laid_out(readable)[1])
            if needed > self.height():
                self.cramped.emit(needed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.regrow()
        self.check_room()

    def sizeHint(self) -> QSize:
        return QSize(300, 172) * scale_of(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 120)

    def show_sums(self, sums: Sums) -> None:
        self.sums = sums
        self.setAccessibleDescription(str(sums))
        self.check_room()
        self.update()

    def draw(self, painter: QPainter) -> None:
        size = self._size
        blocks, height = self._laid_out(size)
        while height > self.height() and size > SMALLEST:
            self._size = size = size - max(1, size // 16)
            blocks, height = self._laid_out(size)
        painter.setPen(QColor(theme.colors().text))
        for at, layout in blocks:
            layout.draw(painter, at)

    def _laid_out(self, size: float) -> _Page:
        if self._last[0] != (key := (self.sums, size, self.width(), theme.colors())):
            self._last = key, self._lay_out(size)
        return self._last[1]

    def _lay_out(self, size: float) -> _Page:
        indent, gap = 4.1 * size, 0.24 * size
        blocks: list[tuple[QPointF, QTextLayout]] = []

        def place(spans: list[Span], x: float, y: float, size: float) -> float:
            layout, height = _paragraph(tuple(spans), size, self.width() - x, theme.colors())
            blocks.append((QPointF(x, y), layout))
            return y + height + gap

        y = place([Span(self.sums.headline, "heading")], 0, 1, 0.9 * size) + gap / 2
        for name, spans in self.sums.rows:
            if name:
                place([Span(name, "muted")], 0, y, size)
            y = place(spans, indent, y, size)
        if self.sums.note:
            y = place([Span(self.sums.note, "muted")], 0, y, 0.86 * size)
        return blocks, y - gap


@lru_cache(256)
def _look(role: str, c: theme.Colors) -> QTextCharFormat:
    inks = {
        "change": c.current,
        "key": c.current,
        "positive": c.positive,
        "negative": c.negative,
        "muted": c.muted,
        "heading": c.muted,
    }
    if label := role.partition("class ")[2]:
        role, inks = "strong", {"strong": c.of_class(int(label))}
    look = QTextCharFormat()
    look.setForeground(QColor(inks.get(role, c.text)))
    if role in ("strong", "key", "positive", "negative", "heading"):
        look.setFontWeight(QFont.Weight.Bold)
    return look


@lru_cache(64)
def _paragraph(
    spans: tuple[Span, ...], size: float, width: float, c: theme.Colors
) -> tuple[QTextLayout, float]:
    words = _INSIDE_A_PAIR.sub(",\u00a0", "".join(span.text for span in spans))
    layout, ranges, start = QTextLayout(words, theme.font(size)), [], 0
    for text, role in spans:
        length = len(text.encode("utf-16-le")) // 2
        if role != "plain":
            ranges.append(part := QTextLayout.FormatRange())
            part.start, part.length, part.format = start, length, _look(role, c)
        start += length
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout, height
