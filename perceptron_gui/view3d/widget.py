"""The third dimension in the window: it tilts up from the plane, and turns under the mouse."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent

from core.teaching.lesson import ZOOMS, Camera
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.plane.widget import NUDGES, Plane
from perceptron_gui.view3d.view import View3D

TILT = 900
"""Milliseconds."""
DEGREES = 0.4
"""For each pixel of a drag."""


class Widget3D(View3D):
    def __init__(self, plane: Plane) -> None:
        super().__init__(state := plane.state)
        self.setObjectName("third_dimension")
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAcceptDrops(False)
        self._plane, self._grip, self._turned = plane, QPointF(), False
        self._tilt = self._wanted_tilt = 0.0
        self.tilting = QVariantAnimation(self, duration=TILT)
        self.tilting.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.tilting.valueChanged.connect(self._set_tilt)
        for signal in (*state.answer_signals, state.model.selected):
            signal.connect(self._refresh)

    @property
    def is_flat(self) -> bool:
        return not (self._tilt or self._wanted_tilt)

    @property
    def hint(self) -> str:
        return "" if self._turned else "Drag to turn"

    def tilt_to(self, tilt: float, at_once: bool) -> None:
        changed, self._wanted_tilt = tilt != self._wanted_tilt, tilt
        if at_once or changed:
            self.tilting.stop()
        if at_once:
            self._tilt = tilt
        elif changed:
            self.tilting.setKeyValues([(0.0, self._tilt), (1.0, tilt)])
            self.tilting.start()

    def _set_tilt(self, tilt: float) -> None:
        if self.tilting.state() == QVariantAnimation.State.Running:
            self._tilt = tilt
            self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self.state.answer.can_lift:
            self.follow_state(self._tilt, self._plane_bounds() if self._tilt < 1 else None)

    def _plane_bounds(self) -> Bounds | None:
        """Of the plane's whole widget, if its axes are the first two of the box."""
        plane, space = self._plane, self.state.answer.run.space
        if space.inputs != 2 or space.transform.hidden:
            return None
        area = self.box.sceneBoundingRect()
        corners = area.bottomLeft(), area.topRight()
        (left, bottom), (right, top) = (plane.frame.spot(plane.pixel_of(at)) for at in corners)
        return left, right, bottom, top

    # Turning

    def _turn(self, by: QPointF) -> None:
        if camera := self.state.display.show.camera:
            self._turned = True
            azimuth = (camera.azimuth - DEGREES * by.x() + 180) % 360 - 180
            elevation = min(max(camera.elevation + DEGREES * by.y(), -90), 90)
            turned = replace(camera, azimuth=round(azimuth, 1), elevation=round(elevation, 1))
            self.state.display.change(camera=turned)

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        if camera := self.state.display.show.camera:
            zoom = min(max(camera.zoom * factor, ZOOMS[0]), ZOOMS[1])
            self.state.display.change(camera=replace(camera, zoom=zoom))

    def fit(self) -> None:
        self.state.display.change(camera=Camera())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    mouseDoubleClickEvent = mouseReleaseEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self._turn(event.position() - self._grip)
            self._grip = event.position()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if nudge := NUDGES.get(Qt.Key(event.key())):
            self._turn(QPointF(*nudge) * 12.5)
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
