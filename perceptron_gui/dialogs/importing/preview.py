"""The first rows of a table, with the chosen columns marked."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView, QWidget

from core.data.dataset import Choice
from core.data.table import Table
from perceptron_gui.widgets import theme

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_ROLE = Qt.ItemDataRole
_MOST = 1000


class _Cells(QAbstractTableModel):
    table: Table | None = None
    choice: Choice | None = None

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() or self.table is None else min(len(self.table), _MOST)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() or self.table is None else len(self.table.columns)

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> object:
        if self.table is not None and role == _ROLE.DisplayRole:
            return self.table.columns[index.column()].text(index.row())
        if self.choice is not None and role == _ROLE.BackgroundRole:
            if index.column() in self.choice.aims:
                return QColor(theme.colors().current_wash)
            if index.column() in self.choice.features:
                return QColor(theme.colors().positive_side)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> object:
        if self.table is None or role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.table.columns[section].name
        return str(self.table.lines[section])


class Preview(QTableView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._cells = _Cells(self)
        self.setModel(self._cells)
        self.setAccessibleName("First rows of the table, by line")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setMaximumSectionSize(200)
        self.horizontalHeader().setResizeContentsPrecision(10)

    def show_table(self, table: Table | None) -> None:
        self._cells.beginResetModel()
        self._cells.table, self._cells.choice = table, None
        self._cells.endResetModel()
        for column in range(min(self._cells.columnCount(), 30)):
            self.resizeColumnToContents(column)

    def mark(self, choice: Choice) -> None:
        self._cells.choice = choice
        self.viewport().update()
