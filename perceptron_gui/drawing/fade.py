"""Values on a grid, as an image in which one colour fades into another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from core.arrays import Floats, Ints
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.widgets import theme

SHADES = 256


def grid(bounds: Bounds, columns: int, rows: int) -> Floats:
    """The middles of an image's pixels, row by row from the top."""
    left, right, bottom, top = bounds
    spots = np.empty((rows, columns, 2))
    spots[..., 0] = left + (np.arange(columns) + 0.5) / columns * (right - left)
    spots[..., 1] = top - (np.arange(rows)[:, None] + 0.5) / rows * (top - bottom)
    return spots.reshape(-1, 2)


def faded(
    strengths: Floats, which: Ints | int, inks: Sequence[str], depth: float, colors: theme.Colors
) -> QImage:
    """The card's colour where a strength is 0, and at 1 so deep a wash of that spot's ink."""
    shades = (np.nan_to_num(strengths).clip(0, 1) * (SHADES - 1)).astype(np.intp)
    pixels = np.ascontiguousarray(_ramps(tuple(inks), depth, colors.card)[which, shades])
    rows, columns = pixels.shape
    return QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32).copy()


@contextmanager
def smoothly(painter: QPainter) -> Iterator[QPainter]:
    """For enlarging such images. Antialiasing would only make that slow."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    yield painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


@lru_cache(16)
def _ramps(inks: tuple[str, ...], depth: float, card: str) -> np.ndarray:
    under, *over = np.array([QColor(each).toTuple() for each in (card, *inks)], float)
    shares = np.linspace(0, depth, SHADES)[:, None]
    channels = np.array([under + shares * (ink - under) for ink in over]).round()
    return np.asarray(channels @ (1 << 16, 1 << 8, 1, 1 << 24), np.uint32)
