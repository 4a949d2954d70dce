"""Space, the arrows and single letters are the window's shortcuts, unless a control needs them."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTableView, QWidget

_Key = Qt.Key
_MOVING = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)
_Modifier = Qt.KeyboardModifier
_COMMANDING = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


class KeyRouter(QObject):
    """Lends those keys to a control that was reached with Tab, and to a table that is typed in.

    Escape takes them back.
    """

    def __init__(self, window: QWidget, app: QApplication) -> None:
        super().__init__(window)
        self._window, self._by_tab, self._tabbing = window, False, False
        # A Mac's default is to stop only at text fields and lists.
        app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        """Only the focused widget is watched: a filter on the app would slow every frame."""
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._window:
            new.installEventFilter(self)
            self._by_tab = self._tabbing

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return self._route(watched, event)
        if event.type() == QEvent.Type.MouseButtonPress:
            self._by_tab = False
        return False

    def _route(self, widget: QObject, event: QKeyEvent) -> bool:
        key = event.key()
        self._tabbing = key in (_Key.Key_Tab, _Key.Key_Backtab)
        if self._tabbing:
            QTimer.singleShot(0, self, self._tabbed)
        typing = isinstance(widget, QTableView) and widget.editTriggers()
        if key == _Key.Key_Escape and (self._by_tab or typing):
            self._window.setFocus()
        navigating = key in _MOVING or (self._by_tab and key == _Key.Key_Space)
        letter = event.text().isprintable() and bool(event.text().strip())
        wanted = (navigating and (self._by_tab or typing)) or (letter and typing)
        event.setAccepted(bool(wanted) and not event.modifiers() & _COMMANDING)
        return event.isAccepted()

    def _tabbed(self) -> None:
        self._tabbing = False
