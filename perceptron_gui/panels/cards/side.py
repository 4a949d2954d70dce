"""What takes the place of the tabs while presenting: one card, large."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.panels.cards.registry import CARDS, card_on_show
from perceptron_gui.panels.tabs.step.predict import PredictPanel
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Card, Panel, column, named


class LargeCard(Panel):
    """Each card is built when it is first shown."""

    widened = Signal(float)

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.name = ""
        self.cards: dict[str, QWidget] = {}
        self.predict = PredictPanel(state, by_hands=True)
        self._question = Card(self.predict)
        self._parts = column(self._question, spacing=8)
        self.setLayout(self._parts)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.follow(state.model.retrained, state.display.changed, state.predict.changed)

    def refresh(self) -> None:
        self._question.setVisible(self._state.predict.on)
        name = self.name = card_on_show(self._state)
        self.widened.emit(CARDS[name].share(self._state.answer))
        if name not in self.cards:
            card = self.cards[name] = named(CARDS[name].build(self._state), CARDS[name].title)
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._parts.insertWidget(0, card, 1)
        for each, card in self.cards.items():
            card.setVisible(each == name)
