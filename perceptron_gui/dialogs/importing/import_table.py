"""From a file or pasted text to points, asking the user only where that is needed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from core import opening
from core.data.dataset import Dataset
from core.errors import InputError
from core.files.reading import Reading
from core.progress import Progress
from perceptron_gui.widgets import asking


def import_table(
    window: QWidget, origin: Path | str, bias: bool = True, many: bool = False
) -> tuple[Reading, Dataset, bool]:
    """The reading, the points, and whether the user changed what the dialog proposed.

    With the `bias` on, a column that is headed as the bias input is no feature.
    With `many`, a label of more than two classes needs no choice among them.
    """
    try:
        reading, dataset = asking.wait_for(window, "Reading", partial(_read, origin, bias, many))
    except InputError as error:
        if isinstance(origin, str) or not origin.exists():
            raise
        headline, icon = f"Could not open {origin.name}", asking.Icon.Warning
        asking.confirm(window, headline, error.cause, "Set the format…", cancel="OK", icon=icon)
        reading, dataset = None, None
    chosen = False
    if reading is None or dataset is None:
        from perceptron_gui.dialogs.importing.importer import ImportDialog

        asking.accept(dialog := ImportDialog(origin, reading, window, bias, many))
        reading, dataset, chosen = dialog.reading, dialog.dataset, dialog.altered
    downloaded = opening.kind_of(reading.table) is opening.NBA and reading.table.aliases
    if downloaded and isinstance(origin, Path):
        QSettings().setValue("nba/file", str(origin.absolute()))
    return reading, dataset, chosen


def _read(
    origin: Path | str, bias: bool, many: bool, progress: Progress
) -> tuple[Reading, Dataset | None]:
    """The reading, and its points if there is nothing to ask."""
    reading = opening.open_table(origin, progress=progress)
    if not opening.is_plain(reading, bias, many):
        return reading, None
    dataset = opening.choose(reading.table, bias=bias, many=many)
    len(dataset.points)  # Worked out here, and not on the window's thread.
    return reading, dataset
