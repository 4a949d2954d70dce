"""What a network adds to the plane: its first layer's lines, and what its output sees."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from core.analysis.backpropagation.diagram import Diagram
from core.analysis.backpropagation.hidden_space import HiddenSpace
from core.learners.common.classifier import Classifier, Line
from perceptron_gui.drawing.canvas import DASHED, SOLID, Canvas, Stroke
from perceptron_gui.drawing.frame import Frame, around
from perceptron_gui.plane.projections import field
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.widgets import theme

MOST_DASHED, MOST_CURVED = 4, 8


def first_layer(network: Classifier) -> list[Line]:
    """Where each of its neurons' sums is 0."""
    table = network.layers[0].table.tolist()
    return [Line(network.space, tuple(weights), exact=False) for weights in table]


def draw_first_layer(
    canvas: Canvas, projection: Projection, network: Classifier, diagram: Diagram
) -> list[tuple[str, Stroke]]:
    """Gives its lines' legend, for a picture without a diagram."""
    lines, part, legend = first_layer(network), diagram.chosen, []
    few = len(lines) <= MOST_DASHED
    for k, line in enumerate(lines):
        chosen, color = part and part[:2] == (0, k), canvas.colors.of_series(k)
        if not (projection.can_draw(line) and (chosen or line.space.straight or k < MOST_CURVED)):
            continue
        width = 2.6 if chosen else 1.8 if few else 1 / canvas.scale
        color = color if chosen or len(lines) <= MOST_CURVED else theme.wash(color, 0.4)
        stroke = Stroke(color, width, DASHED if few else SOLID)
        projection.draw_line(canvas, line, stroke, 20)
        legend.append((diagram.names[1][k], stroke))
    return legend if canvas.exporting and len(legend) <= MOST_CURVED else []


def draw_hidden_space(canvas: Canvas, area: QRectF, space: HiddenSpace) -> None:
    colors, foot = canvas.colors, 14 * canvas.scale
    caption = "{} →, {} ↑".format(*space.names)
    canvas.text(QPointF(area.center().x(), area.bottom() - foot / 2.4), caption, colors.muted, 10)
    area = area.adjusted(foot / 3, 0, -foot / 3, -foot)
    bounds = around(np.vstack([space.points, space.grid.reshape(-1, 2)]), 0.2)
    with canvas.inside(area, Frame(*bounds, area.width(), area.height())) as small:
        field.shade(small, field.spots_of(small) @ space.lines[:, :2].T + space.lines[:, 2])
        painter = small.outline(Stroke(theme.wash(colors.text, 0.3), 1 / canvas.scale))
        x, y = small.frame.pixels(space.grid.reshape(-1, 2)).T
        joined = np.arange(1, len(x) + 1) % space.grid.shape[1] > 0
        painter.drawPath(pg.arrayToQPath(x, y, connect=joined))
        if len(space.lines) == 1:
            small.straight(space.lines[0].tolist(), Stroke(colors.text, 1.8))
        for label in np.unique(space.labels).tolist():
            radius = 4.5 if len(space.points) <= 8 else 2.5
            small.markers(space.points[space.labels == label], label, radius)
