"""Loading and saving a lesson: plain JSON that holds its own data and runs no code."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from msgspec import Raw

from core.data.table import Table
from core.errors import InputError
from core.files import limits
from core.files.writing import atomic
from core.learners.registry import rule_from_json, rule_to_json
from core.progress import Progress, part, unwatched
from core.teaching.lesson import MAX_SCENES, Lesson, Scene
from core.teaching.pins import Pinned
from core.teaching.storage import migrations, tables
from core.teaching.storage.tables import StoredTable

type _Keys = dict[str, Any]
FORMAT, VERSION, SUFFIX = "perceptron-lab-lesson", 2, ".json"
MAX_BYTES = 4 * limits.BYTES
"""Room for the largest table that the app opens, with quotes round every cell."""


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    scenes: list[dict[str, Any]]
    tables: list[StoredTable]
    session: Any = None


def built_in() -> dict[str, Traversable]:
    """The lessons that come with the app, by title."""
    found = files("assets").joinpath("lessons").iterdir()
    lessons = [file for file in found if file.name[0].isdigit() and file.name.endswith(SUFFIX)]
    lessons.sort(key=number_of)
    return {json.loads(file.read_bytes())["title"]: file for file in lessons}


def number_of(built_in_file: Traversable) -> int:
    return int(built_in_file.name.partition("-")[0])


def is_lesson_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def load(file: Traversable, progress: Progress = unwatched) -> Lesson:
    return load_with_session(file, progress)[0]


def load_with_session(file: Traversable, progress: Progress) -> tuple[Lesson, Any]:
    """The lesson, and whatever `save` was given as its session."""
    keys = _keys(file)
    if bytes(keys.pop("format", b"")) != json.dumps(FORMAT).encode():
        raise InputError(f"{file.name} is not a Perceptron Lab lesson or work file.")
    written = bytes(keys.pop("version", b""))[:9]
    version = int(written) if written.isdigit() else 0
    if version > VERSION:
        raise InputError(f"{file.name} is from a newer Perceptron Lab (format {version}). Upgrade.")
    try:
        if not version:
            raise InputError("It has no format version.")
        current = migrations.from_version_1(keys) if version == 1 else keys
        stored = msgspec.json.decode(msgspec.json.encode(current), type=_Stored)
        return _lesson(stored, progress), stored.session
    except (msgspec.DecodeError, InputError, UnicodeError, RecursionError) as error:
        raise InputError(f"{file.name} is damaged: {error}") from error


def _keys(file: Traversable) -> dict[str, Raw]:
    """The top level, with its values still undecoded."""
    try:
        if isinstance(file, Path):
            if file.exists() and not file.is_file():
                raise InputError(f"Cannot read {file.name}: it is not a file.")
            limits.check(file.stat().st_size, MAX_BYTES, "bytes in the file")
        data = file.read_bytes()
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        return msgspec.json.decode(data, type=dict[str, Raw])
    except OSError as error:
        raise InputError(f"Cannot read {file.name}: {error.strerror or error}.") from error
    except msgspec.ValidationError:
        return {}
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is damaged: it is not JSON ({error}).") from error


def _lesson(stored: _Stored, progress: Progress) -> Lesson:
    # A session adds the window's own scene to those of its lesson.
    if not 1 <= len(stored.scenes) <= MAX_SCENES + bool(stored.session):
        raise InputError(f"A lesson has from 1 to {MAX_SCENES:,} scenes.")
    found = [tables.decode(table, stage) for table, stage in _stages(stored.tables, progress)]
    scenes: list[Scene] = []
    for number, keys in enumerate(stored.scenes, 1):
        progress(1)
        try:
            scenes.append(_scene(keys, found))
        except InputError as error:
            raise InputError(f"Scene {number}: {error}") from error
    return Lesson(stored.title, tuple(scenes))


def _scene(keys: dict[str, Any], found: Sequence[Table]) -> Scene:
    kinds = get_type_hints(Scene) | {"table": int, "rule": _Keys, "pins": list[_Keys]}
    _refuse_strange_keys(keys, kinds)
    values = {key: _converted(key, value, kinds[key]) for key, value in keys.items()}
    if "choice" not in values or not 0 <= values.setdefault("table", 0) < len(found):
        raise InputError("It needs a choice of columns, and the number of a table from 0.")
    values |= {"table": found[values["table"]], "rule": rule_from_json(values.get("rule", {}))}
    values["pins"] = tuple(map(_pin, values.get("pins", ())))
    # msgspec leaves the defaults of a dataclass on its class, where `vars` does not see them.
    scene = Scene(**values | {"rule": replace(values["rule"])})
    scene.check()
    return scene


def _pin(keys: _Keys) -> Pinned:
    kinds = get_type_hints(Pinned) | {"rule": _Keys}
    _refuse_strange_keys(keys, kinds)
    values = {key: _converted(key, value, kinds[key]) for key, value in keys.items()}
    values["rule"] = rule_from_json(values.get("rule", {}))
    return Pinned(values.pop("name", ""), **values)


def _pin_keys(pin: Pinned) -> _Keys:
    trained = {"rule": rule_to_json(pin.rule), "transform": pin.transform}
    trained |= {"result": pin.result} if pin.result else {}
    return {"name": pin.name, "drawn": pin.drawn} | ({"line": pin.line} if pin.line else trained)


def _converted(key: str, value: Any, kind: Any) -> Any:
    try:
        converted = msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"In {key}: {error}") from error
    if is_dataclass(converted):
        _refuse_strange_keys(value, get_type_hints(type(converted)))
    return converted


def _refuse_strange_keys(given: dict[str, Any], known: dict[str, Any]) -> None:
    """A misspelt setting would otherwise give another run without a word."""
    if strange := given.keys() - known.keys():
        raise InputError(f"{min(strange)[:40]!r} is not a setting.")


def save(path: Path, lesson: Lesson, progress: Progress = unwatched, session: Any = None) -> None:
    with atomic.replacing(path) as file:
        file.writelines(_pieces(lesson, session, progress))
        limits.check(file.tell(), MAX_BYTES, "bytes for one file")


def _pieces(lesson: Lesson, session: Any, progress: Progress) -> Iterator[bytes]:
    """A table that several scenes share is written once."""
    shared = list(dict.fromkeys(scene.table for scene in lesson.scenes))
    heading = {"format": FORMAT, "version": VERSION, "title": lesson.title}
    yield b"{\n" + _lines(heading | ({"session": session} if session else {}), "  ")
    yield b',\n  "scenes": [\n'
    yield b",\n".join(
        b"    {\n%s\n    }" % _lines(_scene_keys(scene, shared), "      ")
        for scene in lesson.scenes
    )
    yield b'\n  ],\n  "tables": [\n'
    for table, stage in _stages(shared, progress):
        yield from tables.encode(table, stage)
        yield b"\n" if table is shared[-1] else b",\n"
    yield b"  ]\n}\n"


def _scene_keys(scene: Scene, shared: list[Table]) -> dict[str, Any]:
    values = {field.name: getattr(scene, field.name) for field in fields(scene)}
    stored = {"table": shared.index(scene.table), "rule": rule_to_json(scene.rule)}
    pins = {"pins": [*map(_pin_keys, scene.pins)]}
    return {"caption": scene.caption} | values | stored | pins


def _lines(values: dict[str, Any], indent: str) -> bytes:
    """A key to a line, where an indenting encoder would give each number its own."""
    lines = (
        f'{indent}"{key}": {json.dumps(msgspec.to_builtins(value), ensure_ascii=False)}'
        for key, value in values.items()
    )
    return ",\n".join(lines).encode(errors="replace")


def _stages[T](items: Sequence[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    for done, item in enumerate(items):
        yield item, part(progress, done / len(items), (done + 1) / len(items))
