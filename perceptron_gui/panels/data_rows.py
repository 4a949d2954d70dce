"""The table of the Data tab, as Qt sees it."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from core.analysis.names import pretty
from core.arrays import Ints
from core.data import editing
from core.data.points import NO_CLASS
from core.errors import InputError
from perceptron_gui.state.model import Model
from perceptron_gui.widgets import icons, theme
from perceptron_gui.widgets.parts import plain_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
ROOT = QModelIndex()


class DataRows(QAbstractTableModel):
    """The rows that pass the filters; the features and the label come first."""

    refused = Signal(str)

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model, self.dataset = model, model.dataset
        self.rows: Ints = np.empty(0, np.int64)
        self.columns: list[int] = []

    def reload(self) -> None:
        dataset = self._model.dataset
        used = [*dataset.choice.features, dataset.choice.label]
        columns = used + sorted(set(range(len(dataset.table.columns))).difference(used))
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
        return _EDITABLE

    def data(self, index: Index, /, role: int = _Role.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        dataset, row, column = (
            self.dataset,
            int(self.rows[index.row()]),
            self.columns[index.column()],
        )
        if role == _Role.DecorationRole:
            label = int(dataset.labels[row]) if column == dataset.choice.label else NO_CLASS
            return icons.marker(label, theme.colors()) if label != NO_CLASS else None
        return dataset.table.columns[column].text(row)

    def headerData(
        self, section: int, orientation: Qt.Orientation, /, role: int = _Role.DisplayRole
    ) -> Any:
        dataset = self.dataset
        if orientation == Qt.Orientation.Horizontal and role in (
            _Role.DisplayRole,
            _Role.ToolTipRole,
        ):
            name = dataset.table.names[self.columns[section]]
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
            dataset = editing.type_in(self._model.dataset, row, column, str(value))
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self._model.edit("Edit cell", dataset, np.array([row]))
        return True


_ANSWERED = frozenset(map(int, (_Role.DisplayRole, _Role.EditRole, _Role.DecorationRole)))
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
