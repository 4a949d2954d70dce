"""The row of tools above the plane."""

from collections.abc import Mapping
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QMenu, QWidget

from core.learners.registry import COURSES, course_of, rule_title
from perceptron_gui.panels.workspace.class_switch import ClassSwitch
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, Panel, label, named, row

MOST_LETTERS = 38
"""On the Rule button."""


class Toolbar(Panel):
    def __init__(self, state: AppState, actions: Mapping[str, QAction], rules: QMenu) -> None:
        super().__init__()
        self._state = state
        self.rule = Button("Rule", role="outlined")
        self.rule.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.rule.setMenu(rules)
        self.settings = Button(actions["settings"])
        self.standardize = QCheckBox("Standardise")
        self.standardize.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.standardize.setToolTip("Train on features with mean 0 and deviation 1")
        self.standardize.clicked.connect(actions["standardize"].trigger)
        divider = named(QFrame(), "", "divider")
        divider.setFixedSize(1, 24)
        self._tools = [Button(actions[name]) for name in ("brush", "erase", "my_line", "fit")]
        self._extras = QWidget()
        self._extras.setMinimumWidth(640)  # With icons alone; see resizeEvent.
        self._extras.setLayout(
            row(
                *self._tools[:3],
                divider,
                *(Button(actions[name], icon_only=True) for name in ("undo", "redo")),
                self._tools[3],
                None,
                self.standardize,
                label("  Rule"),
                self.rule,
                self.settings,
                spacing=8,
            )
        )
        self._leave = label("C: next card · Esc: leave", "note")
        self._leave.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.classes = ClassSwitch(state, actions)
        layout = row(
            self.classes,
            self._extras,
            self._leave,
            spacing=8,
        )
        for index in (1, 2):
            layout.setStretch(index, 1)
        self.setLayout(layout)
        self.follow(state.model.retrained, state.display.changed)
        # Before it is shown, or the parts that are to be hidden would widen the window.
        self.classes.refresh()
        self._leave.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles = Qt.ToolButtonStyle
        style = (
            styles.ToolButtonIconOnly if self.width() < 1200 else styles.ToolButtonTextBesideIcon
        )
        for button in (*self._tools, self.settings):
            button.setToolButtonStyle(style)

    def refresh(self) -> None:
        presenting = self._state.display.show.presenting
        self._extras.setVisible(not presenting)
        self._leave.setVisible(presenting)
        self.standardize.setChecked(self._state.model.transform.standardize)
        model = self._state.model
        name, changes = rule_title(model.rule, model.moment.classifier)
        course, text = COURSES[course_of(model.rule)], f"{name}: {changes}" if changes else name
        self.rule.setText(f"{shorten(text, MOST_LETTERS + 10 * (not changes), placeholder='…')}  ▾")
        self.rule.setToolTip(f"{course.title}, with {changes}" * bool(changes))
