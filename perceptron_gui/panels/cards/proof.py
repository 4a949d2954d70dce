"""The cards of the verdict: the curves of the proof, and whether any line exists."""

from PySide6.QtWidgets import QSizePolicy

from core.analysis.verdict.words import bound_text, proof_text
from perceptron_gui.panels.cards.tables import TableCard, lines_cells
from perceptron_gui.panels.charts.growth import GrowthChart
from perceptron_gui.panels.tabs.verdict_headline import show_verdict
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Panel, column, label


class ProofCard(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.chart = state, GrowthChart(state)
        self.bound = label(wrap=True)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(layout := column(self.chart, self.bound))
        layout.setStretch(0, 1)
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        answer = self._state.answer
        verdict, updates = answer.verdict, answer.moment.updates
        text = bound_text(answer.run, verdict, updates) if verdict else "Working it out…"
        self.bound.setText(text.partition("\n")[0])


class VerdictCard(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.headline, self.proof = label(wrap=True), label(wrap=True)
        self.lines = TableCard("Lines", state, lines_cells)
        self.setLayout(layout := column(self.headline, self.proof, self.lines))
        layout.setStretch(2, 1)
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        answer = self._state.answer
        run, verdict = answer.run, answer.verdict
        show_verdict(self.headline, answer, "No verdict yet")
        wanted = "proof" in self._state.display.show.overlays
        self.proof.setText(proof_text(answer.dataset, run, verdict) if verdict and wanted else "")
        self.proof.setVisible(bool(self.proof.text()))
