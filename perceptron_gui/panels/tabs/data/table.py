"""The table of the Data tab, made for typing in one row after another."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView, QWidget

from perceptron_gui.panels.tabs.data.rows import PREDICTED, DataRows
from perceptron_gui.widgets.parts import named, set_role

_Hint = QAbstractItemDelegate.EndEditHint
NARROWEST, WIDEST, MOST_MEASURED = 56, 170, 40


class DataTable(QTableView):
    ran_out = Signal()
    """Tab was pressed in the last cell, so another row is wanted."""
    unwanted = Signal()
    """That row was left before anything was typed in it."""

    def __init__(self, rows: DataRows) -> None:
        super().__init__()
        named(self, "Points", "data_table")
        self._rows, self._refused, self._offered = rows, False, False
        self.setModel(rows)
        self.setWordWrap(False)
        self.setIconSize(QSize(12, 12))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)  # Tab still goes from cell to cell while one types.
        self.setCornerButtonEnabled(False)
        side, top = self.verticalHeader(), self.horizontalHeader()
        side.setHighlightSections(False)
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setDefaultSectionSize(24)
        side.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top.setHighlightSections(False)
        top.setSectionsClickable(False)
        top.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        rows.refused.connect(self._refuse)
        rows.modelReset.connect(self._size_columns)
        top.setResizeContentsPrecision(30)
        top.setMaximumSectionSize(WIDEST)
        top.setDefaultSectionSize(84)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def _size_columns(self) -> None:
        """Each as wide as its cells; the predictions, which come and go, as the labels."""
        self.horizontalHeader().setStretchLastSection(False)  # Or the last would keep its stretch.
        for place, column in enumerate(self._rows.columns[:MOST_MEASURED]):
            self.resizeColumnToContents(place)
            least = self.columnWidth(place - 1) if column == PREDICTED else NARROWEST
            self.setColumnWidth(place, max(self.columnWidth(place) + 6, least))
        self.horizontalHeader().setStretchLastSection(True)

    def update_predictions(self) -> None:
        if PREDICTED in self._rows.columns:
            place = self._rows.columns.index(PREDICTED)
            left, height = self.columnViewportPosition(place), self.viewport().height()
            self.viewport().update(left, 0, self.columnWidth(place), height)
            self.horizontalHeader().updateSection(place)

    def _refuse(self) -> None:
        self._refused = True

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        refused, offered, self._refused, self._offered = self._refused, self._offered, False, False
        if refused and hint != _Hint.RevertModelCache and editor.hasFocus():
            set_role(editor, "error")  # It stays open, so that the typing cannot pass it by.
            return
        rows, here, onwards = self._rows, self.currentIndex(), hint == _Hint.EditNextItem
        last = (here.row(), here.column()) == (
            rows.rowCount() - 1,
            rows.columns.index(PREDICTED) - 1,
        )
        first = (here.row(), here.column()) == (0, 0) and hint == _Hint.EditPreviousItem
        untouched = isinstance(editor, QLineEdit) and not editor.isModified()
        super().closeEditor(editor, _Hint.NoHint if (onwards and last) or first else hint)
        if onwards and last:
            self.ran_out.emit()
            self._offered = True
        elif offered and not onwards and (untouched or hint == _Hint.RevertModelCache):
            self.unwanted.emit()
