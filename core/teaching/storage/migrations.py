"""What earlier versions stored, as today's code wants it."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from core.data.dataset import Choice
from core.data.table import Column, Table
from core.errors import InputError
from core.progress import Progress
from core.teaching.lesson import Scene


def from_version_1(keys: dict[str, Raw]) -> dict[str, Raw]:
    """There, each scene had its table and its choice together, under `data`."""
    tables: dict[bytes, int] = {}
    scenes: list[dict[str, Any]] = msgspec.json.decode(
        keys.get("scenes", b"[]"), type=list[dict[str, Raw]]
    )
    for scene in scenes:
        data = msgspec.json.decode(scene.pop("data", b"{}"), type=dict[str, Raw])
        if "choice" in data:
            scene["choice"] = data.pop("choice")
        scene["table"] = tables.setdefault(msgspec.json.encode(data), len(tables))
    moved = {"tables": [Raw(table) for table in tables], "scenes": scenes}
    return keys | {key: Raw(msgspec.json.encode(value)) for key, value in moved.items()}


def read_crash_copy_1(path: Path, progress: Progress) -> tuple[str, Scene]:
    """The title and the points of `points.jsonl`: a heading, then batches of columns."""
    try:
        with path.open("rb") as file:
            heading, size, batches = json.loads(file.readline()), path.stat().st_size, []
            for line in file:
                progress(file.tell() / size)
                batches.append(json.loads(line))
        columns = (
            Column.of_text(name, [cell for batch in batches for cell in batch[index]], title)
            for index, (name, title) in enumerate(heading["columns"])
        )
        scene = Scene(Table.of(*columns), msgspec.convert(heading["choice"], Choice))
        scene.check()
        return heading["title"], scene
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"The copy in {path} is damaged: {error}") from error
