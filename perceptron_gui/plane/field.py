"""A smooth classifier's scores over the view. Its shading and its boundary share them."""

from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from core.arrays import Floats
from core.learners.common.classifier import Classifier
from perceptron_gui.drawing import fade
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.widgets import theme

CELL, FINE_CELL = 8, 2
"""Pixels between the spots that are scored: on the screen, and in an export."""
DEPTH, DARK_DEPTH = 0.32, 0.24


def spots_of(canvas: Canvas) -> Floats:
    """Rows of spots. The outermost lie on the edges of the view."""
    return _spots(canvas.frame, FINE_CELL if canvas.exporting else CELL)


def scores_of(canvas: Canvas, classifier: Classifier) -> Floats:
    return _scores(classifier, canvas.frame, FINE_CELL if canvas.exporting else CELL)


def shade(canvas: Canvas, scores: Floats) -> None:
    """Each side in its class's colour, fading to nothing at the boundary."""
    colors, (rows, columns) = canvas.colors, scores.shape
    sides, inks = (scores > 0).astype(np.int64), (colors.negative, colors.positive)
    depth = DARK_DEPTH if colors is theme.DARK else DEPTH
    image = fade.faded(np.tanh(np.abs(scores) / 2) ** 0.8, sides, inks, depth, colors)
    across, down = canvas.frame.width / (columns - 1), canvas.frame.height / (rows - 1)
    box = QRectF(-across / 2, -down / 2, columns * across, rows * down)
    fade.draw_smoothly(canvas.painter, box, image)


def boundary(frame: Frame, scores: Floats) -> QPainterPath:
    """Where the score is 0, in pixels."""
    import contourpy

    found = contourpy.contour_generator(z=scores, line_type="ChunkCombinedNan").lines(0)
    if (corners := cast(Floats | None, found[0][0])) is None:
        return QPainterPath()
    rows, columns = scores.shape
    x, y = (corners * (frame.width / (columns - 1), frame.height / (rows - 1))).T
    path: QPainterPath = pg.arrayToQPath(x, y, connect="finite")
    return path


@lru_cache(4)
def _spots(frame: Frame, cell: int) -> Floats:
    x = np.linspace(frame.left, frame.right, int(frame.width / cell) + 2)
    y = np.linspace(frame.top, frame.bottom, int(frame.height / cell) + 2)
    return np.stack(np.meshgrid(x, y), axis=-1)


@lru_cache(8)
def _scores(classifier: Classifier, frame: Frame, cell: int) -> Floats:
    spots = _spots(frame, cell)
    x = spots.reshape(-1, 2)[:, : classifier.space.inputs]
    return classifier.scores(x).reshape(spots.shape[:2])
