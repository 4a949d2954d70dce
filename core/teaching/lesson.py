"""Scenes and lessons. The user's work is one scene, and a work file is a lesson of that scene."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.analysis.backpropagation.phases import Phase
from core.data.classes import CLASS_COUNTS, Takes, ordered
from core.data.dataset import Choice, Dataset
from core.data.points import LARGEST
from core.data.table import Table
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.registry import DEFAULT_RULE
from core.randomness import MAX_SEED
from core.teaching.pins import Pinned
from core.teaching.tasks import TASKS

MAX_SCENES, MAX_CAPTION, MAX_PINS = 1000, 5000, 8
TABS = (
    "step",
    "data",
    "trace",
    "verdict",
    "weight-space",
    "compare",
    "loss",
    "confusion",
    "kernel",
)
CARDS = (
    *("network", "backpropagation", "sums", "algorithm", "neuron", "table", "trace"),
    *("verdict", "proof", "comparison", "loss", "contours", "confusion", "kernel"),
)
Pace = Literal["step", "update", "play"]
OVERLAYS = ("margin", "best", "proof", "blame")
FASTEST = 10
ZOOMS = 0.25, 20.0
_FARTHEST = LARGEST * 1e6


@dataclass(frozen=True)
class Camera:
    """From where the third dimension is seen, in degrees."""

    azimuth: float = 25.0
    elevation: float = 24.0
    zoom: float = 1.0

    def __post_init__(self) -> None:
        turned = abs(self.azimuth) <= 180 and abs(self.elevation) <= 90
        if not (turned and ZOOMS[0] <= self.zoom <= ZOOMS[1]):
            raise InputError("The camera is out of range.")


@dataclass(frozen=True)
class View:
    bounds: tuple[float, float, float, float] | None = None
    """Left, right, bottom and top; None fits the points."""
    tab: str = "step"
    overlays: tuple[str, ...] = ()
    my_line: tuple[float, float, float, float] | None = None
    """Two spots that it passes through: x, y, x, y."""
    camera: Camera | None = None
    """If given, the third dimension takes the plane's place."""
    loss_axes: tuple[int, int] = (0, 1)
    """The two weights of the Loss tab's contours, by their places in the start weights."""
    phase: Phase | None = None
    """Of a network's update. Before "update", it is of the update after the scene's step."""
    chosen: tuple[int, ...] = ()
    """In a network's diagram: a layer, its neuron, and perhaps one of that neuron's weights."""
    speed: int | None = None
    """The place of the Speed slider; None leaves it where it is."""
    card: str | None = None
    """What stands beside the plane while presenting; None for the tab's own card."""
    predict: bool = False
    live: bool = False
    picture_width: int | None = None
    """If the features make whole rows of so many pixels, pictures take the plane's place."""
    drawing: tuple[float, ...] = ()
    """The user's own picture, row by row."""
    trace_to_check: str = ""
    """What the user typed into Check my trace."""

    def __post_init__(self) -> None:
        if not all(abs(value) < _FARTHEST for value in self.my_line or ()):
            raise InputError("My line is out of range.")
        if len(self.chosen) not in (0, 2, 3) or min(self.chosen, default=0) < 0:
            raise InputError("What is chosen is a layer, a neuron and perhaps a weight, from 0.")
        if not 0 <= (self.speed or 0) <= FASTEST:
            raise InputError(f"The speed must be from 0 to {FASTEST}.")
        if not all(abs(value) <= LARGEST for value in self.drawing):
            raise InputError("The drawing is out of range.")
        if self.card not in (None, *CARDS):
            raise InputError(f"The card must be one of: {', '.join(CARDS)}.")
        if self.tab not in TABS or not set(self.overlays) <= set(OVERLAYS):
            raise InputError("The view names an unknown tab or overlay.")

    @property
    def drawable_bounds(self) -> tuple[float, float, float, float] | None:
        """None too where floats could not tell the pixels of such a plane apart."""
        left, right, bottom, top = self.bounds or (0, 0, 0, 0)
        drawable = all(
            max(-low, high) < _FARTHEST and high - low > max(abs(low) * 1e-12, 1e-151)
            for low, high in ((left, right), (bottom, top))
        )
        return self.bounds if drawable else None


@dataclass(frozen=True)
class Scene:
    """Each field is a key in the file. One that is added with a default needs no migration."""

    table: Table
    choice: Choice
    rule: Rule = DEFAULT_RULE
    transform: Transform = field(default_factory=Transform)
    step: int = 0
    view: View = field(default_factory=View)
    caption: str = ""
    until: int | None = None
    """The step after which a clicker goes on to the next scene; None for the end of the run."""
    task: str | None = None
    pace: Pace | None = None
    """How far one click goes; None for an update, or for playing through if there are many."""
    keeps_zoom: bool = False
    """Whether the plane stays as the scene before had it."""
    pins: tuple[Pinned, ...] = ()

    def __post_init__(self) -> None:
        if self.task is not None and self.task not in TASKS:
            raise InputError(f"The task must be one of: {', '.join(TASKS)}.")
        if len(self.pins) > MAX_PINS:
            raise InputError(f"A scene has up to {MAX_PINS} pins.")
        if min(self.step, self.until or 0) < 0 or len(self.caption) > MAX_CAPTION:
            raise InputError(f"A step is from 0, and a caption up to {MAX_CAPTION:,} characters.")

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset(self.table, self.choice)

    @property
    def setup(self) -> tuple[Table, Choice, Rule, Transform]:
        """All that decides the run."""
        return self.table, self.choice, self.rule, self.transform

    @property
    def effort(self) -> tuple[object, ...]:
        """All that the user would have to set, type or draw again."""
        view = self.view
        return *self.setup, self.pins, view.my_line, view.trace_to_check, view.drawing

    def with_setup(self, other: Scene) -> Scene:
        """This scene on the other's run and pins. The zoom and My line go with the axes."""
        if other.setup == self.setup:
            return self if other.pins == self.pins else replace(self, pins=other.pins)
        table, choice, rule, transform = other.setup
        same_axes = choice.features == self.choice.features
        view = self.view if same_axes else replace(self.view, bounds=None, my_line=None)
        moved = replace(self, table=table, choice=choice, rule=rule, transform=transform)
        return replace(moved, view=view, pins=other.pins)

    def check(self) -> None:
        """Refuse a scene whose parts do not fit each other."""
        choice = self.choice
        used = (*choice.features, *choice.aims, *choice.captions, *dict(choice.where))
        if not choice.features or not all(0 <= index < len(self.table.columns) for index in used):
            raise InputError("The choice names a column that is not there.")
        if len({*choice.features, *choice.aims}) < len(choice.features) + len(choice.aims):
            raise InputError("The choice uses a column twice.")
        if not (0 <= choice.test_share < 1 and 0 <= choice.test_seed <= MAX_SEED):
            raise InputError("The test split is out of range.")
        if choice.classes != ordered(choice.classes) or len(choice.classes) not in (
            0,
            *CLASS_COUNTS,
        ):
            raise InputError(
                f"List 2 to {CLASS_COUNTS[-1]} classes, in order: numbers, then A to Z."
            )
        if choice.classes and self.rule.takes is Takes.TWO:
            raise InputError("The choice lists its classes, but the rule takes only two sides.")
        if choice.targets and (choice.label != choice.targets[0] or choice.classes):
            raise InputError("With targets, the label is the first of them and has no classes.")
        if choice.targets and self.rule.takes is not Takes.ANY:
            raise InputError("The choice has numeric targets, but the rule takes only classes.")
        if not np.all(np.abs(self.dataset.usable.x) <= LARGEST):
            raise InputError(f"A value is larger than {LARGEST:g}.")
        for pin in self.pins:
            pin.check(len(self.dataset.features))
        if self.transform.hidden:
            self.transform.width(len(self.dataset.features))
        try:
            width = self.transform.width(len(self.dataset.features))
            self.rule.without("start").for_points(0).check_points(self.dataset.points, width)
        except InputError:
            return  # The window can hold more than a rule takes, and says so. Such work must open.
        self.rule.check_points(self.dataset.points, width)


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...]

    @property
    def is_work(self) -> bool:
        """Whether it is one scene with nothing to say or to ask."""
        return len(self.scenes) == 1 and not (self.scenes[0].caption or self.scenes[0].task)

    def to_hand_out(self) -> Lesson:
        """With only the rows that pass the filters, and nothing else of the files they are from.

        A trace that was typed to be checked would give the answer away.
        """
        tables: dict[object, Table] = {}
        scenes = []
        for scene in self.scenes:
            if (key := (scene.table, scene.choice.where)) not in tables:
                kept = scene.table.take(np.flatnonzero(scene.dataset.passing))
                tables[key] = replace(Table.of(*kept.columns), serials=kept.ids)
            choice, view = replace(scene.choice, where=()), replace(scene.view, trace_to_check="")
            scenes.append(replace(scene, table=tables[key], choice=choice, view=view))
        return replace(self, scenes=tuple(scenes))
