"""The Settings popover: every field of the rule, and the features."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from core.analysis.outcome import arithmetic_text
from core.errors import InputError
from core.learners.perceptron.rule import NOTATIONS, Rule
from core.text.numbers import in_full
from core.text.typed import typed_number, typed_numbers, typed_whole
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, Card, label, named, row, set_role

TYPED: dict[str, tuple[str, Callable[[str], Any]]] = {
    "rate": ("Rate", typed_number),
    "passes": ("Passes", typed_whole),
    "start": ("Start weights", lambda text: typed_numbers(text) or None),
    "first_row": ("First row", typed_whole),
    "seed": ("Seed", typed_whole),
}
LISTED: dict[str, tuple[str, dict[str | None, str]]] = {
    "tie": (
        "A score of 0",
        {
            "mistake": "is a mistake",
            "positive": "predicts the positive class",
            "negative": "predicts the negative class",
        },
    ),
    "order": (
        "Order",
        {
            "cyclic": "in turn",
            "shuffled": "shuffled each pass",
            "first-wrong": "first wrong point",
            "random-wrong": "random wrong point",
        },
    ),
    "arithmetic": ("Arithmetic", {"exact": "exact, as on paper", "float": "floats, as in NumPy"}),
    "notation": (
        "Notation",
        {
            key: f"{'0/1' if n.zero_one else '±1'}, {n.weights} and {n.bias}"
            for key, n in NOTATIONS.items()
        },
    ),
    "variant": ("Variant", {"plain": "plain", "pocket": "pocket", "averaged": "averaged"}),
    "expand": (
        "More features",
        {None: "none", "product": "product: x₁x₂", "quadratic": "quadratic: x₁², x₁x₂, x₂²"},
    ),
}
SWITCHED = {"bias": "Bias", "standardize": "Standardise the features"}
_OF_THE_RULE = {field.name for field in fields(Rule)}


class SettingsPopover(Card):
    def __init__(self, state: AppState, actions: Mapping[str, QAction], parent: QWidget) -> None:
        super().__init__(margins=(14, 12, 14, 12))
        self.setParent(parent, Qt.WindowType.Popup)
        self.setObjectName("settings")
        self.setAccessibleName("Settings")
        self._state, form = state, QFormLayout()
        self.typed = {name: named(QLineEdit(), TYPED[name][0], name) for name in TYPED}
        self.listed = {name: named(QComboBox(), LISTED[name][0], name) for name in LISTED}
        self.switched = {
            name: named(QCheckBox(title), title, name) for name, title in SWITCHED.items()
        }
        for name, field in self.typed.items():
            field.editingFinished.connect(partial(self._typed, name))
            form.addRow(TYPED[name][0], field)
        for name, box in self.listed.items():
            title, choices = LISTED[name]
            box.addItems(list(choices.values()))
            box.activated.connect(lambda index, n=name, c=choices: self._set(n, list(c)[index]))
            form.addRow(title, box)
        for name, switch in self.switched.items():
            switch.clicked.connect(lambda on, n=name: self._set(n, on))
        self.note = label(role="note", wrap=True)
        self.note.setFixedHeight(2 * self.note.fontMetrics().lineSpacing() + 4)
        buttons = [
            Button(actions[name], self.hide, "outlined") for name in ("continue_from_line", "pick")
        ]
        self.parts.setSpacing(8)
        for part in (
            form,
            row(*self.switched.values(), None, spacing=18),
            row(self.note),
            row(*buttons, None),
        ):
            self.parts.addLayout(part)

    def show_below(self, button: QWidget) -> None:
        self._show_values()
        self.adjustSize()
        self.move(button.mapToGlobal(button.rect().bottomRight()) + QPoint(-self.width(), 4))
        self.show()
        self.typed["rate"].setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        """A click outside must not lose what was just typed."""
        for name in self.typed:
            if not self._typed(name):
                self._state.display.notice.emit(self.note.text())

    def _value(self, name: str) -> Any:
        model = self._state.model
        return getattr(model.rule if name in _OF_THE_RULE else model.transform, name)

    def _text(self, name: str) -> str:
        value = self._value(name)
        return ", ".join(map(in_full, value or ())) if name == "start" else in_full(value)

    def _show_values(self) -> None:
        model = self._state.model
        for name, field in self.typed.items():
            field.setText(self._text(name))
            set_role(field, "")
        width = len(model.moment.weights) - 1
        self.typed["start"].setPlaceholderText(
            ", ".join(["0"] * min(width, 6)) + ", 0 (the bias last)" * model.rule.bias
        )
        for name, box in self.listed.items():
            box.setCurrentIndex(list(LISTED[name][1]).index(self._value(name)))
        for name, switch in self.switched.items():
            switch.setChecked(self._value(name))
        self.note.setText(f"This run is in {arithmetic_text(model.run)}.")
        set_role(self.note, "note")

    def _typed(self, name: str) -> bool:
        field = self.typed[name]
        if field.text() == self._text(name):
            return True
        try:
            self._apply(name, TYPED[name][1](field.text()))
        except InputError as error:
            self._complain(error)
            set_role(field, "error")
            return False
        return True

    def _set(self, name: str, value: Any) -> None:
        try:
            self._apply(name, value)
        except InputError as error:
            self._show_values()
            self._complain(error)

    def _apply(self, name: str, value: Any) -> None:
        model = self._state.model
        if name in _OF_THE_RULE:
            model.prefer(**{name: value})
        else:
            hidden = () if name == "expand" and value else model.transform.hidden
            model.configure(transform=replace(model.transform, hidden=hidden, **{name: value}))
        self._show_values()

    def _complain(self, error: InputError) -> None:
        self.note.setText(str(error))
        set_role(self.note, "error")
