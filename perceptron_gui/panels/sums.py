"""The card that works one visit as on paper, and the card with the algorithm."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
)

from core.explain.algorithm import listing_of
from core.explain.sums import Span, Sums, question_of, sums_of
from perceptron_gui import theme
from perceptron_gui.state.lab import Lab
from perceptron_gui.widgets import Drawing, scale_of

_INSIDE_A_PAIR = re.compile(r"(?<=\d), (?=[−\d])(?=[^,]*\))")
"""A line may break at a sign, but not here."""


class SumsView(Drawing):
    """Shows any sums. The type shrinks until they fit, so the cards around never move."""

    def __init__(self) -> None:
        super().__init__("Sums")
        self.sums = Sums("")
        self.regrow()

    def regrow(self) -> None:
        """Back to the full size of type. It stays small otherwise, so that play does not jitter."""
        self._size = round(14 * scale_of(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.regrow()

    def sizeHint(self) -> QSize:
        return QSize(300, 172) * scale_of(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 120)

    def show_sums(self, sums: Sums) -> None:
        self.sums = sums
        self.setAccessibleDescription(str(sums))
        self.update()

    def draw(self, painter: QPainter) -> None:
        size = self._size
        blocks, height = self._laid_out(size)
        while height > self.height() and size > 9:
            self._size = size = size - max(1, size // 16)
            blocks, height = self._laid_out(size)
        painter.setPen(QColor(theme.colors().text))
        for at, layout in blocks:
            layout.draw(painter, at)

    def _laid_out(self, size: float) -> tuple[list[tuple[QPointF, QTextLayout]], float]:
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


@lru_cache(32)
def _look(role: str, c: theme.Colors) -> QTextCharFormat:
    inks = {
        "change": c.current,
        "positive": c.positive,
        "negative": c.negative,
        "muted": c.muted,
        "heading": c.muted,
    }
    look = QTextCharFormat()
    look.setForeground(QColor(inks.get(role, c.text)))
    if role in ("strong", "positive", "negative", "heading"):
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


class StepSums(SumsView):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.setObjectName("sums")
        self._lab = lab
        self.follow(lab.model.moved, lab.quiz.changed)
        lab.player.changed.connect(self.regrow)

    def refresh(self) -> None:
        model = self._lab.model
        work = question_of if self._lab.quiz.question else sums_of
        self.show_sums(work(model.moment, model.dataset))


class Algorithm(Drawing):
    def __init__(self, lab: Lab) -> None:
        super().__init__("Algorithm")
        self._lab = lab
        self.listing, self.lit = listing_of(lab.model.run.rule), -1
        self.follow(lab.model.moved)

    def sizeHint(self) -> QSize:
        return QSize(300, 106)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 90)

    def refresh(self) -> None:
        moment = self._lab.model.moment
        listing = listing_of(moment.run.rule)
        if (listing, listing.lit(moment)) != (self.listing, self.lit):
            self.listing, self.lit = listing, listing.lit(moment)
            self.update()

    def draw(self, painter: QPainter) -> None:
        lines, colors = self.listing.lines, theme.colors()
        pitch = min(self.height() / len(lines), 21)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(13)
        widest = QFontMetricsF(font).horizontalAdvance(max(lines, key=len))
        font.setPixelSize(max(int(min(13, pitch * 0.86, 13 * (self.width() - 4) / widest)), 7))
        painter.setFont(font)
        painter.setPen(QColor(colors.text))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        for number, line in enumerate(lines):
            box = QRectF(0, number * pitch, self.width(), pitch)
            if number == self.lit:
                painter.fillRect(box, QColor(colors.current_wash))
            painter.drawText(box.adjusted(2, 0, 0, 0), flags, line)
