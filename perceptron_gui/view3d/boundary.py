"""The boundary as a flat plane in the box, the level of the lifted points, and the arrows."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF

from core.analysis.answer import Answer
from core.arrays import Floats
from core.geometry.box import section
from perceptron_gui.drawing.canvas import DASHED, Canvas, Stroke
from perceptron_gui.plane.painting import marks
from perceptron_gui.plane.painting.placement import Taken
from perceptron_gui.view3d.box import rectangle
from perceptron_gui.view3d.projection import Projection3D
from perceptron_gui.widgets import theme

ORIGIN = np.zeros(3)
MOST_SHRINKING = 5


def draw_plane(
    canvas: Canvas,
    projection: Projection3D,
    plane: Floats,
    stroke: Stroke,
    opacity: float,
    heights: tuple[float, float] | None = None,
) -> None:
    """Its part in the box, or between two heights there."""
    low, high = (corner.copy() for corner in projection.lift.box)
    low[2], high[2] = heights or (low[2], high[2])
    corners = projection.on_screen(section(low, high, plane))
    canvas.fill(corners, theme.wash(stroke.color, opacity))
    canvas.outline(stroke).drawPolygon(canvas.polygon(corners))


def draw_level(canvas: Canvas, projection: Projection3D, plane: Floats | None) -> None:
    """The level x₃ = 1, which is the plane of the usual view, tinted as it is there."""
    colors, corners = canvas.colors, projection.on_screen(rectangle(projection, 2, 1))
    if plane is None:
        canvas.fill(corners, theme.wash(colors.hover, 0.75))
    else:
        for sign, color in ((1, colors.positive_side), (-1, colors.negative_side)):
            canvas.fill(projection.cut_level(sign * plane)[0], theme.wash(color, 0.8))
    canvas.outline(Stroke(colors.faint)).drawPolygon(canvas.polygon(corners))


def draw_origin(taken: Taken, projection: Projection3D) -> None:
    """With the way up to the level of the points, and the names of both."""
    canvas, level = taken.canvas, projection.on_screen(rectangle(projection, 2, 1))
    xy, color = projection.on_screen(np.array([ORIGIN, (0, 0, 1)])), canvas.colors.text
    canvas.outline(Stroke(canvas.colors.faint, 1.2, DASHED)).drawPolyline(canvas.polygon(xy))
    canvas.rings(xy[:1], 2, color, 4)
    for text, size, spot, sides in (
        ("origin", 12, xy[0], product((-1, 1), (8, 0, -8, -16))),
        ("x₃ = 1", 14, level[level[:, 0].argmax()], product((1, -1), (0, 16, -16, 32, -32))),
    ):
        at, aside = canvas.frame.at(spot), canvas.measure(text, size).width() / 2 + 8 * canvas.scale
        spots = (at + QPointF(across * aside, down * canvas.scale) for across, down in sides)
        taken.place(text, color, size, spots)


def arrow_scale(projection: Projection3D, answer: Answer) -> float | None:
    """The share of their length at which the arrows of the early updates fit near the box.

    None where arrows could not stand at right angles to the plane, or would be too small.
    """
    run, (low, high) = answer.run, projection.lift.box
    if not (
        projection.is_equal and answer.shown.classifier.line and all(low <= 0) and all(high > 0)
    ):
        return None
    if run.dual:  # Its weights are the αs.
        return None
    spare = 0.5 * (high - low).max()
    tips = run.path(range(min(run.updates, 50) + 1))[:, :3]
    overshoot = max((tips / (high + spare)).max(), (tips / (low - spare)).max(), 1)
    return 1 / math.ceil(overshoot) if overshoot <= MOST_SHRINKING else None


def draw_arrows(taken: Taken, projection: Projection3D, answer: Answer, scale: float) -> str:
    """The weights from the origin; after an update, as the old ones plus the change.

    Gives a note, if the arrows need one.
    """
    rule, colors, update = answer.run.rule, taken.canvas.colors, answer.update
    weights = [update.before, update.after] if update else [answer.shown.classifier.weights]
    tips = scale * np.array([each[:3] for each in weights], float)
    origin, *old, new = xy = projection.on_screen(np.vstack([ORIGIN, tips]))
    if not tips.any():
        return ""
    arrows = [marks.Arrow(origin, new, colors.text, rule.symbols.weights, *old)]
    if old:
        arrows.insert(0, marks.Arrow(origin, old[0], colors.faint, ""))
        arrows.append(marks.Arrow(old[0], new, colors.current, rule.change_text, origin))
    marks.draw_arrows(taken, arrows)
    if not taken.canvas.frame.holds(xy).all():
        return "An arrow ends out of view"
    return f"Arrows at 1/{1 / scale:.0f} length" * (scale < 1)
