"""What an empty plane offers: the last session, and some samples."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.plane.widget import Plane
from perceptron_gui.widgets.parts import Button, column, label, row

OFFERED = ("starter", "or", "nba-boston")


class Welcome(QWidget):
    """Low on the plane, where it takes the place of no likely first click."""

    def __init__(self, plane: Plane, actions: Mapping[str, QAction]) -> None:
        super().__init__(plane)
        self._plane = plane
        buttons = (Button(actions[f"sample_{name}"], role="outlined") for name in OFFERED)
        self._last = actions["continue_last"]
        self._continue = Button(self._last, role="outlined")
        samples = row(label("Or open a sample:", "note"), *buttons)
        self.setLayout(column(row(None, self._continue, None), samples, spacing=8))
        self._last.enabledChanged.connect(self._place)
        plane.reframed.connect(self._place)
        plane.state.model.edited.connect(self._place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMask(self.childrenRegion())  # A click beside the buttons reaches the plane.

    def _place(self) -> None:
        self._continue.setVisible(self._last.isEnabled())
        area = self._plane.box.sceneBoundingRect().toRect()
        fits = self.sizeHint().width() <= area.width()
        self.setVisible(fits and not len(self._plane.state.model.dataset.table))
        self.adjustSize()
        self.move(
            area.center().x() - self.width() // 2,
            area.bottom() - self.height() - 8,
        )
