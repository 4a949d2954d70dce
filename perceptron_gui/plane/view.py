"""The plane as a picture. The window adds gestures to it; exports use it as it is."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.data.points import NEGATIVE, POSITIVE
from core.geometry.halfplanes import cut
from core.learners.common.classifier import Classifier
from core.learners.common.notation import class_text
from core.learners.common.rule import Need
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.drawing.plot import Plot
from perceptron_gui.plane.painting import lines, marks, network
from perceptron_gui.plane.painting.inset import Inset
from perceptron_gui.plane.painting.legend import MOST_ROWS, Entry, Legend
from perceptron_gui.plane.painting.markers import MOST_NAMED, Markers
from perceptron_gui.plane.painting.placement import Taken
from perceptron_gui.plane.projections.lanes import Lanes
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.plane.projections.targets import projection_of
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.theme import Colors


class PlaneView(Plot):
    def __init__(self, state: AppState, colors: Colors | None = None) -> None:
        super().__init__("Plane", colors)
        self.state = state
        self.inset, self.markers, self.legend_painter = Inset(), Markers(self), Legend()
        self.taken: Taken | None = None
        """Of the last picture."""
        self._projection = projection_of(state.model.dataset, None)
        self.pointer: QPointF | None = None
        self.legend: QRectF | None = None
        self.in_print = False
        """There is then no room to spare, and `entries` wait for a legend outside the plane."""
        self.entries: list[Entry] = []
        self.add_layer(self._draw_under)
        self.still = self.add_layer(self._draw_still, cached=True)
        self.moving = self.add_layer(self._draw_over)
        self.show_titles()

    def show_titles(self) -> None:
        self.axes["left"].numbered = not isinstance(self.projection, Lanes)
        self.set_titles(*self.projection.titles)

    @property
    def projection(self) -> Projection:
        model, known = self.state.model, self._projection
        by_score = self.state.answer.shown.classifier if len(model.dataset.features) > 2 else None
        if known.dataset is not model.dataset or known.by_score is not by_score:
            kind = Lanes if by_score and by_score.by_class else projection_of
            self._projection = kind(model.dataset, by_score)
        return self._projection

    @property
    def shown_line(self) -> Classifier:
        return self.state.answer.shown.classifier

    def frame_to(self, bounds: Bounds | None = None) -> None:
        """Show these bounds, or fit the points."""
        run = self.state.model.run
        few = 0 < len(run.points) <= MOST_NAMED and run.space.is_plane and Need.LINE in run.offers
        tips = run.path(range(min(run.updates, 50) + 1))[:, :2] if few else np.empty((0, 2))
        fitted, equal = self.projection.fit(tips)
        if run.space.transform.hidden and not self.projection.by_score:
            left, right, bottom, top = fitted
            fitted = left, right + 0.7 * (right - left), bottom, top  # Room for the hidden space.
        elif run.points.classes > MOST_ROWS and not self.projection.by_score:
            left, right, bottom, top = fitted
            fitted = left - 0.35 * (right - left), right, bottom, top  # Room for the legend.
        self.show_bounds(bounds or fitted, equal)

    @property
    def _is_bare(self) -> bool:
        """A network has random start weights even with no data, but nothing to say by them."""
        return not len(self.state.model.dataset.table) and self.state.answer.diagram is not None

    def _draw_under(self, canvas: Canvas) -> None:
        answer = self.state.answer
        if answer.shading and not self._is_bare:
            self.projection.shade(canvas, self.shown_line)
        if answer.reveals:
            lines.draw_evidence(canvas, self.projection, answer, self.state.display.show.overlays)

    def _draw_still(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        if self.state.answer.reveals:
            lines.draw_many_runs(canvas, self.projection, self.state)
        self.markers.draw(canvas, self.projection)

    def _draw_over(self, canvas: Canvas) -> None:
        state, projection, answer = self.state, self.projection, self.state.answer
        if self._is_bare:
            self.legend = self.inset.box = None
            return
        named = lines.draw_boundaries(canvas, projection, state, self.shown_line)
        if answer.diagram:
            named += network.draw_first_layer(canvas, projection, self.shown_line, answer.diagram)
        taken = self.taken = Taken(canvas, projection, self.markers.names)
        lines.keep_in_sight(taken, state)
        if marks.arrows_fit(canvas.frame, answer):
            marks.draw_arrows(taken, marks.weight_arrows(answer, canvas.colors))
        marks.draw_marks(taken, state)
        taken.write_labels()
        classes = [*class_entries(state, self.exporting)]
        if isinstance(projection, Lanes) and answer.shading:  # The lanes have their names.
            classes = classes[len(answer.dataset.classes) :]
        elif not (len(answer.dataset.table) or self.exporting):
            classes = []
        self.entries = [*classes, *named]
        if not self.in_print:
            self.legend = self.legend_painter.draw(taken, self.entries)
        elif (flat := projection.flat(self.shown_line)) and cut(canvas.frame.corners, flat)[1]:
            return  # The line is in view, so the overview would only cover names.
        # Last, because in an SVG its clipping would outlive it.
        see_through = self.pointer if state.display.show.linked is not None else None
        self.inset.draw(taken, answer, see_through)

    def is_covered(self, pixel: QPointF) -> bool:
        """Whether the legend or the inset lies over this spot."""
        return any(box.contains(pixel) for box in (self.legend, self.inset.box) if box)


def class_entries(state: AppState, exporting: bool) -> Iterator[tuple[str, tuple[int, bool]]]:
    dataset, rule = state.model.dataset, state.model.rule
    tested = len(dataset.test_points)
    on_an_axis = dataset.targets and len(dataset.features) != 2
    if (exporting or tested or dataset.classes != ("-1", "1")) and not on_an_axis:
        in_order = range(len(dataset.classes)) if dataset.choice.classes else (POSITIVE, NEGATIVE)
        yield from ((class_text(dataset, rule, label), (label, False)) for label in in_order)
    if tested:
        yield "Test point", (POSITIVE, True)
