"""The small parts that panels are built from."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMargins, QSize, Qt, SignalInstance
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.widgets import icons, theme

BASE_SIZE = 13


def scale_of(widget: QWidget) -> float:
    """How much larger than usual the widget's type is. Presenting scales all things by it."""
    return max(widget.font().pixelSize(), BASE_SIZE) / BASE_SIZE


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is; Qt would read tags in it."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def plain_title(text: str) -> str:
    """For menus and buttons, where & would mark a shortcut."""
    return text.replace("&", "&&")


def named[W: QWidget](widget: W, name: str, key: str = "") -> W:
    """With a name for screen readers, and a key for style sheets and automation."""
    widget.setAccessibleName(name)
    widget.setObjectName(key)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(widget)
    for each in (widget, area.viewport()):
        each.setAutoFillBackground(False)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def size_for_screen(window: QWidget, width: int, height: int) -> None:
    """No taller than a small laptop shows below the title bar."""
    window.resize(width, min(height, window.screen().availableSize().height() - 40))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Restyle a widget by one of the roles in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    """Parts side by side; None stretches."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    layout = row(*parts, spacing=spacing)
    layout.setDirection(QVBoxLayout.Direction.TopToBottom)
    return layout


class Card(QFrame):
    def __init__(
        self, *parts: QWidget | QLayout | None, margins: tuple[int, ...] = (11, 7, 11, 7)
    ) -> None:
        super().__init__()
        self._margins = QMargins(*margins)
        self.parts = column(*parts, spacing=5)
        self.parts.setContentsMargins(self._margins)
        self.setLayout(self.parts)
        self.setProperty("card", True)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.parts.setContentsMargins(self._margins * scale_of(self))


class Button(QToolButton):
    """A flat button whose icon follows the theme and the size of the type."""

    def __init__(
        self,
        what: str | QAction,
        clicked: Callable[[], object] | None = None,
        role: str = "",
        icon: str = "",
        icon_only: bool = False,
    ) -> None:
        super().__init__()
        self.setProperty("role", role)
        self._icon = icon
        if isinstance(what, QAction):
            self.setDefaultAction(what)
            what.visibleChanged.connect(self._follow_action)
            if not what.isVisible():
                self.hide()
        else:
            self.setText(what)
            self.setToolTip(what if icon_only else "")
        self.setAccessibleName(self.text())
        styles = Qt.ToolButtonStyle
        beside = styles.ToolButtonTextOnly
        if icon or not self.icon().isNull():
            beside = styles.ToolButtonTextBesideIcon
        self.setToolButtonStyle(styles.ToolButtonIconOnly if icon_only else beside)
        if clicked:
            self.clicked.connect(lambda: clicked())
        self._set_icons()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._set_icons()

    def _follow_action(self) -> None:
        self.setVisible(self.defaultAction().isVisible())

    def _set_icons(self) -> None:
        self.setIconSize(QSize(20, 20) * scale_of(self))
        if self._icon:
            self.setIcon(icons.icon(self._icon, theme.colors().text))


class Panel(QWidget):
    """A view that brings itself up to date only while it can be seen."""

    def follow(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh_if_shown()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()


class Drawing(Panel):
    """A panel that paints itself, on a card. Being opaque spares the widgets behind it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colors().card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._refresh_if_shown()
