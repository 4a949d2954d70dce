"""The plane as a picture. The window adds gestures to it; exports use it as it is."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.analysis.names import class_text
from core.data.points import NEGATIVE, POSITIVE
from core.data.transform import Line
from perceptron_gui.drawing.canvas import DASHED, Canvas, Stroke
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.drawing.plot import Plot
from perceptron_gui.plane import labels, lines, marks
from perceptron_gui.plane.inset import Inset
from perceptron_gui.plane.markers import MOST_NAMED, Markers
from perceptron_gui.plane.placement import Placer
from perceptron_gui.plane.projection import Projection
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.theme import Colors

LEGEND_PLACES = (0, 0), (1, 0), (0, 0.5), (0.5, 0), (0, 0.85), (1, 0.5)


class PlaneView(Plot):
    def __init__(self, state: AppState, colors: Colors | None = None) -> None:
        super().__init__("Plane", colors)
        self.state = state
        self.inset, self.markers, self._placer = Inset(), Markers(self), Placer()
        self._projection = Projection(state.model.dataset)
        self.pointer: QPointF | None = None
        self.legend: QRectF | None = None
        self.add_layer(self._draw_under)
        self.still = self.add_layer(self._draw_still, cached=True)
        self.moving = self.add_layer(self._draw_over)
        self.set_titles(*self.projection.titles)

    @property
    def projection(self) -> Projection:
        model, known = self.state.model, self._projection
        by_score = model.moment.line if len(model.dataset.features) > 2 else None
        if known.dataset is not model.dataset or known.by_score is not by_score:
            self._projection = Projection(model.dataset, by_score)
        return self._projection

    @property
    def shown_line(self) -> Line:
        return self.state.model.moment.line

    def frame_to(self, bounds: Bounds | None = None) -> None:
        """Show these bounds, or fit the points."""
        run = self.state.model.run
        few = 0 < len(run.points) <= MOST_NAMED and run.space.is_plane
        tips = run.path(range(min(run.updates, 50) + 1))[:, :2] if few else np.empty((0, 2))
        fitted, equal = self.projection.fit(tips)
        if run.space.transform.hidden and not self.projection.by_score:
            left, right, bottom, top = fitted
            fitted = left, right + 0.7 * (right - left), bottom, top  # Room for the hidden space.
        self.show_bounds(bounds or fitted, equal)

    def _draw_under(self, canvas: Canvas) -> None:
        if not self.state.predict.on:
            self.projection.shade(canvas, self.shown_line)
            lines.draw_evidence(canvas, self.projection, self.state)

    def _draw_still(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        if not self.state.predict.on:
            lines.draw_fan(canvas, self.projection, self.state)
        self.markers.draw(canvas, self.projection)

    def _draw_over(self, canvas: Canvas) -> None:
        state, projection, colors = self.state, self.projection, canvas.colors
        moment, with_update = state.model.moment, state.predict.question is None
        others = [
            each for each in lines.other_lines(state, colors) if projection.can_draw(each.line)
        ]
        if (visit := moment.visit) and visit.updated and with_update:
            projection.draw_line(
                canvas, moment.run.line(visit.before), Stroke(colors.faint, 1.5, DASHED)
            )
        projection.draw_line(canvas, self.shown_line, Stroke(colors.text, 2.5))
        for other in others:  # On top, where one that is the same line can still be seen.
            projection.draw_line(canvas, other.line, other.stroke)
        if marks.arrows_fit(canvas.frame, moment, with_update):
            marks.draw_arrows(canvas, moment, with_update)
        marks.draw_marks(canvas, projection, state)
        named = [(other.name, other.stroke) for other in others if other.name and other.line.exists]
        if moment.line.exists and (named or self.exporting):
            named.insert(0, ("Perceptron", Stroke(colors.text, 2.5)))
        self.legend = labels.draw_legend(
            canvas, [*self._classes(), *named], partial(self._place, canvas)
        )
        # Last, because in an SVG its clipping would outlive it.
        self.inset.draw(canvas, projection, moment, not state.predict.on, self.pointer, self.legend)

    def _place(self, canvas: Canvas, size: QSizeF) -> QRectF:
        return self._placer.find(
            canvas, self.projection, [(place, size) for place in LEGEND_PLACES]
        )

    def _classes(self) -> Iterator[tuple[str, tuple[int, bool]]]:
        dataset, rule = self.state.model.dataset, self.state.model.rule
        tested = len(dataset.test_points)
        if self.exporting or tested or dataset.class_names != ("1", "-1"):
            yield from (
                (class_text(dataset, rule, label), (label, False)) for label in (POSITIVE, NEGATIVE)
            )
        if tested:
            yield "Test point", (POSITIVE, True)
