"""The Confusion tab: which class is taken for which."""

from PySide6.QtCore import QEvent

from core.analysis.evaluation.confusion import Confusion
from core.learners.common.rule import Need
from perceptron_gui.panels.charts.grids import GridView, confusion_grid
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import controls, theme
from perceptron_gui.widgets.parts import Card, Panel, column, label, row


class ConfusionTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.table = GridView("Confusion table", self._about)
        self.which = controls.combo("Points", [("training points", False), ("test points", True)])
        self.which.activated.connect(self.refresh)
        self.worst = controls.label()
        self.worst.setFixedHeight(2 * self.worst.fontMetrics().lineSpacing() + 4)
        key = label("A row is a class, and a column what its points are taken for.", "note", True)
        card = Card(
            row(label("Confusion", "heading"), None, self.which), key, self.table, self.worst
        )
        card.parts.setStretch(2, 1)
        self.setLayout(column(card))
        self.follow(*state.answer_signals)

    @property
    def _confusion(self) -> Confusion:
        shown = self._state.answer.shown
        tested = self.which.currentData() and len(shown.dataset.test_points)
        return shown.test_confusion if tested else shown.confusion

    def refresh(self) -> None:
        answer = self._state.answer
        if not (Need.CLASS_SCORES in answer.run.offers and answer.reveals):
            return
        self.which.setVisible(len(answer.dataset.test_points) > 0)
        self.table.show_grid(confusion_grid(answer, self._confusion, theme.colors()))
        worst = self._confusion.worst
        self.worst.setText(f"Most often, {self._about(*worst[:2])}." if worst else "")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.worst.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
            self._refresh_if_shown()

    def _about(self, true: int, said: int) -> str:
        counts, names = self._confusion.counts, (*self._state.answer.dataset.classes, "no class")
        share = f"{counts[true, said]:,} of {counts[true].sum():,}"
        return f"{names[true]} is taken for {names[said]}: {share}"
