"""The third dimension as a picture. The window adds turning to it; exports use it as it is."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from core.teaching.lesson import Camera
from perceptron_gui.drawing.canvas import DOTTED, Canvas, Label, Stroke
from perceptron_gui.drawing.frame import Bounds, Frame
from perceptron_gui.drawing.plot import BarePlot
from perceptron_gui.plane.painting import lines, marks
from perceptron_gui.plane.painting.legend import Entry, Legend
from perceptron_gui.plane.painting.markers import MOST_NAMED, Markers, radius_for
from perceptron_gui.plane.painting.placement import Taken
from perceptron_gui.plane.view import class_entries
from perceptron_gui.state.app_state import AppState
from perceptron_gui.view3d import boundary, box
from perceptron_gui.view3d.projection import Projection3D
from perceptron_gui.widgets import theme

MOST_SORTED = 400
"""Up to so many points, those in front of the plane are painted over it."""


class View3D(BarePlot):
    def __init__(self, state: AppState, colors: theme.Colors | None = None) -> None:
        super().__init__("Third dimension", colors)
        self.state, self.markers, self.legend_painter = state, Markers(self), Legend()
        self.in_print = False
        """Its `entries` then wait for a legend outside the box."""
        self.entries: list[Entry] = []
        lift = state.answer.lift
        self.projection = Projection3D(lift.dataset, lift=lift, camera=Camera())
        self._arrows: tuple[object, float | None] = (None, None)
        self._named_lines: list[tuple[str, Stroke]] = []
        self._axis_labels: list[Label] = []
        self.add_layer(self._draw_walls, cached=True)
        self.add_layer(self._draw_under)
        self.add_layer(self._draw_points, cached=True)
        self._moving = self.add_layer(self._draw_over)
        self._show_box()
        self.follow_state()

    def follow_state(self, tilt: float = 1.0, flat: Bounds | None = None) -> None:
        """Part of the way up, the view is as far from `flat`: what the plane has in view."""
        known, lift = self.projection, self.state.answer.lift
        if (lift.dataset, lift.space) == (known.lift.dataset, known.lift.space):
            lift = known.lift
        camera = self.state.display.show.camera or known.camera
        if (lift, camera, tilt) != (known.lift, known.camera, known.tilt):
            self.projection = Projection3D(lift.dataset, lift=lift, camera=camera, tilt=tilt)
        if tilt < 1 and flat:
            self.show_bounds(self._on_the_way(flat, tilt))
        elif self.projection is not known:
            self._show_box()
        self._moving.update()

    def _show_box(self) -> None:
        """A figure's type is large beside its box, so the titles under it need more room."""
        left, right, bottom, top = self.projection.bounds
        spare = 0.13 * (top - bottom) * self.exporting
        self.show_bounds((left, right, bottom - spare, top), equal=True)

    def _on_the_way(self, flat: Bounds, tilt: float) -> Bounds:
        corners = replace(self.projection, tilt=0).place(np.reshape(flat, (2, 2)).T)
        whole = replace(self.projection, tilt=1).bounds
        end = Frame.equal(whole, self.frame.width, self.frame.height).bounds
        left, right, bottom, top = (1 - tilt) * corners.T.ravel() + tilt * np.array(end)
        return left, right, bottom, top

    def _draw_walls(self, canvas: Canvas) -> None:
        canvas.painter.setOpacity(self.projection.tilt)
        self._axis_labels = box.draw_box(canvas, self.projection, self.axes["bottom"])

    def _draw_under(self, canvas: Canvas) -> None:
        """After a lift: the plane's far part, the level of the points, and its near part."""
        projection, answer, colors = self.projection, self.state.answer, canvas.colors
        if not projection.lift.adds_one:
            return
        plane = projection.lift.plane(answer.shown.classifier)
        top = float(projection.lift.box[1][2])
        stroke = lines.shown_stroke(answer, colors)
        far, near = [(0.0, 1.0), (1.0, top)][:: 1 if projection.eye[2] > 0 else -1]

        def draw_part(heights: tuple[float, float]) -> None:
            canvas.painter.setOpacity(projection.tilt)
            if plane is not None:
                edge = stroke._replace(width=1)
                boundary.draw_plane(canvas, projection, plane, edge, 0.17, heights)
            canvas.painter.setOpacity(1)

        draw_part(far)
        boundary.draw_level(canvas, projection, plane if answer.shading else None)
        draw_part(near)
        self._draw_lines(canvas)

    def _draw_points(self, canvas: Canvas) -> None:
        projection, lift = self.projection, self.projection.lift
        if len(projection.points) <= MOST_NAMED:
            spots, (low, high) = lift.spots(projection.points.x), lift.box
            feet = spots.copy()
            feet[:, 2] = low[2] if lift.adds_one or projection.eye[2] > 0 else high[2]
            box.draw_segments(
                canvas, projection, feet, spots, Stroke(canvas.colors.faint, 1, DOTTED)
            )
            canvas.rings(projection.on_screen(feet), 1, canvas.colors.faint, 2)
        self.markers.draw(canvas, projection)

    def _draw_over(self, canvas: Canvas) -> None:
        state, projection = self.state, self.projection
        if not projection.lift.adds_one:
            self._draw_among_points(canvas)
        taken = Taken(canvas, projection, self.markers.names)
        for label in self._axis_labels:
            if not any(map(label.box.intersects, taken.boxes)):
                taken.add_label(label)
        canvas.painter.setOpacity(projection.tilt)
        if projection.lift.adds_one:
            boundary.draw_origin(taken, projection)
        notes = projection.thinning, self._draw_arrows(taken), self.hint
        for row, note in enumerate(filter(None, notes)):
            x = canvas.frame.width - 4 - canvas.measure(note, 12).width() / 2
            at = QPointF(x, (10 + 17 * row) * canvas.scale)
            taken.add_label(canvas.label(at, note, canvas.colors.muted, 12))
        canvas.painter.setOpacity(1)
        marks.draw_marks(taken, state)
        canvas.painter.setOpacity(projection.tilt)
        taken.write_labels()
        canvas.painter.setOpacity(1)
        self.entries = [*class_entries(state, self.exporting), *self._named_lines]
        if not self.in_print:
            self.legend_painter.draw(taken, self.entries)

    def _draw_lines(self, canvas: Canvas) -> None:
        state, projection, answer = self.state, self.projection, self.state.answer
        if answer.reveals:
            lines.draw_evidence(canvas, projection, answer, state.display.show.overlays)
        self._named_lines = lines.draw_boundaries(
            canvas, projection, state, answer.shown.classifier
        )

    def _draw_arrows(self, taken: Taken) -> str:
        projection, answer = self.projection, self.state.answer
        if self._arrows[0] != (key := (answer.run, projection.lift)):
            self._arrows = key, boundary.arrow_scale(projection, answer)
        scale = self._arrows[1]
        return boundary.draw_arrows(taken, projection, answer, scale) if scale else ""

    @property
    def hint(self) -> str:
        return ""

    def _draw_among_points(self, canvas: Canvas) -> None:
        """The plane veils the points behind it."""
        projection, points = self.projection, self.projection.points
        plane = projection.lift.plane(self.state.answer.shown.classifier)
        if plane is not None:
            for color, opacity in ((canvas.colors.card, 0.35), (canvas.colors.text, 0.15)):
                boundary.draw_plane(canvas, projection, plane, Stroke(color), opacity)
        self._draw_lines(canvas)
        if plane is not None and len(points) <= MOST_SORTED:
            scores = projection.lift.spots(points.x) @ plane[:3] + plane[3]
            near = (scores * np.sign(plane[:3] @ projection.eye) >= 0) & ~projection.hollow
            for label in np.unique(points.labels[near]).tolist():
                xy = projection.xy[near & (points.labels == label)]
                canvas.markers(xy, label, radius_for(len(points)))
