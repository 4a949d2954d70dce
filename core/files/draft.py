"""Unsaved points on the disk, to be given back after a crash.

The file is JSON Lines: a heading, then the rows in batches. Nothing in it has to be guessed, so
it comes back as it was, whatever the cells hold.
"""

import json
from dataclasses import asdict
from pathlib import Path

import msgspec

from core.data.dataset import Choice, Dataset
from core.data.table import Column, Table
from core.errors import InputError
from core.files import atomic
from core.progress import Progress

VERSION = 1
_BATCH = 2000


def write(path: Path, title: str, dataset: Dataset, progress: Progress) -> None:
    columns, size = dataset.table.columns, len(dataset.table)
    heading = {
        "version": VERSION,
        "title": title,
        "choice": asdict(dataset.choice),
        "columns": [(column.name, column.title) for column in columns],
    }
    with atomic.replacing(path) as file:
        file.write(json.dumps(heading).encode() + b"\n")
        for first in range(0, size, _BATCH):
            progress(first / size)
            rows = range(first, min(first + _BATCH, size))
            batch = [list(map(column.text, rows)) for column in columns]
            file.write(json.dumps(batch).encode() + b"\n")


def read(path: Path, progress: Progress) -> tuple[str, Dataset]:
    """The title and the data."""
    try:
        with path.open("rb") as file:
            heading, size, batches = json.loads(file.readline()), path.stat().st_size, []
            for line in file:
                progress(file.tell() / size)
                batches.append(json.loads(line))
        columns = (
            Column.of_text(name, (cell for batch in batches for cell in batch[index]), title)
            for index, (name, title) in enumerate(heading["columns"])
        )
        choice = msgspec.convert(heading["choice"], Choice)
        return heading["title"], Dataset(Table.of(*columns), choice)
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"The copy in {path} is damaged: {error}") from error
