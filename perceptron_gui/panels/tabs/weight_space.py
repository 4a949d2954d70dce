"""The Weight space tab: each point is a half-plane of weights, and training is a path."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent

from core.arrays import Floats
from core.data.names import point_name
from core.data.points import NO_CLASS
from core.geometry.halfplanes import Spot, cut, intersect, rectangle
from core.geometry.hull import hull
from core.learners.common.run import Moment, Run
from core.text.numbers import figure, subscript
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.frame import Frame, around
from perceptron_gui.drawing.plot import Plot
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Card, Panel, column, label

MOST_LINES, MOST_PATH, MOST_NUMBERS = 60, 60, 600_000


def constraints(signed: Floats, weights: Floats) -> Floats:
    """For each row y·(x, 1): the line in the first two weights, the others held as they are."""
    return np.column_stack([signed[:, :2], signed[:, 2:] @ weights[2:]])


def _signed(run: Run, points: slice) -> Floats:
    x, y = run.features.x[points], run.features.y[points]
    signed: Floats = np.insert(x, x.shape[1], run.rule.bias, axis=1) * y[:, None]
    return signed


def _binding(run: Run) -> Floats | None:
    """The rows that can bound the region: in the plane, just the corners of each class's hull."""
    x, y = run.features.x, run.features.y
    if x.shape[1] == 2 and len(y) > 1000:
        corners = [
            side * np.insert(hull(x[y == side]), 2, run.rule.bias, axis=1) for side in (1, -1)
        ]
        return np.vstack(corners)
    return _signed(run, slice(None)) if x.size <= MOST_NUMBERS else None


class WeightPlot(Plot):
    def __init__(self, state: AppState) -> None:
        super().__init__("Weight space")
        self._state = state
        self._fitted: Run | None = None
        self._binding: Floats | None = None
        self._drag: tuple[Frame, QPointF] | None = None
        self.region: list[Spot] | None = []
        """The weights that get every point right; None where that is too much work."""
        self._lines: Floats = np.empty((0, 3))
        self.add_layer(self._draw_region)
        self.add_layer(self.draw_grid, cached=True)
        self._layer = self.add_layer(self._draw)

    def show_moment(self, moment: Moment) -> None:
        run, weights = moment.run, np.array(moment.weights, float)
        if run is not self._fitted:
            self._fitted, self._binding = run, _binding(run)
            path = run.path(
                np.linspace(0, run.updates, min(run.updates + 1, 60)).astype(int).tolist()
            )[:, :2]
            left, right, bottom, top = around(np.array([(0, 0), *path], float), 0.3)
            self.show_bounds((left, right, bottom, top), 0.2 < (right - left) / (top - bottom) < 5)
        self._lines = constraints(
            _signed(run, slice(MOST_LINES if len(run.points) <= MOST_LINES else 0)), weights
        )
        self.region = None
        if (binding := self._binding) is not None:
            far = 1e6 * max(*map(abs, self.frame.bounds), np.abs(weights).max())
            self.region = intersect(rectangle(-far, far, -far, far), constraints(binding, weights))
        self._layer.update()

    def _draw_region(self, canvas: Canvas) -> None:
        region, frame = self.region or [], canvas.frame
        for edge in (
            (1, 0, -frame.left),
            (-1, 0, frame.right),
            (0, 1, -frame.bottom),
            (0, -1, frame.top),
        ):
            region = cut(region, edge)[0]
        if len(self._state.model.run.points):
            canvas.fill(region, theme.wash(canvas.colors.good, 0.3))

    def _draw(self, canvas: Canvas) -> None:
        moment, colors = self._state.model.moment, canvas.colors
        run, weights = moment.run, np.array(moment.weights, float)
        for line, side in zip(self._lines.tolist(), run.points.y.tolist(), strict=False):
            canvas.straight(line, Stroke(theme.wash(colors.of_sign(side), 0.5)))
        linked = self._state.display.show.linked
        point = linked if linked is not None else moment.visit.point if moment.visit else None
        if point is not None and point < len(run.points):
            line = constraints(_signed(run, slice(point, point + 1)), weights)[0].tolist()
            if linked is not None:
                canvas.fill(cut(canvas.frame.corners, line)[0], theme.wash(colors.current, 0.12))
            canvas.straight(line, Stroke(colors.current, 2))
        made = range(max(moment.updates - MOST_PATH, 0), moment.updates + 1)
        path = run.path(made)[:, :2]
        canvas.outline(Stroke(colors.muted)).drawPolyline(canvas.polygon(path[:-1]))
        canvas.rings(path[:-1], 1, colors.muted, 2)
        if len(path) > 1:
            canvas.arrow(path[-2], path[-1], Stroke(colors.current, 2))
        canvas.rings(path[-1:], 2.2, colors.text, 4.4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = self.frame, event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fitted = None
        self.show_moment(self._state.model.moment)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self.pan(self._drag[0], event.position() - self._drag[1])
            return
        moment, spot = self._state.model.moment, self.frame.spot(self.pixel_of(event.position()))
        slopes = np.hypot(*(self._lines[:, :2] * self.frame.units).T)
        pixels = np.abs(self._lines @ (*spot, 1)) / np.where(slopes > 0, slopes, 1e-300)
        linked = int(pixels.argmin()) if len(pixels) and pixels.min() < 5 else None
        spot = spot if moment.run.rule.bias or len(moment.weights) > 2 else (spot[0], 0.0)
        self._state.display.change(
            linked=linked, probe=moment.run.classifier((*spot, *moment.weights[2:]))
        )

    def leaveEvent(self, event: QEvent) -> None:
        self._state.display.change(linked=None, probe=None)


class WeightSpaceTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.plot, self.heading, self.note = (
            WeightPlot(state),
            label(role="heading"),
            label(role="note", wrap=True),
        )
        self.note.setFixedHeight(4 * self.note.fontMetrics().lineSpacing())
        self.setLayout(column(Card(self.heading, self.plot, self.note)))
        self.follow(state.model.moved, state.display.changed)

    def refresh(self) -> None:
        model, linked = self._state.model, self._state.display.show.linked
        moment, symbols = model.moment, model.rule.symbols
        width = len(moment.weights) - 1
        names = [symbols.weights + subscript(k) for k in (1, 2)]
        self.plot.set_titles(
            names[0], names[1] if width > 1 else "−" * symbols.threshold + symbols.bias
        )
        self.plot.show_moment(moment)
        held, heading = "", "All the weights"
        if width > 2:
            held, heading = "the other weights", "The slice at the other weights’ values"
        elif width == 2 and model.rule.bias:
            bias = figure(symbols.written(moment.weights)[-1])
            held, heading = "this bias", f"The slice at {symbols.bias} = {bias}"
        self.heading.setText(heading)
        if not len(model.run.points):
            note = "Add points: each allows a half-plane of weights."
        elif linked is not None:
            note = (
                f"{point_name(model.dataset, linked)} is right for the weights on the tinted side."
            )
        elif self.plot.region is None:
            note = "With so many numbers, the region is not worked out."
        elif self.plot.region:
            note = "Weights in the green region get every point right."
        elif (
            moment.wrong and (verdict := self._state.answer.verdict) and verdict.separable is False
        ):
            note = "No weights get every point right."
        elif not moment.wrong:
            note = (
                "These weights work only because the rule counts some points on the line as right."
            )
        elif model.rule.tie_class != NO_CLASS:
            where = f" at {held}" if held else ""
            note = f"No weights{where} keep every point strictly on its own side."
        else:
            note = (
                f"No solution at {held}; others may have one."
                if held
                else "No weights get every point right."
            )
        path = " The path is a projection: each update also moves the slice." if held else ""
        self.note.setText(f"{note}{path} Hover to see a spot’s line on the plane.")
