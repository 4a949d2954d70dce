"""Many points as one image, in which no class hides another."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from core import randomness
from core.arrays import Floats, Labels
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.widgets.theme import Colors

_CHUNK = 65_536


def density_image(xy: Floats, labels: Labels, frame: Frame, colors: Colors) -> QImage:
    """The whole frame. Where several classes fall on a dot, it takes one by lot, at their odds."""
    dot = 4 if len(labels) < 10_000 else 3 if len(labels) < 40_000 else 2
    across, up = math.ceil(frame.width / dot), math.ceil(frame.height / dot)
    cells = np.empty(len(labels), np.intp)
    for first in range(0, len(labels), _CHUNK):  # Chunks stay in the processor's cache.
        part = slice(first, first + _CHUNK)
        column = _cell(xy[part, 0], frame.left, frame.right, across)
        row = _cell(xy[part, 1], frame.top, frame.bottom, up)
        cells[part] = (labels[part] * np.intp(up + 2) + row) * (across + 2) + column
    classes = int(labels.max(initial=0)) + 1
    counts = np.bincount(cells, minlength=classes * (up + 2) * (across + 2))
    counts = counts.reshape(classes, up + 2, across + 2)[:, 1:-1, 1:-1]
    total = counts.sum(axis=0)
    lot, drawn = _lots(up, across) * total, np.zeros((up, across), np.intp)
    for count in counts[:-1]:
        lot -= count
        drawn += lot >= 0
    inks = [QColor(colors.of_class(label)).rgb() & 0xFFFFFF for label in range(classes)]
    rgb = np.array(inks).take(drawn)
    alpha = np.array([0, 150, 190, 220, 240]).take(total, mode="clip")
    pixels = (alpha << 24 | rgb).astype(np.uint32)
    image = QImage(pixels.data, across, up, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _cell(values: Floats, first: float, last: float, count: int) -> np.ndarray:
    """From 1 to `count` inside the frame; 0 and `count + 1` gather what lies outside."""
    return np.clip((values - first) * (count / (last - first)) + 1, 0, count + 1).astype(np.intp)


@lru_cache(4)
def _lots(up: int, across: int) -> Floats:
    return randomness.uniform(0, up * across).reshape(up, across)
