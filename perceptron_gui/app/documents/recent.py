"""The files under File ▸ Open recent."""

from pathlib import Path

from PySide6.QtCore import QSettings

MOST_RECENT = 8


def recent_files() -> list[Path]:
    return [Path(name) for name in QSettings().value("recent", [], type=list)]  # type: ignore[attr-defined]


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:MOST_RECENT])


def forget() -> None:
    QSettings().remove("recent")
