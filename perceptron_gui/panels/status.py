"""The status line, and the box that says how the run ended and what can be done next."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from core.analysis import outcome
from core.analysis.names import weights_text
from core.learners.perceptron.run import Stop
from core.nba.games import is_games
from perceptron_gui.plane.labels import lone_class
from perceptron_gui.state.app_state import AppState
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


class StatusLine(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.weights, self.counters = label(role="strong"), label()
        self.weights.setObjectName("weights")
        self.weights.setAccessibleName("Weights")
        self.counters.setObjectName("counters")
        for each in (self.weights, self.counters):
            each.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            each.setParent(self)
        # The text changes at every frame, which must not lay out or paint anything around it.
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        state.model.moved.connect(self.refresh)
        state.predict.changed.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(300, self.fontMetrics().height() + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _place(self) -> None:
        """By the count of characters, so that the weights do not jitter with every digit."""
        room = self.fontMetrics().horizontalAdvance(re.sub(r"\d", "0", f"0{self.counters.text()}0"))
        self.weights.setFixedSize(max(self.width() - room, 0), self.height())
        self.counters.setFixedSize(room, self.height())
        self.counters.move(self.width() - room, 0)

    def refresh(self) -> None:
        moment = self._state.model.moment
        rule, weights = moment.run.rule, moment.line.own
        counters = outcome.counters(moment, with_wrong=not self._state.predict.on)
        self.counters.setText(counters if len(moment.run.points) else "")
        self._place()
        for room in (56, 46, 36, 20):
            text = weights_text(rule, weights, room)
            if self.weights.fontMetrics().horizontalAdvance(text) <= self.weights.width():
                break
        self.weights.setText(text)
        if not self._state.player.playing:
            self.weights.setToolTip(
                plain_tip(
                    f"{weights_text(rule, weights, 2000)}\n{outcome.arithmetic_text(moment.run)}"
                )
            )


@dataclass(frozen=True)
class Message:
    headline: str = ""
    role: str = "strong"
    detail: str = ""
    button: str = ""
    act: Callable[[], object] | None = None


class Outcome(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.setObjectName("outcome")
        self._state, self._message = state, Message()
        self.headline, self.detail = label(wrap=True), label(role="note", wrap=True)
        self.button = Button(
            "Continue", lambda: self._message.act and self._message.act(), "outlined"
        )
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        text = column(None, self.headline, self.detail, self.bar, None, spacing=1)
        layout = row(text, self.button)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        self._jobs = [job for job in state.model.findChildren(Job) if job.title]
        self._slow = False
        self._watch = QTimer(self, interval=150)
        self._watch.timeout.connect(self._tick)
        for job in self._jobs:
            job.busy_changed.connect(self._busy_changed)
        self.follow(
            state.model.moved, state.analysis.changed, state.display.changed, state.predict.changed
        )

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

    def refresh(self) -> None:
        job = next((job for job in self._jobs if job.busy), None) if self._slow else None
        self._message = message = (
            Message(f"{job.title}…", button="Cancel", act=job.cancel)
            if job
            else message_of(self._state)
        )
        self.bar.setVisible(job is not None)
        if job:
            self.bar.setValue(round(100 * job.share))
        set_role(self.headline, message.role)
        for widget, text in (
            (self.headline, message.headline),
            (self.detail, message.detail),
            (self.button, message.button),
        ):
            if widget.text() != text or widget.isHidden() == bool(text):
                widget.setText(text)
                widget.setVisible(bool(text))
        self.button.setAccessibleName(message.button)


def message_of(state: AppState) -> Message:
    model, analysis = state.model, state.analysis
    run, moment, cycle = model.run, model.moment, analysis.cycle
    if model.problem:
        return Message(model.problem, "error")
    if run.stop is Stop.UNFINISHED and not model.training.busy:
        return Message(
            "Training was cancelled", "warning", "", "Continue", partial(model.carry_on, False)
        )
    if not len(run.points):
        return Message()
    facts = " · ".join(_facts(state))
    if lone_class(state) is not None:
        return Message("Only one class: nothing to tell apart yet", "warning", facts)
    if moment.stop is Stop.CONVERGED:
        verdict = outcome.verdict_text(run, analysis.separable) if analysis.verdict else ""
        done = Message(f"✓ {outcome.ending(run)}", "good", facts or verdict)
        if (
            is_games(model.dataset.table)
            and not state.display.show.presenting
            and not state.predict.on
        ):
            return replace(
                done, button="In words", act=partial(state.display.change, tab="verdict")
            )
        return done
    if moment.stop:
        prospect = (
            outcome.verdict_text(run, analysis.separable, at_limit=True)
            if analysis.verdict
            else "Not finished"
        )
        stopped = Message(
            outcome.ending(run), "warning", " · ".join(filter(None, (prospect, facts)))
        )
        if moment.stop is Stop.PASSES:
            return replace(
                stopped, button="Continue", act=partial(model.carry_on, bool(analysis.separable))
            )
        return stopped
    if cycle and moment.step == cycle.last and not state.predict.on:
        return Message(
            "The weights repeat: it will never finish", "warning", outcome.cycle_text(run, cycle)
        )
    if model.line_before_edit:
        return Message(
            "",
            "",
            "The points changed.",
            "Continue from this line",
            partial(model.continue_from, model.line_before_edit),
        )
    if analysis.verdict and state.verdict_is_due:
        return Message(
            outcome.verdict_text(run, analysis.separable),
            "good" if analysis.separable else "warning",
            facts,
        )
    if any(run.rule.start or ()) and not moment.step:
        from_zero = partial(model.configure, replace(model.rule, start=None))
        return Message("", "", "Starting from given weights.", "Start from zero", from_zero)
    if state.predict.on:
        return Message()
    return Message("", "", facts, "Does a line exist?", partial(state.display.change, asked=True))


def _facts(state: AppState) -> Iterator[str]:
    model, analysis = state.model, state.analysis
    if state.predict.on:
        return
    answer, test = analysis.answer, model.dataset.test_points
    if analysis.variant and answer:
        yield outcome.variant_text(analysis.variant, answer)
    if len(test):
        line = answer.line if answer else model.moment.line
        right = len(test) - line.count_wrong(test, model.rule.tie)
        yield f"Test: {right:,} of {len(test):,} right ({right / len(test):.0%})"
    if model.run.arithmetic.name == "float":
        yield "In float arithmetic"
