"""Columns and values by the words that the user gives, and citing them in a refusal."""

import re
from collections.abc import Iterable

import numpy as np

from core.arrays import Mask
from core.data.table import Column, Table
from core.errors import InputError
from core.text.cells import fold, quote


def find_column(table: Table, wanted: str, option: str) -> int:
    """A column by its name, or else by its number."""
    names = table.names
    found = [i for i, name in enumerate(names) if name == wanted.strip()]
    found = found or [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
    numbers = table.aliases or {str(i + 1): name for i, name in enumerate(names)}
    if len(found) > 1:
        places = " or ".join(str(i + 1) for i in found)
        raise InputError(f"Several columns are named {quote(wanted)}. Give {option} {places}.")
    if not found and fold(wanted) in numbers:
        found = [names.index(numbers[fold(wanted)]) if table.aliases else int(wanted) - 1]
    if not found:
        raise InputError(
            f"There is no column {quote(wanted)} for {option}. "
            f"The {len(names)} columns are {listed_values(names, 30)}."
        )
    return found[0]


def find_features(
    table: Table, wanted: Iterable[str], option: str = "--features"
) -> tuple[int, ...]:
    """Columns by name, by number, or by a range of either, such as 1-63."""
    found: list[int] = []
    for text in wanted:
        ends = re.split(r"[-–:]|\.\.", text)
        if (
            len(ends) != 2
            or fold(text) in map(fold, table.names)
            or not all(
                end.strip().isdecimal() or fold(end) in map(fold, table.names) for end in ends
            )
        ):
            found.append(find_column(table, text, option))
            continue
        first, last = (find_column(table, end, option) for end in ends)
        if first > last:
            raise InputError(f"The range {quote(text)} runs backwards.")
        found += range(first, last + 1)
    return tuple(dict.fromkeys(found))


def find_value(column: Column, wanted: str, option: str) -> str:
    """`wanted` as the column spells it."""
    if not (rows := column.matches(wanted)).any():
        raise InputError(
            f"{quote(column.name)} has no value {quote(wanted)} for {option}. "
            f"It has {listed_values(column.classes or column.glance.values)}."
        )
    return next(iter(column.take(np.flatnonzero(rows)).values), wanted)


def find_filter(table: Table, text: str) -> tuple[int, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--where takes COLUMN=VALUE, not {quote(text)}.")
    index = find_column(table, name, "--where")
    return index, find_value(table.columns[index], value, "--where")


def cite(table: Table, column: Column, rows: Mask) -> str:
    """The first of some cells, and where it is."""
    row = int(np.argmax(rows))
    place = f"line {table.lines[row]}" if table.lines[row] else f"row {row + 1}"
    return f"{quote(column.text(row))} on {place}"


def listed_values(values: Iterable[str], most: int = 12) -> str:
    values = list(values)
    return ", ".join(map(quote, values[:most])) + (", …" if len(values) > most else "")
