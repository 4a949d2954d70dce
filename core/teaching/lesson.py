"""Scenes and lessons: plain JSON that holds its own data and runs no code."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from core.data.dataset import Choice, Dataset
from core.data.points import LARGEST
from core.data.table import Column, Table
from core.data.transform import Transform
from core.errors import InputError
from core.files import atomic, limits
from core.learners.perceptron.rule import MAX_SEED, Rule
from core.teaching.tasks import TASKS

FORMAT, VERSION = "perceptron-lab-lesson", 1
MAX_BYTES, MAX_CELLS, MAX_SCENES, MAX_CAPTION = 50_000_000, 1_500_000, 1000, 5000
TABS = ("step", "data", "trace", "verdict", "weight-space", "compare")
OVERLAYS = ("margin", "best", "proof", "blame")


@dataclass(frozen=True)
class Data:
    """A data set, with every cell as text so that nothing is rounded."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    choice: Choice
    titles: dict[str, str] = field(default_factory=dict)
    ids: tuple[int, ...] = ()
    """Each row's number in the lottery of a test split; by default, its place."""

    def __post_init__(self) -> None:
        choice, width = self.choice, len(self.columns)
        used = (*choice.features, choice.label, *choice.captions, *dict(choice.where))
        if any(len(row) != width for row in self.rows):
            raise InputError(f"A row does not have {width} cells.")
        if not choice.features or not all(0 <= index < width for index in used):
            raise InputError("The choice names a column that is not there.")
        if len({*choice.features, choice.label}) <= len(choice.features):
            raise InputError("The choice uses a column twice.")
        numbered = {each for each in self.ids if 0 <= each <= 2 * limits.ROWS}
        if self.ids and not len(self.ids) == len(numbered) == len(self.rows):
            raise InputError("The ids do not fit the rows.")
        if not (0 <= choice.test_share < 1 and 0 <= choice.test_seed <= MAX_SEED):
            raise InputError("The test split is out of range.")

    @classmethod
    def of(cls, dataset: Dataset) -> Data:
        """Only the rows that pass the filters."""
        table = dataset.table.take(np.flatnonzero(dataset.passing))
        if len(table) * len(table.columns) > MAX_CELLS:
            raise InputError(f"A scene holds up to {MAX_CELLS:,} cells. Filter the table first.")
        rows = tuple(tuple(c.text(row) for c in table.columns) for row in range(len(table)))
        titles = {column.name: column.title for column in table.columns if column.title}
        ids = tuple(table.ids.tolist()) if dataset.choice.test_share else ()
        return cls(table.names, rows, replace(dataset.choice, where=()), titles, ids)

    @cached_property
    def dataset(self) -> Dataset:
        columns = (
            Column.of_text(name, (row[index] for row in self.rows), self.titles.get(name, ""))
            for index, name in enumerate(self.columns)
        )
        serials = np.array(self.ids) if self.ids else None
        return Dataset(replace(Table.of(*columns), serials=serials), self.choice)


@dataclass(frozen=True)
class View:
    bounds: tuple[float, float, float, float] | None = None
    """Left, right, bottom and top; None fits the points."""
    tab: str = "step"
    overlays: tuple[str, ...] = ()
    my_line: tuple[float, float, float, float] | None = None
    """Two spots that it passes through: x, y, x, y."""

    def __post_init__(self) -> None:
        left, right, bottom, top = bounds = self.bounds or (0, 1, 0, 1)
        numbers = (*bounds, *(self.my_line or ()))
        if not (left < right and bottom < top and all(abs(v) < LARGEST * 1e6 for v in numbers)):
            raise InputError("The view is out of range.")
        if self.tab not in TABS or not set(self.overlays) <= set(OVERLAYS):
            raise InputError("The view names an unknown tab or overlay.")


@dataclass(frozen=True)
class Scene:
    caption: str
    data: Data
    rule: Rule = field(default_factory=Rule)
    transform: Transform = field(default_factory=Transform)
    step: int = 0
    until: int | None = None
    """The step after which a clicker goes on to the next scene; None for the end of the run."""
    view: View = field(default_factory=View)
    task: str | None = None

    def __post_init__(self) -> None:
        if self.task is not None and self.task not in TASKS:
            raise InputError(f"The task must be one of: {', '.join(TASKS)}.")
        if self.step < 0 or len(self.caption) > MAX_CAPTION:
            raise InputError(f"A step is from 0, and a caption up to {MAX_CAPTION:,} characters.")

    def check(self) -> None:
        """Refuse a scene whose parts do not fit each other."""
        points = self.data.dataset.points
        self.rule.check(len(points), self.transform.width(points.x.shape[1]))
        if not np.all(np.abs(self.data.dataset.usable.x) <= LARGEST):
            raise InputError(f"A value is larger than {LARGEST:g}.")


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...]


def built_in() -> dict[str, Traversable]:
    """The lessons that come with the app, by title."""
    found = sorted(files("assets").joinpath("lessons").iterdir(), key=lambda file: file.name)
    return {json.loads(file.read_bytes())["title"]: file for file in found}


def load(file: Traversable) -> Lesson:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file.name}: {error.strerror or error}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{file.name} is larger than {MAX_BYTES // 10**6} MB, a lesson's limit.")
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is damaged: it is not JSON ({error}).") from error
    if not isinstance(raw, dict) or raw.pop("format", None) != FORMAT:
        raise InputError(f"{file.name} is not a Perceptron Lab lesson.")
    version = raw.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise InputError(f"{file.name} is from a newer Perceptron Lab (format {version}). Upgrade.")
    try:
        return _checked(raw, version)
    except (msgspec.ValidationError, InputError, UnicodeError) as error:
        raise InputError(f"{file.name} is damaged: {error}") from error


def _checked(raw: dict[str, Any], version: object) -> Lesson:
    if version != VERSION:
        raise InputError("It has no format version.")
    lesson = msgspec.convert(raw, Lesson)
    if not 1 <= len(lesson.scenes) <= MAX_SCENES:
        raise InputError(f"A lesson has from 1 to {MAX_SCENES:,} scenes.")
    _refuse_strange_keys(raw, msgspec.to_builtins(lesson))
    for number, scene in enumerate(lesson.scenes, 1):
        try:
            scene.check()
        except InputError as error:
            raise InputError(f"Scene {number}: {error}") from error
    return lesson


def _refuse_strange_keys(raw: Any, known: Any) -> None:
    """A misspelt setting would otherwise give another run without a word."""
    if isinstance(raw, dict):
        for key, value in raw.items():
            if key not in known:
                raise InputError(f"{key[:40]!r} is not a setting.")
            _refuse_strange_keys(value, known[key])
    elif isinstance(raw, list) and raw and isinstance(raw[0], dict):
        for pair in zip(raw, known, strict=True):
            _refuse_strange_keys(*pair)


def save(path: Path, lesson: Lesson) -> None:
    raw = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(lesson)}
    data = (_laid_out(raw) + "\n").encode(errors="replace")
    if len(data) > MAX_BYTES or len(lesson.scenes) > MAX_SCENES:
        raise InputError(f"A lesson holds up to {MAX_BYTES // 10**6} MB and {MAX_SCENES:,} scenes.")
    with atomic.replacing(path) as file:
        file.write(data)


def _laid_out(value: Any, key: str = "", indent: str = "") -> str:
    """JSON with a line for each row of data, where an indenting encoder has one for each cell."""
    inner = indent + "  "
    if key in ("scenes", "rows") and value:
        items = (inner + _laid_out(item, key[:-1], inner) for item in value)
        return "[\n" + ",\n".join(items) + f"\n{indent}]"
    if key in ("", "scene", "data"):
        items = (f'{inner}"{name}": {_laid_out(item, name, inner)}' for name, item in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)
