"""The list of the rows that give no point."""

from itertools import islice

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableView, QVBoxLayout, QWidget

from core.data.dataset import Dataset
from core.data.table import LeftOut
from core.text.numbers import counted
from perceptron_gui.widgets import controls
from perceptron_gui.widgets.parts import named

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_BATCH = 500


class _Rows(QAbstractTableModel):
    """Works out the reasons only as far as the user scrolls."""

    def __init__(self, dataset: Dataset, parent: QWidget) -> None:
        super().__init__(parent)
        self._total, self._rest = dataset.skipped, dataset.left_out()
        self._rows: list[LeftOut] = list(islice(self._rest, _BATCH))
        self._rows.sort(key=lambda row: row.line)

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else 2

    def canFetchMore(self, parent: _Index) -> bool:
        return not parent.isValid() and len(self._rows) < self._total

    def fetchMore(self, parent: _Index) -> None:
        if more := list(islice(self._rest, _BATCH)):
            self.beginInsertRows(_TOP, len(self._rows), len(self._rows) + len(more) - 1)
            self._rows += more
            self.endInsertRows()

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        row = self._rows[index.row()]
        return row.reason if index.column() else str(row.line or "new")

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return ("Line", "Reason")[section] if wanted else None


class LeftOutDialog(QDialog):
    def __init__(self, dataset: Dataset, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rows left out")
        self.resize(520, 380)
        summary = controls.label()
        summary.setText(f"{counted(dataset.skipped, 'row')} could not be used.")
        self.view = named(QTableView(), "Rows left out")
        self.view.setModel(_Rows(dataset, self))
        self.view.verticalHeader().hide()
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.setTabKeyNavigation(False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (summary, self.view, buttons):
            layout.addWidget(widget)
