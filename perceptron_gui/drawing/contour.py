"""The outline of a region that is known only by a test of any spot."""

from collections.abc import Callable
from typing import cast

import numpy as np
from PySide6.QtGui import QPainterPath

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from core.arrays import Floats, Mask, Numbers
from perceptron_gui.drawing.frame import Frame

CELL = 9
"""Pixels between the spots that are tested."""


def outline(frame: Frame, contains: Callable[[Floats], Mask], cell: float = CELL) -> QPainterPath:
    """Closed loops in pixels. They run on outside the frame where the region does."""
    return outlines(frame, lambda xy: contains(xy) - 1, cell).get(0, QPainterPath())


def outlines(
    frame: Frame, region_of: Callable[[Floats], Numbers], cell: float = CELL
) -> dict[int, QPainterPath]:
    """The same for several regions, by their numbers from 0. A spot in none has −1."""
    import contourpy

    across, up = frame.units
    origin, step = (
        np.array([frame.left - 2.37 * cell * across, frame.top + 2.41 * cell * up]),
        cell * np.array([across, -up]),
    )
    columns, rows = int(frame.width / cell) + 7, int(frame.height / cell) + 7
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).reshape(-1, 2)
    numbers = np.full((rows, columns), -1)
    numbers[1:-1, 1:-1] = region_of(origin + grid * step).reshape(rows, columns)[1:-1, 1:-1]
    loops: dict[int, list[Floats]] = {}
    for number in np.flatnonzero(np.bincount(numbers.ravel() + 1)[1:]).tolist():
        generator = contourpy.contour_generator(z=numbers == number, line_type="Separate")
        loops[number] = cast(list[Floats], generator.lines(0.5))
    if not loops:
        return {}

    # Each corner lies between a spot inside and one outside. Halving that gap finds the true
    # edge, even where the score jumps, as it does behind step neurons.
    each_loop = [loop for some in loops.values() for loop in some]
    corners = np.concatenate(each_loop)
    whose = np.repeat(list(loops), [sum(map(len, some)) for some in loops.values()])
    near, far = np.floor(corners), np.ceil(corners)
    near_inside = numbers[near[:, 1].astype(int), near[:, 0].astype(int)] == whose
    for _ in range(5):
        middle = (near + far) / 2
        like_near = ((region_of(origin + middle * step) == whose) == near_inside)[:, None]
        near, far = np.where(like_near, middle, near), np.where(like_near, far, middle)
    x, y = frame.pixels(origin + (near + far) / 2 * step).T
    joined = np.ones(len(x), bool)
    joined[np.cumsum([len(loop) for loop in each_loop]) - 1] = False
    parts = {number: whose == number for number in loops}
    return {k: pg.arrayToQPath(x[part], y[part], connect=joined[part]) for k, part in parts.items()}
