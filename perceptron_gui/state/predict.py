"""Predict mode: each step stops before its outcome, and asks."""

from PySide6.QtCore import QObject, Signal

from core.errors import InputError
from core.learners.perceptron.run import Visit
from core.teaching.trace_check import matches, parse_trace
from core.text.numbers import counted
from perceptron_gui.state.model import Model


class PredictMode(QObject):
    changed = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self.on = self.correct = False
        self.right = self.asked = 0
        self.feedback = ""
        """How the last answer fared; empty while a question is open."""
        self._seen: set[int] = set()
        model.moved.connect(self._ask)
        model.retrained.connect(self._forget)

    @property
    def question(self) -> Visit | None:
        """The visit whose outcome is being asked for."""
        moment = self._model.moment
        if not self.on or self.feedback or moment.step == moment.run.steps:
            return None
        return moment.run.at(moment.step + 1).visit

    def switch(self, on: bool) -> None:
        self.on, self.right, self.asked = on, 0, 0
        self._forget()
        self._model.live = self._model.live and not on
        self._model.go(0 if on and self._model.moment.stop else self._model.moment.step)
        self.changed.emit()

    def answer(self, updates: bool, weights: str = "") -> None:
        visit = self.question
        if visit is None:
            return
        rows = []
        if updates:
            if not weights.strip():
                raise InputError("Type the new weights first, such as 1, −2, 0.")
            try:
                rows = parse_trace(weights, len(visit.x), self._model.rule.bias)
            except InputError as error:
                wanted = counted(len(visit.x), "weight") + " and the bias" * self._model.rule.bias
                raise InputError(f"Type {wanted}.") from error
        right = updates == visit.updated and all(matches(row, visit.after) for row in rows)
        # Only a first answer counts: after going back, the outcome is known.
        if self._model.moment.step not in self._seen:
            self.asked += 1
            self.right += right
        if right:
            self._reveal("✓ Right.", correct=True)
        elif updates == visit.updated:
            self._reveal("✗ It does cause an update, but to other weights.")
        else:
            self._reveal("✗ It causes an update." if visit.updated else "✗ It causes no update.")

    def advance(self) -> None:
        """Skip the open question, or go on to the next."""
        if self.question:
            self._reveal("Skipped.")
        else:
            self._ask()

    def _reveal(self, feedback: str, correct: bool = False) -> None:
        self._seen.add(self._model.moment.step)
        self._model.go(self._model.moment.step + 1)
        self.feedback, self.correct = feedback, correct
        self.changed.emit()

    def _forget(self) -> None:
        self._seen.clear()

    def _ask(self) -> None:
        self.feedback = ""
        if self.on:
            self.changed.emit()
