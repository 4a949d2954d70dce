"""The small charts: the timeline, the curves of pinned runs, and the histogram of many runs."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from core.analysis.plots.history import LOSS, TEST_LOSS, WRONG, Curve, alike
from core.learners.common.rule import Need
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import DASHED, Stroke
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme

MOST_BARS = 30


class Timeline(Chart):
    SIZES = Chart.SIZES._replace(foot=7)

    def __init__(self, state: AppState) -> None:
        super().__init__("Timeline")
        self._state = state
        self.setObjectName("timeline")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.axes["left"].ends_only = True
        self.follow(state.model.moved, state.analysis.changed, state.predict.changed)

    def subject(self) -> tuple[Curve | None, int, float, str]:
        model, curve, run = self._state.model, self._state.answer.curve, self._state.model.run
        if Need.LOSS in run.offers:
            return curve, run.steps, curve.top_until(model.reached) if curve else 1, LOSS
        return curve, run.steps, max(len(run.points), 1), WRONG

    def build(self) -> None:
        (curve, steps, top, quantity), colors = self.subject(), self.colors
        tested = curve.of(TEST_LOSS) if curve else None
        what = (
            "Wrong points"
            if quantity == WRONG
            else "The loss" + ", and in green the test loss," * bool(tested)
        )
        self.setToolTip(f"{what} over the run. Drag to go to any moment.")
        self.axes["left"].counts = quantity == WRONG
        self.set_titles("", quantity)
        self.show_bounds((0, max(steps, 1), 0, top))
        self._seen = self.add_clip()
        if curve:
            edges, stroke = np.append(curve.steps, steps), Stroke(colors.muted)
            self.add_stairs(edges, curve.least, curve.most, stroke, colors.chosen, self._seen)
            if tested:
                stroke = Stroke(colors.good, 2)
                self.add_stairs(edges, tested.least, tested.most, stroke, within=self._seen)
        self._cursor = self.add_upright(0, Stroke(colors.current, 3))

    def follow_cursor(self) -> None:
        self._seen.show_until(self._state.model.reached)
        self._cursor.setX(self._state.model.moment.step)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and self._state.answer.reveals:
            step = round(self.frame.spot(self.pixel_of(event.position()))[0])
            self._state.player.go(min(max(step, 0), self._state.model.run.steps))

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent


class Curves(Chart):
    def __init__(self, state: AppState) -> None:
        super().__init__("Each run’s curve")
        self._state = state
        self.axes["left"].counts = self.axes["bottom"].counts = True
        self.follow(state.model.moved, state.analysis.changed, state.pinned.changed)

    def subject(self) -> list[tuple[Curve, Stroke]]:
        """The pinned runs, and last the current one."""
        state, colors = self._state, self.colors
        pins = state.pinned.pins.items()
        curves = [(pin.curve, Stroke(colors.of_pin(letter), 2.5)) for letter, pin in pins]
        state.analysis.find_variant_curve()
        curves.append((state.answer.shown_curve, Stroke(colors.text)))
        known = [(curve, stroke) for curve, stroke in curves if curve]
        shown = zip(alike([curve for curve, _ in known]), known, strict=True)
        return [(curve, stroke) for curve, (_, stroke) in shown if curve]

    def build(self) -> None:
        curves = self.subject()
        # Each runs on a little past its last update, so that its last count can be seen.
        ends = [math.ceil(1.1 * (curve.steps[-1] + 1)) for curve, _ in curves]
        last, top = max(ends, default=1), max((c.most.max() for c, _ in curves), default=0)
        self.axes["bottom"].logarithmic = stretched = last > 20 * min(ends, default=1)
        self._across = np.log1p if stretched else np.positive
        quantity, now = curves[0][0].quantity if curves else WRONG, self._state.answer.shown_curve
        self.axes["left"].counts = quantity == WRONG
        self.set_titles("steps (log scale)" if stretched else "steps", quantity)
        self.show_bounds((0, float(self._across(last)), 0, float(top) or 1))
        self._seen = self.add_clip()
        self._seen.setZValue(1)
        for (curve, stroke), end in zip(curves, ends, strict=True):
            edges = self._across(np.append(curve.steps, end))
            current = now and curve is now.of(quantity)
            self.add_stairs(
                edges, curve.least, curve.most, stroke, within=self._seen if current else None
            )

    def follow_cursor(self) -> None:
        self._seen.show_until(min(float(self._across(self._state.model.reached)), self.frame.right))


class Histogram(Chart):
    def __init__(self, state: AppState) -> None:
        super().__init__("Updates needed in each order")
        self._state = state
        self.axes["left"].counts = self.axes["bottom"].counts = True
        self.set_titles("updates", "runs")
        self.follow(state.pinned.changed, state.analysis.changed)

    def subject(self) -> object:
        return self._state.pinned.many, self._state.answer.mistake_bound

    def build(self) -> None:
        many, colors = self._state.pinned.many, self.colors
        if not many:
            return
        low = int(many.updates.min())
        size = math.ceil((int(many.updates.max()) + 1 - low) / MOST_BARS)
        counts = np.bincount((many.updates - low) // size).astype(float)
        # A bar is centred on its numbers of updates.
        edges = np.linspace(low, low + size * len(counts), len(counts) + 1) - 0.5
        bound = self._state.answer.mistake_bound or math.inf
        in_view = bound < 3 * edges[-1]
        right = max(edges[-1], bound * 1.05) if in_view else edges[-1]
        # The bound's words get room above the bars.
        self.show_bounds((edges[0], right, 0, counts.max() * 1.2))
        self.add_bars(edges, counts, theme.wash(colors.current, 0.7))
        if in_view:
            self.add_upright(bound, Stroke(colors.warning, 1.5, DASHED))
        if bound < math.inf:
            words = f"bound {figure(bound, 3)}{'' if in_view else ' →'}"
            self.add_note(min(bound, right), words, colors.warning)
