"""The plane for numeric targets, of which it shows the first."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.names import axis_titles, pretty
from core.data.points import POSITIVE, Points
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.contour import CELL
from perceptron_gui.drawing.frame import Bounds, around
from perceptron_gui.plane.projections.projection import HOME, Projection

CURVE_SPOTS = 240


def projection_of(dataset: Dataset, by_score: Classifier | None) -> Projection:
    if not dataset.choice.targets:
        return Projection(dataset, by_score)
    return (Levels if len(dataset.features) == 2 else Fit)(dataset, by_score)


class Levels(Projection):
    """Two features. The line is where the output is midway between the least and most target."""

    def flat(self, line: Classifier) -> None:
        return None


@dataclass(frozen=True, eq=False)
class Fit(Projection):
    """The target runs up. One feature runs across, with the fitted curve.

    With many, the output runs across, and a perfect fit would lie on the diagonal.
    """

    @property
    def coordinates(self) -> int:
        return self.inputs + 1

    @cached_property
    def points(self) -> Points:
        """All with one marker, since their height tells their target."""
        points = super().points
        return replace(points, labels=np.full(len(points), POSITIVE, np.int8))

    @cached_property
    def xy(self) -> Floats:
        return self.of(self.points)

    def of(self, points: Points) -> Floats:
        spots = self.place(points.x)
        if points.targets is not None:
            spots[:, 1] = points.targets[:, 0]
        return spots

    def place(self, x: Floats) -> Floats:
        """Without a target, a spot stands midway up."""
        across = self.by_score.outputs(x)[-1][:, 0] if self.by_score else x[:, 0]
        return np.column_stack([across, np.full(len(x), np.mean(self.dataset.target_range))])

    @property
    def titles(self) -> tuple[str, str]:
        target = self.dataset.label.title or pretty(self.dataset.label.name)
        return "Output" if self.by_score else axis_titles(self.dataset)[0], target

    def fit(self, tips: Floats) -> tuple[Bounds, bool]:
        if not len(self.points):
            return HOME, False
        spots = self.xy[:, [1, 1]] if self.by_score else self._spots
        return around(spots, 0.2), False

    def flat(self, line: Classifier) -> None:
        return None

    def can_draw(self, line: Classifier) -> bool:
        return super().can_draw(line) and bool(line.layers)

    def draw_line(
        self, canvas: Canvas, line: Classifier, stroke: Stroke, cell: float = CELL
    ) -> None:
        if not self.can_draw(line):
            return
        if self.by_score:
            canvas.straight((1, -1, 0), stroke)
            return
        left, right, bottom, top = canvas.frame.bounds
        x = np.linspace(left, right, CURVE_SPOTS)
        # Qt is slow to draw a line that reaches far out of view.
        spare = 20 * (top - bottom)
        y = line.outputs(x[:, None])[-1][:, 0].clip(bottom - spare, top + spare)
        canvas.outline(stroke).drawPolyline(canvas.polygon(np.column_stack([x, y])))

    def shade(self, canvas: Canvas, line: Classifier) -> None:
        """There are no sides to tint."""
