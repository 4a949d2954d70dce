"""The controls that add and remove row filters."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QListWidget, QWidget

from core.data.table import FEW, Table
from core.errors import InputError
from core.text.cells import fold, is_missing, is_number, spell
from core.text.typed import typed_number
from perceptron_gui.widgets import controls
from perceptron_gui.widgets.parts import named

type Where = tuple[tuple[int, str], ...]


class Filters(QWidget):
    changed = Signal(object)
    """Carries the new `Choice.where`."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._table: Table | None = None
        self._where: Where = ()
        self.column = controls.combo("Filter column")
        self.value = controls.combo("Filter value")
        self.value.setEditable(True)
        self.value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.add = controls.button("Add", "Add filter")
        self.remove = controls.button("Remove", "Remove filter")
        self.active = named(QListWidget(), "Filters in force")
        self.active.setFixedHeight(66)
        self.problem = controls.label("error")

        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.column, 0, 0)
        layout.addWidget(self.value, 0, 1)
        layout.addWidget(self.add, 1, 1)
        layout.addWidget(self.remove, 1, 0)
        layout.addWidget(self.active, 2, 0, 1, 2)
        layout.addWidget(self.problem, 3, 0, 1, 2)

        self.column.activated.connect(self._offer_values)
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)

    def show_filters(self, table: Table, where: Where) -> None:
        before, self._table, self._where = self._table, table, where
        if before is None or before.columns != table.columns:
            columns = [("any", None), *((name, index) for index, name in enumerate(table.names))]
            controls.fill(self.column, columns, self.column.currentData())
            self._offer_values()
        self.active.clear()
        self.active.addItems([f"{table.names[index]} = {value}" for index, value in where])
        self.active.setCurrentRow(len(where) - 1)
        self.active.setVisible(bool(where))
        self.remove.setEnabled(bool(where))
        self.problem.hide()

    def _offer_values(self) -> None:
        index, values = self.column.currentData(), []
        if self._table is not None and index is not None:
            column = self._table.columns[index]
            values = list(column.classes or column.glance.values)[:FEW]
        controls.fill(self.value, ((value, value) for value in values))
        for widget in (self.value, self.add):
            widget.setEnabled(index is not None)

    def _add(self) -> None:
        index, value = self.column.currentData(), self.value.currentText().strip()
        if self._table is None or (index, value) in self._where:
            return
        column = self._table.columns[index]
        if column.numeric and value not in (column.classes or ()) and not is_missing(value):
            try:
                value = spell(typed_number(value))
            except InputError as error:
                self.problem.setText(error.cause)
                self.problem.show()
                return
        if is_number(value):
            known = bool(column.matches(value).any())
        else:
            known = column.classes is None or fold(value) in map(fold, column.classes)
        self.problem.setText(f"No row has that value of {column.name}.")
        self.problem.setVisible(not known)
        if known:
            self.changed.emit((*self._where, (index, value)))

    def _remove(self) -> None:
        row = self.active.currentRow()
        self.changed.emit(self._where[:row] + self._where[row + 1 :])
