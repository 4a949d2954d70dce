"""The box that says how the run ended, and offers what can be done next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from core.analysis.outcome import Next, Offer, Outcome, outcome_of
from core.learners.common.run import Stop
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.model import END
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.jobs import Job
from perceptron_gui.widgets.parts import (
    Button,
    Panel,
    column,
    label,
    named,
    plain_tip,
    row,
    set_role,
)

LEAST_TYPE = 10
type Choices = dict[str, Callable[[], object]]
"""What each button says, and what it does."""


class OutcomeBox(Panel):
    """A headline and at most two notes. They wrap, and then shrink, so it never needs more room."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.setObjectName("outcome")
        self._state, self._slow = state, False
        self._choices: Choices = {}
        self._shown: object = None
        self.headline, self.lines = (
            label(wrap=True),
            [label(role="note", wrap=True) for _ in range(2)],
        )
        self.buttons = [
            Button("Continue", partial(self._choose, place), "outlined") for place in (0, 1)
        ]
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        for each in (self.headline, *self.lines):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        text = column(None, self.headline, *self.lines, self.bar, None, spacing=0)
        layout = row(text, column(None, *self.buttons, None, spacing=2))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._jobs = [job for job in state.model.findChildren(Job) if job.title]
        self._watch = QTimer(self, interval=150)
        self._watch.timeout.connect(self._tick)
        for job in self._jobs:
            job.busy_changed.connect(self._busy_changed)
        self.follow(*state.answer_signals)

    def _choose(self, place: int) -> None:
        with self._state.noting_refusals():
            for act in list(self._choices.values())[place : place + 1]:
                act()

    def _busy_changed(self) -> None:
        if not any(job.busy for job in self._jobs):
            self._watch.stop()
            self._slow = False
            self.refresh()
        elif not self._watch.isActive():
            self._watch.start()

    def _tick(self) -> None:
        self._slow = True
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        job = next((job for job in self._jobs if job.busy), None) if self._slow else None
        if job:
            outcome, self._choices = Outcome(f"{job.title}…"), {"Cancel": job.cancel}
            self.bar.setValue(round(100 * job.share))
        else:
            outcome, self._choices = _message(self._state)
        if (shown := (outcome, list(self._choices), self.size())) != self._shown:
            self._shown = shown
            self.bar.setVisible(job is not None)
            problem = self._state.model.problem
            role = (
                "error" if problem else "strong" if job else "good" if outcome.good else "warning"
            )
            set_role(self.headline, role)
            self._show(outcome)

    def _show(self, outcome: Outcome) -> None:
        for button, title in zip(self.buttons, [*self._choices, "", ""], strict=False):
            button.setText(title)
            button.setAccessibleName(title or "Offer")
            button.setVisible(bool(title))
        buttons = [button.sizeHint().width() + 8 for button in self.buttons if button.text()]
        room = self.width() - max(buttons, default=0)
        texts = outcome.headline, *outcome.lines, "", ""
        size = self._size_for(texts, room)
        sheet = f"font-size: {size}px" * (size != self.font().pixelSize())
        for each, text in zip((self.headline, *self.lines), texts, strict=False):
            if sheet != each.styleSheet():
                each.setStyleSheet(sheet)
            each.setText(text)
            each.setVisible(bool(text))
        self.setToolTip(plain_tip("\n".join(filter(None, texts))))
        self.setAccessibleDescription(" ".join(filter(None, texts)))

    def _size_for(self, texts: Sequence[str], width: int) -> int:
        """The largest type in which the headline and the notes fit."""

        def height(size: int) -> int:
            return sum(
                QFontMetrics(theme.font(size, bold=not place))
                .boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text)
                .height()
                for place, text in enumerate(texts)
                if text
            )

        sizes = range(self.font().pixelSize(), LEAST_TYPE, -1)
        return next((size for size in sizes if height(size) <= self.height()), LEAST_TYPE)


def _message(state: AppState) -> tuple[Outcome, Choices]:
    """The state of the window comes before that of the run."""
    model = state.model
    if model.problem:
        return Outcome(model.problem), {}
    if model.run.stop is Stop.UNFINISHED and not model.training.busy:
        return Outcome("Training was cancelled"), {"Continue": partial(model.carry_on, False)}
    earlier = model.line_before_edit
    if earlier and len(model.run.points) and state.answer.lone_class is None:
        again = partial(model.continue_from, earlier)
        return Outcome(lines=("The points changed.",)), {"Continue from this line": again}
    outcome = outcome_of(state.answer)
    offers = (
        o
        for o in outcome.offers
        if o.kind is not Next.IN_WORDS or not state.display.show.presenting
    )
    return outcome, {offer.title: partial(_take, state, offer) for offer in offers}


def _take(state: AppState, offer: Offer) -> None:
    model, verdict = state.model, state.answer.verdict
    match offer.kind:
        case Next.CONTINUE:
            model.carry_on(bool(verdict and verdict.separable and model.rule.finds_any_line))
        case Next.VERDICT:
            state.display.change(asked=True)
        case Next.IN_WORDS:
            state.display.change(tab="verdict")
        case Next.CHOOSE if offer.choice:
            model.edit("Choose columns", replace(model.dataset, choice=offer.choice))
        case Next.FINISH | Next.RESTART:
            # Passes that Continue added are no part of the settings.
            rule = (offer.rule or model.rule).changed(passes=model.rule.passes)
            if rule.rate != model.rule.rate:  # Or the old one would be back with the next data.
                model.prefer("rate", rule.rate)
            model.configure(rule, offer.transform)
            model.go(END if offer.kind is Next.FINISH else 0)
