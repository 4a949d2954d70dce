"""Work whose settings were in no file when other data took its place."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSettings

from core.progress import Progress
from perceptron_gui.app.documents import copies
from perceptron_gui.app.documents.session import Session

MOST_KEPT, MOST_BYTES = 12, 500_000_000
"""The newest is kept whatever its size."""


@dataclass(frozen=True)
class Earlier:
    path: Path

    @classmethod
    def at(cls, nanoseconds: int) -> Earlier:
        return cls(copies.made() / f"earlier-{nanoseconds:019}.json")

    @property
    def left_at(self) -> float:
        return int(self.path.stem.removeprefix("earlier-")) / 1e9

    @property
    def title(self) -> str:
        return str(QSettings().value(f"earlier/{self.path.stem}", "Work", type=str))


def kept() -> list[Earlier]:
    """The newest first."""
    return [*map(Earlier, sorted(copies.root().glob(f"earlier-{'[0-9]' * 19}.json"), reverse=True))]


def write(session: Session, progress: Progress) -> Earlier:
    work = Earlier.at(time.time_ns())
    session.save(work.path, progress)
    return work


def add(work: Earlier, title: str) -> None:
    """Name it, and forget the oldest."""
    QSettings().setValue(f"earlier/{work.path.stem}", title)
    size = 0
    for count, each in enumerate(kept()):
        size += each.path.stat().st_size
        if count >= MOST_KEPT or (count and size > MOST_BYTES):
            forget(each)


def forget(work: Earlier) -> None:
    QSettings().remove(f"earlier/{work.path.stem}")
    with suppress(OSError):
        work.path.unlink()
