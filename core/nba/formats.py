"""Recognising the two NBA files that people download, and turning them into our one table."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import numpy as np

from core.arrays import Floats
from core.data.table import Column, LeftOut, Table
from core.errors import InputError
from core.nba import games
from core.nba.teams import abbreviation
from core.text.cells import fold, quote

_KAGGLE = {"game_date_est", "game_id", "home_team_id", "visitor_team_id", "home_team_wins"}
_KAGGLE |= {f"{name}_{venue}" for name in games.BASIC for venue in ("home", "away")}
_LOG = {"game_id", "game_date", "matchup", "wl", *games.BASIC}
_NOT_STATISTICS = re.compile(r"(.*_)?id|index|unnamed.*|column \d+|season.*|video_available|won")
_RENAMED = {"wl": "won", "team_abbreviation": "team"}
_RENAMED |= {"game_date": "date", "game_date_est": "date", "season_id": "season"}
_MATCHUP = re.compile(r"\s*(\w+)\s+(@|vs\.?)\s+(\w+)\s*", re.I)
_DATE_FORMS = ["%Y-%m-%d", "%Y/%m/%d", "%b %d, %Y", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y"]
_DATE_FORMS += ["%m/%d/%y", "%d/%m/%y", "%d-%m-%Y", "%d-%b-%y", "%d %b %Y", "%Y%m%d"]

type _Columns = Mapping[str, Column]
type _Found = Iterator[tuple[int, games.Side | None]]
"""Each side with its row in the file; None for a row that does not say who played or won."""


def normalise(table: Table) -> Table | None:
    """The team-game table, or None if this is neither format."""
    columns = {_key(column.name): column for column in table.columns}
    if kaggle := columns.keys() >= _KAGGLE:
        found, names = _kaggle_sides(columns), list(games.BASIC)
    elif columns.keys() >= _LOG and "player_id" not in columns:
        found, names = _log_sides(columns), [*games.BASIC, *_further_statistics(columns)]
    else:
        return None

    def statistic(name: str, away: bool) -> Floats:
        return columns[f"{name}_{'away' if away else 'home'}" if kaggle else name].numbers

    blank = np.all([np.isnan(statistic(n, a)) for n in games.BASIC for a in (False, True)], axis=0)
    kept: dict[tuple[int, str], tuple[games.Side, int]] = {}
    faults: dict[int, str] = {}
    for row, side in found:
        if blank[row]:
            faults[row] = "the game has no statistics"
        elif side is None:
            faults[row] = "its game ID, date, teams or result cannot be read"
        elif (first := kept.setdefault((side.game_id, side.team), (side, row))[1]) != row:
            faults[row] = f"it repeats the game on line {table.lines[first]}"

    if faults and not kept:
        row, reason = next(iter(faults.items()))
        raise InputError(f"No NBA game can be used. On line {table.lines[row]}, {reason}.")

    ordered = sorted(kept.values(), key=lambda pair: pair[0][:3])
    sides = [side for side, _ in ordered]
    rows = np.array([row for _, row in ordered], np.int64)
    away = np.array([side.away for side in sides], bool)
    statistics = {}
    for name in names:
        values = np.where(away, statistic(name, True)[rows], statistic(name, False)[rows])
        # The files carry float noise, such as 0.48200000000000004.
        statistics[name] = np.array([round(float(value), 3) for value in values])
    built = games.build(sides, statistics)
    dropped = (LeftOut(int(table.lines[row]), reason) for row, reason in faults.items())
    left_out = tuple(sorted([*table.left_out, *dropped], key=lambda each: each.line))
    return replace(
        built, lines=table.lines[rows], left_out=left_out, aliases=_aliases(table, built)
    )


def _key(name: str) -> str:
    return fold(name).replace(" ", "_")


def _kaggle_sides(columns: _Columns) -> _Found:
    names = ("game_id", "home_team_id", "visitor_team_id", "home_team_wins")
    facts = zip(*(columns[name].numbers.tolist() for name in names), strict=True)
    for row, (date, numbers) in enumerate(
        zip(_dates(columns["game_date_est"]), facts, strict=True)
    ):
        if (
            not date
            or not all(number.is_integer() for number in numbers)
            or numbers[3] not in (0, 1)
        ):
            yield row, None
            continue
        game_id, home_id, away_id, home_won = map(int, numbers)
        year = games.start_year(game_id)
        home, away = abbreviation(home_id, year), abbreviation(away_id, year)
        yield row, games.Side(date, game_id, False, home, away, home_won == 1)
        yield row, games.Side(date, game_id, True, away, home, home_won == 0)


def _log_sides(columns: _Columns) -> _Found:
    for row, date in enumerate(_dates(columns["game_date"])):
        game_id, result = float(columns["game_id"].numbers[row]), fold(columns["wl"].text(row))
        matchup = _MATCHUP.fullmatch(columns["matchup"].text(row))
        if date and game_id.is_integer() and matchup and result in ("w", "l"):
            team, mark, opponent = matchup.groups()
            yield row, games.Side(date, int(game_id), mark == "@", team, opponent, result == "w")
        else:
            yield row, None


def _further_statistics(columns: _Columns) -> list[str]:
    return [
        name
        for name, column in columns.items()
        if name not in _LOG and column.numeric and not _NOT_STATISTICS.fullmatch(name)
    ]


def _dates(column: Column) -> list[str]:
    """Each row's date as 2022-06-16, or nothing. A spreadsheet may have respelled them all."""
    cells = [
        re.sub(r"[T ]\d+:.*", "", column.text(row).strip()) for row in range(len(column.codes))
    ]
    texts, readings = set(cells), []
    for form in _DATE_FORMS:
        reading = {}
        for text in texts:
            with suppress(ValueError):
                reading[text] = datetime.strptime(text, form).date().isoformat()
        readings.append(reading)
        if len(reading) == len(texts) and "/" not in form:
            break
    best = max(readings, key=len)
    if any(len(other) == len(best) and other != best for other in readings):
        raise InputError(
            f"In dates such as {quote(min(best))}, day and month cannot be told apart. "
            "Write them as 2022-06-16."
        )
    return [best.get(cell, "") for cell in cells]


def _aliases(source: Table, built: Table) -> dict[str, str]:
    aliases = {}
    for number, name in enumerate(map(fold, source.names), 1):
        if (ours := _RENAMED.get(_key(name), _key(name))) in built.names:
            aliases[name] = aliases[str(number)] = ours
    return aliases
