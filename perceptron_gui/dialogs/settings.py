"""The Settings popover: the fields of the rule in force, and the features."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from core.analysis.outcome import arithmetic_text
from core.data.classes import Takes
from core.errors import InputError
from core.learners.common.setting import Setting, settings_of
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, Card, label, named, row, set_role
from perceptron_gui.widgets.slider import RatioSlider

OF_THE_TRANSFORM = {
    "expand": Setting(
        "More features",
        "",
        choices={
            None: "none",
            "product": "product: x₁x₂",
            "quadratic": "quadratic: x₁², x₁x₂, x₂²",
        },
    ),
    "standardize": Setting("Standardise", ""),
}


class SettingsPopover(Card):
    """For the learner that is in force when it is made."""

    def __init__(self, state: AppState, actions: Mapping[str, QAction], parent: QWidget) -> None:
        super().__init__(margins=(14, 12, 14, 12))
        self.setParent(parent, Qt.WindowType.Popup)
        named(self, "Settings", "settings")
        self._state = state
        self._settings = settings_of(type(state.model.rule)) | OF_THE_TRANSFORM
        self.typed: dict[str, QLineEdit] = {}
        self.listed: dict[str, QComboBox] = {}
        self.switched: dict[str, QCheckBox] = {}
        self.sliders: dict[str, RatioSlider] = {}
        left, right = self._left, self._right = QFormLayout(), QFormLayout()
        for name, setting in self._settings.items():
            if setting.choices:
                right.addRow(setting.title, self._list(name, setting.title, setting.choices))
            elif isinstance(self._value(name), bool):
                self._switch(name, setting.title).setToolTip(setting.help)
            elif setting.title:
                left.addRow(setting.title, self._field(name, setting))
                if setting.slider:
                    left.addRow("", self._slider(name, setting.title, setting.slider))
        self.note = label(role="note", wrap=True)
        self.note.setFixedHeight(2 * self.note.fontMetrics().lineSpacing() + 4)
        buttons = [
            Button(actions[name], self.hide, "outlined") for name in ("continue_from_line", "pick")
        ]
        self.parts.setSpacing(8)
        for part in (
            row(left, right, spacing=18),
            row(*self.switched.values(), None, spacing=18),
            row(self.note),
            row(*buttons, None),
        ):
            self.parts.addLayout(part)

    def _field(self, name: str, setting: Setting) -> QLineEdit:
        field = self.typed[name] = named(QLineEdit(), setting.title, name)
        field.setMinimumWidth(170)
        field.setPlaceholderText(setting.help)
        # A closed popover's field may lose the focus much later, when the rule is another.
        field.editingFinished.connect(lambda: self.isVisible() and self._typed(name))
        return field

    def _slider(self, name: str, title: str, ends: tuple[float, float]) -> RatioSlider:
        slider = self.sliders[name] = RatioSlider(f"Drag {title}", ends)
        slider.dragged.connect(partial(self._set, name))
        return slider

    def _list(self, name: str, title: str, choices: Mapping[Any, str]) -> QComboBox:
        box = self.listed[name] = named(QComboBox(), title, name)
        box.addItems(list(choices.values()))
        box.activated.connect(lambda index: self._set(name, list(choices)[index]))
        return box

    def _switch(self, name: str, title: str) -> QCheckBox:
        switch = self.switched[name] = named(QCheckBox(title), title, name)
        switch.clicked.connect(lambda on: self._set(name, on))
        return switch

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
        return getattr(model.transform if name in OF_THE_TRANSFORM else model.rule, name)

    def _in_notation(self, name: str, value: Any) -> Any:
        """Start weights end in a threshold where the notation has one. This turns either way."""
        rule = self._state.model.rule
        return rule.symbols.written(value) if name == "start" and value and rule.bias else value

    def _text(self, name: str) -> str:
        return self._settings[name].text(self._in_notation(name, self._value(name)))

    def _show_values(self) -> None:
        model = self._state.model
        for name, field in self.typed.items():
            field.setText(self._text(name))
            set_role(field, "")
            self._left.setRowVisible(field, name not in model.rule.idle)
        for name, slider in self.sliders.items():
            slider.show_number(self._value(name))
            self._left.setRowVisible(slider, name not in model.rule.idle)
        symbols = model.rule.symbols
        self.typed["start"].setPlaceholderText(
            "each neuron’s " * bool(model.rule.hidden_sizes)
            + "each class’s " * (model.rule.takes is Takes.MANY)
            + symbols.weights
            + f", then {symbols.bias}" * model.rule.bias
        )
        for name, box in self.listed.items():
            box.setCurrentIndex(list(self._settings[name].choices or ()).index(self._value(name)))
            self._right.setRowVisible(box, name not in model.rule.idle)
        for name, switch in self.switched.items():
            switch.setChecked(self._value(name))
            switch.setVisible(name not in model.rule.idle)
        self.note.setText(f"This run is in {arithmetic_text(model.run)}.")
        set_role(self.note, "note")

    def _typed(self, name: str) -> bool:
        field = self.typed[name]
        if field.text() == self._text(name):
            return True
        try:
            self._apply(name, self._in_notation(name, self._settings[name].parse(field.text())))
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
        if name in OF_THE_TRANSFORM:
            hidden = () if name == "expand" and value else model.transform.hidden
            model.configure(transform=replace(model.transform, hidden=hidden, **{name: value}))
        else:
            (model.drag if name in self.sliders else model.prefer)(name, value)
        self._show_values()
        self.adjustSize()

    def _complain(self, error: InputError) -> None:
        self.note.setText(str(error))
        set_role(self.note, "error")
