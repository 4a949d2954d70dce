"""Writing a file whole or not at all, and never over a file that is in use."""

import errno
import os
import shutil
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError

_PARTS = f".{'[0-9a-f]' * 32}.part"
_HELD = "Another program, such as Excel, may have it open. Close it there, and try again"
_ABANDONED = 3600
"""Seconds without a change, after which nobody is writing a part file any more."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = _target(path)
    prefix = f".{zlib.crc32(os.fsencode(target.name)):016x}"
    part = target.parent / f"{prefix}{uuid.uuid4().hex[:16]}.part"
    try:
        if target.is_symlink():
            raise OSError(errno.ELOOP, "It is a loop of links")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "It is read-only, or not a file")
        _remove_stale_parts(target.parent, prefix)
        with part.open("xb") as file:
            if target.exists():
                shutil.copymode(target, part)
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            part.replace(target)
        except PermissionError as error:  # Windows says no more than "Access is denied".
            raise PermissionError(errno.EACCES, _HELD) from error
    except OSError as error:
        raise InputError(f"Cannot write {path.name}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            part.unlink()


def same_file(first: Path, second: Path) -> bool:
    """Whether writing one would replace the other, by whatever links or detours they are named."""
    try:
        return _target(first).samefile(_target(second))
    except OSError:
        return False


def refuse_replacing(path: Path, in_use: Iterable[Path]) -> None:
    for file in in_use:
        if same_file(path, file):
            raise InputError(f"That would replace {file.name}, which is in use. Choose a new name.")


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links.


def _remove_stale_parts(folder: Path, prefix: str) -> None:
    """What killed programs left: of this file at any age, and of other files after a while."""
    for part in folder.glob(_PARTS):
        with suppress(OSError):
            if part.name.startswith(prefix) or time.time() - part.stat().st_mtime > _ABANDONED:
                part.unlink()
