"""The questions of predict mode."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from core.errors import InputError
from core.learners.common.rule import Need
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, Panel, column, label, named, row, set_role


class PredictPanel(Panel):
    def __init__(self, state: AppState, by_hands: bool = False) -> None:
        """`by_hands` is for a room: nothing is typed."""
        super().__init__()
        self._by_hands = by_hands
        self._state, predict = state, state.predict
        self.score, self.text = label(role="heading"), label(wrap=True)
        self.weights = named(QLineEdit(), "New weights")
        # A moment later, or the same Enter would go on to the next question too.
        self.weights.returnPressed.connect(
            lambda: QTimer.singleShot(0, self, partial(self._answer, True))
        )
        self.no = Button("No update", lambda: self._answer(False), "outlined")
        self.yes = Button("Update", lambda: self._answer(True), "outlined")
        self.next = Button("Next point", predict.advance, "outlined")
        answers = row(self.weights, self.no, self.yes, self.next, None)
        answers.setStretch(0, 1)
        if by_hands:
            self.setLayout(column(self.score, self.text, answers))
        else:  # On two rows, which leaves a network's diagram its room in a low window.
            answers.addWidget(self.score)
            self.setLayout(column(self.text, answers))
        predict.changed.connect(self.weights.clear)
        predict.changed.connect(self._drop_focus)
        self.follow(predict.changed)

    def refresh(self) -> None:
        predict, moment = self._state.predict, self._state.model.moment
        asking, symbols = predict.asking, moment.run.rule.symbols
        self.score.setText(f"{predict.right} of {predict.asked} right")
        self.score.setVisible(bool(predict.asked))
        question = "Will this step make an update? If you can, type the new weights too."
        question = "Hands up: will this step make an update?" if self._by_hands else question
        always = Need.LOSS in moment.run.offers
        question = "What are the weights after this update?" if always else question
        closing = "The run has ended." if moment.step else "Add some points first."
        self.text.setText(predict.feedback or (question if asking else closing))
        roles = {True: "good", False: "warning", None: "strong"}
        set_role(self.text, roles[predict.correct] if predict.feedback else "")
        each = "neuron" if always else "class"
        self.weights.setPlaceholderText(
            f"New {symbols.weights}"
            + f", then {symbols.bias}" * moment.run.rule.learns_bias
            + f", {each} by {each}" * (len(moment.run.biases) > 1)
        )
        self.weights.setVisible(asking and not self._by_hands)
        self.yes.setVisible(asking and not (always and self._by_hands))
        self.no.setVisible(asking and not always)
        self.next.setVisible(not asking and moment.step < moment.run.steps)
        if self._by_hands or not predict.on:
            return
        if not isinstance(QApplication.focusWidget(), QLineEdit) or self.weights.hasFocus():
            (self.weights if asking else self).setFocus()

    def _drop_focus(self) -> None:
        """Or hiding would hand the focus on, as if by Tab."""
        if not self._state.predict.on and (self.hasFocus() or self.weights.hasFocus()):
            self.window().setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on to the next question."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self._state.predict.advance()
        else:
            event.ignore()

    def _answer(self, updates: bool) -> None:
        try:
            self._state.predict.answer(updates, self.weights.text())
        except InputError as error:
            self.text.setText(str(error))
            set_role(self.text, "error")
            self.weights.setFocus()
