"""Saving over a file whose text is no longer at hand, as after a restart."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.data.table import Table
from core.files.form import Format
from core.files.reading import read
from core.files.writing import csv_writer
from core.progress import Progress, part


def rewrite(path: Path, table: Table, form: Format, progress: Progress) -> None:
    """A row that the file holds too keeps its text, wherever earlier saves have moved it."""
    reading = read(path, form, part(progress, 0, 0.5))
    lines: dict[tuple[str, ...], list[int]] = {}
    for row, line in zip(_rows(reading.table), reading.table.lines.tolist(), strict=True):
        lines.setdefault(row, []).append(line)
    unused = {row: iter(found) for row, found in lines.items()}
    matched = np.array([next(unused.get(row, iter(())), 0) for row in _rows(table)], np.int64)
    csv_writer.write(path, replace(table, lines=matched), reading.form, part(progress, 0.5, 1))


def _rows(table: Table) -> Iterator[tuple[str, ...]]:
    return zip(*(column.texts() for column in table.columns), strict=True)
