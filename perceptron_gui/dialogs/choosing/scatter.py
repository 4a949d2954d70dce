"""A small picture of the points that a choice gives."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QFrame

from core.data.dataset import Dataset
from core.data.points import NEGATIVE, POSITIVE
from perceptron_gui.drawing.canvas import LEFT, Canvas
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.drawing.frame import around
from perceptron_gui.widgets import theme

MOST_POINTS = 1500
"""More points than this add nothing at this size but time."""


class Scatter(Chart):
    SIZES = Chart.SIZES._replace(titles=12, gaps=(48, 30), foot=34, side=26)

    def __init__(self) -> None:
        super().__init__("Scatter plot of the chosen points")
        self._dataset: Dataset | None = None
        self.setMinimumSize(300, 200)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.getPlotItem().layout.setContentsMargins(4, 30, 14, 4)
        self.add_layer(self._draw_legend)
        self.reframed.connect(self.viewport().update)  # The legend lies outside its layer.

    def show_dataset(self, dataset: Dataset | None) -> None:
        """Its points should be worked out already, as that takes a while for a large table."""
        self._dataset = dataset if dataset and len(dataset.usable) else None
        self.refresh()

    def subject(self) -> Dataset | None:
        return self._dataset

    def build(self) -> None:
        self.viewport().update()
        for axis in self.axes.values():
            axis.setVisible(self._dataset is not None)
        if self._dataset is None:
            return
        points, count = self._dataset.usable, min(len(self._dataset.usable), MOST_POINTS)
        # In a random order, so that neither class is drawn over the other or sampled away.
        rows = np.random.default_rng(0).choice(len(points), count, replace=False)
        xy, labels = points.x[rows, :2], points.labels[rows]
        across, up, *_ = [column.title or column.name for column in self._dataset.features] + [""]
        if xy.shape[1] == 1 and points.targets is not None:
            xy, up = np.column_stack([xy, points.targets[rows, 0]]), self._dataset.label.name
        self.set_titles(across, up)
        if xy.shape[1] == 1:  # Each class gets a line of its own, so that neither hides the other.
            xy = np.column_stack([xy, (labels + 2) / (points.classes + 3)])
            self.show_bounds((*around(xy[:, [0, 0]], 0.06)[:2], 0, 1))
        else:
            self.show_bounds(around(xy, 0.06))
        self.add_points(xy, labels, 5 if count < 100 else 3)

    def _draw_legend(self, canvas: Canvas) -> None:
        frame, colors, at = canvas.frame, canvas.colors, QPointF(5, -15)
        if self._dataset is None:
            canvas.text(QPointF(frame.width, frame.height) / 2, "No points", colors.muted, 12)
            return
        metrics, entries = QFontMetricsF(canvas.font(12)), _entries(self._dataset)
        room = max(frame.width / len(entries) - 30, 50)
        for label, name in entries:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room)
            if at.x() + 10 + metrics.horizontalAdvance(text) > frame.width:
                canvas.text(at, "…", colors.text, 12)
                break
            theme.draw_marker(canvas.painter, at, label, 5, colors)
            canvas.text(at + QPointF(10, 0), text, colors.text, 12, LEFT)
            at += QPointF(35 + metrics.horizontalAdvance(text), 0)


def _entries(dataset: Dataset) -> list[tuple[int, str]]:
    if dataset.choice.classes:
        return [*enumerate(dataset.classes)]
    sides = zip((POSITIVE, NEGATIVE), ("+1", "−1"), dataset.class_names, strict=True)
    return [
        (label, name if dataset.targets else sign if name in ("1", "-1") else f"{sign}: {name}")
        for label, sign, name in sides
    ]
