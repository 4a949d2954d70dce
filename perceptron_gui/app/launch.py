"""Starting the app: Qt, the window, the compiler's warm-up, and what happens on an error."""

from __future__ import annotations

import gc
import os
import signal
import sys
import traceback
from functools import partial
from pathlib import Path
from threading import Thread
from types import TracebackType
from typing import TYPE_CHECKING

from core.errors import InputError
from core.learners.registry import LEARNERS
from perceptron_gui.widgets.system import complain

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from perceptron_gui.app.window import Window

SWITCH_INTERVAL = 0.0005
"""Python's threads take turns sooner, so that background work does not hold up a frame."""
PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
NO_DISPLAY = (
    "There is no display. Start it from a desktop, or use `perceptron-gui train` or `export`."
)
NO_LIBRARIES = f"On Debian or Ubuntu, install Qt's libraries: sudo apt install {PACKAGES}"
ADVICE = {
    "win32": "It needs Windows 10 (1809) or later. If you have that, install the app again.",
    "darwin": "It needs macOS 13 or later. If you have that, install the app again.",
}
"""What to do when Qt does not start."""


def application() -> QApplication:
    """The QApplication. Where Qt would abort, the user gets one line that says what to do."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY")
    headless = os.environ.get("QT_QPA_PLATFORM", "xcb") in ("", "xcb", "wayland")
    if sys.platform == "linux" and headless and not any(map(os.environ.get, screens)):
        raise InputError(NO_DISPLAY)
    advice = ADVICE.get(sys.platform, NO_LIBRARIES)
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(f"Qt did not load ({error}). {advice}") from error
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    heard: list[str] = []

    def listen(kind: QtMsgType, _: object, text: str) -> None:
        heard.append(text)
        if kind == QtMsgType.QtFatalMsg:
            refused = any("could not connect to display" in each for each in heard)
            complain(NO_DISPLAY if refused else f"Qt cannot open a window. {advice}")
            os._exit(2)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(listen)
    app = QApplication(["perceptron-gui"])
    qInstallMessageHandler(None)
    app.setOrganizationName("perceptron-lab")
    app.setApplicationName("perceptron-lab")
    return app


def launch(file: Path | None, sample: str | None) -> int:
    gc.disable()  # Until the warm-up is over: collecting among so many new objects is slow.
    app = application()

    from PySide6.QtCore import QTimer

    from perceptron_gui.app import preferences
    from perceptron_gui.app.window import Window
    from perceptron_gui.widgets import theme

    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    theme.apply(app, preferences.prefers_dark())
    window = Window()
    # Qt waits for every window to close, and the dialog of an error could be left open.
    window.closed.connect(app.exit)
    sys.excepthook = partial(report, window)
    if sample:
        window.opener.open_sample(sample, ask=False)
    window.show()
    QTimer.singleShot(0, window, partial(_once_shown, window, file))
    # PySide 6.11, which macOS 13 has, does not keep the object of a bound method alive.
    QTimer.singleShot(300, window, lambda: Thread(target=_warm_up, daemon=True).start())
    return app.exec()


def _once_shown(window: Window, file: Path | None) -> None:
    window.recovery.offer()
    if file:
        window.opener.open(file)


def _warm_up() -> None:
    try:
        for learner in LEARNERS.values():
            learner.prepare()
    finally:
        gc.freeze()  # The libraries' objects stay for good, so later collections skip them.
        gc.enable()


def report(
    window: Window, kind: type[BaseException], error: BaseException, trail: TracebackType | None
) -> None:
    """Show an unexpected exception, one dialog at a time, and go on."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QMessageBox

    sys.__excepthook__(kind, error, trail)
    if window.findChild(QMessageBox, "unexpected"):
        return
    text = f"Something went wrong. Your points are still here.\n\n{kind.__name__}: {error}"
    box = QMessageBox(QMessageBox.Icon.Critical, "Perceptron Lab", text, parent=window)
    box.setObjectName("unexpected")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText("".join(traceback.format_exception(error)))
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.state.player.pause()
    QTimer.singleShot(0, box, box.open)  # Not at once, in case this is the middle of a paint.
