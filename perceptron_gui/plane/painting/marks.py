"""What is marked on the points, and the arrows of an update."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from core.analysis.answer import Answer
from core.arrays import Floats
from core.learners.common.rule import Need
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import Canvas, Spotlike, Stroke
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.plane.painting.markers import MOST_MARKERS, MOST_NAMED, radius_for
from perceptron_gui.plane.painting.placement import Taken
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme

MOST_RINGS, MOST_SEARCHED = 1000, 100_000
MOST_GAIN = 3.5
"""The area that the largest α adds to its marker, in markers."""
ORIGIN = (0.0, 0.0)


def draw_marks(taken: Taken, state: AppState) -> None:
    canvas, projection = taken.canvas, taken.projection
    model, colors, show = state.model, canvas.colors, state.display.show
    answer, size = state.answer, len(projection.points)
    radius = radius_for(size)
    if "blame" in show.overlays and answer.reveals:
        _draw_update_counts(taken, state.analysis.update_counts())
    if (alphas := answer.shown.classifier.alphas) is not None and size <= MOST_MARKERS:
        _draw_alphas(canvas, projection, alphas, answer.run.rule.rate)
    # In a crowd, thousands of rings would only hide the points; the shading says it all.
    most = size if size <= MOST_MARKERS else MOST_RINGS // 3
    if size <= MOST_SEARCHED and len(ringed := answer.ringed(most)):
        wrong = projection.of_points(ringed)
        canvas.rings(wrong, radius * 1.7, colors.wrong, 1.6 if radius > 5 else 1.1)
    if len(selected := model.selection[:MOST_RINGS]):
        canvas.rings(projection.of_rows(selected), radius + 2.5, colors.text, 2)
    if show.linked is not None:
        canvas.rings(projection.of_points([show.linked]), radius + 5, colors.faint, 2)

    current, visit = answer.current_points, answer.visit
    if 0 < len(current) <= MOST_NAMED:
        here = projection.of_points(current)
        canvas.rings(here, radius + 10, colors.current, 2.6)
        if (
            visit
            and visit.single
            and Need.TWO_CLASSES in answer.run.offers
            and visit.score == 0
            and any(visit.before[:-1])
        ):
            where = "was on the line" if visit.updated else "on the line"
            at, aside = canvas.frame.at(here[0]), canvas.measure(where, 12).width() / 2
            spots = (
                at + QPointF(across * aside, down * (radius + 21) * canvas.scale)
                for across in (0, -1, 1)
                for down in (1, -1)
            )
            taken.place(where, colors.current, 12, spots)
    if show.my_line and show.tool == "my_line":
        canvas.rings(np.reshape(show.my_line, (2, 2)), 5, colors.mine, 3)


def _draw_alphas(canvas: Canvas, projection: Projection, alphas: Floats, rate: float) -> None:
    """A point's marker gains area in step with its α. The largest lie lowest."""
    used = np.flatnonzero(alphas > 0)
    areas = 1 + MOST_GAIN * alphas[used] / max(alphas.max(initial=0), 4 * rate)
    radii = np.round(2 * radius_for(len(projection.points)) * np.sqrt(areas)) / 2
    xy, labels = projection.of_points(used), projection.dataset.points.labels[used]
    for radius, label in sorted({*zip(radii.tolist(), labels.tolist(), strict=True)})[::-1]:
        canvas.markers(xy[(radii == radius) & (labels == label)], label, radius)
    if len(alphas) <= MOST_NAMED:
        for spot, alpha, radius in zip(xy, alphas[used].tolist(), radii.tolist(), strict=True):
            text = figure(alpha, 2)
            if canvas.measure(text, 11, bold=True).width() < 2 * radius * canvas.scale:
                canvas.text(canvas.frame.at(spot), text, canvas.colors.card, 11, bold=True)


def _draw_update_counts(taken: Taken, counts: dict[int, int]) -> None:
    """A disc whose area tells how many updates the point has caused so far."""
    canvas, projection = taken.canvas, taken.projection
    painter, color, most = canvas.painter, canvas.colors.current, max(counts.values(), default=1)
    for spot, count in zip(projection.of_points(list(counts)), counts.values(), strict=True):
        at, reach = canvas.frame.at(spot), (9 + 17 * (count / most) ** 0.5) * canvas.scale
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.wash(color, 0.18)))
        painter.drawEllipse(at, reach, reach)
        if len(counts) <= MOST_NAMED:
            below = at + QPointF(0, reach + 8 * canvas.scale)
            taken.add_label(canvas.label(below, f"×{count:,}", color, 12, bold=True))


class Arrow(NamedTuple):
    start: Spotlike
    end: Spotlike
    color: str
    text: str
    away: Spotlike | None = None
    """Its text keeps to the other side, if it can."""


def arrow_tips(answer: Answer) -> Floats:
    """The weights as spots: the current ones, and before them the old ones after an update."""
    update = answer.update
    old = [answer.run.classifier(update.before)] if update else []
    lines = (each.line for each in (*old, answer.shown.classifier))
    return np.array([line.weights[:2] for line in lines if line], float)


def arrows_fit(frame: Frame, answer: Answer) -> bool:
    """Whether the plane can show the arrows whole, and at right angles to the line."""
    true = (
        answer.shown.classifier.line
        and answer.run.classifies
        and answer.run.space.is_plane
        and frame.is_equal
    )
    return bool(true and frame.holds(np.vstack([ORIGIN, arrow_tips(answer)])).all())


def weight_arrows(answer: Answer, colors: theme.Colors) -> list[Arrow]:
    """The weights from the origin; after an update, as the old ones plus the change."""
    rule, (*old, new) = answer.run.rule, arrow_tips(answer)
    name = "w" if answer.run.dual else rule.symbols.weights
    if not old or np.array_equal(old[0], new):
        return [Arrow(ORIGIN, new, colors.text, name)]
    # Words go outside the triangle; where it is flat, on opposite sides.
    left, flat = np.array([-new[1], new[0]]), old[0][0] * new[1] == old[0][1] * new[0]
    away = (-left, left, new / 2 - left) if flat else (new, old[0], np.zeros(2))
    if not new.any():  # The change runs back along the old weights.
        left = np.array([-old[0][1], old[0][0]])
        away = (-left, left, left)
    change = "" if flat and old[0].any() and new.any() else rule.change_text
    return [
        Arrow(ORIGIN, old[0], colors.faint, f"{name} before", away[0]),
        Arrow(ORIGIN, new, colors.text, f"{name} after", away[1]),
        Arrow(old[0], new, colors.current, change, away[2]),
    ]


def draw_arrows(taken: Taken, arrows: Sequence[Arrow]) -> None:
    canvas, taken.has_arrows = taken.canvas, True
    for start, end, color, *_ in arrows:
        canvas.arrow(start, end, Stroke(color, 2))
        taken.add_stroke(start, end)
    if len(taken.projection.points) > MOST_MARKERS:  # A crowd leaves no place for words.
        return
    for start, end, color, text, away in arrows:
        taken.place(text, color, 13, canvas.beside(start, end, text, away) if text else ())
