"""How the user says that the features are a picture."""

from PySide6.QtWidgets import QInputDialog, QWidget

from core.data.pixels import offered_width, picture_widths
from perceptron_gui.plane.widget import Plane
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import Button


def switch_pictures(state: AppState, window: QWidget) -> None:
    """Off, or on. The width is asked for unless the count of features suggests one."""
    count = len(state.model.dataset.features)
    with asking.reporting(window, ""):
        width = None if state.shows_pictures else offered_width(count) or _ask(count, window)
        state.display.change(picture_width=width, tool="add")


def _ask(count: int, window: QWidget) -> int:
    widths = {f"{width} wide, {count // width} high": width for width in picture_widths(count)}
    dialog = QInputDialog(window)
    dialog.setWindowTitle("Features as a picture")
    dialog.setLabelText(f"The {count} features, row by row, are a picture")
    dialog.setComboBoxItems(list(widths))
    dialog.setTextValue(list(widths)[(len(widths) - 1) // 2])
    asking.accept(dialog)
    return widths[dialog.textValue()]


class Offer(Button):
    """In a corner of the plane, which among many features holds no point."""

    def __init__(self, plane: Plane) -> None:
        super().__init__(
            "Show as pictures", lambda: switch_pictures(plane.state, plane), "outlined"
        )
        self.setParent(plane)
        self._plane = plane
        for signal in (plane.reframed, plane.state.model.edited, plane.state.display.changed):
            signal.connect(self._place)
        self._place()

    def _place(self) -> None:
        state, area = self._plane.state, self._plane.box.sceneBoundingRect().toRect()
        width = offered_width(len(state.model.dataset.features))
        self.setVisible(bool(width) and not state.display.show.presenting)
        if width:
            self.setText(f"Show as {width} × {width} pictures")
            self.adjustSize()
            self.move(area.right() - self.width() - 4, area.bottom() - self.height() - 4)
