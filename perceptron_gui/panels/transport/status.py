"""The status line: the weights of the answer, and the counters."""

import re
from time import monotonic

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette, QResizeEvent

from core.analysis.answer import Answer
from core.analysis.outcome import arithmetic_text
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Panel, label, plain_tip

SLOW_COUNT, SLOW_INTERVAL = 10_000_000, 0.5
"""In play, a count that takes more multiplications than this is made only every so many seconds."""


class StatusLine(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._counted = state, 0.0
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
        for signal in (state.player.changed, state.analysis.changed, state.predict.changed):
            signal.connect(self.refresh)
        state.model.moved.connect(self._follow_cursor)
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

    def _follow_cursor(self) -> None:
        slow = self._state.player.playing and self._state.model.run.count_cost > SLOW_COUNT
        if not slow or monotonic() > self._counted + SLOW_INTERVAL:
            self.refresh()
            self._counted = monotonic()

    def _fit_weights(self, answer: Answer) -> bool:
        for room in (56, 46, 36, 20):
            text = answer.weights_text(room)
            if fits := self.weights.fontMetrics().horizontalAdvance(text) <= self.weights.width():
                break
        self.weights.setText(text)
        return fits

    def refresh(self) -> None:
        answer = self._state.answer
        for dropped in range(3):
            self.counters.setText(answer.counters(dropped))
            self._place()
            if self._fit_weights(answer):
                break
        if not self._state.player.playing:
            tip = f"{answer.weights_text(2000)}\n{arithmetic_text(answer.run)}"
            self.weights.setToolTip(plain_tip(tip))
            self.counters.setToolTip(answer.counters() if dropped else "")
