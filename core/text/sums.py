"""Worked sums and listings, as plain data that any view can show."""

from dataclasses import dataclass, field
from typing import NamedTuple


def times(*factors: str) -> str:
    """A product in a worked sum. From the back of a room, a dot looks like a decimal point."""
    return " × ".join(filter(None, factors))


class Span(NamedTuple):
    text: str
    role: str = "plain"
    """plain, strong, change, key (both of those), positive or negative; or a `class_role`."""


def class_role(label: int) -> str:
    """For text in the colour of a class."""
    return f"class {label}"


type Row = tuple[str, list[Span]]
"""A line of working, after its name."""


@dataclass(frozen=True)
class Sums:
    headline: str
    rows: list[Row] = field(default_factory=list)
    note: str = ""

    def __str__(self) -> str:
        rows = (
            f"{name} {''.join(span.text for span in spans)}".strip() for name, spans in self.rows
        )
        return "\n".join([self.headline, *rows, self.note]).strip()


@dataclass(frozen=True)
class Listing:
    """An algorithm. Its first line is the start, and its last the stop."""

    lines: tuple[str, ...]
    test: int
    """The line that decides on an update."""
    update: int
