"""The table of the Data tab, as Qt sees it."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from core.arrays import Ints
from core.data import editing
from core.data.classes import Takes
from core.data.names import pretty
from core.data.points import NO_CLASS
from core.errors import InputError
from core.text.numbers import vector
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import icons, theme
from perceptron_gui.widgets.parts import plain_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
ROOT = QModelIndex()
PREDICTED = -1
"""Stands for the column of predictions among those of the table."""
AT_ONCE = 50


class DataRows(QAbstractTableModel):
    """The rows that pass the filters; the features, the label and the prediction come first."""

    refused = Signal(str)

    def __init__(self, state: AppState) -> None:
        super().__init__(state.model)
        self._state, self._model, self.dataset = state, state.model, state.model.dataset
        self._predicted: tuple[object, dict[int, int]] = (None, {})
        self.rows: Ints = np.empty(0, np.int64)
        self.columns: list[int] = []

    def reload(self) -> None:
        dataset = self._model.dataset
        used = [*dataset.choice.features, *dataset.choice.aims]
        others = set(range(len(dataset.table.columns))).difference(used)
        columns = [*used, PREDICTED, *sorted(others)]
        rows = np.flatnonzero(dataset.passing)
        same_heads = (columns, dataset.table.names) == (self.columns, self.dataset.table.names)
        if same_heads and len(rows) == len(self.rows):
            # Not a reset, which would lose the current cell while the user types along a row.
            self.dataset, self.rows = dataset, rows
            if len(rows):
                self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(columns) - 1))
        else:
            self.beginResetModel()
            self.dataset, self.rows, self.columns = dataset, rows, columns
            self.endResetModel()

    def rowCount(self, /, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, /, parent: Index = ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index, /) -> Qt.ItemFlag:
        editable = self.columns[index.column()] != PREDICTED
        return _EDITABLE if editable else _EDITABLE & ~Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, /, role: int = _Role.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        dataset, row, column = (
            self.dataset,
            int(self.rows[index.row()]),
            self.columns[index.column()],
        )
        if column == PREDICTED:
            return self._prediction(index.row(), role)
        if role == _Role.ForegroundRole:
            return None
        if role == _Role.DecorationRole:
            label = (
                int(dataset.labels[row])
                if column == dataset.choice.label and not dataset.targets
                else NO_CLASS
            )
            return icons.marker(label, theme.colors()) if label != NO_CLASS else None
        return dataset.table.columns[column].text(row)

    def _prediction(self, place: int, role: int) -> Any:
        """In the words of the label column, and in red where it is wrong."""
        if self.dataset.targets:
            return self._outputs(place) if role == _Role.DisplayRole else None
        dataset, label = self.dataset, self._predicted_label(place)
        if label is None:
            return None
        if role == _Role.DecorationRole:
            return icons.marker(label, theme.colors()) if label != NO_CLASS else None
        if role == _Role.ForegroundRole:
            right = dataset.labels[self.rows[place]] in (label, NO_CLASS)
            return None if right else QColor(theme.colors().wrong)
        return "neither" if label == NO_CLASS else dataset.class_name(label)

    def _outputs(self, place: int) -> str | None:
        answer = self._state.answer
        x = np.array([column.numbers[self.rows[place]] for column in self.dataset.features])
        known = answer.dataset is self.dataset and not np.isnan(x).any()
        return vector(outputs) if known and (outputs := answer.outputs(x)) else None

    def _predicted_label(self, place: int) -> int | None:
        """Worked out for a screenful of rows at a time."""
        answer, first = self._state.answer, place - place % AT_ONCE
        if answer.dataset is not self.dataset:
            return None
        if self._predicted[0] != (answer, first):
            rows = self.rows[first : first + AT_ONCE]
            rows = rows[~np.any([np.isnan(c.numbers[rows]) for c in self.dataset.features], axis=0)]
            labels = answer.predict_rows(rows)
            found = {} if labels is None else dict(zip(rows.tolist(), labels.tolist(), strict=True))
            self._predicted = (answer, first), found
        return self._predicted[1].get(int(self.rows[place]))

    def headerData(
        self, section: int, orientation: Qt.Orientation, /, role: int = _Role.DisplayRole
    ) -> Any:
        dataset = self.dataset
        if orientation == Qt.Orientation.Horizontal and role in (
            _Role.DisplayRole,
            _Role.ToolTipRole,
        ):
            column, whose = self.columns[section], self._state.answer.whose
            predicted = f"{whose.lower()} says" if whose else "predicted"
            predicted = "output" if dataset.targets else predicted
            name = predicted if column == PREDICTED else dataset.table.names[column]
            return pretty(name) if role == _Role.DisplayRole else plain_tip(name)
        if role != _Role.DisplayRole or section >= len(self.rows):
            return None
        row = int(self.rows[section])
        if (point := dataset.point_of(row)) is not None:
            return str(point + 1)
        held = dataset.test_points.rows
        return "test" if row in held[np.searchsorted(held, row) :][:1] else "–"

    def setData(self, index: Index, value: Any, /, role: int = _Role.EditRole) -> bool:
        row, column = int(self.rows[index.row()]), self.columns[index.column()]
        if value == self.data(index):
            return False
        try:
            many = self._model.rule.takes is Takes.MANY
            dataset = editing.type_in(self._model.dataset, row, column, str(value), many)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self._model.edit("Edit cell", dataset, np.array([row]))
        return True


_ANSWERED = frozenset(
    map(int, (_Role.DisplayRole, _Role.EditRole, _Role.DecorationRole, _Role.ForegroundRole))
)
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
