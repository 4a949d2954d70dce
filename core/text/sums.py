"""Worked sums and listings, as plain data that any view can show."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    role: str = "plain"
    """plain, strong, change, positive or negative."""


@dataclass(frozen=True)
class Sums:
    headline: str
    rows: list[tuple[str, list[Span]]] = field(default_factory=list)
    note: str = ""

    def __str__(self) -> str:
        rows = (
            f"{name} {''.join(span.text for span in spans)}".strip() for name, spans in self.rows
        )
        return "\n".join([self.headline, *rows, self.note]).strip()
