"""A small second plot in a corner of the plane: the overview, or the hidden neurons' space."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from core.analysis.answer import Answer
from core.arrays import Floats
from core.data.points import NEGATIVE, POSITIVE
from core.geometry.halfplanes import cut
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing.canvas import DASHED, LEFT, Canvas, Stroke
from perceptron_gui.drawing.frame import Bounds, Frame, around
from perceptron_gui.plane.painting.marks import ORIGIN, weight_arrows
from perceptron_gui.plane.painting.network import draw_hidden_space
from perceptron_gui.plane.painting.placement import ANYWHERE, Placer, Taken
from perceptron_gui.widgets import theme

MOST_POINTS, LINGER = 100, 4
CORNERS, EDGES = ((1, 1), (1, 0), (0, 1), (0, 0)), ((0.5, 0), (1, 0.5), (0, 0.5), (0.5, 1))
FLATTEST = 0.7
"""The least height of a network's inset, as a share of the width that the title needs."""
STRETCH = 64
"""The overview holds still for so many updates at a time."""


@dataclass(frozen=True)
class _Plot:
    title: str
    xy: Floats
    labels: np.ndarray
    bounds: Bounds
    line: list[float]
    old_line: list[float] | None


class Inset:
    def __init__(self) -> None:
        self._needed: tuple[object, int] = (None, 0)
        self._reach: tuple[object, Bounds] = (None, (0, 1, 0, 1))
        self._placer = Placer()
        self.box: QRectF | None = None
        """Where it was last drawn, if it was."""

    def draw(self, taken: Taken, answer: Answer, pointer: QPointF | None) -> None:
        canvas, projection = taken.canvas, taken.projection
        self.box, moment = None, answer.moment
        if space := answer.hidden_space:
            area = self._open(taken, "What the output sees", pointer, FLATTEST)
            draw_hidden_space(canvas, area, space)
            canvas.painter.setOpacity(1)
        if not (len(moment.run.points) and answer.shown.classifier.line):
            return
        if moment.run.space.transform.hidden:
            plot = _hidden_space(answer)
        elif self._is_needed(taken, answer):
            plot = self._overview(answer)
        else:
            return
        area = self._open(taken, plot.title, pointer)
        hidden, size = moment.run.space.transform.hidden, (area.width(), area.height())
        frame = Frame(*plot.bounds, *size) if hidden else Frame.equal(plot.bounds, *size)
        with canvas.inside(area, frame) as small:
            _draw_plot(small, plot, answer.reveals)
            if not hidden and projection.inputs == 2:
                if moment.run.space.mean is None:
                    _outline_view(small, canvas.frame)
                for start, end, color, *_ in weight_arrows(answer, canvas.colors):
                    small.arrow(start, end, Stroke(color, 1.4))
        canvas.painter.setOpacity(1)

    def _open(
        self, taken: Taken, title: str, pointer: QPointF | None, flattest: float = 0
    ) -> QRectF:
        """Draws the card, and gives the area for its plot."""
        canvas = taken.canvas
        self.box = box = self._place(taken, title, flattest)
        taken.boxes.append(box)
        # It fades while the mouse is on a point that lies behind it.
        canvas.painter.setOpacity(0.15 if pointer is not None and box.contains(pointer) else 1)
        canvas.card(box, 1)
        scale = canvas.scale
        size = 11 * min((box.width() - 14 * scale) / canvas.measure(title, 11).width(), 1)
        canvas.text(box.topLeft() + QPointF(8, 11) * scale, title, canvas.colors.muted, size, LEFT)
        return box.adjusted(4 * scale, 21 * scale, -4 * scale, -4 * scale)

    def _is_needed(self, taken: Taken, answer: Answer) -> bool:
        """It lingers for a few updates, so that it does not blink during play."""
        frame, projection = taken.canvas.frame, taken.projection
        moment, line = answer.moment, answer.shown.classifier
        flat = projection.flat(line)
        if projection.by_score or flat is None or not (moment.step or any(moment.weights)):
            return False
        line_seen = cut(frame.corners, flat)[1] or not line.exists
        if line_seen and taken.has_evidence:  # Those are the subject, and the arrows are not.
            return False
        key = moment.run.points, moment.run.rule, frame
        if not (line_seen and (projection.inputs == 1 or taken.has_arrows)):
            self._needed = key, moment.updates
        return self._needed[0] == key and 0 <= moment.updates - self._needed[1] <= LINGER

    def _overview(self, answer: Answer) -> _Plot:
        run, moment, shown = answer.run, answer.moment, answer.shown.classifier
        every = slice(None, None, len(run.points) // MOST_POINTS + 1)
        xy, first = run.features.x[every], max(moment.updates - 1, 0) // STRETCH * STRETCH
        xy = xy if xy.shape[1] == 2 else np.insert(xy, 1, 0, axis=1)
        if self._reach[0] != (key := (run.updates, run.rule, run.features, first)):
            weights = _in_plane(run.path(range(first, min(first + STRETCH, run.updates) + 1)))
            feet = _feet(weights)
            usual = feet[np.argsort(np.hypot(*feet.T))[: math.ceil(0.8 * len(feet))]]
            self._reach = key, around(np.vstack([ORIGIN, xy, weights[:, :2], usual]), 0.08)
        left, right, bottom, top = bounds = self._reach[1]
        before = run.classifier(answer.update.before) if answer.update else shown
        old, line = _in_plane(np.array([_line_of(before), _line_of(shown)])).tolist()
        if shown.exists and not cut(Frame(*bounds, 1, 1).corners, line)[1]:
            bounds = around(np.vstack([(left, bottom), (right, top), _feet(np.array([line]))]), 0.1)
        old = old if answer.update else None
        title = "Overview" if run.space.mean is None else "Overview, standardised"
        return _Plot(title, xy, run.points.labels[every], bounds, line, old)

    def _place(self, taken: Taken, title: str, flattest: float) -> QRectF:
        frame = taken.canvas.frame
        least = taken.canvas.measure(title, 11).width() + 16 * taken.canvas.scale
        full = min(190 * taken.canvas.scale, 0.42 * min(frame.width, frame.height))
        choices = [*product((CORNERS, EDGES), (1, 0.75)), *product([ANYWHERE], (0.75, 0.6))]
        options = [
            (place, QSizeF(max(full * share, least), max(full * share, least * flattest)))
            for places, share in choices
            for place in places
        ]
        return self._placer.find(taken, options)


def _outline_view(canvas: Canvas, view: Frame) -> None:
    painter = canvas.outline(Stroke(canvas.colors.muted))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.exporting)
    painter.drawPolygon(canvas.polygon(view.corners))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _line_of(classifier: Classifier) -> list[float]:
    assert classifier.line
    return [*map(float, classifier.line.weights)]


def _in_plane(weights: Floats) -> Floats:
    """With one feature, the second weight is 0."""
    return weights if weights.shape[1] == 3 else np.insert(weights, 1, 0, axis=1)


def _feet(weights: Floats) -> Floats:
    """For each line that exists, its nearest spot to the origin."""
    lengths = np.hypot(weights[:, 0], weights[:, 1])[:, None]
    weights = weights[lengths[:, 0] > 0] / lengths[lengths[:, 0] > 0]
    return -weights[:, :2] * weights[:, 2:]


def _hidden_space(answer: Answer) -> _Plot:
    run, update, shown = answer.run, answer.update, answer.shown.classifier
    every = slice(None, None, len(run.points) // MOST_POINTS + 1)
    h, labels = run.features.x[every], run.points.labels[every]
    if h.shape[1] == 2:
        old = _line_of(run.classifier(update.before)) if update else None
        line = _line_of(shown)
        return _Plot("Hidden: h₁ →, h₂ ↑", h, labels, around(h, 0.45), line, old)
    scores = shown.scores(run.points.x[every])
    xy = np.column_stack([h[:, 0], scores / (np.abs(scores).max() or 1)])
    bounds = (*around(xy, 0.3)[:2], -1.2, 1.2)
    return _Plot("Hidden: h₁ →, score ↑", xy, labels, bounds, [0, float(shown.exists), 0], None)


def _draw_plot(canvas: Canvas, plot: _Plot, shaded: bool) -> None:
    colors = canvas.colors
    if shaded and any(plot.line):
        for side, color in ((1, colors.positive_side), (-1, colors.negative_side)):
            canvas.fill(cut(canvas.frame.corners, [side * value for value in plot.line])[0], color)
    for axis in ((1, 0, 0), (0, 1, 0)):
        canvas.straight(axis, Stroke(theme.wash(colors.text, 0.2)))
    for label in (NEGATIVE, POSITIVE):
        canvas.markers(plot.xy[plot.labels == label], label, 4.5 if len(plot.xy) <= 4 else 2.5)
    if plot.old_line:
        canvas.straight(plot.old_line, Stroke(colors.faint, 1, DASHED))
    canvas.straight(plot.line, Stroke(colors.text, 1.8))
