"""The phases of an update above the diagram. It fills any room, and needs only the state."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis.backpropagation.phases import PHASES, UNDER_WAY, Phase
from perceptron_gui.panels.network.diagram import DiagramView
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, Card, label, row


class NetworkCard(Card):
    def __init__(self, state: AppState) -> None:
        self.diagram, self._state, strip = DiagramView(state), state, row(spacing=4)
        self._strip = QWidget()
        self._strip.setLayout(strip)
        super().__init__(self._strip, self.diagram, margins=(8, 6, 8, 5))
        self.phases: dict[Phase, Button] = {}
        for phase in PHASES:
            if self.phases:
                strip.addWidget(label("›", "note"))
            button = self.phases[phase] = Button(phase.title(), partial(self._go, phase), "phase")
            button.setCheckable(True)
            button.setToolTip("Take an update in phases. Step and Back then go by phases too.")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            strip.addWidget(button, 1)
        for signal in state.answer_signals:
            signal.connect(self._show_phase)
        self._show_phase()

    def _show_phase(self) -> None:
        answer = self._state.answer
        self._strip.setHidden(self._state.predict.on)  # The question needs its room.
        for phase, button in self.phases.items():
            button.setChecked(phase == answer.phase)
            button.setEnabled(answer.has_phases)

    def _go(self, phase: Phase) -> None:
        """To a phase of the update on show. Forward begins the next, once that one is made."""
        answer, player = self._state.answer, self._state.player
        step = answer.moment.step
        begins = phase == "forward" and not answer.moment.stop
        update = step + 1 if answer.phase in UNDER_WAY or begins or not step else step
        if phase == answer.phase:
            player.go(step)
        else:
            player.go(update - (phase in UNDER_WAY), phase)
        self._show_phase()
