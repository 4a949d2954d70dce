"""From a file or pasted text to points, asking the user only where that is needed."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox, QWidget

from core.data.dataset import Dataset
from core.errors import InputError
from core.files.choosing import choose, without_options
from core.files.form import USUAL
from core.progress import Progress
from perceptron_gui.widgets import asking

if TYPE_CHECKING:
    from core.files.reading import Reading


def import_table(window: QWidget, origin: Path | str) -> tuple[Reading, Dataset]:
    try:
        reading, dataset = asking.wait_for(window, "Reading", partial(_read, origin))
    except InputError as error:
        if isinstance(origin, str) or not origin.exists():
            raise
        answers = "OK", "Set the format…"
        cause, icon = without_options(error), QMessageBox.Icon.Warning
        if (
            asking.choose(window, f"Could not open {Path(origin).name}", cause, *answers, icon=icon)
            == "OK"
        ):
            raise asking.CancelError from error
        reading, dataset = None, None
    if reading is None or dataset is None:
        from perceptron_gui.dialogs.importer import ImportDialog

        asking.accept(dialog := ImportDialog(origin, reading, window))
        reading, dataset = dialog.reading, dialog.dataset
    if reading.nba and not reading.rewritable and isinstance(origin, Path):
        QSettings().setValue("nba/file", str(origin.absolute()))
    return reading, dataset


def _read(origin: Path | str, progress: Progress) -> tuple[Reading, Dataset | None]:
    """The reading, and its points if there is nothing to ask."""
    from core.files.reading import read, read_text  # It imports pandas, which takes a while.

    reading = (
        read(origin, USUAL, progress)
        if isinstance(origin, Path)
        else read_text(origin, USUAL, progress)
    )
    if not (reading.plain or reading.nba):
        return reading, None
    dataset = choose(reading.table)
    len(dataset.points)  # Worked out here, and not on the window's thread.
    return reading, dataset
