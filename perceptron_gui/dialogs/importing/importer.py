"""The dialog for a table that is more than two features and a label."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from core import opening
from core.data.dataset import Choice, Dataset
from core.errors import InputError
from core.files.choosing import checking, guessing
from core.files.reading import Reading
from core.progress import Progress
from core.text.numbers import counted
from perceptron_gui.dialogs.choosing.chooser import Chooser
from perceptron_gui.dialogs.choosing.scatter import Scatter
from perceptron_gui.dialogs.importing.form_bar import FormBar
from perceptron_gui.dialogs.importing.left_out import LeftOutDialog
from perceptron_gui.dialogs.importing.preview import Preview
from perceptron_gui.widgets import controls
from perceptron_gui.widgets.jobs import Job
from perceptron_gui.widgets.parts import column, size_for_screen

_BUTTON = QDialogButtonBox.StandardButton


class ImportDialog(QDialog):
    dataset: Dataset
    reading: Reading
    """These two are there once the dialog is accepted."""

    def __init__(
        self,
        source: Path | str,
        reading: Reading | None,
        parent: QWidget | None = None,
        bias: bool = True,
        many: bool = False,
    ) -> None:
        """A `source` that is a string is pasted text. Without a `reading`, it is read here."""
        super().__init__(parent)
        self._source, self._bias, self._job = source, bias, Job(self)
        self._many = many
        self.altered = False
        """Whether the user has changed the format or the choice that was proposed."""
        self.setWindowTitle(f"Open {source.name}" if isinstance(source, Path) else "Paste cells")
        size_for_screen(self, 1000, 620)
        self.form_bar, self.preview, self.scatter = FormBar(), Preview(), Scatter()
        self.form_bar.offer("encoding", isinstance(source, Path))
        self.preview.setMinimumHeight(160)
        self.chooser = Chooser(rows=False)
        self.chooser.bias = bias
        self.chooser.setFixedWidth(330)
        self.summary, self.problem = controls.label(), controls.label("error")
        self.doubt = controls.label("error")
        """Why the guess may be wrong, until the user makes a choice of their own."""
        self.left_out = controls.button("", "List the rows left out")
        self._busy = controls.busy_bar(self._job)
        self._busy.setFixedWidth(120)
        buttons = QDialogButtonBox(_BUTTON.Ok | _BUTTON.Cancel)
        self.open_button = buttons.button(_BUTTON.Ok)
        self.open_button.setText("Open")
        self._lay_out(buttons)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._job.cancel)
        self.form_bar.changed.connect(self._read_again)
        self.chooser.chosen.connect(self._choose)
        self.left_out.clicked.connect(self._list_left_out)
        if reading is None:
            self._read()
        else:
            self._show_reading(reading)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        middle = QHBoxLayout()
        middle.setSpacing(12)
        middle.addLayout(column(self.chooser, None))
        middle.addWidget(self.scatter, 1)
        bottom = QHBoxLayout()
        bottom.addWidget(self.summary, 1)
        for widget in (self._busy, self.left_out, buttons):
            bottom.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.form_bar)
        layout.addWidget(self.preview, 2)
        layout.addLayout(middle, 3)
        layout.addWidget(self.doubt)
        layout.addWidget(self.problem)
        layout.addLayout(bottom)

    def _wait(self, text: str) -> None:
        """Until the next result is in, there is nothing to open."""
        self.open_button.setEnabled(False)
        self.left_out.hide()
        self.problem.hide()
        self.doubt.hide()
        self.summary.setText(text)

    def _read(self) -> None:
        self._wait("Reading…")
        self.chooser.setEnabled(False)
        work = partial(opening.open_table, self._source, self.form_bar.form)
        self._job.start(work, self._show_reading, self._show_unread)

    def _read_again(self) -> None:
        self.altered = True
        self._read()

    def _show_reading(self, reading: Reading) -> None:
        self.reading = reading
        self.form_bar.show_detected(reading)
        self.preview.show_table(reading.table)
        self._wait("Looking at the columns…")
        self.chooser.setEnabled(False)
        work = partial(_guess, reading, self._bias, self._many)
        self._job.start(work, self._show_guess, self._show_unusable)

    def _show_guess(self, guess: tuple[Dataset, str]) -> None:
        dataset, doubt = guess
        self.doubt.setText(doubt)
        self.doubt.setVisible(bool(doubt))
        self.chooser.show_dataset(dataset)
        self.chooser.setEnabled(True)
        self.chooser.show()
        self._choose_from(dataset)

    def _choose(self, choice: Choice) -> None:
        self.altered = True
        self.doubt.hide()
        self._choose_from(Dataset(self.dataset.table, choice))

    def _choose_from(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.open_button.setEnabled(False)
        self.preview.mark(dataset.choice)
        self._job.start(partial(_count, dataset), self._show_points, self._show_fault)

    def _show_points(self, summary: str) -> None:
        self.problem.hide()
        self.scatter.show_dataset(self.dataset)
        self.summary.setText(summary)
        self.left_out.setText(f"{counted(self.dataset.skipped, 'row')} left out…")
        self.left_out.setVisible(self.dataset.skipped > 0)
        yet_to_label = len(self.dataset.table) == len(self.dataset.to_predict)
        self.open_button.setEnabled(len(self.dataset.usable) > 0 or yet_to_label)

    def _show_unread(self, error: InputError) -> None:
        self.preview.show_table(None)
        self._show_unusable(error)

    def _show_unusable(self, error: InputError) -> None:
        self.chooser.hide()
        self._show_fault(error)

    def _show_fault(self, error: InputError) -> None:
        self._wait("")
        self.scatter.show_dataset(None)
        self.problem.setText(error.cause)
        self.problem.show()

    def _list_left_out(self) -> None:
        dialog = LeftOutDialog(self.dataset, self)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def _guess(reading: Reading, bias: bool, many: bool, progress: Progress) -> tuple[Dataset, str]:
    """The likeliest choice, and the doubts about it."""
    doubts, table = [], reading.table
    if reading.assumed_encoding:
        doubts.append("The text is not Unicode. If its letters look wrong, choose its encoding.")
    try:
        opening.choose(table, bias=bias, many=many)
    except InputError as error:
        doubts.append(error.cause)
    if guessing.has_points_in_columns(table):
        doubts.append("If so, tick “Points in columns”.")
    try:
        return opening.default_dataset(table, bias, many), " ".join(doubts)
    except InputError as error:
        raise InputError(" ".join(doubts) or error.cause) from error


def _count(dataset: Dataset, progress: Progress) -> str:
    """Work out the points, off the window's thread, and say what they are."""
    checking.check(dataset)
    points = dataset.usable
    positives = int(np.count_nonzero(points.y > 0))
    text = (
        f"{counted(len(points), 'point')} with "
        f"{counted(len(dataset.features), 'feature')}: "
        f"{positives:,} are +1 and {len(points) - positives:,} are −1."
    )
    if classes := len(dataset.choice.classes):
        text = f"{text.partition(':')[0]}, in {classes} classes."
    if dataset.targets:
        text = f"{text.partition(':')[0]} and {counted(len(dataset.targets), 'target')}."
    rows = len(dataset.table) + len(dataset.table.left_out)
    if others := rows - len(points) - dataset.skipped:
        text += f" In neither class: {counted(others, 'row')}."
    return text + " The plot shows the first two features." * (len(dataset.features) > 2)
