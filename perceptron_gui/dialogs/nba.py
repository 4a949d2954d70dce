"""The NBA explorer: pick games and statistics from the bundled Finals or a downloaded file."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from core import opening
from core.data.dataset import Dataset
from core.errors import InputError
from core.nba.explorer import Explorer, Pick
from core.nba.sample import finals_table
from core.progress import Progress
from core.text.numbers import counted
from perceptron_gui.dialogs.choosing.scatter import Scatter
from perceptron_gui.widgets import controls
from perceptron_gui.widgets.jobs import Job

_SETTING = "nba/file"
_BUTTON = QDialogButtonBox.StandardButton
_WHERE_FROM = (
    "For every game from 2003 to 2022, download <b>games.csv</b> from "
    '<a href="https://www.kaggle.com/datasets/nathanlauga/nba-games">NBA games data</a> '
    "by Nathan Lauga on Kaggle. A team game log saved by nba_api opens too. "
    "The statistics are from NBA.com, for non-commercial use."
)


class NbaDialog(QDialog):
    dataset: Dataset
    title: str

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("NBA games")
        self.resize(900, 480)
        self._job = Job(self)
        self.season, self.games = controls.combo("Season"), controls.combo("Games")
        self.team = controls.combo("Team")
        self.across, self.up = controls.combo("Across"), controls.combo("Up")
        self.scatter = Scatter()
        self.source, self.summary = controls.label("heading"), controls.label()
        self.problem = controls.label("error")
        self.browse = controls.button("Open an NBA file…", "Open an NBA file")
        self._busy = controls.busy_bar(self._job)
        buttons = QDialogButtonBox(_BUTTON.Ok | _BUTTON.Cancel)
        self.open_button = buttons.button(_BUTTON.Ok)
        self.open_button.setText("Use these games")
        self._lay_out(buttons)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._job.cancel)
        self.browse.clicked.connect(self._browse)
        for box in (self.season, self.games, self.team, self.across, self.up):
            box.activated.connect(self._repick)
        self._pick = Pick()
        self._explore(Explorer(finals_table()), "The 2022 Finals, bundled")
        if remembered := str(QSettings().value(_SETTING, "", type=str)):
            self.open_file(Path(remembered))

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        form = controls.form()
        for box in (self.season, self.games, self.team, self.across, self.up):
            form.addRow(box.accessibleName(), box)
        where_from = QLabel(_WHERE_FROM, wordWrap=True, openExternalLinks=True)
        where_from.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        where_from.setProperty("role", "note")
        side = QWidget()
        side.setFixedWidth(350)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 6, 0)
        column.addWidget(self.source)
        column.addLayout(form)
        column.addStretch()
        for widget in (self.problem, where_from, self.browse, self._busy):
            column.addWidget(widget)
        top, bottom = QHBoxLayout(), QHBoxLayout()
        top.addWidget(side)
        top.addWidget(self.scatter, 1)
        bottom.addWidget(self.summary, 1)
        bottom.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addLayout(top, 1)
        layout.addLayout(bottom)

    def open_file(self, path: Path) -> None:
        self.problem.hide()
        self._job.start(partial(_read, path), partial(self._opened, path), self._show_fault)

    def _browse(self) -> None:
        kinds = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open an NBA file", "", kinds)[0]:
            self.open_file(Path(name))

    def _opened(self, path: Path, explorer: Explorer) -> None:
        QSettings().setValue(_SETTING, str(path.resolve()))
        self._explore(explorer, path.name)

    def _show_fault(self, error: InputError) -> None:
        self.problem.setText(error.cause)
        self.problem.show()

    def _explore(self, explorer: Explorer, source: str) -> None:
        self._explorer = explorer
        self.source.setText(source)
        self.problem.hide()
        self._show(self._pick)

    def _repick(self) -> None:
        across, up = self.across.currentData(), self.up.currentData()
        if across == up:
            across, up = self._pick.up, self._pick.across
        boxes = (self.season, self.games, self.team)
        season, games, team = (box.currentData() for box in boxes)
        self._show(Pick(season, games, team, across, up))

    def _show(self, wanted: Pick) -> None:
        explorer = self._explorer
        pick = self._pick = explorer.nearest(wanted)
        seasons = [(season or "All seasons", season) for season in explorer.seasons]
        games = [(name, name) for name in explorer.selections(pick.season)]
        teams = [(team or "All teams", team) for team in explorer.teams(pick.season, pick.games)]
        statistics = [(title, name) for name, title in explorer.statistics.items()]
        controls.fill(self.season, seasons, pick.season)
        controls.fill(self.games, games, pick.games)
        controls.fill(self.team, teams, pick.team)
        controls.fill(self.across, statistics, pick.across)
        controls.fill(self.up, statistics, pick.up)

        self.dataset, self.title = explorer.dataset(pick), pick.title
        points = self.dataset.usable
        wins = int(np.count_nonzero(points.y > 0))
        self.summary.setText(
            f"{counted(len(points), 'point')}, one for each team and game: "
            f"{wins:,} won and {len(points) - wins:,} lost."
        )
        self.scatter.show_dataset(self.dataset)
        self.open_button.setEnabled(len(points) > 0)


def _read(path: Path, progress: Progress) -> Explorer:
    reading = opening.open_table(path, progress=progress)
    if opening.kind_of(reading.table) is not opening.NBA or not len(reading.table):
        raise InputError(f"{path.name} is neither Kaggle's games.csv nor an NBA.com team game log.")
    return Explorer(reading.table)
