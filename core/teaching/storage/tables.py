"""A table as JSON, a row to a line. Every cell is text, so that nothing is rounded or guessed.

Rows pass in batches: one call for them all would hold Python's lock, and so freeze the window.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import msgspec
import numpy as np

from core.arrays import Ints
from core.data.table import Column, LeftOut, Table
from core.errors import InputError
from core.files import limits
from core.progress import Progress

_BATCH_CELLS = 20_000


class StoredTable(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    columns: list[str]
    rows: tuple[msgspec.Raw, ...]
    titles: dict[str, str] = {}
    ids: list[int] = []
    """Each row's number in the lottery of a test split; by default, its place."""
    lines: list[int] = []
    left_out: list[LeftOut] = []
    aliases: dict[str, str] = {}


def encode(table: Table, progress: Progress) -> Iterator[bytes]:
    """An item of a file's `tables`, in pieces."""
    stored = StoredTable(
        list(table.names),
        (),
        {column.name: column.title for column in table.columns if column.title},
        [] if np.array_equal(table.ids, np.arange(len(table))) else table.ids.tolist(),
        table.lines.tolist() if table.lines.any() else [],
        list(table.left_out),
        dict(table.aliases),
    )
    encoder = msgspec.json.Encoder()
    yield b"    {\n"
    for key, value in msgspec.structs.asdict(stored).items():
        if value:
            yield b'      "%s": %s,\n' % (key.encode(), encoder.encode(value))
    yield b'      "rows": ['
    cells: list[list[str]] = []
    for column in table.columns:
        progress(0.5 * len(cells) / len(table.columns))
        cells.append(column.texts())
    rows, size = zip(*cells, strict=True), _batch_size(len(cells))
    for first in range(0, len(table), size):
        progress(0.5 + 0.5 * first / len(table))
        lines = encoder.encode_lines(islice(rows, size)).splitlines()
        yield (b"," if first else b"") + b"\n        " + b",\n        ".join(lines)
    yield b"\n      ]\n    }"


def decode(stored: StoredTable, progress: Progress) -> Table:
    count, width = len(stored.rows), len(stored.columns)
    limits.check_table(count, width)
    if not width:
        raise InputError("A table has no columns.")
    # Tuples, because the garbage collector would walk long lists again and again.
    batches: list[tuple[str, ...]] = []
    size = _batch_size(width)
    for first in range(0, count, size):
        progress(0.3 * first / count)
        batch = b"[%s]" % b",".join(stored.rows[first : first + size])
        try:
            rows = msgspec.json.decode(batch, type=list[tuple[str, ...]])
        except msgspec.ValidationError as error:
            raise InputError('A row must be a list of cells in quotes, such as "1.5".') from error
        if set(map(len, rows)) != {width}:
            raise InputError(f"A row does not have {width} cells.")
        batches.append(tuple(chain.from_iterable(rows)))
    columns: list[Column] = []
    for index, name in enumerate(stored.columns):
        progress(0.3 + 0.7 * index / width)
        cells = chain.from_iterable(each[index::width] for each in batches)
        columns.append(Column.of_text(name, cells, stored.titles.get(name, "")))
    table = Table.of(*columns)
    if stored.ids:
        table = replace(table, serials=_row_numbers(stored.ids, count, 2 * limits.ROWS, "ids"))
        if np.bincount(table.ids).max() > 1:
            raise InputError("Two rows have the same id.")
    if stored.lines:
        table = replace(table, lines=_row_numbers(stored.lines, count, limits.BYTES, "lines"))
    return replace(table, left_out=tuple(stored.left_out), aliases=stored.aliases)


def _row_numbers(numbers: list[int], count: int, largest: int, key: str) -> Ints:
    if len(numbers) != count or min(numbers) < 0 or max(numbers) > largest:
        raise InputError(f"The {key} do not fit the rows.")
    return np.array(numbers, np.int64)


def _batch_size(width: int) -> int:
    return max(_BATCH_CELLS // width, 1)
