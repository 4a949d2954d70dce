"""How far a wheel or a touchpad zooms."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

NOTCH = 120
WHEEL, FINGERS = 1.2, 1.06
"""The zoom for a notch. Two fingers make a notch of every 60 pixels."""


def scrolled(event: QWheelEvent) -> float:
    if event.phase() == Qt.ScrollPhase.ScrollMomentum:  # The fingers have left the touchpad.
        return 1
    turn = event.angleDelta().y()
    fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or turn % NOTCH != 0
    # Windows reports a pinch as scrolling with Ctrl held.
    pinch = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return float((FINGERS if fingers and not pinch else WHEEL) ** (turn / NOTCH))


def pinched(event: QNativeGestureEvent) -> float:
    is_pinch = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
    return max(1 + event.value(), 0.1) if is_pinch else 1
