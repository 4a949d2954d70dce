"""A network's diagram, with the sums beside it, or below it while an update is taken apart."""

from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.panels.network.card import NetworkCard
from perceptron_gui.panels.tabs.step.sums import StepSums
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Card, Panel, column, row


class NetworkAndSums(Panel):
    def __init__(self, state: AppState, beside: bool = False) -> None:
        super().__init__()
        self._state, self.network, sums = state, NetworkCard(state), StepSums(state)
        self._sums, self._beside = Card(sums), beside
        self.setLayout(layout := (row if beside else column)(self.network, self._sums, spacing=8))
        for card, share in ((self.network, 3), (self._sums, 3 if beside else 2)):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.setStretchFactor(card, share)
        self.follow(state.display.changed)

    def refresh(self) -> None:
        show = self._state.display.show
        self._sums.setVisible(bool(self._beside or show.phase or show.chosen))
