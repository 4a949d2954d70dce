"""The controls that turn a table into points: features, label, classes, filters, test split."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from core import opening
from core.data.classes import Takes, fitted, label_of, on_offer, ordered, with_classes
from core.data.dataset import Choice, Dataset
from core.data.features import holds_numbers, holds_words
from core.data.targets import with_targets
from core.errors import InputError
from core.files.choosing import checking, finding, guessing, proposing
from core.text.cells import quote, spell
from core.text.columns import not_used, second_bias
from core.text.typed import typed_number
from perceptron_gui.dialogs.choosing.filters import Filters, Where
from perceptron_gui.widgets import controls, icons, theme
from perceptron_gui.widgets.parts import named, plain_tip, row

_INDEX = Qt.ItemDataRole.UserRole
_MANY = 6
"""In a longer list of features, numbers come first and a range can be typed."""
TARGETS = "targets"
_MODES = [("classes", False), ("split at a threshold", True), ("numbers to aim at", TARGETS)]
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Chooser(QWidget):
    chosen = Signal(object)
    """Carries a new Choice, for the table last shown. Only the user's own changes send it."""

    def __init__(self, parent: QWidget | None = None, *, rows: bool = True) -> None:
        """Without `rows`, the filters and the test split are hidden."""
        super().__init__(parent)
        self._dataset = Dataset.empty()
        self.bias = True
        """Whether the rule has a bias, beside which a constant feature is a second one."""
        self.features = named(QListWidget(), "Features")
        self.features.setMinimumHeight(70)
        self.features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.all = controls.button("All", "Use all features")
        self.two = controls.button("First two", "Keep two features")
        self.range = named(QLineEdit(), "Features by number or range")
        self.range.setToolTip("Type names, numbers or ranges of columns, such as 2-5, 8")
        self.unused = controls.label("note")
        self.second_bias = controls.label("note")
        self.drop = controls.button("Drop", "Drop the constant features")
        self.label = controls.combo("Label column")
        self.mode = controls.combo("Its values are", _MODES)
        self.targets = named(QListWidget(), "Targets")
        self.targets.setFixedHeight(74)
        self.threshold = named(QLineEdit(), "Threshold")
        self.count = controls.combo("Tell apart")
        self.classes = named(QListWidget(), "Classes")
        self.classes.setFixedHeight(84)
        self.positive = controls.combo("Class +1")
        self.negative = controls.combo("Class −1")
        self.swap = controls.button("Swap", "Swap the classes")
        self.filters = Filters()
        self.test_share = named(QSpinBox(suffix=" %", maximum=90), "Test share")
        self.test_share.setSingleStep(5)
        self.test_share.setSpecialValueText("none")
        self.test_seed = named(QSpinBox(prefix="seed ", maximum=999_999), "Test seed")
        self.problem = controls.label("error")

        self._form = controls.form()
        self.setLayout(self._form)  # First, or showing a row would open it as a window.
        self._negative_row = row(self.negative, self.swap)
        test_row = row(self.test_share, self.test_seed)
        self._shortcuts = row(self.all, self.two, self.range)
        self._bias_row = row(self.second_bias, self.drop)
        self._bias_row.setStretch(0, 1)
        self._form.addRow("Features", self.features)
        self._form.addRow("", self._shortcuts)
        self._form.addRow(self._bias_row)
        self._form.addRow("Label", self.label)
        self._form.addRow("Its values are", self.mode)
        self._form.addRow("Targets", self.targets)
        self._form.addRow("+1 if above", self.threshold)
        self._form.addRow("Tell apart", self.count)
        self._form.addRow("Classes", self.classes)
        self._form.addRow("Class +1", self.positive)
        self._form.addRow("Class −1", self._negative_row)
        self._form.addRow("Only rows", self.filters)
        self._form.addRow("Test split", test_row)
        self._form.addRow(self.problem)
        self._form.addRow(self.unused)
        self._form.setRowVisible(self.filters, rows)
        self._form.setRowVisible(test_row, rows)

        self.features.itemChanged.connect(self._toggle_feature)
        self.targets.itemChanged.connect(self._toggle_target)
        self.all.clicked.connect(self._use_all)
        self.two.clicked.connect(lambda: self._change(features=self._choice.features[:2]))
        self.range.editingFinished.connect(self._use_range)
        self.range.installEventFilter(self)
        self.drop.clicked.connect(self._drop_constants)
        self.label.activated.connect(lambda: self._relabel(None))
        self.mode.activated.connect(lambda: self._relabel(self.mode.currentData()))
        self.threshold.editingFinished.connect(self._set_threshold)
        self.count.activated.connect(self._set_count)
        self.classes.itemChanged.connect(self._toggle_class)
        self.positive.activated.connect(self._set_positive)
        self.negative.activated.connect(lambda: self._set_classes(self._choice.positive))
        self.swap.clicked.connect(self._swap)
        self.filters.changed.connect(self._set_filters)
        for box in (self.test_share, self.test_seed):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._set_split)
        self.show_dataset(self._dataset)

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        """Enter in the range ticks the columns, and does not yet close the dialog."""
        entered = isinstance(event, QKeyEvent) and event.key() in _ENTER
        if entered and event.type() == QEvent.Type.KeyPress:
            self._use_range()
        return entered

    @property
    def _choice(self) -> Choice:
        return self._dataset.choice

    def show_dataset(self, dataset: Dataset) -> None:
        self._dataset = dataset
        quiet = (self.features, self.classes, self.targets, self.test_share, self.test_seed)
        for widget in quiet:
            widget.blockSignals(True)
        self._show_features()
        self._show_classes()
        self._show_many()
        self._show_targets()
        self._show_notes()
        self.filters.show_filters(dataset.table, self._choice.where)
        self.test_share.setValue(round(100 * self._choice.test_share))
        self.test_seed.setValue(self._choice.test_seed)
        self.test_seed.setEnabled(self._choice.test_share > 0)
        self.problem.hide()
        for widget in quiet:
            widget.blockSignals(False)

    def _show_features(self) -> None:
        table, choice = self._dataset.table, self._choice
        offered = [
            index
            for index, column in enumerate(table.columns)
            if index not in choice.aims
            and (index in choice.features or holds_numbers(column) or holds_words(column))
        ]
        # Further targets count too, so that no row comes or goes as they are ticked.
        count = len(offered) + len(choice.aims) - 1
        if count > _MANY:
            self.range.setPlaceholderText(f"or {offered[0] + 1}-{offered[-1] + 1}")
            offered.sort(key=lambda index: holds_words(table.columns[index]))
        self._list(self.features, offered, choice.features)
        rows = min(count, _MANY + 0.5)  # Half a row shows that the list goes on.
        self.features.setMaximumHeight(max(round(rows * self.features.sizeHintForRow(0)) + 6, 70))
        self._form.setRowVisible(self._shortcuts, count > 2)
        self.range.setVisible(count > _MANY)

    def _list(self, box: QListWidget, offered: list[int], used: tuple[int, ...]) -> None:
        """Items are reused, so that the list keeps its place and an item outlives its click."""
        table = self._dataset.table
        while box.count() > len(offered):
            box.takeItem(len(offered))
        for place, index in enumerate(offered):
            item = box.item(place) or QListWidgetItem(box)
            item.setText(table.columns[index].title or table.names[index])
            item.setData(_INDEX, index)
            item.setCheckState(Qt.CheckState.Checked if index in used else Qt.CheckState.Unchecked)

    def _show_many(self) -> None:
        """A list of classes takes the place of the two sides."""
        dataset, listed = self._dataset, self._choice.classes
        offered = ordered((*on_offer(dataset), *listed)) if dataset.threshold is None else ()
        choices = [("two classes", False), (f"all {len(offered)} classes, each on its own", True)]
        controls.fill(self.count, choices, bool(listed))
        self._form.setRowVisible(self.count, len(offered) > 2)
        self._form.setRowVisible(self.classes, bool(listed))
        if not listed:
            return
        for hidden in (self.positive, self._negative_row):
            self._form.setRowVisible(hidden, False)
        while self.classes.count() > len(offered):
            self.classes.takeItem(len(offered))
        for place, name in enumerate(offered):
            item = self.classes.item(place) or QListWidgetItem(self.classes)
            label = label_of(dataset, name)
            item.setText(name)
            item.setIcon(QIcon() if label is None else icons.marker(label, theme.colors()))
            item.setCheckState(Qt.CheckState.Unchecked if label is None else Qt.CheckState.Checked)

    def _set_count(self) -> None:
        takes = Takes.MANY if self.count.currentData() else Takes.TWO
        self._propose(fitted(self._dataset, takes).choice)

    def _toggle_class(self) -> None:
        items = map(self.classes.item, range(self.classes.count()))
        names = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        try:
            self._propose(with_classes(self._dataset, names).choice)
        except InputError as error:
            self._refuse(error.cause)

    def _show_targets(self) -> None:
        """They take the place of all that is said of classes."""
        columns, targets = self._dataset.table.columns, self._choice.targets
        appears = self.targets.isHidden()
        self._form.setRowVisible(self.targets, bool(targets))
        if targets:
            offered = [i for i, each in enumerate(columns) if i in targets or holds_numbers(each)]
            self._list(self.targets, offered, targets)
            if appears:
                self.targets.scrollToItem(self.targets.item(offered.index(targets[-1])))
            controls.select(self.mode, TARGETS)
            for hidden in (self.positive, self._negative_row):
                self._form.setRowVisible(hidden, False)

    def _show_notes(self) -> None:
        dataset = self._dataset
        constants = dataset.bias_inputs if self.bias else {}
        self.second_bias.setText(second_bias(list(constants.values())))
        self._form.setRowVisible(self._bias_row, bool(constants))
        self.drop.setEnabled(len(constants) < len(self._choice.features))
        self.unused.setText(not_used(dataset.unused, most=3))
        self.unused.setToolTip(plain_tip(not_used(dataset.unused, most=40)))
        self._form.setRowVisible(self.unused, bool(self.unused.text()))

    def _show_classes(self) -> None:
        table, choice, column = self._dataset.table, self._choice, self._dataset.label
        labels = {choice.label, *proposing.possible_labels(table)}
        controls.fill(self.label, ((table.names[i], i) for i in sorted(labels)), choice.label)
        by_threshold = choice.threshold is not None
        controls.select(self.mode, by_threshold)
        self.threshold.setText("" if choice.threshold is None else spell(choice.threshold))

        counts = dict(column.classes or {})
        if counts and not (usable := self._dataset.passing & self._dataset.complete).all():
            kept = column.take(np.flatnonzero(usable)).values
            counts = {value: kept.get(value, 0) for value in counts}
        for side in (choice.positive, choice.negative):
            if side is not None:
                counts.setdefault(side, 0)
        names = dict(
            zip((choice.positive, choice.negative), choice.class_names or (), strict=False)
        )
        items = [
            (f"{names.get(value, value)} ({count:,})", value) for value, count in counts.items()
        ]
        others: list[tuple[str, object]] = [item for item in items if item[1] != choice.positive]
        if len(others) != 1 or choice.negative is None:
            others.insert(0, ("all the rest", None))
        controls.fill(self.positive, items, choice.positive)
        controls.fill(self.negative, others, choice.negative)
        self.swap.setEnabled(choice.negative is not None)

        self._form.setRowVisible(self.mode, holds_numbers(column))
        self._form.setRowVisible(self.threshold, by_threshold)
        self._form.setRowVisible(self.positive, not by_threshold)
        self._form.setRowVisible(self._negative_row, not by_threshold)

    def _toggle_feature(self, item: QListWidgetItem) -> None:
        index, features = item.data(_INDEX), self._choice.features
        kept = tuple(each for each in features if each != index)
        self._change(features=kept if index in features else (*features, index))

    def _toggle_target(self, item: QListWidgetItem) -> None:
        self._aim_at(sorted({*self._choice.targets} ^ {item.data(_INDEX)}))

    def _aim_at(self, targets: list[int]) -> None:
        try:
            self._propose(with_targets(self._choice, targets))
        except InputError as error:
            self._refuse(error.cause)

    def _use_all(self) -> None:
        features = guessing.guess_features(self._dataset.table, self._choice.label, self.bias)
        self._change(features=features)

    def _use_range(self) -> None:
        if not self.range.isModified() or not self.range.text().strip():
            return
        self.range.setModified(False)
        try:
            found = finding.find_features(self._dataset.table, self.range.text().split(","))
        except InputError as error:
            self._refuse(error.cause)
        else:
            self._change(features=found)

    def _drop_constants(self) -> None:
        constants = self._dataset.bias_inputs
        self._change(features=tuple(i for i in self._choice.features if i not in constants))

    def _relabel(self, mode: Any) -> None:
        """`mode` is one of `_MODES`, or None to keep or guess it."""
        index, choice = self.label.currentData(), self._choice
        if index == choice.label and mode is None:
            return
        column = self._dataset.table.columns[index]
        if mode == TARGETS or (mode is None and choice.targets and holds_numbers(column)):
            self._aim_at(list(choice.targets) if index in choice.targets else [index])
        elif mode is False and column.classes is None:
            self._refuse(f"{quote(column.name)} has too many values to be classes.")
        else:
            self._propose(proposing.relabelled(self._dataset, index, mode))

    def _set_threshold(self) -> None:
        if self._choice.threshold is None:
            return
        try:
            self._propose(replace(self._choice, threshold=typed_number(self.threshold.text())))
        except InputError as error:
            self._refuse(error.cause)

    def _set_positive(self) -> None:
        if self.positive.currentData() == self._choice.negative:
            self._swap()
        else:
            self._set_classes(self.positive.currentData())

    def _set_classes(self, positive: str) -> None:
        negative = self.negative.currentData()
        if (positive, negative) != (self._choice.positive, self._choice.negative):
            self._propose(
                replace(self._choice, positive=positive, negative=negative, class_names=None)
            )

    def _swap(self) -> None:
        choice = self._choice
        if choice.negative is not None:
            names = choice.class_names and (choice.class_names[1], choice.class_names[0])
            sides = choice.negative, choice.positive
            self._propose(replace(choice, positive=sides[0], negative=sides[1], class_names=names))

    def _set_filters(self, where: Where) -> None:
        """If all classes were on the list, those of the other rows are."""
        dataset = Dataset(self._dataset.table, replace(self._choice, where=where))
        if (
            self._choice.classes
            and self._choice.classes == on_offer(self._dataset)
            and len(on_offer(dataset)) > 1
        ):
            dataset = with_classes(dataset, on_offer(dataset))
        self._propose(dataset.choice)

    def _set_split(self) -> None:
        share, seed = self.test_share.value() / 100, self.test_seed.value()
        self._propose(replace(self._choice, test_share=share, test_seed=seed))

    def _change(self, features: tuple[int, ...]) -> None:
        kept = tuple(index for index in features if index not in self._choice.aims)
        self._propose(replace(self._choice, features=kept))

    def _propose(self, choice: Choice) -> None:
        dataset = opening.named(Dataset(self._dataset.table, choice))
        try:
            checking.check(dataset)
        except InputError as error:
            self._refuse(error.cause)
            return
        if dataset.choice != self._choice:
            self.show_dataset(dataset)
            self.chosen.emit(dataset.choice)

    def _refuse(self, reason: str) -> None:
        self.show_dataset(self._dataset)
        self.problem.setText(reason)
        self.problem.show()
