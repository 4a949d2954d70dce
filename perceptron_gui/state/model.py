"""The data, the rule and the cursor."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.arrays import Ints
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.table import Table
from core.data.transform import Line, Transform
from core.errors import InputError
from core.learners.perceptron import compiler
from core.learners.perceptron.rule import MAX_PASSES, Rule
from core.learners.perceptron.run import Run, Stop
from core.learners.perceptron.training import train
from core.progress import Progress
from perceptron_gui.widgets.jobs import Job

END = 2**62
"""A step past the end of any run."""
NO_ROWS: Ints = np.empty(0, np.int64)
HEAD_START = 0.006
"""Seconds of training before the rest goes to the background."""
LARGE = 200_000
"""With more numbers than this, even the head start is taken in the background."""
OF_THE_DATA = ("start", "first_row", "picks")
"""The fields of a rule that make sense only for the data at hand."""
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
    recorded = Signal()
    """An edit has gone onto the undo stack."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.training = Job(self, "Training")
        self.dataset, self.title = Dataset.empty(), "Untitled"
        self.saved: Table | None = self.dataset.table
        """The table as it was opened or last saved."""
        self.rule = self.usual_rule = Rule()
        """A lesson or a comparison may bring its own rule; the usual one is the user's choice."""
        self.transform = Transform()
        self.selection = NO_ROWS
        self.live = False
        self.gesture: object = None
        """The gesture whose edit is being made."""
        self.line_before_edit: Line | None = None
        """The line from before the last edit."""
        self.problem = ""
        """Why there is no run, where the data and the settings allow none."""
        self._passes: int | None = None
        self._wanted = self._furthest = 0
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
        self.dataset, self.saved = dataset, dataset.table
        self.selection, self.line_before_edit = NO_ROWS, None
        self.rule, self.transform = rule or self.usual_rule, transform or Transform()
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
        self.history.push(_Edit(self, text, dataset, select, gesture))
        self.gesture = None
        self.recorded.emit()

    @property
    def modified(self) -> bool:
        return self.dataset.table is not self.saved

    def select(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selected.emit()

    def restore(self, dataset: Dataset, selection: Ints) -> None:
        """Put a data set in place, for the undo stack."""
        same_features = dataset.choice.features == self.dataset.choice.features
        if self.moment.updates:
            self.line_before_edit = self.moment.line
        self.dataset, self.selection = dataset, selection
        first_row = self.rule.first_row if self.rule.first_row <= len(dataset.points) else 1
        self.rule = replace(self.rule, picks=(), first_row=first_row)
        if not same_features:
            self.line_before_edit, self.rule = None, replace(self.rule, start=None)
            self.transform = replace(self.transform, hidden=())
        self._restart(0, announce=True)

    # The settings

    def configure(self, rule: Rule | None = None, transform: Transform | None = None) -> None:
        """Change the rule or the transform; settings that do not fit the data raise InputError."""
        rule, transform = rule or self.rule, transform or self.transform
        inputs = len(self.dataset.features)
        width = transform.width(inputs)
        if transform != self.transform and rule.start == self.rule.start:
            rule = replace(rule, start=self._start_under(transform))
        only_shown = replace(rule, notation=self.rule.notation, variant=self.rule.variant)
        same_run = (only_shown, transform) == (self.rule, self.transform)
        if not same_run:
            rule = replace(rule, picks=())
        rule.check(len(self.dataset.points), width)
        self.rule, self.transform, self.line_before_edit = rule, transform, None
        if same_run:
            self._retrain(END if self.moment.stop else self.moment.step)
        else:
            self._restart(0)

    def _start_under(self, transform: Transform) -> tuple[float, ...] | None:
        """The same start line in other units; none for other features."""
        start, x = self.rule.start, self.dataset.points.x
        only_scaled = replace(transform, standardize=self.transform.standardize) == self.transform
        if not (start and only_scaled and self.rule.bias and self.ready):
            return None
        line = transform.fit(x).trained_units(self.run.space.own_units(start))
        return tuple(float(f"{weight:.13g}") for weight in line)

    def prefer(self, **fields: Any) -> None:
        """Change fields of the rule, now and for the data that is opened later."""
        self.configure(replace(self.rule, **fields))
        lasting = {name: value for name, value in fields.items() if name not in OF_THE_DATA}
        self.usual_rule = replace(self.usual_rule, **lasting)

    def continue_from(self, line: Line) -> None:
        """Make this line the start weights."""
        space = self.run.space
        same_units = line.space.mean is None and space.mean is None
        start = tuple(map(float, line.weights)) if same_units else space.trained_units(line.own)
        start = start if self.rule.bias else (*start[:-1], 0.0)
        self.configure(replace(self.rule, start=start))

    def pick(self, row: int) -> None:
        """Visit this row of the table next."""
        moment, point = self.moment, self.dataset.point_of(row)
        if point is None or not self.ready:
            raise InputError("That point is not one of the training points.")
        if moment.stop:
            raise InputError("The run has ended. Go back, or reset, to pick a point.")
        if not self.rule.has_passes and point not in moment.wrong_points:
            raise InputError("In this order every step is an update, so pick a wrong point.")
        earlier = tuple(pick for pick in self.rule.picks if pick[0] < moment.step)
        self.rule = replace(self.rule, picks=(*earlier, (moment.step, point)))
        self._furthest = 0
        self._retrain(moment.step + 1)

    def set_live(self, live: bool) -> None:
        self.live = live
        self.go(END if live else self.moment.step)

    def carry_on(self, until_found: bool) -> None:
        """Go on past the pass limit: for as many passes again, or until the line is found."""
        if self.run.stop is Stop.UNFINISHED:
            self._retrain(END)
        elif until_found:
            rule = replace(self.rule, passes=MAX_PASSES, variant="plain")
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
        self._wanted = step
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

    def _restart(self, step: int, announce: bool = False) -> None:
        self._passes, self._furthest = None, 0
        self._retrain(END if self.live else step, announce)

    def _retrain(self, step: int, announce: bool = False) -> None:
        points, transform = self.dataset.points, self.transform
        rule = replace(self.rule, passes=self._passes or self.rule.passes)
        self.training.cancel()
        self._wanted, self.problem = step, ""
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
        self.run, self.moment = run, run.at(self._wanted)
        if run.stop is Stop.UNFINISHED and self.ready:
            work = partial(_finish, run.points, run.rule, self.transform)
            self.training.start(work, self._adopt, self._fail)
        if announce:
            self.edited.emit()
            self.selected.emit()
        self.retrained.emit()
        self.go(self._wanted)

    def _fail(self, error: InputError) -> None:
        self.problem = str(error)
        self._adopt(self._blank())

    def _blank(self) -> Run:
        nothing = self.dataset.points.take(NO_ROWS)
        rule = replace(self.rule, start=None, first_row=1, picks=())
        try:
            run = train(nothing, rule, self.transform)
        except InputError:
            run = train(nothing, rule)
        return replace(run, stop=Stop.UNFINISHED)


def _begin(points: Points, rule: Rule, transform: Transform, progress: Progress) -> Run:
    compiler.compile_rule()
    return _warm(train(points, rule, transform, progress, HEAD_START))


def _finish(points: Points, rule: Rule, transform: Transform, progress: Progress) -> Run:
    return _warm(train(points, rule, transform, progress))


def _warm(run: Run) -> Run:
    """The first count of wrong points sorts a large set, which must not happen in a frame."""
    run.count_wrong(run.raw_weights(0))
    return run


def _passes_needed(points: Points, rule: Rule, transform: Transform, progress: Progress) -> int:
    return -(-train(points, rule, transform, progress).steps // len(points))


class _Edit(QUndoCommand):
    """Data sets are immutable and share their unchanged columns, so an edit just keeps both."""

    def __init__(
        self, model: Model, text: str, dataset: Dataset, selection: Ints, gesture: object
    ) -> None:
        super().__init__(text)
        self.model, self.gesture = model, gesture
        self.before = model.dataset.table, model.dataset.choice, model.selection
        self.after = dataset.table, dataset.choice, selection

    def id(self) -> int:
        return -1 if self.gesture is None else 0

    def mergeWith(self, other: QUndoCommand, /) -> bool:
        if isinstance(other, _Edit) and other.gesture is self.gesture:
            self.after = other.after
            return True
        return False

    def redo(self) -> None:
        self.model.restore(Dataset(*self.after[:2]), self.after[2])

    def undo(self) -> None:
        self.model.restore(Dataset(*self.before[:2]), self.before[2])
