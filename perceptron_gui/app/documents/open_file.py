"""The file that something came from, or was last saved to."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.files.form import Format


@dataclass(frozen=True)
class OpenFile:
    path: Path
    stamp: tuple[int, int] | None
    """The file's time and size when we read or wrote it."""
    rewritable: bool = True
    form: Format | None = None
    """Of a table that was read: how to write it back as it was."""

    @classmethod
    def of(cls, path: Path) -> OpenFile:
        return cls(path.absolute(), _stamp(path))

    def written(self) -> OpenFile:
        return replace(self, stamp=_stamp(self.path))

    def to_store(self) -> OpenFile:
        """Without the file's text, which is read again when it is needed."""
        return replace(self, form=replace(self.form, source=None)) if self.form else self

    @property
    def changed(self) -> bool:
        return _stamp(self.path) != self.stamp

    @property
    def obstacle(self) -> str:
        """Why saving over the file could lose some of it, if it could."""
        if not self.rewritable:
            return f"{self.path.name} cannot be written back just as it was"
        if self.changed and _stamp(self.path):
            return f"{self.path.name} has changed on the disk"
        return ""


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
