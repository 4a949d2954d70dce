"""How a table is laid down in a file."""

from dataclasses import dataclass

SPACES = " "
"""As a separator, any run of spaces and tabs."""


@dataclass(frozen=True)
class Format:
    """What is None is detected in reading, and is as in a UTF-8 comma CSV in writing."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    newline: str | None = None
    """Only for writing: any line end is read."""


USUAL = Format()
