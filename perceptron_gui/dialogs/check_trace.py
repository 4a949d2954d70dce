"""Check my trace: a student's weights by hand, against the run."""

from functools import partial

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QWidget

from core.errors import InputError
from core.teaching.trace_check import TraceCheck, check_trace, wanted_text
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.jobs import Job
from perceptron_gui.widgets.parts import Card, column, label, named, row, set_role
from perceptron_gui.widgets.sums_view import SumsView


class CheckTraceDialog(QDialog):
    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check my trace")
        self.resize(470, 520)
        self._state, self._job = state, Job(self)
        wanted = wanted_text(state.model.run)
        ask = label(
            f"Paste your result after each update, one to a line: {wanted}.",
            wrap=True,
        )
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Your trace")
        self.text.setPlaceholderText("0, 0, −1\nθ = (0, 1), θ₀ = 0")
        self.text.setPlainText(state.display.show.trace_to_check)
        self.text.textChanged.connect(
            lambda: state.display.change(trace_to_check=self.text.toPlainText())
        )
        self.check, close = QPushButton("Check", default=True), QPushButton("Close")
        self.outcome, self.explanation = label(wrap=True), label(role="strong", wrap=True)
        self.sums = SumsView()
        self._card = Card(self.sums)
        layout = column(
            ask,
            self.text,
            self.outcome,
            self.explanation,
            self._card,
            row(None, self.check, close),
            spacing=8,
        )
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self._card.hide()
        self.check.clicked.connect(self._check)
        close.clicked.connect(self.reject)

    def _check(self) -> None:
        model = self._state.model
        self._job.start(
            partial(check_trace, self.text.toPlainText(), model.dataset, model.run),
            self._show,
            self._refuse,
        )

    def _show(self, marking: TraceCheck) -> None:
        self.outcome.setText(marking.text)
        set_role(self.outcome, "good" if marking.correct else "warning")
        unexplained = (
            "" if marking.correct else "No usual convention explains it: look at the sums."
        )
        self.explanation.setText(
            "\n".join(marking.explanations) or unexplained * bool(marking.sums)
        )
        self._card.setVisible(marking.sums is not None)
        if marking.sums:
            self.sums.show_sums(marking.sums)
        if marking.step is not None:
            self._state.player.go(marking.step)

    def _refuse(self, error: InputError) -> None:
        self._show(TraceCheck(str(error)))
