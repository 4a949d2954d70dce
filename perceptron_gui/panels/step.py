"""The Step tab: the sums, the algorithm and the neuron."""

from PySide6.QtCore import Qt

from perceptron_gui.panels.neuron import Bars, Neuron
from perceptron_gui.panels.predict import PredictPanel
from perceptron_gui.panels.sums import Algorithm, StepSums
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Card, Panel, column, label, named, scrolling

MOST_WIRES = 6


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
        cards = Card(self.sums), self._predict_card, self._algorithm_card, self._neuron_card
        layout = column(*cards, spacing=8)
        for index, share in enumerate((20, 0, 14, 17)):
            layout.setStretch(index, share)
        self.setLayout(layout)
        self.follow(state.model.retrained, state.predict.changed, state.display.changed)

    def refresh(self) -> None:
        state, run = self._state, self._state.model.run
        presenting = state.display.show.presenting
        many = run.space.inputs > 2 or len(run.arithmetic.start) > MOST_WIRES
        self._predict_card.setVisible(state.predict.on)
        self._algorithm_card.setVisible(not (state.predict.on or presenting))
        self._neuron_card.setVisible(not presenting)
        self.neuron.setVisible(not many)
        self._scroller.setVisible(many)
