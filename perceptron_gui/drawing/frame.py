"""A rectangle of the plane, and its pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF

from core.arrays import Floats, Mask
from core.geometry.halfplanes import Spot, rectangle

type Bounds = tuple[float, float, float, float]
"""Left, right, bottom, top."""
FAR = 1e6
"""Pixels. Qt cannot draw to spots much further out."""


@dataclass(frozen=True)
class Frame:
    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float

    @classmethod
    def equal(cls, bounds: Sequence[float], width: float, height: float) -> Frame:
        """The smallest frame around `bounds` with the same scale on both axes."""
        left, right, bottom, top = bounds
        unit = max((right - left) / width, (top - bottom) / height) / 2
        x, y = (left + right) / 2, (bottom + top) / 2
        return cls(
            x - unit * width, x + unit * width, y - unit * height, y + unit * height, width, height
        )

    @property
    def bounds(self) -> Bounds:
        return self.left, self.right, self.bottom, self.top

    @cached_property
    def corners(self) -> list[Spot]:
        return rectangle(*self.bounds)

    @cached_property
    def units(self) -> tuple[float, float]:
        """The size of a pixel along each axis."""
        return (self.right - self.left) / self.width, (self.top - self.bottom) / self.height

    @cached_property
    def is_equal(self) -> bool:
        return math.isclose(*self.units, rel_tol=0.01)

    def at(self, spot: Sequence[float] | Floats) -> QPointF:
        across, up = self.units
        x, y = float(spot[0] - self.left) / across, float(self.top - spot[1]) / up
        shrink = max(abs(x), abs(y), FAR) / FAR
        return QPointF(x / shrink, y / shrink)

    def pixels(self, xy: Floats) -> Floats:
        across, up = self.units
        return np.column_stack([(xy[:, 0] - self.left) / across, (self.top - xy[:, 1]) / up])

    def spot(self, pixel: QPointF) -> Spot:
        across, up = self.units
        return self.left + pixel.x() * across, self.top - pixel.y() * up

    def holds(self, xy: Floats, slack: float = 0.0) -> Mask:
        """Which spots are in view, or within `slack` pixels of it."""
        across, up = (slack * unit for unit in self.units)
        x, y = xy[:, 0], xy[:, 1]
        inside = (x >= self.left - across) & (x <= self.right + across)
        return inside & (y >= self.bottom - up) & (y <= self.top + up)


def around(xy: Floats, padding: float) -> Bounds:
    """Bounds that hold all the spots, with a share of their extent to spare on each side."""
    lows, highs = ([float(f(values)) for values in xy.T] for f in (np.min, np.max))
    extents = [high - low for low, high in zip(lows, highs, strict=True)]
    bounds = []
    for low, high, extent in zip(lows, highs, extents, strict=True):
        size = extent or max(extents) or max(abs(low), 4.0)
        spare = max(size * padding, abs(low) * 1e-11, 1e-150)
        bounds += [low - spare, high + spare]
    return bounds[0], bounds[1], bounds[2], bounds[3]
