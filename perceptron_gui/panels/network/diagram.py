"""The diagram as a widget: hovering, choosing, typing start weights, and changing the layers."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QToolTip

from core.analysis.backpropagation.diagram import Diagram, Part
from core.errors import InputError
from core.text.numbers import in_full
from core.text.typed import typed_number
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.drawing.frame import Bounds, Frame, around
from perceptron_gui.panels.network.layout import Button, Layout
from perceptron_gui.panels.network.painting import Painting
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, named, plain_tip, set_role

_Key = Qt.Key
_WAYS = {_Key.Key_Left: -1, _Key.Key_Up: -1, _Key.Key_Right: 1, _Key.Key_Down: 1}


class DiagramView(Drawing):
    def __init__(self, state: AppState) -> None:
        super().__init__("Network")
        self._state = state
        self._layout: Layout | None = None
        self._hovered: Part | Button | None = None
        self._typing: Part | None = None
        self.field = named(QLineEdit(self), "Start weight")
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.hide()
        self.field.editingFinished.connect(self._finish_typing)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.follow(*state.answer_signals, state.display.reframed)
        state.model.retrained.connect(self._forget)

    def sizeHint(self) -> QSize:
        return QSize(376, 215)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 100)

    def layout_of(self, diagram: Diagram) -> Layout:
        """The same one while it holds, since it remembers where things are."""
        long_names = any(len(name) > 3 for name in diagram.names[0][:32])
        by_class = bool(diagram.output_classes)
        new = Layout(diagram.sizes, self.width(), self.height(), long_names, by_class)
        if new != self._layout:
            self._layout, self._hovered = new, None
        return self._layout or new

    def draw(self, painter: QPainter) -> None:
        if diagram := self._state.answer.diagram:
            layout = self.layout_of(diagram)
            frame = Frame(0, 1, 0, 1, self.width(), self.height())
            canvas = Canvas(painter, frame, theme.colors(), layout.scale)
            Painting(canvas, layout, diagram, self._mapped(diagram), self._hovered).draw()

    def _mapped(self, diagram: Diagram) -> Bounds:
        """What the plane shows; or, where that is not the features, the range of the first two."""
        x = diagram.moment.run.points.x
        if x.shape[1] <= 2 or not len(x):
            return self._state.display.bounds
        return around(x[:: len(x) // 200 + 1, :2], 0.1)

    # The mouse and the keys

    def _at(self, pixel: QPointF) -> Part | Button | None:
        if (diagram := self._state.answer.diagram) is None:
            return None
        layout = self.layout_of(diagram)
        button = next((each for each in layout.buttons if each.box.contains(pixel)), None)
        return button or layout.part_at(pixel, diagram.has_bias)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found, diagram, tip = self._at(event.position()), self._state.answer.diagram, ""
        if isinstance(found, Button):
            tip = found.tip
        elif found and diagram:
            tip = diagram.about(found)
            tip += "\nDouble-click to type its start value." * (found.source is not None)
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(tip), self)
        self.setCursor(Qt.CursorShape.PointingHandCursor if found else Qt.CursorShape.ArrowCursor)
        if found != self._hovered:
            self._hovered = found
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_typing()
        found = self._at(event.position())
        if isinstance(found, Button):
            with self._state.noting_refusals():
                self._state.model.set_layers(found.hidden)
        else:
            self._choose(None if found == self._state.display.show.chosen else found)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        found = self._at(event.position())
        if isinstance(found, Part) and found.source is not None:
            self._type(found)
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Reached by Tab, the arrows choose a part, and Enter types its start value."""
        diagram, key = self._state.answer.diagram, _Key(event.key())
        part = diagram.chosen if diagram else None
        if self._typing:  # The field passes on the keys that it has no use for.
            if key == _Key.Key_Escape:
                self._stop_typing()
        elif diagram and key in _WAYS:
            parts = [*diagram.parts()]
            self._choose(parts[(parts.index(part) + _WAYS[key]) % len(parts) if part else 0])
        elif key in (_Key.Key_Return, _Key.Key_Enter) and part and part.source is not None:
            if self.hasFocus():
                self._type(part)
        else:
            event.ignore()

    def _choose(self, part: Part | None) -> None:
        """A weight's chain rule belongs to the backward phase, so the update goes on to that."""
        display = self._state.display
        early = part and part.source is not None and display.show.phase in ("forward", "error")
        display.change(chosen=part, phase="backward" if early else display.show.phase)

    def _forget(self) -> None:
        self._hovered = None

    # Typing a start weight

    def _type(self, part: Part) -> None:
        if (diagram := self._state.answer.diagram) is None:
            return
        self._state.player.pause()
        self._state.display.change(chosen=part)
        layout, field, self._typing = self.layout_of(diagram), self.field, part
        place = layout.numbers.get(part) or layout.wire(part) or layout.bias_box(part)
        field.resize(round(76 * layout.scale), field.sizeHint().height())
        corner = place.center().toPoint() - field.rect().center()
        field.move(
            min(max(corner.x(), 0), self.width() - field.width()),
            min(max(corner.y(), 0), self.height() - field.height()),
        )
        field.setText(in_full(diagram.moment.run.weights(0)[diagram.place_of(part)]))
        set_role(field, "")
        field.show()
        field.selectAll()
        field.setFocus()

    def _finish_typing(self) -> bool:
        """False if what was typed is refused, and stays to be put right."""
        diagram, part, model = self._state.answer.diagram, self._typing, self._state.model
        if part and diagram and diagram.chosen == part and self.field.isModified():
            try:
                start = diagram.start_with(part, typed_number(self.field.text()))
                model.set_start(start)
            except InputError as error:
                set_role(self.field, "error")
                self._state.display.notice.emit(str(error))
                return False
        self._stop_typing()
        return True

    def _stop_typing(self) -> None:
        if self._typing:
            self._typing = None
            if self.field.hasFocus():
                self.window().setFocus()
            self.field.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """While typing, Tab goes on to the next start weight."""
        diagram, part = self._state.answer.diagram, self._typing
        if not (diagram and part and diagram.chosen == part):
            return super().focusNextPrevChild(forward)
        weights = [each for each in diagram.parts() if each.source is not None]
        if self._finish_typing():
            self._type(weights[(weights.index(part) + (1 if forward else -1)) % len(weights)])
        return True
