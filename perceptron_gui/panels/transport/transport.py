"""The card below the plane: the buttons that move the cursor, the status and the timeline."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSlider

from perceptron_gui.panels.charts.runs import Timeline
from perceptron_gui.panels.transport.outcome import OutcomeBox
from perceptron_gui.panels.transport.status import StatusLine
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.player import SPEEDS
from perceptron_gui.widgets.parts import Button, Card, label, named, row, scale_of

FOOT = 54
"""The height of the timeline and the result."""


class Transport(Card):
    def __init__(self, state: AppState, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._state, self._player = state, state.player
        self.play = Button(actions["play"], role="primary")
        self.speed = named(QSlider(Qt.Orientation.Horizontal), "Speed", "speed")
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.valueChanged.connect(state.player.set_speed)
        self.status, self.outcome = StatusLine(state), OutcomeBox(state)
        self.timeline: Timeline | None = None
        self._buttons = row(
            Button(actions["reset"], icon_only=True),
            Button(actions["back"]),
            self.play,
            Button(actions["step"]),
            Button(actions["next_update"]),
            Button(actions["run_to_end"], icon_only=True),
            label("  Speed "),
            self.speed,
            None,
            spacing=2,
        )
        self.status.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self._top = row(self._buttons, self.status, spacing=4)
        self._top.setStretch(1, 1)
        # Of a fixed height, so that no result, however long, moves the buttons.
        self._chart = row(None, spacing=0)
        self.outcome.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.outcome.setFixedHeight(FOOT)
        self._bottom = row(self._chart, self.outcome, spacing=18)
        self.parts.addLayout(self._top)
        self.parts.addLayout(self._bottom)
        state.player.changed.connect(self._show_speed)
        state.model.retrained.connect(self._add_timeline)
        self._show_speed()

    def _add_timeline(self) -> None:
        """Only once there are points, since building a plot would delay the first paint."""
        if self.timeline is None and len(self._state.model.run.points):
            self.timeline = Timeline(self._state)
            self.timeline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._chart.insertWidget(0, self.timeline, 1)

    def _show_speed(self) -> None:
        self.speed.blockSignals(True)
        self.speed.setValue(self._player.level)
        self.speed.blockSignals(False)
        self.speed.setToolTip(SPEEDS[self._player.level].title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the status has no room beside the buttons, it goes below them."""
        scale, ways = scale_of(self), QBoxLayout.Direction
        self.play.setMinimumWidth(round(92 * scale))
        self.outcome.setFixedHeight(round(FOOT * scale))
        self.speed.setFixedWidth(round(88 * scale))
        self._top.setDirection(
            ways.LeftToRight if self.width() > 1240 * scale else ways.TopToBottom
        )
        box = round(min(max(400 * scale, self.width() * 0.44), self.width() * 0.55))
        self._bottom.setStretch(0, self.width() - box)
        self._bottom.setStretch(1, box)
