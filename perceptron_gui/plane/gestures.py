"""What the mouse does on the plane. One gesture runs from a press to its release."""

import math
import random
from typing import Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from core.arrays import Floats, Ints
from core.data import editing
from core.errors import InputError
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.plane.painting.markers import MOST_MARKERS, radius_for
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.state.app_state import AppState

SLIP = 12
"""Pixels that the mouse may slip in a click, however long it is held."""
BRUSH, ERASER = 26, 14


class Surface(Protocol):
    state: AppState
    frame: Frame

    @property
    def projection(self) -> Projection: ...
    @property
    def type_scale(self) -> float: ...
    def pan(self, start: Frame, by: QPointF) -> None: ...

    def is_covered(self, pixel: QPointF) -> bool: ...


def snapped(surface: Surface, pixels: list[QPointF], whole: bool = False) -> Floats:
    """The features at these pixels, rounded to a step that suits the zoom."""
    frame, inputs = surface.frame, surface.projection.coordinates
    if inputs > 2:
        raise InputError("With more than two features, add and move points in the Data tab.")
    spans = frame.right - frame.left, frame.top - frame.bottom
    spans = (min(spans),) * 2 if frame.is_equal else spans
    places = [0 if whole else -math.floor(math.log10(span / 35)) for span in spans]
    spots = [
        [round(v, p) + 0.0 for v, p in zip(frame.spot(at), places, strict=True)] for at in pixels
    ]
    return np.array(spots)[:, :inputs]


def row_at(surface: Surface, pixel: QPointF) -> int | None:
    """The row of the point whose marker is under a pixel."""
    projection = surface.projection
    reach = (radius_for(len(projection.points)) + 1.5) * surface.type_scale
    near = projection.near(surface.frame, pixel, reach)
    return int(projection.points.rows[near[0]]) if len(near) else None


class Gesture:
    """A drag pans; a click does nothing. Others build on this."""

    slip = SLIP

    def __init__(self, surface: Surface, start: QPointF, label: int) -> None:
        self.surface, self.start, self.label = surface, start, label
        self.model, self.frame = surface.state.model, surface.frame
        self.dragged = False

    def press(self, shift: bool) -> None:
        pass

    def move(self, pixel: QPointF, shift: bool) -> None:
        self.dragged = self.dragged or QLineF(self.start, pixel).length() > self.slip
        if self.dragged:
            self.drag(pixel, shift)

    def release(self, shift: bool) -> None:
        if not self.dragged:
            self.click(shift)

    def drag(self, pixel: QPointF, shift: bool) -> None:
        self.surface.pan(self.frame, pixel - self.start)

    def click(self, shift: bool) -> None:
        pass


class Add(Gesture):
    def click(self, shift: bool) -> None:
        x = snapped(self.surface, [self.start], shift)
        self.surface.state.add_points("Add point", x, self.label)


class AddOther(Add):
    """The right button never pans, so however far it slips, it adds."""

    slip = 10**9


class Select(Gesture):
    """In a crowd every press is on some point, so a drag still pans until one is selected."""

    def __init__(self, surface: Surface, start: QPointF, row: int, extend: bool = False) -> None:
        super().__init__(surface, start, 0)
        self.rows, self.extend = np.array([row]), extend

    def click(self, shift: bool) -> None:
        self.model.select(
            np.setxor1d(self.model.selection, self.rows) if self.extend else self.rows
        )


class Move(Select):
    slip = 4

    def press(self, shift: bool) -> None:
        self.grip = self.frame.at(self.surface.projection.of_rows(self.rows)[0]) - self.start

    def drag(self, pixel: QPointF, shift: bool) -> None:
        x, dataset = snapped(self.surface, [pixel + self.grip], shift), self.model.dataset
        columns = (*dataset.features, *dataset.targets)[: x.shape[1]]
        if x[0].tolist() != [column.numbers[self.rows[0]] for column in columns]:
            self.model.edit("Move point", editing.move(dataset, self.rows, x), self.rows, self)


class Pick(Select):
    def click(self, shift: bool) -> None:
        self.surface.state.player.pause()
        self.model.pick(int(self.rows[0]))


class Brush(Gesture):
    slip = 7

    def press(self, shift: bool) -> None:
        self._spray(self.start, 3, shift)

    def drag(self, pixel: QPointF, shift: bool) -> None:
        if QLineF(self.start, pixel).length() > self.slip:
            self.start = pixel
            self._spray(pixel, 2, shift)

    def _spray(self, middle: QPointF, count: int, shift: bool) -> None:
        reach = BRUSH * self.surface.type_scale
        rays = (
            QLineF.fromPolar(reach * random.random() ** 0.5, 360 * random.random())
            for _ in range(count)
        )
        x = snapped(self.surface, [middle + ray.p2() for ray in rays], shift)
        self.surface.state.add_points("Spray points", x, self.label, self)


class Erase(Gesture):
    slip = -1

    def press(self, shift: bool) -> None:
        self.drag(self.start, shift)

    def drag(self, pixel: QPointF, shift: bool) -> None:
        projection, reach = self.surface.projection, ERASER * self.surface.type_scale
        # A quick sweep jumps many pixels from one event to the next.
        sweep, self.start = QLineF(self.start, pixel), pixel
        stops = np.linspace(0, 1, min(int(sweep.length() / reach) + 2, 40))
        near = [projection.near(self.frame, sweep.pointAt(stop), reach) for stop in stops]
        rows: Ints = projection.points.rows[np.unique(np.concatenate(near))]
        if len(rows):
            self.model.edit("Erase points", editing.remove(self.model.dataset, rows), gesture=self)


class DrawLine(Gesture):
    slip = 4

    def press(self, shift: bool) -> None:
        if self.model.dataset.targets:
            raise InputError("My line parts two classes, and these targets are numbers.")
        if self.surface.projection.inputs != 2:
            raise InputError("My line needs exactly two features.")
        self.anchor = snapped(self.surface, [self.start], shift)[0].tolist()
        ends = self.surface.state.display.show.my_line
        for held, other in ((ends[:2], ends[2:]), (ends[2:], ends[:2])) if ends else ():
            if QLineF(self.frame.at(held), self.start).length() <= SLIP:
                self.anchor = list(other)
        if not self.model.rule.bias:
            self.anchor = [0.0, 0.0]

    def drag(self, pixel: QPointF, shift: bool) -> None:
        end = snapped(self.surface, [pixel], shift)[0].tolist()
        if end != self.anchor:
            self.surface.state.display.change(my_line=(*self.anchor, *end))


def begin(surface: Surface, pixel: QPointF, other: bool, extend: bool) -> Gesture:
    """The gesture for a press of the left button, or with `other` of the right one."""
    show, model = surface.state.display.show, surface.state.model
    label = (show.label + other) % len(model.dataset.classes)
    if surface.is_covered(pixel) and row_at(surface, pixel) is None:
        return Gesture(surface, pixel, label)
    if tool := {"brush": Brush, "erase": Erase, "my_line": DrawLine}.get(show.tool):
        return tool(surface, pixel, label)
    row = row_at(surface, pixel)
    if show.tool == "pick":
        return Gesture(surface, pixel, 0) if row is None else Pick(surface, pixel, row)
    if other or row is None:
        return (AddOther if other else Add)(surface, pixel, label)
    crowded = len(surface.projection.points) > MOST_MARKERS and row not in model.selection
    return (Select if crowded or extend else Move)(surface, pixel, row, extend)
