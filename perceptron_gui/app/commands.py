"""Turns the records of `actions` into Qt's actions and menus, and keeps them up to date."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from core.data.points import NEGATIVE, POSITIVE
from core.learners.common.notation import label_text
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import icons, system, theme
from perceptron_gui.widgets.parts import plain_title

_ROLES = {
    "about": QAction.MenuRole.AboutRole,
    "settings": QAction.MenuRole.PreferencesRole,
    "quit": QAction.MenuRole.QuitRole,
}
"""A Mac moves these to the app's own menu. Left to itself, Qt would go by their titles."""


class Commands(QObject):
    def __init__(self, state: AppState, window: QMainWindow, menus: list[Menu]) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self._records: dict[str, Action] = {}
        self._look: object = None
        self._under_way = False
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        for menu in menus:
            window.menuBar().addMenu(self._menu(menu))
        model = state.model
        for signal in (
            model.selected,
            state.display.changed,
            state.player.changed,
            state.predict.changed,
        ):
            signal.connect(self.update)
        model.moved.connect(self._follow_cursor)
        model.recorded.connect(self.update)
        self.update()

    def _menu(self, record: Menu) -> QMenu:
        menu = QMenu(record.title, self._window)
        if record.name:
            self.menus[record.name] = menu
        for item in record.items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Menu):
                menu.addMenu(self._menu(item))
            else:
                menu.addAction(self._action(item))
        return menu

    def _action(self, record: Action) -> QAction:
        action = QAction(plain_title(record.title), self._window)
        action.setObjectName(record.name)
        action.setCheckable(record.checked is not None)
        action.setIconVisibleInMenu(False)
        action.setIconText(record.short)
        action.setMenuRole(_ROLES.get(record.name, QAction.MenuRole.NoRole))
        shortcuts = record.mac_keys if system.MAC and record.mac_keys else record.keys
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts.split()])
        if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            action.setToolTip(f"{record.title} ({keys})")
        action.triggered.connect(partial(self._run, record))
        self._window.addAction(action)  # So that its keys work while the menu bar is hidden.
        self._records[record.name], self.actions[record.name] = record, action
        return action

    def _run(self, record: Action, _: bool = False) -> None:
        with self._state.noting_refusals():
            record.run()
        self.update()

    def _follow_cursor(self) -> None:
        """From the first update until play stops, a move changes no command."""
        was_under_way = self._under_way
        self._under_way = self._state.player.playing and self._state.model.moment.updates > 0
        if not (was_under_way and self._under_way):
            self.update()

    def update(self) -> None:
        offers = self._state.model.run.offers
        for name, record in self._records.items():
            if record.needs:
                self.actions[name].setVisible(record.needs in offers)
            if record.enabled:
                self.actions[name].setEnabled(bool(record.enabled()))
            if record.checked:
                self.actions[name].setChecked(bool(record.checked()))
        look = (
            theme.colors(),
            self._state.player.playing,
            self._state.model.rule.symbols,
            self._state.model.dataset.choice.classes[:2],
        )
        if look != self._look:
            self._look = look
            self._set_icons()

    def _set_icons(self) -> None:
        colors, actions, playing = theme.colors(), self.actions, self._state.player.playing
        for name, record in self._records.items():
            if record.icon and name != "play":
                actions[name].setIcon(icons.icon(record.icon, colors.text))
        actions["play"].setIcon(icons.icon("pause" if playing else "play", colors.card))
        actions["play"].setText("Pause" if playing else "Play")
        for name, label in (("positive", POSITIVE), ("negative", NEGATIVE)):
            actions[name].setIcon(icons.marker(label, colors))
            actions[name].setIconText(label_text(self._state.model.rule, label))
        listed = self._state.model.dataset.choice.classes
        for place, name in enumerate(("positive", "negative")):
            title = (
                f"Add points of class {listed[place][:40]}" if listed else self._records[name].title
            )
            actions[name].setText(plain_title(title))
