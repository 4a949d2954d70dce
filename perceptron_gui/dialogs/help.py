"""Help ▸ Mouse and keys, and Help ▸ About."""

import html
from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from perceptron_gui.widgets import system
from perceptron_gui.widgets.parts import named

GESTURES = [
    # What it does, how, and how on a Mac where that differs.
    ("Add a point of the chosen class", "Left click", "Click"),
    ("Add a point of the other class", "Right click", "Two-finger click"),
    ("Round to whole numbers", "Hold Shift", "Hold ⇧"),
    ("Move a point", "Drag it", ""),
    ("Flip a point’s label", "Double click", ""),
    ("Select several points", "Ctrl+click", "⌘-click"),
    ("Pan", "Drag empty space", ""),
    ("Zoom", "Pinch or scroll", ""),
]
WITHOUT_A_MOUSE = [
    ("Reach any command", "Alt and a menu’s first letter", "⇧⌘/ and its name"),
    ("Reach any control", "Tab", ""),
    ("Move the pointer, on the plane reached by Tab", "Arrows", ""),
    ("Add there; add the other class", "Enter; Shift+Enter", "↩; ⇧↩"),
    ("Give the keys back to the window; leave full screen", "Esc", ""),
]

ABOUT = (
    "Version 0.2.0. MIT licence.\n\n"
    "Machine learning step by step, from the perceptron to backpropagation.\n\n"
    "The box-score figures of the 2022 Finals are from NBA.com."
)


class ShortcutsDialog(QDialog):
    def __init__(self, actions: Iterable[QAction], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mouse and keys")
        self.resize(600, min(600, parent.height() - 40))
        keys = {
            action.text().removesuffix("…"): " or ".join(
                each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()
            )
            for action in actions
            if action.shortcuts()
        }
        self.text = named(QTextBrowser(), "Shortcuts")
        self.text.setHtml(
            _table("On the plane", _on_this_system(GESTURES))
            + _table("Without a mouse", _on_this_system(WITHOUT_A_MOUSE))
            + _table("Shortcuts", keys)
        )
        # On a Mac this dialog is a sheet, which has no title bar to close it by.
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.text)
        layout.addWidget(buttons)


def _on_this_system(rows: list[tuple[str, str, str]]) -> dict[str, str]:
    return {what: mac if system.MAC and mac else usual for what, usual, mac in rows}


def _table(title: str, rows: dict[str, str]) -> str:
    cells = "".join(
        f"<tr><td width='60%'>{html.escape(what)}</td><td><b>{html.escape(how)}</b></td></tr>"
        for what, how in rows.items()
    )
    return f"<h3>{title}</h3><table width='100%' cellpadding='2'>{cells}</table>"
