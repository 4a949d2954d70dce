import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.drawing.chart import Chart
from tests.driver import PLAIN

Phase = Qt.ScrollPhase


def scroll(plot, turns, phase=Phase.NoScrollPhase, modifiers=PLAIN):
    at, none = QPointF(plot.rect().center()), Qt.MouseButton.NoButton
    for turn in turns:
        event = QWheelEvent(at, at, QPoint(), QPoint(0, turn), none, modifiers, phase, False)
        QApplication.sendEvent(plot.viewport(), event)


def pinch(plot, pixel, growth):
    at, kind = QPointF(pixel), Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    event = QNativeGestureEvent(kind, device, 2, at, at, at, growth, QPointF())
    QApplication.sendEvent(plot.viewport(), event)


def span(plot):
    return plot.frame.right - plot.frame.left


def test_a_pinch_zooms_about_the_fingers(app):
    before, pixel = span(app.plane), app.pixel(2, 1)
    pinch(app.plane, pixel, 0.25)
    assert before / span(app.plane) == pytest.approx(1.25)
    assert (app.pixel(2, 1) - pixel).manhattanLength() <= 2


@pytest.mark.parametrize(
    ("turns", "how", "zoom"),
    [
        ([120], {}, 1.2),
        ([20] * 50, {"phase": Phase.ScrollUpdate}, 1.63),
        ([20] * 50, {}, 1.63),
        ([20] * 50, {"phase": Phase.ScrollMomentum}, 1),
        ([20] * 6, {"modifiers": Qt.KeyboardModifier.ControlModifier}, 1.2),
    ],
    ids=["a notch", "500 px on a Mac", "on Windows", "coasting", "a pinch on Windows"],
)
def test_two_fingers_zoom_more_gently_than_a_wheel(app, turns, how, zoom):
    before = span(app.plane)
    scroll(app.plane, turns, **how)
    assert before / span(app.plane) == pytest.approx(zoom, abs=0.01)


def test_a_small_chart_does_not_zoom(app):
    app.sample("or")
    chart = app.window.transport.findChild(Chart)
    before = chart.frame
    scroll(chart, [120])
    pinch(chart, chart.rect().center(), 0.25)
    assert chart.frame == before


def test_a_step_on_a_large_screen_does_not_draw_the_points_again(app, monkeypatch):
    app.sample("starter")
    app.plane.setFixedSize(2400, 1400)  # As many pixels as a laptop has at double density.
    app.window.workspace.setFixedSize(3000, 1700)
    app.do("step", "step")
    app.plane.grab()
    drawn = []
    monkeypatch.setattr(app.plane.markers, "draw", lambda *_: drawn.append(1))
    app.do("step")
    app.plane.grab()
    assert not drawn
