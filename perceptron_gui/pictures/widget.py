"""The pictures in the window, where the user can draw one and add it as a point."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.arrays import Floats
from core.data.classes import in_the_rest
from core.data.points import NEGATIVE
from core.learners.common.notation import class_text
from perceptron_gui.pictures.view import PAD_SHARE, PictureView
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Button, column, named, plain_title, row

BELOW_PAD = 62
"""Pixels for the prediction, above the buttons."""


class PictureWidget(PictureView):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.setObjectName("pictures")
        self.setAcceptDrops(False)
        self._last: Floats | None = None
        """Where the stroke under way has got to."""
        left, right = (
            named(Button(sign, partial(self._shift, way), "outlined"), f"Shift {name}")
            for sign, way, name in (("←", -1, "left"), ("→", 1, "right"))
        )
        for button in (left, right):
            button.setToolTip(button.accessibleName())
            button.setStyleSheet("padding-left: 0; padding-right: 0")
        clear = Button("Clear", partial(state.display.change, drawing=()), "outlined")
        self._add = Button("Add", self._add_drawing, "outlined")
        for button in (clear, self._add):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        top = row(left, right, clear, spacing=4)
        top.setStretch(2, 1)
        self._buttons = QWidget(self)
        self._buttons.setLayout(column(top, self._add, None, spacing=4))
        for signal in (*state.answer_signals, state.model.selected, self.reframed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        if not (self.isVisible() and self.state.shows_pictures):
            return
        model, pad, scale = self.state.model, self.pad, self.type_scale
        show = self.state.display.show
        name = class_text(model.dataset, model.rule, show.label)
        if show.label == NEGATIVE and show.rest in in_the_rest(model.dataset):
            name = show.rest
        self._add.setText(plain_title(f"Add as {name}"))
        self._buttons.setEnabled(self.drawing is not None)
        width, top = PAD_SHARE * self.frame.width - 14 * scale, pad.bottom() + BELOW_PAD * scale
        place = pad.center().x() - width / 2, top, width, self.height() - top
        self._buttons.setGeometry(*map(round, place))
        self.layer.update()

    def _set(self, picture: Floats) -> None:
        self.state.display.change(drawing=tuple(picture.ravel().tolist()))

    def _shift(self, right: int) -> None:
        if self.drawing is not None:
            self._set(self.pen.shifted(self.drawing, right))

    def _add_drawing(self) -> None:
        show = self.state.display.show
        with self.state.noting_refusals():
            self.state.add_points("Add the drawing", np.array([show.drawing]), show.label)

    def _stroke_to(self, event: QMouseEvent) -> None:
        pad, shape, pen = self.pad, self.pictures.shape, self.pen
        at = self.pixel_of(event.position()) - pad.topLeft()
        here = np.array([at.y() / pad.height(), at.x() / pad.width()]) * shape
        picture = np.full(shape, pen.paper) if self.drawing is None else self.drawing
        erase = bool(event.buttons() & Qt.MouseButton.RightButton)
        self._set(pen.stroke(picture, here if self._last is None else self._last, here, erase))
        self._last = here

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last, at = None, self.pixel_of(event.position())
        if self.pad.contains(at):
            self._stroke_to(event)
        elif self.input_place.contains(at) and (picture := self.pictures.input(self.chosen_row)):
            self._set(picture.values)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over, shapes = self.pad.contains(self.pixel_of(event.position())), Qt.CursorShape
        self.viewport().setCursor(shapes.CrossCursor if over else shapes.ArrowCursor)
        if event.buttons() and self._last is not None:
            self._stroke_to(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._last = None

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        """The pictures always fill the view."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
