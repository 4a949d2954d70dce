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

CELL, COARSE_CELL, FINE_CELL = 10, 14, 2
"""Pixels between the spots that are scored: as a rule, for many weights, and in an export."""
MANY_WEIGHTS = 1000
DEPTH, DARK_DEPTH = 0.32, 0.24


def spots_of(canvas: Canvas) -> Floats:
    """Rows of spots. The outermost lie on the edges of the view."""
    return _spots(canvas.frame, FINE_CELL if canvas.exporting else CELL)


def scores_of(canvas: Canvas, classifier: Classifier) -> Floats:
    cell = COARSE_CELL if len(classifier.weights) > MANY_WEIGHTS else CELL
    return _scores(classifier, canvas.frame, FINE_CELL if canvas.exporting else cell)


def shade(canvas: Canvas, scores: Floats) -> None:
    """Each class's part in its colour, fading to nothing at the boundary.

    Each spot has a score for each class, or one whose sign tells two classes apart.
    """
    colors, (rows, columns, count) = canvas.colors, scores.shape
    if count == 1:
        labels, leads = (scores[..., 0] > 0).astype(np.int64), np.abs(scores[..., 0])
    else:
        ranked = np.sort(scores)
        labels, leads = scores.argmax(axis=2), ranked[..., -1] - ranked[..., -2]
    inks = [*map(colors.of_class, range(max(count, 2)))]
    depth = DARK_DEPTH if colors is theme.DARK else DEPTH
    image = fade.faded(np.tanh(leads / 2) ** 0.8, labels, inks, depth, colors)
    across, down = canvas.frame.width / (columns - 1), canvas.frame.height / (rows - 1)
    box = QRectF(-across / 2, -down / 2, columns * across, rows * down)
    with fade.smoothly(canvas.painter) as painter:
        painter.drawImage(box, image)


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
    scores = classifier.class_scores(x)
    return (classifier.scores(x) if scores is None else scores).reshape(*spots.shape[:2], -1)
