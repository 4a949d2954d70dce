"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.document import Document
from perceptron_gui.app.exporter import Exporter

EXPORTS = {
    ".png": "Plane as PNG…",
    ".svg": "Plane as SVG…",
    ".pdf": "Plane as PDF…",
    ".gif": "Run as animated GIF…",
    ".py": "Run as NumPy script…",
}


def file_menu(document: Document, exporter: Exporter, window: QWidget) -> Menu:
    exports: list[Action | Menu | None] = [
        Action(f"export_{suffix[1:]}", title, partial(exporter.save, suffix))
        for suffix, title in EXPORTS.items()
    ]
    exports += [
        Action("export_points", "Points as CSV, with labels 1 and -1…", exporter.save_points),
        None,
        Action("copy_plane", "Copy the plane", exporter.copy, "Ctrl+Shift+C"),
    ]
    return Menu(
        "&File",
        [
            Action("new", "New", document.new, "Ctrl+N"),
            Action("open", "Open…", document.browse, "Ctrl+O"),
            Menu("Open recent", []),
            Action("paste", "Paste cells as data", document.paste, "Ctrl+V"),
            None,
            Action("save", "Save", document.save, "Ctrl+S"),
            Action("save_as", "Save as…", document.save_as, "Ctrl+Shift+S"),
            Menu("Export", exports),
            None,
            Action("quit", "Quit", window.close, "Ctrl+Q"),
        ],
    )
