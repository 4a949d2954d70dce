"""Predict mode: each step stops before its outcome, and asks."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from core.teaching.predicting import mark_prediction, outcome_text
from perceptron_gui.state.model import Model


class Standing(NamedTuple):
    """All of the mode that a click of the presenter can change."""

    on: bool = False
    feedback: str = ""
    correct: bool | None = None
    right: int = 0
    asked: int = 0


class PredictMode(QObject):
    changed = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self.on = False
        self.correct: bool | None = None
        """None where the outcome was shown without an answer."""
        self.right = self.asked = 0
        self.feedback = ""
        """How the last answer fared; empty while a question is open."""
        self._seen: set[int] = set()
        self._step = 0
        """That the feedback is about."""
        model.moved.connect(self._follow_cursor)
        model.retrained.connect(self._forget)

    @property
    def asking(self) -> bool:
        """Whether a question is open."""
        moment = self._model.moment
        return self.on and not self.feedback and moment.step < moment.run.steps

    @property
    def standing(self) -> Standing:
        return Standing(self.on, self.feedback, self.correct, self.right, self.asked)

    def take_up(self, standing: Standing) -> None:
        self.on, self.feedback, self.correct, self.right, self.asked = standing
        self._step = self._model.wanted_step
        self.changed.emit()

    def switch(self, on: bool) -> None:
        self.on, self.feedback, self.right, self.asked = on, "", 0, 0
        self._forget()
        self._model.live = self._model.live and not on
        self._model.go(0 if on and self._model.moment.stop else self._model.moment.step)
        self.changed.emit()

    def answer(self, updates: bool, weights: str = "") -> None:
        moment = self._model.moment
        if not (self.asking and (visit := moment.run.at(moment.step + 1).visit)):
            return
        right, feedback = mark_prediction(visit, updates, weights)
        # Only a first answer counts: after going back, the outcome is known.
        if moment.step not in self._seen:
            self.asked += 1
            self.right += right
        self._reveal(feedback, right)

    def advance(self) -> None:
        """Show the outcome of the open question, or ask the next."""
        moment = self._model.moment
        if self.asking and (visit := moment.run.at(moment.step + 1).visit):
            self._reveal(outcome_text(visit))
        else:
            self._ask()

    def _reveal(self, feedback: str, correct: bool | None = None) -> None:
        self._seen.add(self._model.moment.step)
        self._model.go(self._model.moment.step + 1)
        self.feedback, self.correct, self._step = feedback, correct, self._model.wanted_step
        self.changed.emit()

    def _forget(self) -> None:
        self._seen.clear()

    def _follow_cursor(self) -> None:
        """Training that ends in the background moves nothing, and leaves the feedback."""
        if not self.feedback or self._model.wanted_step != self._step:
            self._ask()

    def _ask(self) -> None:
        self.feedback = ""
        if self.on:
            self.changed.emit()
