"""The Step tab: the sums, the algorithm and the neuron."""

from PySide6.QtCore import Qt

from perceptron_gui.panels.neuron import Bars, Neuron
from perceptron_gui.panels.quiz import QuizPanel
from perceptron_gui.panels.sums import Algorithm, StepSums
from perceptron_gui.state.lab import Lab
from perceptron_gui.widgets import Card, Panel, column, label, named, scrolling

MOST_WIRES = 6


class StepTab(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        self.sums, self.algorithm, self.neuron = StepSums(lab), Algorithm(lab), Neuron(lab)
        self.bars, self.quiz = Bars(lab), QuizPanel(lab)
        self._scroller = named(scrolling(self.bars), "Weights")
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._quiz_card = Card(self.quiz)
        self._algorithm_card = Card(label("Algorithm", "heading"), self.algorithm)
        self._neuron_card = Card(label("Neuron", "heading"), self.neuron, self._scroller)
        cards = Card(self.sums), self._quiz_card, self._algorithm_card, self._neuron_card
        layout = column(*cards, spacing=8)
        for index, share in enumerate((20, 0, 14, 17)):
            layout.setStretch(index, share)
        self.setLayout(layout)
        self.follow(lab.model.retrained, lab.quiz.changed, lab.stage.changed)

    def refresh(self) -> None:
        lab, run = self._lab, self._lab.model.run
        presenting = lab.stage.show.presenting
        many = run.space.inputs > 2 or len(run.arithmetic.start) > MOST_WIRES
        self._quiz_card.setVisible(lab.quiz.on)
        self._algorithm_card.setVisible(not (lab.quiz.on or presenting))
        self._neuron_card.setVisible(not presenting)
        self.neuron.setVisible(not many)
        self._scroller.setVisible(many)
