"""The Step tab: the sums, the algorithm and the neuron, or a network's diagram."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent

from perceptron_gui.panels.tabs.step.neuron import Bars, Neuron, needs_bars
from perceptron_gui.panels.tabs.step.predict import PredictPanel
from perceptron_gui.panels.tabs.step.sums import Algorithm, StepSums
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Card, Panel, column, label, named, scrolling

if TYPE_CHECKING:
    from perceptron_gui.panels.network.card import NetworkCard

GAP, LEAST_FOR_SUMS = 8, 150
SQUEEZED = 0.7
"""The share of their room that the sums make do with, in smaller type, to keep a diagram."""


class StepTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.sums, self.algorithm, self.neuron = StepSums(state), Algorithm(state), Neuron(state)
        self.bars, self.predict = Bars(state), PredictPanel(state)
        self._scroller = named(scrolling(self.bars), "Weights")
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._predict_card = Card(self.predict)
        self._algorithm_card = Card(label("Algorithm", "heading"), self.algorithm)
        self._neuron_card = Card(label("Neuron", "heading"), self.neuron, self._scroller)
        self._sums_card, self._sums_need = Card(self.sums), 0
        self.network: NetworkCard | None = None
        cards = self._sums_card, self._predict_card, self._algorithm_card, self._neuron_card
        self._cards = column(*cards, spacing=GAP)
        for index, share in enumerate((20, 0, 14, 17)):
            self._cards.setStretch(index, share)
        self.setLayout(self._cards)
        self.follow(state.model.retrained, state.predict.changed, state.display.changed)
        self.sums.cramped.connect(self._make_room)
        state.model.opened.connect(self._start_afresh)
        # Later, when the question and the diagram have taken their new sizes.
        state.predict.changed.connect(self._start_afresh, Qt.ConnectionType.QueuedConnection)

    def refresh(self) -> None:
        state, many = self._state, needs_bars(self._state)
        self._predict_card.setVisible(state.predict.on)
        self.neuron.setVisible(not many)
        self._scroller.setVisible(many)
        self._share_height()

    def _share_height(self) -> None:
        """The sums come first. Where room is short, the algorithm goes, then the neuron."""
        predicting = self._state.predict.on
        margins = self._sums_card.parts.contentsMargins()
        room = self.height() - margins.top() - margins.bottom() - 2 * self._sums_card.frameWidth()
        if predicting:
            room -= GAP + self._predict_card.heightForWidth(self.width())
        sums = max(min(max(self._sums_need, LEAST_FOR_SUMS), room), 1)
        moment = self._state.model.moment
        single = moment.classifier.line is not None and not moment.run.dual
        layered = self._state.answer.diagram is not None
        if layered and not self.network:
            from perceptron_gui.panels.network.card import NetworkCard

            self.network = NetworkCard(self._state)
            self._cards.insertWidget(0, self.network, 25)
        if network := self.network:
            spare = room - GAP - network.minimumSizeHint().height()
            if layered and spare >= SQUEEZED * sums:
                sums = min(sums, spare)
            network.setVisible(layered and spare >= sums)
        self.sums.setMinimumHeight(sums)
        room -= sums
        cards = (self._neuron_card, single), (self._algorithm_card, not (predicting or layered))
        for card, wanted in cards:
            room -= (GAP + card.minimumSizeHint().height()) * wanted
            card.setVisible(wanted and room >= 0)

    def _make_room(self, height: int) -> None:
        """The room is kept, so that the cards hold still from step to step."""
        if height > self._sums_need:
            self._sums_need = height
            self._share_height()

    def _start_afresh(self) -> None:
        self._sums_need = 0
        self.sums.check_room()
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._start_afresh()

    def minimumSizeHint(self) -> QSize:
        """The cards fit the height that there is; they never ask the window for more."""
        return QSize(super().minimumSizeHint().width(), LEAST_FOR_SUMS)

    def hasHeightForWidth(self) -> bool:
        return False
