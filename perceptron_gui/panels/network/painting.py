"""Paints the diagram: weights by width and sign, and each neuron as a map of its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage

from core.analysis.backpropagation.diagram import Diagram, Part
from core.arrays import Floats, Mask
from core.text.numbers import figure
from perceptron_gui.drawing import fade
from perceptron_gui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas, Stroke
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.panels.network.layout import FEW_WEIGHTS, Button, Layout, Words
from perceptron_gui.widgets import theme

MOST_WIDE, MOST_HALOS, LEVELS = 120, 80, 12
"""Wide lines are slow, so only the strongest weights get them, and the others grow fainter."""
MAGNIFIED = 56


@dataclass(frozen=True)
class Painting:
    canvas: Canvas
    layout: Layout
    diagram: Diagram
    bounds: Bounds
    """What the maps are of."""
    hovered: Part | Button | None

    def draw(self) -> None:
        self._draw_paths()
        self._draw_weights()
        self._draw_inputs()
        maps = [*self._maps()]
        with fade.smoothly(self.canvas.painter):
            for layer, column in enumerate(self.layout.boxes[1:]):
                for neuron, box in enumerate(column):
                    self._draw_neuron(Part(layer, neuron), box, maps)
                self._draw_words(layer)
        self._draw_numbers()
        self._draw_buttons()
        if isinstance(part := self.hovered, Part) and part.source is None and maps:
            self._magnify(part, maps)

    # Weights

    def _of_wires(self, tables: Sequence[Floats | Mask]) -> Floats:
        """From a table for each layer, a value for each weight that is drawn."""
        drawn = zip(tables, self.layout.counts, strict=False)
        return np.concatenate([table[:, :count].ravel() for table, count in drawn], dtype=float)

    def _draw_paths(self) -> None:
        layout, colors = self.layout, self.canvas.colors
        lines = [layout.wires[k] for k in np.flatnonzero(self._of_wires(self.diagram.lit))]
        if 0 < len(lines) <= MOST_HALOS:
            halo = Stroke(theme.wash(colors.current, 0.28), 13 if len(lines) <= 6 else 6)
            self.canvas.outline(halo).drawLines(lines)
        if isinstance(self.hovered, Part) and (wire := layout.wire(self.hovered)):
            self.canvas.outline(Stroke(theme.wash(colors.text, 0.2), 9)).drawLine(wire)

    def _draw_weights(self) -> None:
        layout, diagram, canvas = self.layout, self.diagram, self.canvas
        wires = layout.wires
        weights = self._of_wires([layer.weights for layer in diagram.layers])
        sizes = np.abs(weights)
        levels = np.ceil(LEVELS * sizes / max(sizes.max(), 2)).astype(int)
        wide = sizes >= np.sort(sizes)[-MOST_WIDE:][0] if len(sizes) > MOST_WIDE else sizes >= 0
        few = len(wires) <= FEW_WEIGHTS
        dimmed = (self._of_wires(diagram.lit) == 0) & (diagram.chosen is not None and not few)
        looks = ((levels * 2 + wide) * 2 + (weights < 0)) * 2 + dimmed
        for look in np.unique(looks).tolist():
            places = np.flatnonzero(looks == look).tolist()
            first = places[0]
            share = levels[first] / LEVELS
            width = (0.9 + 3.3 * share if few else 3 * share) * wide[first] * canvas.scale
            opacity = 1 if few else 0.25 + 0.75 * share if wide[first] else 0.04 + 0.4 * share
            color = canvas.colors.of_sign(weights[first]) if share else canvas.colors.faint
            ink = theme.wash(color, opacity * (0.25 if dimmed[first] else 1))
            stroke = Stroke(ink, width / canvas.scale if width > 1.25 else 0)
            canvas.outline(stroke).drawLines([wires[place] for place in places])
        if (part := diagram.chosen) and not few and (wire := layout.wire(part)):
            canvas.outline(Stroke(canvas.colors.current, 2.5)).drawLine(wire)

    def _draw_numbers(self) -> None:
        diagram, colors = self.diagram, self.canvas.colors
        for part, box in self.layout.numbers.items():
            place = part.neuron, part.source or 0
            lit, value = diagram.lit[part.layer][place], diagram.layers[part.layer].table[place]
            color = colors.current if lit else colors.text
            self._write(box.center(), _short(value), color, 11, bold=bool(lit))

    # Neurons

    def _draw_inputs(self) -> None:
        canvas, layout, colors = self.canvas, self.layout, self.canvas.colors
        metrics, boxes, signals = (
            QFontMetricsF(canvas.font(12)),
            layout.boxes[0],
            self.diagram.signals,
        )
        for k, (box, name) in enumerate(zip(boxes, self.diagram.names[0], strict=False)):
            painter = canvas.outline(Stroke(colors.text))
            painter.setBrush(QColor(colors.card))
            painter.drawEllipse(box)
            if box.height() >= 8 * canvas.scale:
                name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.left() - 4)
                canvas.text(QPointF(box.left() - 4, box.center().y()), name, colors.text, 12, RIGHT)
            if signals and box.height() >= 24 * canvas.scale:
                text = _short(signals[0][k], 2)
                canvas.text(box.center(), text, colors.text, min(12, 40 / len(text)))
        if (more := layout.sizes[0] - len(boxes)) > 0:
            at = QPointF(0, layout.height / 2)
            canvas.text(at, f"+{more:,}", colors.muted, 10, LEFT)

    def _maps(self) -> Iterator[QImage]:
        """For each layer, its neurons' maps one below the other."""
        if not self.diagram.has_maps:
            return
        colors, side = self.canvas.colors, 24 if sum(self.layout.sizes[1:]) <= 40 else 12
        *hidden, last = (
            shares.T.reshape(-1, side)
            for shares in self.diagram.maps(fade.grid(self.bounds, side, side))
        )
        for shares in hidden:
            yield fade.faded(shares, 0, [colors.text], 0.8, colors)
        yield (
            _output_map(last, colors)
            if len(last) == side
            else fade.faded(last, 0, [colors.text], 0.8, colors)
        )

    def _draw_neuron(self, part: Part, box: QRectF, maps: list[QImage]) -> None:
        canvas, colors, chosen = self.canvas, self.canvas.colors, self.diagram.chosen
        painter = canvas.painter
        if chosen == part:
            reach = 4 * canvas.scale
            halo = QColor(theme.wash(colors.current, 0.45))
            painter.fillRect(box.adjusted(-reach, -reach, reach, reach), halo)
        edge = round(canvas.scale * (2 if box.width() > 20 else 1))
        last = part.layer == len(self.diagram.layers) - 1
        rim = colors.text if last else colors.faint if part.layer else colors.of_series(part.neuron)
        painter.fillRect(box.toRect(), QColor(rim))
        inside = box.adjusted(edge, edge, -edge, -edge)
        if maps:
            side = maps[part.layer].width()
            source = QRectF(0, part.neuron * side, side, side)
            painter.drawImage(inside, maps[part.layer], source)
        else:
            painter.fillRect(inside, QColor(colors.card))

    def _magnify(self, part: Part, maps: list[QImage]) -> None:
        box, side = QRectF(self.layout.box_of(part)), MAGNIFIED * self.canvas.scale
        if box.width() < side / 2:
            x = min(max(box.center().x() - side / 2, 0), self.layout.width - side)
            y = min(max(box.center().y() - side / 2, 0), self.layout.height - side)
            with fade.smoothly(self.canvas.painter):
                self._draw_neuron(part, QRectF(QRectF(x, y, side, side).toRect()), maps)

    def _draw_words(self, layer: int) -> None:
        """Each neuron's name and output, its bias and its δ, as far as there is room."""
        layout, diagram, colors = self.layout, self.diagram, self.canvas.colors
        signals, deltas = diagram.signals, diagram.deltas(layer)
        beside = layout.words[layer] is Words.BESIDE
        for k, value in enumerate(diagram.layers[layer].biases.tolist()):
            bias = Part(layer, k, layout.sizes[layer])
            places, chosen = layout.lines_of(bias), bias == diagram.chosen
            if diagram.has_bias and len(places) < 2:
                ink = colors.current if chosen else colors.of_sign(value)
                self.canvas.painter.fillRect(layout.bias_box(bias).toRect(), QColor(ink))
            if not places:
                continue
            output = f" {_is(signals[layer + 1][k])}" if signals else ""
            name, ink = diagram.names[layer + 1][k] + output, colors.text
            if beside and diagram.output_classes and layer == len(diagram.layers) - 1:
                name, ink = self._class_and_output(k, places[0]), colors.of_class(k)
            lines = (
                (name, ink, 12),
                (f"bias {_short(value)}" * diagram.has_bias, colors.muted, 11),
                ("" if deltas is None else f"δ {_is(deltas[k])}", colors.current, 11),
            )
            for row, (box, (text, color, size)) in enumerate(zip(places, lines, strict=False)):
                color = colors.current if (lit := chosen and row == 1) else color
                if beside:
                    at = QPointF(box.left(), box.center().y())
                    self.canvas.text(at, text, color, size - 1, LEFT, lit)
                elif text:
                    self._write(box.center(), text, color, size, lit)

    def _class_and_output(self, label: int, place: QRectF) -> str:
        """To two places, which leaves room for the name."""
        signals, metrics = self.diagram.signals, QFontMetricsF(self.canvas.font(11))
        output = f" {signals[-1][label]:.2f}".replace("-", "−") if signals else ""
        room = self.layout.width - place.left() - metrics.horizontalAdvance(output)
        name = self.diagram.output_classes[label]
        return metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + output

    def _draw_buttons(self) -> None:
        canvas, layout, colors = self.canvas, self.layout, self.canvas.colors
        for button in layout.buttons:
            hovered = button is self.hovered
            canvas.painter.setPen(Qt.PenStyle.NoPen)
            canvas.painter.setBrush(QColor(colors.chosen if hovered else colors.window))
            canvas.painter.drawRoundedRect(button.box, 4, 4)
            canvas.text(button.box.center(), button.sign, colors.muted, 11)
        y = layout.buttons[0].box.center().y()
        for x, size in zip(layout.xs[1:-1], layout.sizes[1:-1], strict=True):
            canvas.text(QPointF(x, y), str(size), colors.muted, 11)

    def _write(self, at: QPointF, text: str, color: str, size: float, bold: bool = False) -> None:
        """On a patch of the card, so that no weight runs through it."""
        canvas = self.canvas
        patch = QRectF(0, 0, canvas.measure(text, size, bold).width() + 3, 12 * canvas.scale)
        patch.moveCenter(at)
        canvas.painter.fillRect(patch.toAlignedRect(), QColor(theme.wash(canvas.colors.card, 0.9)))
        canvas.text(at, text, color, size, CENTRE, bold)


def _output_map(shares: Floats, colors: theme.Colors) -> QImage:
    """A lone output, in the colours of the two classes."""
    inks = colors.negative, colors.positive
    return fade.faded(np.abs(2 * shares - 1), (shares > 0.5).astype(np.int64), inks, 0.7, colors)


def _rounded(value: float, digits: int) -> float:
    """To so many places, or to so many significant digits where that says more."""
    return round(float(value), digits) if abs(value) >= 0.1 else float(f"{value:.{digits}g}")


def _short(value: float, digits: int = 3) -> str:
    text = figure(_rounded(value, digits), digits + 1)
    return text if len(text) <= digits + 5 else f"{value:.1e}".replace("-", "−").replace("+", "")


def _is(value: float) -> str:
    return f"{'=' if _rounded(value, 3) == value else '≈'} {_short(value)}"
