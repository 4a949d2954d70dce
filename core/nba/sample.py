"""The twelve box-score lines of the 2022 Finals, from NBA.com."""

import csv
from importlib import resources

import numpy as np

from core.data.dataset import Choice, Dataset
from core.data.table import Table
from core.nba import games

_SERIES = 42100400


def _table() -> Table:
    text = (resources.files("assets") / "samples" / "finals_2022.csv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    sides = [
        games.Side(
            date=row["date"],
            game_id=_SERIES + int(row["game"]),
            away=row["venue"] == "away",
            team=row["team"],
            opponent="GSW" if row["team"] == "BOS" else "BOS",
            won=row["won"] == "1",
        )
        for row in rows
    ]
    statistics = {name: np.array([float(row[name]) for row in rows]) for name in games.BASIC}
    return games.build(sides, statistics)


def finals(team: str) -> Dataset:
    """The six games of BOS or GSW: at home, then away, each newest first."""
    table = _table()
    table = table.take(np.flatnonzero(table.columns[table.names.index("team")].matches(team)))
    choice = Choice(games.default_features(table), table.names.index("won"))
    return games.with_names(Dataset(table, choice))


def finals_table() -> Table:
    """Both teams' games, in the order that a downloaded file is given."""
    table = _table()
    date, venue = (table.columns[table.names.index(name)] for name in ("date", "venue"))
    rows = sorted(range(len(table)), key=lambda row: (date.text(row), venue.text(row) == "away"))
    return table.take(np.array(rows))
