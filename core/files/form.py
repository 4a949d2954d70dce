"""How a table is laid down in a file."""

from dataclasses import dataclass, field

from core.data.table import Table

SPACES = " "
"""As a separator, any run of spaces and tabs."""


@dataclass(frozen=True, eq=False)
class Source:
    """The text of a file, and the table that was read from it."""

    text: str
    table: Table


@dataclass(frozen=True)
class Format:
    """What is None is detected in reading, and is as in a UTF-8 comma CSV in writing."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    transpose: bool = False
    """Only for reading: the points stand in columns."""
    newline: str | None = None
    """Only for writing: any line end is read."""
    source: Source | None = field(default=None, compare=False, repr=False)
    """Only for writing: a row that is as it was there keeps its text."""


USUAL = Format()
