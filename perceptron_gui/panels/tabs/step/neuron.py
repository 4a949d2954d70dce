"""The neuron, with the live values of a visit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from core.data.names import feature_names
from core.data.points import NO_CLASS
from core.data.transform import ACTIVATIONS, Space
from core.learners.common.classifier import class_of
from core.learners.common.layers import Layer
from core.learners.common.notation import label_text
from core.learners.common.run import Visit
from core.text.decimals import Value
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import LEFT, RIGHT, Canvas, Stroke, brush, laid_out
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, Panel, column, scale_of, scrolling

MOST_WIRES = 6


@dataclass(frozen=True)
class Wire:
    name: str
    value: str
    weight: Value


def _single(visit: Visit | None) -> Visit | None:
    """A batch has no one input to show."""
    return visit if visit and visit.single else None


def wires_of(state: AppState, part: slice = slice(None)) -> list[Wire]:
    """The inputs of the visit, with the weights that met them; the bias comes last."""
    model = state.model
    run, visit = model.run, _single(state.answer.question or state.answer.visit)
    names = run.space.transform.names(feature_names(model.dataset))
    symbols = run.rule.symbols
    weights = symbols.written(visit.before if visit else model.moment.weights)
    name, value = ("threshold", "−1") if symbols.threshold else ("bias", "1")
    return [
        Wire(names[k], _short(visit.x[k]) if visit else "", weights[k])
        if k < len(names)
        else Wire(name, value, weights[k])
        for k in range(len(names) + run.rule.bias)[part]
    ]


def _short(value: Value) -> str:
    text = figure(value, 3)
    return text if len(text) <= 7 else f"{float(value):.3g}".replace("-", "−").replace("e+0", "e")


class _Diagram(Drawing):
    def __init__(self, name: str, state: AppState) -> None:
        super().__init__(name)
        self._state = state
        self.follow(state.model.moved, state.predict.changed)

    @property
    def scale(self) -> float:
        return scale_of(self)

    @property
    def room(self) -> QSizeF:
        """Its size in the units that it draws in, which grow with the type."""
        return self.size().toSizeF() / self.scale

    def canvas(self, painter: QPainter) -> Canvas:
        painter.scale(self.scale, self.scale)
        return Canvas(
            painter, Frame(0, 1, 0, 1, self.room.width(), self.room.height()), theme.colors()
        )


class Neuron(_Diagram):
    def __init__(self, state: AppState) -> None:
        super().__init__("Neuron", state)
        self._needed = 1.0
        """The width that its longest numbers took. It is kept, so that play does not jitter."""
        state.model.retrained.connect(self._forget_width)

    def _forget_width(self) -> None:
        self._needed = 1.0

    @property
    def scale(self) -> float:
        return min(scale_of(self), self.width() / self._needed)

    def sizeHint(self) -> QSize:
        return QSize(300, 140)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 70)

    def draw(self, painter: QPainter) -> None:
        state, wires = self._state, wires_of(self._state)
        rule, space = state.model.rule, state.model.run.space
        visit, layered = _single(state.answer.visit), bool(space.transform.hidden)
        score = f"Σ = {_short(visit.score)}" if visit else "Σ"
        tags = [f"× {_short(wire.weight)}" for wire in wires]
        left = 100 if layered else min(_widest(wire.name for wire in wires), 70) + 30
        inputs = max(_widest(wire.value for wire in wires) / 2 + 5, 15)
        half = max(_widest([score]) / 2 + 5, 23)
        layers = state.model.moment.classifier.layers
        output = _output(visit) if visit else "?"
        last = _widest([output]) / 2 + 7 if layers else 0  # Half the width of the output.
        shift = max(last - 24, 0)
        from_right = max(135, 99 + half) + 2 * shift
        self._needed = max(self._needed, left + inputs + _widest(tags) + 8 + half + from_right)

        canvas = self.canvas(painter)
        colors, width, middle = canvas.colors, self.room.width(), self.room.height() / 2
        left = max(left, width * 0.3 * layered)
        total, gate, out = (QPointF(width - x, middle) for x in (from_right, 72 + 2 * shift, 18))
        spots, radius = _column(left, len(wires), self.room.height())
        if layered:
            self._draw_inputs(canvas, space, spots[: len(space.transform.hidden)])

        largest = max(abs(float(wire.weight)) for wire in wires) or 1
        for wire, spot in zip(wires, spots, strict=True):
            color = colors.of_sign(float(wire.weight)) if wire.weight else colors.border
            path = QLineF(spot, total)
            canvas.outline(Stroke(color, 1 + 3 * abs(float(wire.weight)) / largest)).drawLine(path)
        between = 0.5 + (inputs - half) / 2 / (total.x() - left)
        for wire, spot, tag in zip(wires, spots, tags, strict=True):
            _node(canvas, spot, radius, wire.value)
            _tag(canvas, QLineF(spot, total).pointAt(between), tag)
            if not layered:
                canvas.text(QPointF(0, spot.y()), _cut(wire.name), colors.text, 12, LEFT)

        canvas.outline(Stroke(colors.faint, 1.5)).drawLine(total, out)
        _node(canvas, total, 23, score)
        if layers:
            _draw_activation(canvas, gate, layers[-1], visit)
            _node(canvas, QPointF(width - 24 - shift, middle), 16, output)
            return
        _draw_step(canvas, gate, (-1, 1, 0)[rule.tie_class])
        said = class_of(visit.score, rule.tie_class) if visit else NO_CLASS
        _node(
            canvas,
            out,
            16,
            label_text(rule, said) if visit else "?",
            colors.of_class(said) if said != NO_CLASS else "",
        )
        if visit and said == NO_CLASS:
            canvas.text(
                QPointF(width, middle + 34), "matches neither label", colors.wrong, 11, RIGHT
            )

    def _draw_inputs(self, canvas: Canvas, space: Space, hidden: Sequence[QPointF]) -> None:
        """The layer before the hidden neurons, and their activation."""
        model, colors = self._state.model, canvas.colors
        visit = _single(self._state.answer.question or self._state.answer.visit)
        names = feature_names(model.dataset)
        values = map(_short, model.run.points.x[visit.point]) if visit else names
        spots, radius = _column(22, len(names), self.room.height() * 0.68)
        for index, (spot, value) in enumerate(zip(spots, values, strict=True)):
            for line, end in zip(space.transform.hidden, hidden, strict=True):
                canvas.outline(Stroke(colors.of_sign(line[index]), 1.3)).drawLine(spot, end)
            _node(canvas, spot, radius, value[:7])
        box = QRectF(4, self.room.height() - 30, 34, 26)
        canvas.card(box)
        scores = np.linspace(-4, 4, 33)
        heights = ACTIVATIONS[space.transform.activation](scores)
        with canvas.inside(box, Frame(-5.5, 5.5, -0.35, 1.35, box.width(), box.height())) as small:
            curve = small.polygon(np.column_stack([scores, heights / heights.max()]))
            small.outline(Stroke(colors.text, 1.3)).drawPolyline(curve)
        canvas.text(
            QPointF(42, box.center().y()), space.transform.activation, colors.muted, 11, LEFT
        )


def _widest(texts: Iterable[str]) -> float:
    return max(laid_out(text, 12, False).size().width() for text in texts)


@lru_cache(MOST_WIRES)
def _cut(name: str) -> str:
    return QFontMetricsF(theme.font(12)).elidedText(name, Qt.TextElideMode.ElideRight, 70)


def _column(x: float, count: int, height: float) -> tuple[list[QPointF], float]:
    """Where so many nodes go, one below the other, and their radius."""
    pitch = min(height / count, 60)
    spots = [QPointF(x, height / 2 + (k - (count - 1) / 2) * pitch) for k in range(count)]
    return spots, min(15, pitch / 2 - 1.5)


def _node(canvas: Canvas, at: QPointF, radius: float, text: str, fill: str = "") -> None:
    colors, size = canvas.colors, 12 if radius > 10 else 10
    half = max(radius, canvas.measure(text, size).width() / 2 + 5)
    painter = canvas.outline(Stroke(fill or colors.text))
    painter.setBrush(brush(fill or colors.window))
    painter.drawRoundedRect(
        QRectF(at.x() - half, at.y() - radius, 2 * half, 2 * radius), radius, radius
    )
    canvas.text(at, text, colors.card if fill else colors.text, size, bold=bool(fill))


def _tag(canvas: Canvas, at: QPointF, text: str) -> None:
    box = QRectF(0, 0, canvas.measure(text, 12).width() + 4, 13)
    box.moveCenter(at)
    canvas.painter.fillRect(box, brush(canvas.colors.card))
    canvas.text(at, text, canvas.colors.text, 12)


def _output(visit: Visit) -> str:
    if working := visit.working:
        output = working.layers[-1].outputs.item()
        digits = 3 if 0.1 <= abs(output) < 1000 else 2 if 0.01 <= abs(output) < 1 else 1
        return f"{output:.{digits}g}".replace("-", "−").replace("e+", "e")
    return label_text(visit.run.rule, class_of(visit.score, visit.run.rule.tie_class))


def _draw_activation(canvas: Canvas, at: QPointF, layer: Layer, visit: Visit | None) -> None:
    """Its dot is the visit's score and output."""
    colors, box = canvas.colors, QRectF(at.x() - 20, at.y() - 17, 40, 34)
    painter = canvas.outline(Stroke(colors.text))
    painter.setBrush(QColor(colors.window))
    painter.drawRoundedRect(box, 6, 6)
    scores = np.append(np.linspace(-4, 4, 33), np.clip(float(visit.score) if visit else 0, -4, 4))
    spots = np.column_stack([scores, layer.of(scores)])
    low, high = spots[:, 1].min(), spots[:, 1].max()
    spare = (high - low) * 0.35
    with canvas.inside(box, Frame(-5.5, 5.5, low - spare, high + spare, 40, 34)) as small:
        small.outline(Stroke(colors.text, 1.3)).drawPolyline(small.polygon(spots[:-1]))
        if visit:
            small.rings(spots[-1:], 1.5, colors.current, 3)
    canvas.text(at + QPointF(0, 25), layer.activation, colors.muted, 11)


def _draw_step(canvas: Canvas, at: QPointF, tie: int) -> None:
    """The step function. Its dot is the output at a score of exactly 0."""
    painter = canvas.outline(Stroke(canvas.colors.text))
    painter.setBrush(brush(canvas.colors.window))
    painter.drawRoundedRect(QRectF(at.x() - 20, at.y() - 17, 40, 34), 6, 6)
    painter.drawPolyline([at + QPointF(x, y) for x, y in ((-13, 9), (0, 9), (0, -9), (13, -9))])
    painter.setBrush(brush(canvas.colors.text))
    painter.drawEllipse(at + QPointF(0, -9 * tie), 2, 2)


class Bars(_Diagram):
    """For many inputs: each weight as a labelled bar, below the sum and the output."""

    PITCH = 18

    def __init__(self, state: AppState) -> None:
        super().__init__("Weights", state)

    def refresh(self) -> None:
        height = self.PITCH * (len(self._state.model.moment.weights) + 1) + 4
        self.setMinimumHeight(round(height * scale_of(self)))
        self.update()

    def draw(self, painter: QPainter) -> None:
        state, canvas = self._state, self.canvas(painter)
        colors, moment, width = canvas.colors, state.model.moment, self.room.width()
        head = "input · weight now"
        if visit := _single(state.answer.visit):
            head = f"Σ = {_short(visit.score)}, output {_output(visit)}. Weights now:"
        canvas.text(QPointF(0, self.PITCH / 2), head, colors.muted, 12, LEFT)
        largest = float(np.abs(moment.run.path([moment.updates])).max()) or 1
        zero, reach, metrics = width * 0.63, width * 0.19, QFontMetricsF(canvas.font(12))
        seen = painter.transform().inverted()[0].mapRect(self.visibleRegion().boundingRect())
        part = slice(max(seen.top() // self.PITCH - 2, 0), seen.bottom() // self.PITCH + 1)
        weights = moment.run.rule.symbols.written(moment.weights)[part]
        for row, (wire, weight) in enumerate(
            zip(wires_of(state, part), weights, strict=False), part.start + 1
        ):
            y = (row + 0.5) * self.PITCH + 2
            name = metrics.elidedText(wire.name, Qt.TextElideMode.ElideMiddle, width * 0.28)
            canvas.text(QPointF(0, y), name, colors.text, 12, LEFT)
            canvas.text(QPointF(width * 0.43, y), wire.value[:8], colors.muted, 11, RIGHT)
            bar = QRectF(zero, y - 5, reach * float(weight) / largest, 10).normalized()
            painter.fillRect(bar, QColor(colors.of_sign(float(weight))))
            canvas.text(QPointF(width - 2, y), _short(weight), colors.text, 12, RIGHT)
        canvas.outline(Stroke(colors.faint)).drawLine(
            QLineF(zero, self.PITCH + 2, zero, self.minimumHeight() / scale_of(self))
        )


def needs_bars(state: AppState) -> bool:
    return state.model.run.space.inputs > 2 or len(state.model.moment.weights) > MOST_WIRES


class NeuronOrBars(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._neuron, self._bars = state, Neuron(state), scrolling(Bars(state))
        self.setLayout(column(self._neuron, self._bars))
        self.follow(state.model.retrained)

    def refresh(self) -> None:
        self._neuron.setVisible(not needs_bars(self._state))
        self._bars.setVisible(needs_bars(self._state))
