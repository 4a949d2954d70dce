"""The plane in the window: it follows the model, and turns the mouse and keys into gestures."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QPointF,
    QRectF,
    QSizeF,
    Qt,
    QTimer,
    QVariantAnimation,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from core.data import editing
from core.learners.common.classifier import Classifier
from core.learners.common.run import Moment
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.plane import gestures
from perceptron_gui.plane.painting import hints
from perceptron_gui.plane.painting.placement import ANYWHERE, Placer, Taken
from perceptron_gui.plane.projections.lanes import Lanes
from perceptron_gui.plane.view import PlaneView
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.model import NO_ROWS
from perceptron_gui.state.player import SPEEDS

GLIDE = 180
"""Milliseconds from the old line to the new."""
_Button = Qt.MouseButton
_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
NUDGES = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class Plane(PlaneView):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.setObjectName("plane")
        self.glides, self._hint = True, Placer()
        self.hint_box: QRectF | None = None
        self._gesture: gestures.Gesture | None = None
        self._last: gestures.Gesture | None = None
        self._by_keys = False
        self._hover, self._notice = "", ""
        self._confirms = False
        self._noticed: object = None
        self._moment: Moment = state.model.moment
        self._features: object = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._notice_timer = QTimer(self, singleShot=True, interval=4500)
        self.add_layer(self._draw_words)

        model = state.model
        for signal in (
            state.player.changed,
            model.selected,
            self._glide.valueChanged,
            self._glide.finished,
        ):
            signal.connect(self._redraw)
        state.analysis.changed.connect(self._redraw_scores)
        for signal in (state.pinned.changed, state.predict.changed, self.markers.changed):
            signal.connect(self._redraw_all)
        state.display.changed.connect(self._restage)
        state.display.framed.connect(self.frame_to)
        state.display.notice.connect(self._notify)
        state.display.confirmation.connect(partial(self._notify, confirms=True))
        self._notice_timer.timeout.connect(self._notify)
        self.reframed.connect(self._reframed)
        model.opened.connect(self._opened)
        model.edited.connect(self._edited)
        model.moved.connect(self._moved)
        self._edited()

    # Following the state

    def _redraw(self) -> None:
        self.moving.update()

    def _redraw_all(self) -> None:
        self.still.update()

    def _restage(self) -> None:
        picking = self.state.display.show.tool == "pick"
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if picking else shapes.CrossCursor)
        self._redraw()

    @property
    def _circumstances(self) -> object:
        """A notice goes when any of these changes, since its cause may then be gone."""
        model, show = self.state.model, self.state.display.show
        return model.dataset, model.rule, model.transform, show.tool, show.label, show.rest

    def _notify(self, text: str = "", confirms: bool = False) -> None:
        self._notice, self._confirms, self._noticed = text, confirms, self._circumstances
        if text:
            self._notice_timer.start()
        self._redraw()

    def _reframed(self) -> None:
        self.state.display.bounds, self._hover = self.frame.bounds, ""
        self.state.display.reframed.emit()

    def _opened(self) -> None:
        self._gesture = None
        self.markers.forget()
        self.frame_to()

    def _edited(self) -> None:
        dataset = self.state.model.dataset
        self.show_titles()
        if self._gesture and self.state.model.gesture is not self._gesture:
            self._gesture = None  # A key changed the points under it.
        features = (
            [column.name for column in dataset.features],
            dataset.choice.where,
            dataset.choice.targets,
            len(dataset.classes) * isinstance(self.projection, Lanes),
        )
        if features != self._features:
            self._features = features
            self._opened()
        elif not (
            self._gesture
            or self.frame.holds(self.projection.of_rows(self.state.model.selection[:9])).all()
        ):
            self.frame_to()  # A point was typed in out of view.
        self._redraw_all()

    def _moved(self) -> None:
        earlier, moment, player = self._moment, self.state.model.moment, self.state.player
        self._moment, self._hover = moment, ""
        self._glide.stop()
        slow = not player.playing or SPEEDS[player.level].interval > GLIDE
        one_update = moment.run is earlier.run and moment.updates == earlier.updates + 1
        if (
            self.glides
            and slow
            and one_update
            and earlier.classifier.exists
            and self.state.answer.update
            and not self.projection.by_score
        ):
            self._glide.start()
        self._redraw_scores()

    def _redraw_scores(self) -> None:
        """Among many features, the points move with the line."""
        (self.still if self.projection.by_score else self.moving).update()

    @property
    def shown_line(self) -> Classifier:
        moment = self.state.model.moment
        if self._glide.state() != QVariantAnimation.State.Running:
            return super().shown_line
        old, new = (
            np.array(w, float) for w in (moment.run.weights(moment.updates - 1), moment.weights)
        )
        share = self._glide.currentValue()
        return replace(moment.classifier, weights=tuple(old + share * (new - old)))

    def _draw_words(self, canvas: Canvas) -> None:
        self.hint_box = None
        if self._notice and self._noticed != self._circumstances:
            self._notice = ""
        if not len(self.state.model.dataset.table) and self.projection.inputs <= 2:
            hints.draw_welcome(canvas, len(self.state.model.dataset.classes))
        if text := self._notice or hints.hint(self.state):
            color = canvas.colors.good if self._confirms else canvas.colors.wrong
            hints.draw_note(
                canvas, text, partial(self._place_hint, canvas), color if self._notice else ""
            )
        if self.pointer is None:
            return
        reach = {"brush": gestures.BRUSH, "erase": gestures.ERASER}.get(
            self.state.display.show.tool, 0
        )
        if radius := (reach or 6 * self._by_keys) * canvas.scale:
            painter = canvas.outline(Stroke(canvas.colors.muted, 1.2))
            painter.drawEllipse(self.pointer, radius, radius)
        if self._hover:
            hints.draw_note(canvas, self._hover, partial(hints.beside, canvas, self.pointer))

    def _place_hint(self, canvas: Canvas, sizes: list[QSizeF]) -> QRectF:
        places = (0.5, 0), (0.5, 1), (1, 0), (0, 1), *ANYWHERE
        taken = self.taken or Taken(canvas, self.projection, ())
        self.hint_box = self._hint.find(taken, [(at, size) for size in sizes for at in places])
        return self.hint_box

    # Gestures

    def _press(self, pixel: QPointF, button: _Button, modifiers: _Modifier) -> None:
        self._release(modifiers)
        self._hover, frame = "", self.frame
        if not (0 <= pixel.x() <= frame.width and 0 <= pixel.y() <= frame.height):
            return
        if button in (_Button.LeftButton, _Button.RightButton):
            extend = bool(modifiers & _Modifier.ControlModifier)
            gesture = gestures.begin(self, pixel, button == _Button.RightButton, extend)
        else:
            gesture = gestures.Gesture(self, pixel, 0)
        with self.state.noting_refusals():
            gesture.press(_shifted(modifiers))
            self._gesture = gesture

    def _point_at(self, pixel: QPointF | None, modifiers: _Modifier = _Modifier.NoModifier) -> None:
        self.pointer, self._hover, linked = pixel, "", None
        if pixel is not None and self._gesture:
            with self.state.noting_refusals():
                self._gesture.move(pixel, _shifted(modifiers))
        elif pixel is not None and self.frame.holds(np.array([self.frame.spot(pixel)]))[0]:
            if (row := gestures.row_at(self, pixel)) is not None:
                self._hover, linked = (
                    hints.about_row(self.state, row),
                    self.state.model.dataset.point_of(row),
                )
            elif self.projection.inputs <= 2 and (self._by_keys or self.shown_line.exists):
                x = gestures.snapped(self, [pixel], _shifted(modifiers))[0]
                self._hover = hints.about_spot(self.state, x[: self.projection.inputs])
        self.state.display.change(linked=linked)
        self._redraw()

    def _release(self, modifiers: _Modifier) -> None:
        if gesture := self._gesture:
            self._gesture, self._last = None, gesture
            with self.state.noting_refusals():
                gesture.release(_shifted(modifiers))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keys = False
        self._press(self.pixel_of(event.position()), event.button(), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.pixel_of(event.position()), event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._release(event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        model, row = self.state.model, gestures.row_at(self, self.pixel_of(event.position()))
        if (
            row is None
            or event.button() != _Button.LeftButton
            or self.state.display.show.tool != "add"
        ):
            self.mousePressEvent(event)
        elif not self._just_added(row, event):
            rows = np.array([row])
            with self.state.noting_refusals():
                model.edit("Flip label", editing.flip(model.dataset, rows), rows)

    def _just_added(self, row: int, event: QMouseEvent) -> bool:
        """A double click on empty space adds one point, and must not flip it too."""
        last, pixel = self._last, self.pixel_of(event.position())
        added = isinstance(last, gestures.Add) and row == len(self.state.model.dataset.table) - 1
        self._last = None
        return added and last is not None and (last.start - pixel).manhattanLength() < gestures.SLIP

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keys = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if self._by_keys:
            self._point_at(QPointF(self.frame.width, self.frame.height) / 2)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._by_keys:
            self._by_keys = False
            self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Reached by Tab, the plane has a pointer that the arrows move and Enter clicks."""
        key, shift = _Key(event.key()), _shifted(event.modifiers())
        if key == _Key.Key_Escape and self.state.model.selection.size:
            self.state.model.select(NO_ROWS)
        elif not self._by_keys or self.pointer is None:
            event.ignore()
        elif key in NUDGES:
            self._point_at(self.pointer + QPointF(*NUDGES[key]) * (2 if shift else 12))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            drawing = self.state.display.show.tool == "my_line"
            if not self._gesture:
                self._press(
                    self.pointer,
                    _Button.RightButton if shift else _Button.LeftButton,
                    _Modifier.NoModifier,
                )
                if drawing:
                    return  # The line follows the pointer until the next Enter.
            self._release(_Modifier.NoModifier)
        else:
            event.ignore()


def _shifted(modifiers: _Modifier) -> bool:
    return bool(modifiers & _Modifier.ShiftModifier)
