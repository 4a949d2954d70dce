"""Where the app keeps copies of the user's work."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def root() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(data) / "recovery"


def made() -> Path:
    """The root, which only this user can read."""
    root().mkdir(parents=True, exist_ok=True)
    root().chmod(0o700)
    return root()
