"""The one table that all NBA data becomes: a row for each team and game."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.table import Column, Table
from core.files.choosing.choosing import Request
from core.files.choosing.finding import find_column
from core.text.cells import fold, spell

STAGES = {1: "Preseason", 2: "Regular season", 5: "Play-in", 4: "Playoffs"}
ROUNDS = {1: "First round", 2: "Conference semifinals", 3: "Conference finals", 4: "Finals"}
TITLES = {
    "pts": "Points",
    "fg_pct": "Field goals made (fraction)",
    "fg3_pct": "Three-pointers made (fraction)",
    "ft_pct": "Free throws made (fraction)",
    "ast": "Assists",
    "reb": "Rebounds",
    "min": "Minutes",
    "fgm": "Field goals made",
    "fga": "Field goals attempted",
    "fg3m": "Three-pointers made",
    "fg3a": "Three-pointers attempted",
    "ftm": "Free throws made",
    "fta": "Free throws attempted",
    "oreb": "Offensive rebounds",
    "dreb": "Defensive rebounds",
    "stl": "Steals",
    "blk": "Blocks",
    "tov": "Turnovers",
    "pf": "Fouls",
    "plus_minus": "Point difference",
}
BASIC = ("pts", "fg_pct", "fg3_pct", "ft_pct", "ast", "reb")
"""The statistics that every format has."""
FEATURES = ("fg_pct", "fg3_pct")

_RESULTS = {"w": "1", "win": "1", "l": "-1", "loss": "-1", "0": "-1"}
_FACTS = ("season", "stage", "round", "date", "team", "opponent", "venue")
_CAPTIONS = ("game", "date", "score")


class Side(NamedTuple):
    """One team's part in one game."""

    date: str
    game_id: int
    """NBA.com's: stage, two digits of the year, then for playoffs 00, round, series and game."""
    away: bool
    team: str
    opponent: str
    won: bool


def start_year(game_id: int) -> int:
    year = game_id // 10**5 % 100
    return year + (1900 if year >= 46 else 2000)


def build(sides: Sequence[Side], statistics: Mapping[str, Floats]) -> Table:
    """The table of `sides`, in their order."""
    scored: dict[int, dict[str, str]] = defaultdict(dict)
    visitors: Counter[int] = Counter(side.game_id for side in sides if side.away)
    for side, points in zip(sides, statistics["pts"], strict=True):
        scored[side.game_id][side.team] = spell(points)

    def score(side: Side) -> str:
        own, other = (scored[side.game_id].get(team) for team in (side.team, side.opponent))
        return f"{own}–{other}" if other else f"{own} points"

    def venue(side: Side) -> str:
        """A game log marks both teams as visitors at a neutral site."""
        return "neutral" if visitors[side.game_id] > 1 else "away" if side.away else "home"

    def name(side: Side) -> str:
        if _round(side.game_id):
            return f"Game {side.game_id % 10}"
        return f"{side.team} {'at' if venue(side) == 'away' else 'vs'} {side.opponent}, {side.date}"

    years = (start_year(side.game_id) for side in sides)
    return Table.of(
        Column.of_text("season", (f"{year}-{(year + 1) % 100:02}" for year in years)),
        Column.of_text("stage", (STAGES.get(side.game_id // 10**7, "Other") for side in sides)),
        Column.of_text("round", (_round(side.game_id) for side in sides)),
        Column.of_text("date", (side.date for side in sides)),
        Column.of_text("team", (side.team for side in sides)),
        Column.of_text("opponent", (side.opponent for side in sides)),
        Column.of_text("venue", map(venue, sides)),
        *(Column.of_numbers(key, row, TITLES.get(key, "")) for key, row in statistics.items()),
        Column.of_text("game", map(name, sides)),
        Column.of_text("score", map(score, sides)),
        Column.of_numbers("won", np.array([1.0 if side.won else -1.0 for side in sides])),
    )


def _round(game_id: int) -> str:
    return ROUNDS.get(game_id // 100 % 10, "") if game_id // 10**7 == 4 else ""


def is_games(table: Table) -> bool:
    return {*_FACTS, "fg_pct", "fg3_pct", "won"} <= set(table.names)


def default_features(table: Table) -> tuple[int, ...]:
    return tuple(map(table.names.index, FEATURES))


def restated(table: Table, request: Request) -> Request:
    """The request with W, L and the like as the values that `won` has."""

    def value(column: str | None, option: str, word: str) -> str:
        is_result = not column or table.names[find_column(table, column, option)] == "won"
        return _RESULTS.get(fold(word), word) if is_result else word

    label, result = request.get("label"), request.copy()
    if positive := request.get("positive"):
        result["positive"] = value(label, "--label", positive)
    if negative := request.get("negative"):
        result["negative"] = value(label, "--label", negative)
    filters = (text.partition("=") for text in request.get("where", ()))
    result["where"] = [
        name + equals + (word and value(name, "--where", word)) for name, equals, word in filters
    ]
    return result


def winning_side(dataset: Dataset) -> int | None:
    """+1 or −1, for the class that is the wins; None if the classes are something else."""
    choice = dataset.choice
    by_result = dataset.label.name == "won" and choice.threshold is None
    sides = {("1", "-1"): 1, ("-1", "1"): -1}
    return sides.get((choice.positive, choice.negative or "")) if by_result else None


def with_names(dataset: Dataset) -> Dataset:
    """With the titles of statistics and the names of classes and games, if the data is NBA."""
    table, choice = dataset.table, dataset.choice
    if not is_games(table):
        return dataset
    if any(column.name in TITLES and not column.title for column in table.columns):
        columns = (replace(column, title=TITLES.get(column.name, "")) for column in table.columns)
        table = replace(table, columns=tuple(columns))
    names = {1: ("Win", "Loss"), -1: ("Loss", "Win"), None: None}
    choice = replace(
        choice,
        class_names=names[winning_side(dataset)],
        captions=tuple(table.names.index(name) for name in _CAPTIONS if name in table.names),
    )
    return Dataset(table, choice)
