"""The File menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.documents import earlier, recent
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.opener import Opener
from perceptron_gui.app.documents.recovery import Recovery
from perceptron_gui.app.documents.saver import Saver
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import plain_title

if TYPE_CHECKING:
    from perceptron_gui.app.exporter import Exporter

EXPORTS = {
    ".png": "Plane as PNG…",
    ".svg": "Plane as SVG…",
    ".pdf": "Plane as PDF…",
    ".gif": "Run as animated GIF…",
    ".py": "Run as NumPy script…",
}


def file_menu(
    document: Document,
    opener: Opener,
    saver: Saver,
    recovery: Recovery,
    exporter: Callable[[], Exporter],
) -> Menu:
    save, save_as = (
        partial(document.attempt, "Could not save", step) for step in (saver.save, saver.save_as)
    )

    def export(suffix: str) -> None:
        exporter().save(suffix)

    exports: list[Action | Menu | None] = [
        Action(f"export_{suffix[1:]}", title, partial(export, suffix))
        for suffix, title in EXPORTS.items()
    ]
    exports += [
        Action(
            "export_points",
            "Points as CSV, with labels 1 and -1…",
            lambda: exporter().save_points(),
        ),
        None,
        Action("copy_plane", "Copy the plane", lambda: exporter().copy(), "Ctrl+Shift+C"),
    ]
    return Menu(
        "&File",
        [
            Action("new", "New", opener.new, "Ctrl+N"),
            Action("open", "Open…", opener.browse, "Ctrl+O"),
            Menu("Open recent", [], "recent"),
            Action(
                "continue_last",
                "Continue where you left off",
                recovery.continue_last,
                enabled=lambda: recovery.can_continue,
            ),
            Action("paste", "Paste cells as data", opener.paste, "Ctrl+V"),
            None,
            Action("save", "Save", save, "Ctrl+S"),
            Action("save_as", "Save as…", save_as, "Ctrl+Shift+S"),
            Menu("Export", exports),
            Action("make_homework", "Make homework…", lambda: exporter().make_homework()),
            None,
            Action("quit", "Quit", document.window.close, "Ctrl+Q"),
        ],
    )


def list_recent(menu: QMenu, window: QWidget, opener: Opener, recovery: Recovery) -> None:
    """The files, and then the work that was left with settings of its own."""
    menu.clear()
    for path in recent.recent_files():
        menu.addAction(plain_title(f"{path.name}  ({path.parent})"), partial(opener.open, path))
    menu.addSeparator()
    for work in earlier.kept():
        left = QDateTime.fromSecsSinceEpoch(int(work.left_at)).toString("d MMM, HH:mm")
        title = plain_title(f"{work.title[:80]}, as you left it on {left}")
        menu.addAction(title, partial(recovery.take_up, work))
    if all(action.isSeparator() for action in menu.actions()):
        menu.addAction("Nothing yet").setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction("Forget these", partial(_forget_recent, window))


def _forget_recent(window: QWidget) -> None:
    with asking.reporting(window, ""):
        if works := earlier.kept():
            text = "The work that you left is in no other file. Your own files stay as they are."
            asking.confirm(window, "Delete the settings that you did not save?", text, "Delete")
        recent.forget()
        for work in works:
            earlier.forget(work)
