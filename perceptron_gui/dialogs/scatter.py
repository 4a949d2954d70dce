"""A small picture of the points that a choice gives."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.points import NEGATIVE, POSITIVE
from perceptron_gui.widgets import theme

_MOST = 1500
"""More points than this add nothing at this size but time."""

_ALIGN = Qt.AlignmentFlag


class Scatter(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Scatter plot of the chosen points")
        self.setMinimumSize(300, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._dataset: Dataset | None = None

    def show_dataset(self, dataset: Dataset | None) -> None:
        """Its points should be worked out already, as that takes a while for a large table."""
        self._dataset = dataset
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            painter.setPen(colors.border)
            painter.setBrush(QColor(theme.wash(colors.card, 1)))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if self._dataset is None or not len(self._dataset.usable):
                painter.setPen(colors.muted)
                painter.drawText(self.rect(), _ALIGN.AlignCenter, "No points")
                return
            frame = QRectF(self.rect()).adjusted(28, 30, -12, -26)
            painter.drawRect(frame)
            self._draw_legend(painter, frame, self._dataset)
            self._draw_points(painter, frame, self._dataset)

    def _draw_legend(self, painter: QPainter, frame: QRectF, dataset: Dataset) -> None:
        left, metrics = frame.left(), painter.fontMetrics()
        for label, sign, name in zip(
            (POSITIVE, NEGATIVE), ("+1", "−1"), dataset.class_names, strict=True
        ):
            text = sign if name in ("1", "-1") else f"{sign}: {name}"
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() // 2 - 50)
            theme.draw_marker(painter, QPointF(left + 5, 16), label, 5, theme.colors())
            painter.setPen(theme.colors().text)
            painter.drawText(QPointF(left + 15, 20), text)
            left += 35 + metrics.horizontalAdvance(text)

    def _draw_points(self, painter: QPainter, frame: QRectF, dataset: Dataset) -> None:
        points, count = dataset.usable, min(len(dataset.usable), _MOST)
        # In a random order, so that neither class is drawn over the other or sampled away.
        rows = np.random.default_rng(0).choice(len(points), count, replace=False)
        x, labels = points.x[rows, :2], points.labels[rows]
        titles = [column.title or column.name for column in dataset.features[:2]]
        _draw_axis(painter, frame.bottomLeft() + QPointF(0, 3), frame.width(), titles[0], x[:, 0])
        if len(titles) > 1:
            painter.save()
            painter.translate(frame.bottomLeft() - QPointF(22, 0))
            painter.rotate(-90)
            _draw_axis(painter, QPointF(), frame.height(), titles[1], x[:, 1])
            painter.restore()
        inner = frame.adjusted(10, 10, -10, -10)
        across = inner.left() + inner.width() * _shares(x[:, 0])
        # With one feature, each class gets a line of its own, so that neither hides the other.
        heights = _shares(x[:, 1]) if len(titles) > 1 else 0.4 + 0.2 * labels
        down = inner.bottom() - inner.height() * heights
        radius = 5 if count < 100 else 3
        for u, v, label in zip(across.tolist(), down.tolist(), labels.tolist(), strict=True):
            theme.draw_marker(painter, QPointF(u, v), label, radius, theme.colors())


def _shares(values: Floats) -> Floats:
    span = float(np.ptp(values))
    return (values - float(values.min())) / span if span else np.full(len(values), 0.5)


def _draw_axis(painter: QPainter, at: QPointF, length: float, title: str, values: Floats) -> None:
    strip, metrics = QRectF(at.x(), at.y(), length, 19), painter.fontMetrics()
    low, high = f"{values.min():.4g}", f"{values.max():.4g}"
    room = int(length) - 2 * max(map(metrics.horizontalAdvance, (low, high))) - 12
    painter.setPen(theme.colors().muted)
    painter.drawText(strip, _ALIGN.AlignLeft | _ALIGN.AlignVCenter, low)
    painter.drawText(strip, _ALIGN.AlignRight | _ALIGN.AlignVCenter, high)
    painter.setPen(theme.colors().text)
    title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)
    painter.drawText(strip, _ALIGN.AlignCenter, title)
