"""The Verdict tab: whether a line exists, how each line fares, and the mistake bound."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from core.analysis.evaluation.evaluation import Evaluation, Margin
from core.analysis.verdict.words import bound_text, proof_text
from core.learners.common.notation import weights_text
from core.learners.common.rule import Need
from core.text.numbers import figure, percent
from perceptron_gui.panels.charts.growth import GrowthCard
from perceptron_gui.panels.tabs.verdict_headline import show_verdict
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import (
    Button,
    Card,
    Panel,
    column,
    label,
    row,
    scrolling,
)

MOST_LINES = 4


def _distance(margin: Margin | None) -> str:
    return figure(margin.distance) if margin else "–"


COLUMNS: dict[str, Callable[[Evaluation], str]] = {
    "wrong": lambda line: f"{line.wrong:,}",
    "right": lambda line: percent(line.accuracy),
    "test": lambda line: percent(line.test_accuracy or 0),
    "margin": lambda line: _distance(line.own_margin),
    "standardised": lambda line: _distance(line.margin),
}


class VerdictTab(Panel):
    def __init__(self, state: AppState, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self.headline, self.proof = label(wrap=True), label(role="note", wrap=True)
        self.bound, self.reading = label(wrap=True), label(wrap=True)
        self.note, grid = label(role="note", wrap=True), QGridLayout()
        self.cells = [[label("Lines", "heading"), *(label(name, "note") for name in COLUMNS)]]
        self.cells += [[label() for _ in self.cells[0]] for _ in range(MOST_LINES)]
        for down, cells in enumerate(self.cells):
            for across, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if across else Qt.AlignmentFlag.AlignLeft
                grid.addWidget(cell, down, across, side)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(0, 1)

        def buttons(*names: str) -> list[Button]:
            return [Button(actions[name], role="outlined") for name in names]

        self._reading_card = Card(label("What the line says", "heading"), self.reading)
        self._bound_card = Card(label("Mistake bound", "heading"), self.bound)
        self.growth, page = GrowthCard(state), QWidget()
        cards = (
            Card(row(self.headline, *buttons("proof")), self.proof),
            self._reading_card,
            self.growth,
            Card(grid, self.note, row(*buttons("margin", "best", "start_from_my_line"), None)),
            self._bound_card,
        )
        page.setLayout(column(*cards, None, spacing=8))
        self.setLayout(column(scrolling(page)))
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        answer, mine = self._state.answer, self._state.display.my_line
        run, verdict = answer.run, answer.verdict
        show_verdict(self.headline, answer)
        self.proof.setText(proof_text(answer.dataset, run, verdict) if verdict else "")
        self.bound.setText(bound_text(run, verdict, answer.moment.updates) if verdict else "–")
        self._bound_card.setVisible(Need.LOSS not in run.offers)
        self.growth.setVisible(bool(verdict) and run.rule.has_mistake_bound)
        lines = answer.learned, answer.variant, mine, answer.best
        self._fill([line for line in lines if line and len(run.points)])
        notes = [
            f"My line: {weights_text(run.rule, mine.classifier.weights)}."
            if mine
            else "To add your own, choose My line above and drag across the plane."
        ]
        if run.space.mean is not None:
            notes.append("A margin is in the data’s own units, and then in standardised ones.")
        if not run.space.straight:
            notes.append("A trained line’s margin is in the new features.")
        self.note.setText(" ".join(notes))
        self.reading.setText(answer.findings.in_words if answer.moment.stop else "")
        self._reading_card.setVisible(bool(self.reading.text()))
        self.proof.setVisible(not self.reading.text())  # It makes room for that.

    def _fill(self, lines: list[Evaluation]) -> None:
        answer = self._state.answer
        unused = {
            "test": not len(answer.dataset.test_points),
            "standardised": answer.run.space.mean is None,
        }
        unused["right"] = not (unused["test"] or unused["standardised"])  # There is no room.
        shown = [True, *(not unused.get(name) for name in COLUMNS)]
        for cell, visible in zip(self.cells[0], shown, strict=True):
            cell.setVisible(visible)
        for place, cells in enumerate(self.cells[1:]):
            for cell, visible, text in zip(cells, shown, (_name, *COLUMNS.values()), strict=True):
                cell.setVisible(visible and place < len(lines))
                cell.setText(text(lines[place]) if visible and place < len(lines) else "")


def _name(line: Evaluation) -> str:
    return line.name
