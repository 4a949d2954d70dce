"""The Data tab: the table in training order, its columns, and a prediction for typed values."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QLineEdit, QMenu

from core.data import editing
from core.data.dataset import Choice, Dataset
from core.data.names import feature_names, pretty
from core.data.points import LARGEST, POSITIVE
from core.errors import InputError
from core.files.choosing import checking
from core.learners.common.notation import label_text
from core.learners.common.rule import Rule
from core.text.numbers import counted
from core.text.typed import typed_numbers
from perceptron_gui.dialogs.choosing.chooser import Chooser
from perceptron_gui.dialogs.importing.left_out import LeftOutDialog
from perceptron_gui.panels.tabs.data.rows import DataRows
from perceptron_gui.panels.tabs.data.table import DataTable
from perceptron_gui.plane.painting.hints import prediction_text
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import (
    Button,
    Card,
    Panel,
    column,
    label,
    named,
    plain_title,
    row,
    scrolling,
    set_role,
)

MOST_RANGES, MANY_ROWS = 500, 100_000


class DataTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._model, self._syncing = state, state.model, False
        self.rows = DataRows(state)
        self.table = DataTable(self.rows)
        self.chooser = Chooser()
        self._choosing = scrolling(self.chooser)
        self.add = Button("Add row", self._add, icon="add")
        self.delete = Button("Delete rows", state.delete_selection, icon="delete", icon_only=True)
        self.up = Button("Move up", lambda: self._shift(-1), icon="up", icon_only=True)
        self.down = Button("Move down", lambda: self._shift(1), icon="down", icon_only=True)
        self.features = Button("Features ▾", role="outlined")
        self.features.setMenu(QMenu(self.features))
        self.features.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.columns = Button("Columns", self.refresh, "outlined")
        self.columns.setCheckable(True)
        self.columns.setToolTip("Choose the features, the label, filters and a test split")
        self.summary = label(role="note", wrap=True)
        self.left_out = Button(
            "Left out", lambda: LeftOutDialog(self._model.dataset, self).exec(), "outlined"
        )
        self.query, self.prediction = (
            named(QLineEdit(), "Values to predict for"),
            label(wrap=True),
        )

        tools = row(
            self.add, self.delete, self.up, self.down, None, self.features, self.columns, spacing=2
        )
        foot = row(self.summary, self.left_out)
        foot.setStretch(0, 1)
        self.setLayout(
            column(Card(tools, self.table, self._choosing, foot, self.query, self.prediction))
        )
        self.rows.refused.connect(self._complain)
        self.table.ran_out.connect(self._add)
        self.table.unwanted.connect(state.model.history.undo)
        self.chooser.chosen.connect(self._choose)
        self.features.menu().aboutToShow.connect(self._list_features)
        self.table.selectionModel().selectionChanged.connect(self._selected_here)
        self.query.textChanged.connect(self._predict)
        state.model.selected.connect(self._selected_elsewhere)
        for signal in state.answer_signals:
            signal.connect(self._show_answer)
        self.follow(state.model.edited)
        state.model.retrained.connect(self._summarise)

    def refresh(self) -> None:
        dataset, choosing = self._model.dataset, self.columns.isChecked()
        self._syncing = True
        self.rows.reload()
        self._syncing = False
        self.table.verticalHeader().viewport().update()
        self.table.setVisible(not choosing)
        self._choosing.setVisible(choosing)
        if choosing:
            self.chooser.bias = self._model.rule.bias
            self.chooser.show_dataset(dataset)
        self._summarise()
        self.left_out.setVisible(dataset.skipped > 0)
        self.left_out.setText(f"{dataset.skipped:,} left out…")
        self.query.setPlaceholderText(f"Predict for: {', '.join(feature_names(dataset)[:8])}")
        self._selected_elsewhere()
        self._predict()

    def _summarise(self) -> None:
        if self.isVisible():
            self.summary.setText(_summary(self._model.dataset, self._model.rule))
            set_role(self.summary, "note")

    def _complain(self, text: str) -> None:
        self.summary.setText(text)
        set_role(self.summary, "error")

    def _selected_here(self) -> None:
        if not self._syncing:
            ranges = self.table.selectionModel().selection()
            each = map(ranges.at, range(ranges.count()))
            parts = [self.rows.rows[part.top() : part.bottom() + 1] for part in each]
            self._syncing = True
            self._model.select(np.unique(np.concatenate([self.rows.rows[:0], *parts])))
            self._syncing = False

    def _selected_elsewhere(self) -> None:
        rows, chosen = self.rows, self._model.selection
        for button in (self.delete, self.up, self.down):
            button.setEnabled(len(chosen) > 0)
        if self._syncing or not self.isVisible():
            return
        places = np.flatnonzero(np.isin(rows.rows, chosen))
        selection = QItemSelection()
        for run in np.split(places, np.flatnonzero(np.diff(places) > 1)[:MOST_RANGES] + 1)[
            :MOST_RANGES
        ]:
            if len(run):
                selection.select(
                    rows.index(int(run[0]), 0), rows.index(int(run[-1]), len(rows.columns) - 1)
                )
        self._syncing = True
        picker, flags = self.table.selectionModel(), QItemSelectionModel.SelectionFlag
        if len(places) and picker.currentIndex().row() not in places:
            picker.setCurrentIndex(rows.index(int(places[0]), 0), flags.NoUpdate)
        picker.select(selection, flags.ClearAndSelect)
        self._syncing = False

    def _add(self) -> None:
        dataset, show = self._model.dataset, self._state.display.show
        added = editing.add_row(dataset, show.label, show.rest)
        self.columns.setChecked(False)
        self._model.edit("Add row", added, np.array([len(dataset.table)]))
        self.table.setFocus()
        self.table.edit(self.table.currentIndex())

    def _shift(self, way: int) -> None:
        shown, chosen = self.rows.rows, self._model.selection
        neighbour = int(np.searchsorted(shown, chosen[0] if way < 0 else chosen[-1])) + way
        if 0 <= neighbour < len(shown):
            before = int(shown[neighbour]) + (way > 0)
            self._model.edit("Reorder rows", *editing.reorder(self._model.dataset, chosen, before))

    def _list_features(self) -> None:
        menu, dataset = self.features.menu(), self._model.dataset
        menu.clear()
        for title, edit in (
            ("Add a feature", editing.add_feature),
            ("Add a target", editing.add_target),
        ):
            menu.addAction(title, partial(self._change_columns, title, edit))
        menu.addSeparator()
        features, targets = dataset.choice.features, dataset.choice.targets
        for index in (*(features if len(features) > 1 else ()), *targets[1:]):
            title = f"Remove {pretty(dataset.table.names[index])}"
            remove = partial(editing.remove_column, column=index)
            menu.addAction(plain_title(title), partial(self._change_columns, title, remove))

    def _change_columns(self, title: str, edit: Callable[[Dataset], Dataset]) -> None:
        with self._state.noting_refusals():
            self._model.edit(title, edit(self._model.dataset))

    def _choose(self, choice: Choice) -> None:
        dataset = replace(self._model.dataset, choice=choice)
        try:
            if len(dataset.table) > MANY_ROWS:
                asking.wait_for(self, "Choosing", lambda _: dataset.points)  # The columns remember.
            checking.check(dataset)
        except (InputError, asking.CancelError) as error:
            self.chooser.show_dataset(self._model.dataset)
            self._complain(error.cause if isinstance(error, InputError) else "")
        else:
            self._model.edit("Choose columns", dataset)

    def _show_answer(self) -> None:
        if self.isVisible():
            self._predict()
            self.table.update_predictions()

    def _predict(self) -> None:
        typed, inputs = self.query.text().strip(), len(self._model.dataset.features)
        self.prediction.setVisible(bool(typed))
        if not typed:
            return
        try:
            x = np.array(typed_numbers(typed))
            if len(x) != inputs or np.abs(x).max() > LARGEST:
                raise InputError(f"Type {counted(inputs, 'number')}, with commas between.")
        except InputError as error:
            self.prediction.setText(str(error))
        else:
            answer = self._state.answer
            why_not = "There is no line yet." if answer.reveals else "Hidden while you predict."
            self.prediction.setText(prediction_text(answer, x) or why_not)


def _summary(dataset: Dataset, rule: Rule) -> str:
    points, hidden = dataset.points, len(dataset.table) - int(np.count_nonzero(dataset.passing))
    positives = f"{points.count(POSITIVE):,} in class {label_text(rule, POSITIVE)}"
    parts = [counted(len(points), "point"), positives]
    if classes := len(dataset.choice.classes):
        parts[1] = f"in {classes} classes"
    if dataset.targets:
        parts[1] = f"with {counted(len(dataset.targets), 'target')} each"
    if tested := len(dataset.test_points):
        parts.append(f"{tested:,} more for the test")
    if hidden:
        parts.append(f"{counted(hidden, 'row')} filtered out")
    return ", ".join(parts)
