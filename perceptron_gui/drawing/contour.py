"""The outline of a region that is known only by a test of any spot."""

from collections.abc import Callable
from typing import cast

import numpy as np
from PySide6.QtGui import QPainterPath

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from core.arrays import Floats, Mask
from perceptron_gui.drawing.frame import Frame

CELL = 9
"""Pixels between the spots that are tested."""


def outline(frame: Frame, contains: Callable[[Floats], Mask], cell: float = CELL) -> QPainterPath:
    """Closed loops in pixels. They run on outside the frame where the region does."""
    import contourpy

    across, up = frame.units
    origin, step = (
        np.array([frame.left - 2.37 * cell * across, frame.top + 2.41 * cell * up]),
        cell * np.array([across, -up]),
    )
    columns, rows = int(frame.width / cell) + 7, int(frame.height / cell) + 7
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).reshape(-1, 2)
    inside = np.zeros((rows, columns))
    inside[1:-1, 1:-1] = contains(origin + grid * step).reshape(rows, columns)[1:-1, 1:-1]
    generator = contourpy.contour_generator(z=inside, line_type="Separate")
    loops = cast(list[Floats], generator.lines(0.5))
    if not loops:
        return QPainterPath()

    # Each corner lies between a spot inside and one outside. Halving that gap finds the true
    # edge, even where the score jumps, as it does behind step neurons.
    corners = np.concatenate(loops)
    near, far = np.floor(corners), np.ceil(corners)
    near_inside = inside[near[:, 1].astype(int), near[:, 0].astype(int)] > 0
    for _ in range(5):
        middle = (near + far) / 2
        like_near = (contains(origin + middle * step) == near_inside)[:, None]
        near, far = np.where(like_near, middle, near), np.where(like_near, far, middle)
    x, y = frame.pixels(origin + (near + far) / 2 * step).T
    joined = np.ones(len(x), bool)
    joined[np.cumsum([len(loop) for loop in loops]) - 1] = False
    path: QPainterPath = pg.arrayToQPath(x, y, connect=joined)
    return path
