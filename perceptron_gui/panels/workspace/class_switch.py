"""The class that a click adds: two buttons, or more under a rule that takes more."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from core.data.classes import Takes, in_the_rest
from core.learners.common.notation import class_text
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import icons, theme
from perceptron_gui.widgets.parts import Button, Panel, plain_tip, plain_title, row

MOST_BUTTONS, MOST_LETTERS = 4, 2
"""The other classes are in the menu. Longer names are left to the legend."""


class ClassSwitch(Panel):
    def __init__(self, state: AppState, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._state, self._new_class = state, actions["new_class"]
        self._sides = [Button(actions[name]) for name in ("positive", "negative")]
        self.buttons = [Button("Class", partial(self._choose, k)) for k in range(MOST_BUTTONS)]
        self._labels: list[int] = []
        self._shown: object = None
        for button in self.buttons:
            button.setCheckable(True)
        self.add = Button("New class", self._new_class.trigger, icon="add", icon_only=True)
        self.more = Button("▾")
        self.more.setAccessibleName("All classes")
        self.more.setToolTip("All classes")
        self.more.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.more.setMenu(QMenu(self.more))
        self.more.menu().aboutToShow.connect(self._list_classes)
        self.setLayout(row(*self._sides, *self.buttons, self.add, self.more, spacing=8))
        self.follow(state.model.retrained, state.display.changed)

    def refresh(self) -> None:
        model, display = self._state.model, self._state.display
        dataset, chosen = model.dataset, display.show.label
        listed = len(dataset.choice.classes)
        grows = model.rule.takes is not Takes.TWO and dataset.threshold is None
        two_sides, mixed = not (listed or dataset.targets), len(in_the_rest(dataset)) > 1
        shown = (
            dataset.choice.classes,
            two_sides,
            mixed,
            grows,
            chosen,
            display.adding,
            theme.colors(),
        )
        if shown == self._shown:
            return
        self._shown = shown
        most = MOST_BUTTONS - (listed > MOST_BUTTONS)
        self._labels = [*range(min(listed, most))]
        if listed and chosen not in self._labels:
            self._labels[-1] = min(chosen, listed - 1)
        names = [class_text(dataset, model.rule, label) for label in self._labels]
        styles = Qt.ToolButtonStyle
        short = listed <= 3 and max(map(len, names), default=0) <= MOST_LETTERS
        for button, label, name in zip(self.buttons, self._labels, names, strict=False):
            button.setIcon(icons.marker(label, theme.colors()))
            button.setText(plain_title(name))
            button.setToolTip(plain_tip(f"Add points of class {name}"))
            button.setAccessibleName(f"Class {name}")
            button.setToolButtonStyle(
                styles.ToolButtonTextBesideIcon if short else styles.ToolButtonIconOnly
            )
            button.setChecked(label == chosen and display.adding)
        for button in (*self._sides, *self.buttons):
            if two_sides != (button in self._sides):
                button.clearFocus()  # Or hiding it would hand the focus on, as if by Tab.
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._labels))
        for side in self._sides:
            side.setVisible(two_sides)
        self.add.setVisible(grows and listed <= MOST_BUTTONS)
        self.more.setVisible(listed > MOST_BUTTONS or mixed)
        if layout := self.layout():
            layout.setSpacing(2 if grows else 8)

    def _choose(self, place: int) -> None:
        self._state.display.choose_class(self._labels[place])
        self.buttons[place].setChecked(True)

    def _list_classes(self) -> None:
        menu, model = self.more.menu(), self._state.model
        menu.clear()
        if others := in_the_rest(model.dataset):
            self._list_the_rest(others)
            return
        for label in range(len(model.dataset.classes)):
            name = plain_title(class_text(model.dataset, model.rule, label)[:60])
            choose = partial(self._state.display.choose_class, label)
            menu.addAction(icons.marker(label, theme.colors()), name, choose)
        menu.addSeparator()
        menu.addAction(self._new_class)

    def _list_the_rest(self, names: Sequence[str]) -> None:
        menu, display = self.more.menu(), self._state.display
        for name in names:
            choose = partial(display.choose_of_the_rest, name)
            action = menu.addAction(plain_title(f"Add the rest as {name[:60]}"), choose)
            action.setCheckable(True)
            action.setChecked(name == display.show.rest)
