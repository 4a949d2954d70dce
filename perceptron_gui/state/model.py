"""The data, the rule and the cursor."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.arrays import Ints
from core.data.classes import fitted
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.table import Table
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.classifier import Classifier
from core.learners.common.layers import carried_over
from core.learners.common.rule import MAX_PASSES, Rule
from core.learners.common.run import Run, Stop
from core.learners.common.setting import Scope, settings_of
from core.learners.registry import course_of, departures, learner_of, suited, switched, train
from core.progress import Progress
from perceptron_gui.state.edits import DataEdit, NetworkEdit, Place
from perceptron_gui.widgets.jobs import Job

END = 2**62
"""A step past the end of any run."""
NO_ROWS: Ints = np.empty(0, np.int64)
HEAD_START = 0.006
"""Seconds of training before the rest goes to the background."""
LARGE = 200_000
"""With more numbers than this, even the head start is taken in the background."""
UNDO_BYTES = 2_000_000_000


class Model(QObject):
    opened = Signal()
    """A data set took the place of the last."""
    edited = Signal()
    """The data set changed, also by being opened."""
    retrained = Signal()
    moved = Signal()
    """The moment changed, also by retraining."""
    selected = Signal()
    reclassed = Signal(int)
    """Another rule has left so many rows out of its classes."""
    recorded = Signal()
    """An edit has gone onto the undo stack."""

    def __init__(self, parent: QObject, rule: Rule) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.training = Job(self, "Training")
        self.dataset, self.title = Dataset.empty(), "Untitled"
        self.saved: Table | None = self.dataset.table
        """The table as it was opened or last saved."""
        self.rule = self.usual_rule = rule
        """A lesson or a comparison may bring its own rule; the usual one is the user's choice."""
        self.transform = Transform()
        self.selection = NO_ROWS
        self.live = False
        self.gesture: object = None
        """The gesture whose edit is being made."""
        self.line_before_edit: Classifier | None = None
        """The line from before the last edit."""
        self.problem = ""
        """Why there is no run, where the data and the settings allow none."""
        self._passes: int | None = None
        self._typed: set[str] = set()
        self._furthest = self.wanted_step = 0
        """Where the cursor is to be, which training may have yet to reach."""
        self._retrain(0)

    # The data

    def open(
        self,
        dataset: Dataset,
        rule: Rule | None = None,
        transform: Transform | None = None,
        step: int = 0,
        title: str = "",
    ) -> None:
        self.history.clear()
        # Each step keeps a table, which matters only for the very largest.
        size = 12 * len(dataset.table) * len(dataset.table.columns)
        self.history.setUndoLimit(max(UNDO_BYTES // size, 10) if size > 200_000 else 0)
        self.title = title
        if rule is None:
            dataset, rule = suited(dataset, self.usual_rule)
        self.dataset, self.saved = dataset, dataset.table
        self.selection, self.line_before_edit = NO_ROWS, None
        self.rule, self.transform = rule, transform or Transform()
        self._restart(step, announce=True)
        self.opened.emit()

    def open_run(self, dataset: Dataset, run: Run) -> None:
        """Show a run that is already trained."""
        self.dataset, self.rule, self.transform = dataset, run.rule, run.space.transform
        self._adopt(run, announce=True)

    def edit(
        self, text: str, dataset: Dataset, select: Ints = NO_ROWS, gesture: object = None
    ) -> None:
        """Change the data. Edits that name the same gesture make one undo step."""
        self.gesture = gesture
        self._record(DataEdit(self, text, dataset, select, gesture))
        self.gesture = None

    def _record(self, edit: QUndoCommand) -> None:
        self.history.push(edit)
        self.recorded.emit()

    @property
    def modified(self) -> bool:
        return self.dataset.table is not self.saved

    def select(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selected.emit()

    @property
    def place(self) -> Place:
        return Place(self.rule, self.transform, self._passes, self.moment.step)

    def restore(self, dataset: Dataset, selection: Ints, place: Place | None = None) -> None:
        """Put a data set in place, for the undo stack; with `place`, just as it once was."""
        if place is None and dataset.choice != self.dataset.choice:
            dataset, self.rule = suited(dataset, self.rule)
        now, before = ([each.name for each in d.features] for d in (dataset, self.dataset))
        if len({(len(d.classes), max(len(d.targets), 1)) for d in (dataset, self.dataset)}) > 1:
            self.rule = self.rule.without("start")
        if self.moment.updates:
            self.line_before_edit = self.moment.classifier
        self.dataset, self.selection = dataset, selection
        self.rule = self.rule.for_points(len(dataset.points))
        if now != before:
            self.line_before_edit, self.rule = None, self.rule.without("start")
            self.transform = replace(self.transform, hidden=())
        if place:
            self.rule, self.transform = place.rule, place.transform
            self._restart(place.step, announce=True, passes=place.passes)
        else:
            self._restart(0, announce=True)

    # The settings

    def configure(self, rule: Rule | None = None, transform: Transform | None = None) -> None:
        """Change the rule or the transform; settings that do not fit the data raise InputError."""
        rule, transform = rule or self.rule, transform or self.transform
        width = transform.width(len(self.dataset.features))
        if transform != self.transform and rule.start == self.rule.start:
            rule = replace(rule, start=self._start_under(transform))
        settings = settings_of(type(rule))
        same_run = (type(rule), transform) == (type(self.rule), self.transform) and all(
            settings[name].cosmetic for name in rule.differences(self.rule)
        )
        if not same_run:
            rule = rule.without("picks")
        refitted = rule.takes is not self.rule.takes
        dataset = fitted(self.dataset, rule.takes) if refitted else self.dataset
        rule.check_points(dataset.points, width)
        hidden = len(self.dataset.usable) - len(dataset.usable)
        self.dataset, self.rule, self.transform = dataset, rule, transform
        self.line_before_edit = None
        if same_run:
            self._retrain(END if self.moment.stop else self.moment.step)
        else:
            self._restart(0, announce=refitted)
        if hidden > 0:
            self.reclassed.emit(hidden)

    def _start_under(self, transform: Transform) -> tuple[float, ...] | None:
        """The same start line in other units; none for other features."""
        start, x = self.rule.start, self.dataset.points.x
        only_scaled = replace(transform, standardize=self.transform.standardize) == self.transform
        if self.run.dual and only_scaled:
            return start
        if not (
            start and only_scaled and self.rule.bias and self.ready and self.moment.classifier.line
        ):
            return None
        line = transform.fit(x).trained_units(self.run.space.own_units(start))
        return tuple(float(f"{weight:.13g}") for weight in line)

    def prefer(self, name: str, value: Any) -> None:
        """Change a field of the rule, now and, as far as it lasts, for later data."""
        self.configure(self.rule.changed(**{name: value}))
        setting = settings_of(type(self.rule))[name]
        if setting.scope is not Scope.DATA and type(self.usual_rule) is type(self.rule):
            with suppress(InputError):  # It may not go with the usual rule's other fields.
                self.usual_rule = self.usual_rule.changed(**{name: value})
        self._typed.add(name)

    def drag(self, name: str, value: float) -> None:
        """The same from a slider. At the end of a run the cursor stays there, as under Live."""
        at_end = self.moment.stop or self.wanted_step == END
        self.prefer(name, value)
        if at_end:
            self.go(END)

    def choose_course(self, name: str) -> None:
        """Numbers that the user typed stay, and a threshold,
        unless they choose the course that they are on."""
        typed = {"rate", "passes"} & (self._typed | departures(self.usual_rule).keys())
        typed |= {"notation"} if self.rule.symbols.threshold else set()
        self._typed = set() if name == course_of(self.rule) else typed
        rule, targets = switched(self.rule, name, self._typed), self.dataset.points.targets
        self.configure(rule if targets is None else rule.aiming_at(targets) or rule)
        self.usual_rule = switched(self.usual_rule, name, self._typed)

    def set_layers(self, sizes: Sequence[int]) -> None:
        """Given start weights stay, where their neurons do."""
        given = self.run.at(0).classifier.layers if self.rule.start else ()
        before = self.place
        self.configure(self.rule.with_layers(sizes))
        if given and self.ready:
            start = carried_over(given, self.run.at(0).classifier.layers)
            self.configure(replace(self.rule, start=start))
        self._record(NetworkEdit(self, "Change the layers", before))

    def set_start(self, start: tuple[float, ...]) -> None:
        before = self.place
        self.configure(replace(self.rule, start=start))
        self._record(NetworkEdit(self, "Type a start weight", before))

    def continue_from(self, classifier: Classifier) -> None:
        """Make these the start weights."""
        space, line = self.run.space, classifier.line
        start = tuple(map(float, classifier.weights))
        if line and not self.run.dual and not (line.space.mean is None and space.mean is None):
            start = space.trained_units(line.own)
        self.configure(replace(self.rule, start=start if self.rule.bias else (*start[:-1], 0.0)))

    def pick(self, row: int) -> None:
        """Visit this row of the table next."""
        moment, point = self.moment, self.dataset.point_of(row)
        if point is None or not self.ready:
            raise InputError("That point is not one of the training points.")
        if moment.stop:
            raise InputError("The run has ended. Go back, or reset, to pick a point.")
        if self.run.pass_steps is None and point not in moment.wrong_points:
            raise InputError("In this order every step is an update, so pick a wrong point.")
        self.rule, self._furthest = self.rule.with_pick(moment.step, point), 0
        self._retrain(moment.step + 1)

    def set_live(self, live: bool) -> None:
        self.live = live
        self.go(END if live else self.moment.step)

    def carry_on(self, until_found: bool) -> None:
        """Go on past the pass limit: for as many passes again, or until the line is found."""
        if self.run.stop is Stop.UNFINISHED:
            self._retrain(END)
        elif until_found:
            rule = replace(self.rule, passes=MAX_PASSES).without("variant")
            work = partial(_passes_needed, self.dataset.points, rule, self.transform)
            self.training.start(work, self._extend)
        else:
            self._extend(self.run.rule.passes + self.rule.passes)

    def _extend(self, passes: int) -> None:
        self._passes = min(passes, MAX_PASSES)
        self._retrain(END)

    # The cursor

    def go(self, step: int) -> None:
        """Move the cursor. A step that training has yet to reach is gone to when it does."""
        self.wanted_step = step
        self.moment = self.run.at(step)
        self._furthest = max(self._furthest, self.moment.step)
        if self.moment.step:
            self.line_before_edit = None
        self.moved.emit()

    @property
    def reached(self) -> int:
        """The furthest step of this run that the user has seen."""
        return min(self._furthest, self.run.steps)

    @property
    def ready(self) -> bool:
        """False while the run is a blank that stands in for one on the current points."""
        return self.run.points is self.dataset.points

    # The run

    def _restart(self, step: int, announce: bool = False, passes: int | None = None) -> None:
        self._passes, self._furthest = passes, 0
        self._retrain(END if self.live else step, announce)

    def _retrain(self, step: int, announce: bool = False) -> None:
        points, transform = self.dataset.points, self.transform
        rule = replace(self.rule, passes=self._passes or self.rule.passes)
        self.training.cancel()
        self.wanted_step, self.problem = step, ""
        try:
            if len(points) * transform.width(points.x.shape[1]) > LARGE:
                run = self._blank()
                self.training.start(
                    partial(_begin, points, rule, transform), self._adopt, self._fail
                )
            else:
                run = train(points, rule, transform, time_limit=HEAD_START)
        except InputError as error:
            run, self.problem = self._blank(), str(error)
        self._adopt(run, announce)

    def _adopt(self, run: Run, announce: bool = False) -> None:
        self.run, self.moment = run, run.at(self.wanted_step)
        self.run_dataset = self.dataset
        """What the run is of. The data set is ahead of it while an edit is being made."""
        if run.stop is Stop.UNFINISHED and self.ready:
            work = partial(train, run.points, run.rule, self.transform)
            self.training.start(work, self._adopt, self._fail)
        if announce:
            self.edited.emit()
            self.selected.emit()
        self.retrained.emit()
        self.go(self.wanted_step)

    def _fail(self, error: InputError) -> None:
        self.problem = str(error)
        self._adopt(self._blank())

    def _blank(self) -> Run:
        nothing = self.dataset.points.take(NO_ROWS)
        rule = self.rule.without("start").for_points(0)
        try:
            run = train(nothing, rule, self.transform)
        except InputError:
            run = train(nothing, rule)
        return replace(run, stop=Stop.UNFINISHED)


def _begin(points: Points, rule: Rule, transform: Transform, progress: Progress) -> Run:
    learner_of(rule).prepare()
    return train(points, rule, transform, progress, HEAD_START)


def _passes_needed(points: Points, rule: Rule, transform: Transform, progress: Progress) -> int:
    run = train(points, rule, transform, progress)
    return run.end.passes or -(-run.steps // len(points))
