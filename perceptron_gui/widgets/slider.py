"""A slider whose steps multiply a number."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider

from perceptron_gui.widgets.parts import named

STEPS = 40
"""To a factor of ten."""


class RatioSlider(QSlider):
    dragged = Signal(float)
    """Carries the number, to two digits. Only the user's own changes send it."""

    def __init__(self, name: str, ends: tuple[float, float]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name)
        self.setRange(*map(_place, ends))
        self.setPageStep(STEPS // 4)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(lambda place: self.dragged.emit(_number(place)))

    def show_number(self, number: float) -> None:
        if _number(self.value()) != number:
            with QSignalBlocker(self):
                self.setValue(_place(number))


def _place(number: float) -> int:
    return round(STEPS * math.log10(number))


def _number(place: int) -> float:
    return float(f"{10 ** (place / STEPS):.2g}")
