"""The main window. It puts the parts together, and does nothing else.

What the first screen does not show is imported and built when it is first used.
"""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from perceptron_gui.app import preferences
from perceptron_gui.app.commands import Commands
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.opener import Opener
from perceptron_gui.app.documents.protector import Protector
from perceptron_gui.app.documents.recovery import Recovery
from perceptron_gui.app.documents.saver import Saver
from perceptron_gui.app.keys import KeyRouter
from perceptron_gui.app.menus.edit import edit_menu
from perceptron_gui.app.menus.file import file_menu, list_recent
from perceptron_gui.app.menus.help import help_menu
from perceptron_gui.app.menus.lessons import lessons_menu
from perceptron_gui.app.menus.samples import samples_menu
from perceptron_gui.app.menus.train import train_menu
from perceptron_gui.app.menus.view import view_menu
from perceptron_gui.panels.tabs.registry import Tabs
from perceptron_gui.panels.transport.transport import Transport
from perceptron_gui.panels.workspace.caption import Caption
from perceptron_gui.panels.workspace.main_view import MainView
from perceptron_gui.panels.workspace.toolbar import Toolbar
from perceptron_gui.panels.workspace.welcome import Welcome
from perceptron_gui.panels.workspace.workspace import Workspace
from perceptron_gui.plane.widget import Plane
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons.clicker import Clicker
from perceptron_gui.state.lessons.open_lesson import OpenLesson
from perceptron_gui.widgets import icons, theme
from perceptron_gui.widgets.parts import Button

if TYPE_CHECKING:
    from perceptron_gui.app.exporter import Exporter
    from perceptron_gui.dialogs.settings import SettingsPopover
    from perceptron_gui.panels.cards.side import LargeCard


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._app = cast(QApplication, QApplication.instance())
        self.state = state = AppState(self, preferences.usual_rule())
        self.open_lesson = OpenLesson(state)
        self.clicker = Clicker(state, self.open_lesson)
        self.document = Document(state, self.open_lesson, self)
        self.saver = Saver(self.document)
        self._protector = Protector(self.document, self.saver)
        self.opener = Opener(self.document, self._protector)
        self.recovery = Recovery(self.document, self._protector)
        self.plane = Plane(state)
        self.main_view = MainView(self.plane)
        self.tabs = Tabs(state, self.opener.open_sample)
        menus = [
            file_menu(self.document, self.opener, self.saver, self.recovery, lambda: self.exporter),
            edit_menu(state, self),
            samples_menu(self.opener),
            train_menu(state, self, self.show_settings),
            view_menu(self.main_view, self.tabs, self.switch_theme, self.present),
            lessons_menu(self.document, self.opener, self.saver, self.clicker),
            help_menu(self),
        ]
        self.commands = Commands(state, self, menus)
        actions = self.commands.actions
        self.toolbar = Toolbar(state, actions, self.commands.menus["rules"])
        self.caption = Caption(
            state, self.open_lesson, Button(actions["close_lesson"], icon_only=True)
        )
        self.transport = Transport(state, actions)
        self.welcome = Welcome(self.plane, actions)
        self.large_card: LargeCard | None = None
        self.settings: SettingsPopover | None = None
        self.workspace = Workspace(
            self.toolbar, self.caption, self.main_view, self.tabs, self.transport
        )
        self.setCentralWidget(self.workspace)
        self.tabs.start(actions)

        KeyRouter(self, self._app)
        self.setWindowIcon(icons.icon("app"))
        self.setAcceptDrops(True)
        self.plane.setAcceptDrops(False)
        recent = self.commands.menus["recent"]
        recent.aboutToShow.connect(partial(list_recent, recent, self, self.opener, self.recovery))
        self.open_lesson.changed.connect(self.commands.update)
        self.recovery.changed.connect(self.commands.update)
        self.document.changed.connect(self._show_title)
        self._show_title()
        preferences.restore_size(self)
        self.setFocus()

    @cached_property
    def exporter(self) -> Exporter:
        from perceptron_gui.app.exporter import Exporter

        return Exporter(self.state, self.document, self)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.title.replace('[*]', '[*][*]')}[*] – Perceptron Lab")
        self.setWindowModified(bool(self.document.unsaved))

    # Dialogs

    def show_settings(self) -> None:
        from perceptron_gui.dialogs.settings import SettingsPopover

        if self.settings:
            self.settings.deleteLater()
        self.settings = SettingsPopover(self.state, self.commands.actions, self)
        self.settings.show_below(self.toolbar)

    # The look

    def switch_theme(self) -> None:
        dark = theme.colors() is not theme.DARK
        preferences.remember_dark(dark)
        theme.apply(self._app, dark)

    def present(self, on: bool) -> None:
        from perceptron_gui.panels.cards.side import LargeCard

        self.state.display.change(presenting=on)
        self.menuBar().setVisible(not on)
        if not self.large_card:
            self.large_card = LargeCard(self.state)
            self.large_card.widened.connect(self.workspace.widen_side)
        self.workspace.present(self.large_card, on)
        # Type that has grown with a large screen must not keep the window off a small projector.
        self.setMinimumSize(*((640, 480) if on else (0, 0)))
        full, state = Qt.WindowState.WindowFullScreen, self.windowState()
        self.setWindowState(state | full if on else state & ~full)

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.state.display.show.presenting:
                self.present(False)
            else:
                self.state.display.change(tool="add")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Opened a moment later, so that a dialog does not hold up the app it was dragged from."""
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(0, self, partial(self.opener.open, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.attempt("Could not save", self._protector.before_quitting))
        if not event.isAccepted():
            return
        try:
            self.recovery.keep_for_next_start()
            self.recovery.close()
            if self.state.display.show.presenting:
                self.present(False)
            preferences.remember(self, self.state.model.usual_rule)
        finally:
            self.closed.emit()
