"""File ▸ Export."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from core.data.table import Column, Table
from core.errors import InputError
from core.files.form import USUAL
from core.files.writing import csv_writer
from core.learners.common.run import Stop
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.homework import make_homework
from perceptron_gui.export import formats
from perceptron_gui.export.figure import LARGEST, SMALLEST
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking, theme


class SizeDialog(QDialog):
    def __init__(self, size: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Size of the picture")
        form = QFormLayout(self)
        self.sides = [
            QSpinBox(minimum=SMALLEST, maximum=LARGEST, suffix=" px", value=side)
            for side in (size.width(), size.height())
        ]
        for name, field in zip(("Width", "Height"), self.sides, strict=True):
            field.setAccessibleName(name)
            form.addRow(name, field)
        form.addRow(asking.ok_cancel(self))


class Exporter:
    def __init__(self, state: AppState, document: Document, window: QWidget) -> None:
        self._state, self._document, self._window = state, document, window

    def _request(self, size: QSize) -> formats.Request:
        self._state.player.pause()
        return formats.Request(self._state, size, self._state.display.bounds, theme.colors())

    def copy(self) -> None:
        with self._request(QSize(*formats.KINDS[".png"].size)).figure() as figure:
            QGuiApplication.clipboard().setImage(figure.image())

    def save(self, suffix: str) -> None:
        window, kind = self._window, formats.KINDS[suffix]
        with asking.reporting(window, f"Could not export the {kind.title}"):
            request = self._request(QSize(*kind.size))
            if suffix in (".gif", ".py") and self._state.model.run.stop in (
                Stop.UNFINISHED,
                Stop.EMPTY,
            ):
                raise InputError("There is no finished run yet.")
            if suffix in (".png", ".gif"):
                asking.accept(dialog := SizeDialog(request.size, window))
                request = replace(request, size=QSize(*(field.value() for field in dialog.sides)))
            path = asking.save_path(
                window, f"Export {kind.title}", self._document.stem, {suffix: kind.title}
            )
            with asking.watching(window, "Drawing") as progress:
                writer = kind.prepare(request, progress)
            asking.wait_for(window, "Saving", partial(formats.write, path, writer))

    def make_homework(self) -> None:
        make_homework(self._state, self._window)

    def save_points(self) -> None:
        """Only the features in use, with labels 1 and -1, the names of many classes, or targets."""
        dataset, window = self._state.model.dataset, self._window
        points = dataset.usable
        columns = [column.take(points.rows) for column in dataset.features]
        label = Column.of_numbers("label", points.y.astype(np.float64))
        if dataset.choice.classes:
            label = Column.of_words("label", points.labels.astype(np.int32), dataset.classes)
        aims = [column.take(points.rows) for column in dataset.targets] or [label]
        table = Table.of(*columns, *aims)
        with asking.reporting(window, "Could not export the points"):
            path = asking.save_path(
                window, "Export points", f"{self._document.stem}-points", {".csv": "CSV"}
            )
            asking.wait_for(window, "Saving", partial(csv_writer.write, path, table, USUAL))
