"""Many classes among many features: a point stands in the lane of the class it is taken for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF

from core.arrays import Floats
from core.geometry.halfplanes import rectangle
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing.canvas import LEFT, Canvas, Stroke
from perceptron_gui.drawing.contour import CELL
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.plane.projections.projection import Projection

FILLED = 0.64
"""The share of a lane that its points spread over."""


@dataclass(frozen=True, eq=False)
class Lanes(Projection):
    """Lanes count from 1. The larger its winner's lead, the higher a point is in its lane."""

    def _standing(self, x: Floats) -> tuple[Floats, Floats]:
        """The lane, which is 0 where no class wins; and the lead."""
        assert self.by_score
        scores = self.by_score.class_scores(x)
        assert scores is not None
        second, first = np.partition(scores, -2, axis=1)[:, -2:].T
        return self.by_score.predict(x).astype(float) + 1, first - second

    @cached_property
    def _of_all(self) -> tuple[Floats, Floats]:
        return self._standing(self.points.x)

    @cached_property
    def xy(self) -> Floats:
        return self._placed(self.points.x, *self._of_all)

    def place(self, x: Floats) -> Floats:
        return self._placed(x, *self._standing(x))

    def _placed(self, x: Floats, lanes: Floats, leads: Floats) -> Floats:
        shares = (leads / (self._of_all[1].max(initial=0) or 1)).clip(max=1)
        heights = np.where(lanes > 0, lanes + FILLED * (shares - 0.5), 0.3)
        return np.column_stack([x[:, 0], heights])

    @property
    def titles(self) -> tuple[str, str]:
        return super().titles[0], f"Predicted class; higher is surer{self.thinned}"

    def fit(self, tips: Floats) -> tuple[Bounds, bool]:
        left, right, _, _ = super().fit(tips)[0]
        left -= 0.12 * (right - left)  # Room for the lanes' names.
        return (left, right, 0.1, len(self.dataset.classes) + 0.6), False

    def draw_line(
        self, canvas: Canvas, line: Classifier, stroke: Stroke, cell: float = CELL
    ) -> None:
        if line is self.by_score:
            for lane in range(len(self.dataset.classes) + 1):
                canvas.straight((0, 1, -lane - 0.5), Stroke(canvas.colors.faint))

    def shade(self, canvas: Canvas, line: Classifier) -> None:
        frame, colors = canvas.frame, canvas.colors
        roomy = frame.units[1] * 13 * canvas.scale < 1
        for label, name in enumerate(self.dataset.classes):
            lane = rectangle(frame.left, frame.right, label + 0.5, label + 1.5)
            canvas.fill(lane, colors.of_region(label))
            if roomy:
                at = frame.at((frame.left, label + 1)) + QPointF(6 * canvas.scale, 0)
                canvas.text(at, name[:18], colors.of_class(label), 12, LEFT, bold=True)
