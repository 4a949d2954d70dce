"""The card that works one visit as on paper, and the card with the algorithm."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
)

from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, scale_of
from perceptron_gui.widgets.sums_view import SumsView


class StepSums(SumsView):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.setObjectName("sums")
        self._state = state
        self.follow(*state.answer_signals)
        state.player.changed.connect(self.regrow)

    def refresh(self) -> None:
        self.show_sums(self._state.answer.sums)


class Algorithm(Drawing):
    def __init__(self, state: AppState) -> None:
        super().__init__("Algorithm")
        self._state = state
        self.listing, self.lit = state.answer.listing
        self.follow(state.model.moved)

    def sizeHint(self) -> QSize:
        return QSize(300, 106)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 90)

    def refresh(self) -> None:
        if (now := self._state.answer.listing) != (self.listing, self.lit):
            self.listing, self.lit = now
            self.update()

    def draw(self, painter: QPainter) -> None:
        lines, colors = self.listing.lines, theme.colors()
        full = round(13 * scale_of(self) ** 1.5)
        pitch = min(self.height() / len(lines), 1.62 * full)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(13)
        widest = QFontMetricsF(font).horizontalAdvance(max(lines, key=len))
        font.setPixelSize(max(int(min(full, pitch * 0.86, 13 * (self.width() - 4) / widest)), 7))
        painter.setFont(font)
        painter.setPen(QColor(colors.text))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        for number, line in enumerate(lines):
            box = QRectF(0, number * pitch, self.width(), pitch)
            if number == self.lit:
                painter.fillRect(box, QColor(colors.current_wash))
            painter.drawText(box.adjusted(2, 0, 0, 0), flags, line)
