"""Help ▸ Mouse and keys, and Help ▸ About."""

import html
from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from perceptron_gui.widgets.parts import named

GESTURES = {
    "Add a point of the chosen class": "Left click",
    "Add a point of the other class": "Right click",
    "Round to whole numbers": "Hold Shift",
    "Move a point": "Drag it",
    "Flip a point’s label": "Double click",
    "Select several points": "Ctrl+click",
    "Pan": "Drag empty space",
    "Zoom": "Wheel",
    "Reach any control": "Tab",
    "Move the pointer, on the plane reached by Tab": "Arrows",
    "Left click there; right click there": "Enter; Shift+Enter",
    "Give the keys back to the window; leave full screen": "Esc",
}

ABOUT = (
    "Click points, and watch the perceptron learn. MIT licence.\n\n"
    "The box-score figures of the 2022 Finals are from NBA.com."
)


class ShortcutsDialog(QDialog):
    def __init__(self, actions: Iterable[QAction], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mouse and keys")
        self.resize(520, 600)
        keys = {
            action.text().removesuffix("…"): " or ".join(
                each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()
            )
            for action in actions
            if action.shortcuts()
        }
        self.text = named(QTextBrowser(), "Shortcuts")
        self.text.setHtml(_table("On the plane", GESTURES) + _table("Shortcuts", keys))
        QVBoxLayout(self).addWidget(self.text)


def _table(title: str, rows: dict[str, str]) -> str:
    cells = "".join(
        f"<tr><td width='68%'>{html.escape(what)}</td><td><b>{html.escape(how)}</b></td></tr>"
        for what, how in rows.items()
    )
    return f"<h3>{title}</h3><table width='100%' cellpadding='2'>{cells}</table>"
