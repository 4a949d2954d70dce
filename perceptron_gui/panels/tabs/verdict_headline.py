"""The verdict in one line, in the colour of good or bad news."""

from PySide6.QtWidgets import QLabel

from core.analysis.answer import Answer
from core.analysis.verdict.words import verdict_text
from perceptron_gui.widgets.parts import set_role


def show_verdict(headline: QLabel, answer: Answer, waiting: str = "") -> None:
    """`waiting` replaces the usual words for as long as there is no verdict."""
    if verdict := answer.verdict:
        headline.setText(verdict_text(answer.run, verdict.separable))
        set_role(headline, "good" if verdict.separable else "warning")
    else:
        usual = "Working it out…" if len(answer.dataset.points) else "Add some points first"
        headline.setText(waiting or usual)
        set_role(headline, "note")
