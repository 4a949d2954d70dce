"""The main window. It puts the parts together, and does nothing else."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox

from perceptron_gui import icons, preferences, theme
from perceptron_gui.actions import menus
from perceptron_gui.commands import Commands
from perceptron_gui.dialogs import asking
from perceptron_gui.dialogs.check_trace import CheckTraceDialog
from perceptron_gui.dialogs.help import ABOUT, ShortcutsDialog
from perceptron_gui.dialogs.lesson_editor import LessonEditor
from perceptron_gui.dialogs.settings import Settings
from perceptron_gui.document import Document, recent_files
from perceptron_gui.export.exporter import Exporter
from perceptron_gui.keys import KeyLender
from perceptron_gui.panels.caption import Caption
from perceptron_gui.panels.compare import CompareTab
from perceptron_gui.panels.data import DataTab
from perceptron_gui.panels.step import StepTab
from perceptron_gui.panels.tabs import Tab, Tabs
from perceptron_gui.panels.toolbar import Toolbar
from perceptron_gui.panels.trace import TraceTab
from perceptron_gui.panels.transport import Transport
from perceptron_gui.panels.verdict import VerdictTab
from perceptron_gui.panels.weight_space import WeightSpaceTab
from perceptron_gui.panels.welcome import Welcome
from perceptron_gui.panels.workspace import Workspace
from perceptron_gui.plane.widget import Plane
from perceptron_gui.recovery import Recovery
from perceptron_gui.state.classroom import Classroom
from perceptron_gui.state.lab import Lab
from perceptron_gui.widgets import Button, plain_title


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._app = cast(QApplication, QApplication.instance())
        self.lab = lab = Lab(self)
        lab.model.prefer(**vars(preferences.usual_rule()))
        self.classroom = Classroom(lab)
        self.document = Document(lab, self.classroom, self)
        self.recovery = Recovery(lab, self.classroom, self.document, self)
        self.exporter = Exporter(lab, self.document, self)
        self.plane = Plane(lab)
        self.tabs = Tabs(
            lab,
            {
                "step": Tab("Step", lambda: StepTab(lab), spoils=False),
                "data": Tab("Data", lambda: DataTab(lab), spoils=False),
                "trace": Tab(
                    "Trace", lambda: TraceTab(lab, actions["blame"], actions["check_trace"])
                ),
                "verdict": Tab("Verdict", lambda: VerdictTab(lab, actions)),
                "weight-space": Tab("Weight space", lambda: WeightSpaceTab(lab)),
                "compare": Tab("Compare", lambda: CompareTab(lab, self.document.open_sample)),
            },
        )
        self.commands = Commands(lab, self, menus(self))
        actions = self.commands.actions
        self.toolbar = Toolbar(lab, actions, self.commands.menus["Rule"])
        self.caption = Caption(lab, self.classroom, Button(actions["close_lesson"], icon_only=True))
        self.transport = Transport(lab, actions)
        self.welcome = Welcome(self.plane, actions)
        self.settings: Settings | None = None
        self.workspace = Workspace(
            self.toolbar, self.caption, self.plane, self.tabs, self.transport
        )
        self.setCentralWidget(self.workspace)
        self.tabs.follow()

        KeyLender(self, self._app)
        self.setWindowIcon(icons.icon("app"))
        self.setAcceptDrops(True)
        self.plane.setAcceptDrops(False)
        self.commands.menus["Open recent"].aboutToShow.connect(self._list_recent)
        self.classroom.changed.connect(self.commands.update)
        self.document.changed.connect(self._show_title)
        self._show_title()
        preferences.restore_size(self)
        self.setFocus()

    def _show_title(self) -> None:
        unsaved = bool(self.document.unsaved) or self.classroom.modified
        self.setWindowTitle(f"{self.document.title.replace('[*]', '[*][*]')}[*] – Perceptron Lab")
        self.setWindowModified(unsaved)

    def _list_recent(self) -> None:
        menu = self.commands.menus["Open recent"]
        menu.clear()
        for path in recent_files():
            menu.addAction(
                plain_title(f"{path.name}  ({path.parent})"), partial(self.document.open, path)
            )
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    # Dialogs

    def show_settings(self) -> None:
        self.settings = self.settings or Settings(self.lab, self.commands.actions, self)
        self.settings.show_below(self.toolbar)

    def check_trace(self) -> None:
        asking.show(CheckTraceDialog(self.lab, self))

    def add_scene(self) -> None:
        if self.document.add_scene():
            self.edit_lesson()

    def edit_lesson(self) -> None:
        asking.show(LessonEditor(self.classroom, self.document, self))

    def show_shortcuts(self) -> None:
        asking.show(ShortcutsDialog(self.commands.actions.values(), self))

    def show_about(self) -> None:
        asking.choose(self, "Perceptron Lab", ABOUT, "OK", icon=QMessageBox.Icon.NoIcon)

    # The look

    def switch_theme(self) -> None:
        dark = theme.colors() is not theme.DARK
        preferences.remember_dark(dark)
        theme.apply(self._app, dark)

    def present(self, on: bool) -> None:
        self.lab.stage.change(presenting=on)
        self.menuBar().setVisible(not on)
        self.workspace.present(on)
        full, state = Qt.WindowState.WindowFullScreen, self.windowState()
        self.setWindowState(state | full if on else state & ~full)

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.lab.stage.show.presenting:
                self.present(False)
            else:
                self.lab.stage.change(tool="add")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Opened a moment later, so that a dialog does not hold up the app it was dragged from."""
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(0, self, partial(self.document.open, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.may_close())
        if event.isAccepted():
            if self.lab.stage.show.presenting:
                self.present(False)
            preferences.remember(self, self.lab.model.usual_rule)
            self.recovery.close()
