"""Many points as one image, in which neither class hides the other."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from core import randomness
from core.arrays import Floats, Labels
from core.data.points import NEGATIVE, POSITIVE
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.widgets.theme import Colors

_CHUNK = 65_536


def density_image(xy: Floats, labels: Labels, frame: Frame, colors: Colors) -> QImage:
    """The whole frame. Where both classes fall on a dot, it takes one by lot, at their odds."""
    dot = 4 if len(labels) < 10_000 else 3 if len(labels) < 40_000 else 2
    across, up = math.ceil(frame.width / dot), math.ceil(frame.height / dot)
    cells = np.empty(len(labels), np.intp)
    for first in range(0, len(labels), _CHUNK):  # Chunks stay in the processor's cache.
        part = slice(first, first + _CHUNK)
        column = _cell(xy[part, 0], frame.left, frame.right, across)
        row = _cell(xy[part, 1], frame.top, frame.bottom, up)
        cells[part] = ((labels[part] == POSITIVE) * (up + 2) + row) * (across + 2) + column
    counts = np.bincount(cells, minlength=2 * (up + 2) * (across + 2))
    negative, positive = counts.reshape(2, up + 2, across + 2)[:, 1:-1, 1:-1]
    total = negative + positive
    is_positive = _lots(up, across) * total < positive
    rgb = np.where(
        is_positive,
        *(QColor(colors.of_class(side)).rgb() & 0xFFFFFF for side in (POSITIVE, NEGATIVE)),
    )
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
