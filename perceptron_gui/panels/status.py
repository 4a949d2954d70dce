"""The status line: the weights of the answer, and the counters."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette, QResizeEvent

from core.analysis.outcome import arithmetic_text
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Panel, label, plain_tip


class StatusLine(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.weights, self.counters = label(role="strong"), label()
        self.weights.setObjectName("weights")
        self.weights.setAccessibleName("Weights")
        self.counters.setObjectName("counters")
        for each in (self.weights, self.counters):
            each.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            each.setParent(self)
        # The text changes at every frame, which must not lay out or paint anything around it.
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        for signal in (state.model.moved, state.analysis.changed, state.predict.changed):
            signal.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(300, self.fontMetrics().height() + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _place(self) -> None:
        """By the count of characters, so that the weights do not jitter with every digit."""
        room = self.fontMetrics().horizontalAdvance(re.sub(r"\d", "0", f"0{self.counters.text()}0"))
        self.weights.setFixedSize(max(self.width() - room, 0), self.height())
        self.counters.setFixedSize(room, self.height())
        self.counters.move(self.width() - room, 0)

    def refresh(self) -> None:
        answer = self._state.answer
        self.counters.setText(answer.counters)
        self._place()
        for room in (56, 46, 36, 20):
            text = answer.weights_text(room)
            if self.weights.fontMetrics().horizontalAdvance(text) <= self.weights.width():
                break
        self.weights.setText(text)
        if not self._state.player.playing:
            tip = f"{answer.weights_text(2000)}\n{arithmetic_text(answer.run)}"
            self.weights.setToolTip(plain_tip(tip))
