"""From three dimensions to the two of the screen. Parallel lines stay parallel."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.plots.lift import Lift
from core.arrays import Floats
from core.geometry.box import section
from core.geometry.halfplanes import cut, rectangle
from core.learners.common.classifier import Classifier
from core.teaching.lesson import Camera
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.plane.projections.projection import Projection

MOST_DRAWN = 30_000
"""Every point moves while the box is turned, so only so many are drawn."""
ALIKE = 3.0
"""Sides of the box that differ by less than this factor are drawn to one scale."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Projection3D(Projection):
    """Being a projection of the points, it serves the plane's markers, rings and names."""

    lift: Lift
    camera: Camera
    tilt: float = 1.0
    """From 0, flat and seen from above as the plane is, to 1."""

    @cached_property
    def _stride(self) -> int:
        return max(math.ceil(len(self.dataset.usable) / MOST_DRAWN), 1)

    @property
    def thinning(self) -> str:
        return self.thinned and f"Thinned{self.thinned}"

    @cached_property
    def _sides(self) -> Floats:
        return self.lift.box[1] - self.lift.box[0]

    @property
    def is_equal(self) -> bool:
        """Whether all three axes have one scale, so that right angles are true."""
        return bool(self._sides.max() < ALIKE * self._sides.min())

    @cached_property
    def _scales(self) -> Floats:
        """The length on the screen of a unit along each axis."""
        sides = self._sides
        if self.is_equal:
            return np.full(3, 1 / sides.max())
        alike = sides[:2].max() < ALIKE * sides[:2].min()
        floor = np.full(2, sides[:2].max()) if alike else sides[:2]
        return np.append(1 / floor, (0.45 if self.lift.adds_one else 0.7) / sides[2])

    @cached_property
    def _directions(self) -> Floats:
        """To the right, up, and towards the eye."""
        turn = math.radians(self.camera.azimuth * self.tilt)
        rise = math.radians(90 + (self.camera.elevation - 90) * self.tilt)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        away, z = np.array([-right[1], right[0], 0]), np.array([0, 0, 1])
        up = away * math.sin(rise) + z * math.cos(rise)
        return np.array([right, up, z * math.sin(rise) - away * math.cos(rise)])

    @cached_property
    def eye(self) -> Floats:
        """The way to the viewer, in the units of the axes."""
        return np.asarray(self._directions[2] / self._scales)

    @cached_property
    def _matrix(self) -> Floats:
        return np.asarray((self._directions[:2] * self._scales * (1, 1, self.tilt)).T)

    @cached_property
    def middle(self) -> Floats:
        return self.lift.box[0] + self._sides / 2

    def on_screen(self, spots: Floats) -> Floats:
        return (spots - self.middle) @ self._matrix

    def place(self, x: Floats) -> Floats:
        return self.on_screen(self.lift.spots(x))

    def cut_level(self, plane: Floats) -> tuple[Floats, Floats]:
        """On the screen: the part of the level x₃ = 1 on the plane's + side, and the line there."""
        (left, bottom, _), (right, top, _) = (corner.tolist() for corner in self.lift.box)
        side, line = (
            self.on_screen(np.insert(np.reshape(spots, (-1, 2)), 2, 1, axis=1))
            for spots in cut(rectangle(left, right, bottom, top), plane[:3].tolist())
        )
        return side, line

    def flat(self, line: Classifier) -> None:
        """No boundary is a line across this view."""

    def can_draw(self, line: Classifier) -> bool:
        return self.lift.plane(line) is not None

    def draw_line(self, canvas: Canvas, line: Classifier, stroke: Stroke, cell: float = 0) -> None:
        """Where its plane cuts the level of the lifted points, or else the walls of the box."""
        if (plane := self.lift.plane(line)) is None:
            return
        if self.lift.adds_one:
            canvas.outline(stroke).drawPolyline(canvas.polygon(self.cut_level(plane)[1]))
        else:
            corners = self.on_screen(section(*self.lift.box, plane))
            canvas.outline(stroke).drawPolygon(canvas.polygon(corners))

    @property
    def bounds(self) -> Bounds:
        """Around the box at any azimuth, so that its size holds still while it spins."""
        width, depth, height = self._sides * self._scales / 2
        radius, (_, _, upright), (_, _, level) = math.hypot(width, depth), *self._directions[1:]
        across, up = 1.2 * radius, radius * abs(level) + height * upright + 0.02
        words = 0.08 * abs(upright)  # The lower the eye, the further down the titles reach.
        left, right, bottom, top = (
            edge / self.camera.zoom for edge in (-across, across, -up - words, up)
        )
        return left, right, bottom, top
