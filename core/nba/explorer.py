"""What there is to pick in a table of games, and the filters that a pick stands for."""

from dataclasses import dataclass, replace

from core.data.dataset import Choice, Dataset
from core.data.table import Table
from core.files.choosing.checking import check
from core.files.choosing.guessing import guess_features
from core.nba import games

EVERY_GAME = "All games"

type _Filters = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Pick:
    season: str = "2021-22"
    """Empty for all seasons."""
    games: str = "Finals: BOS v GSW"
    """All games, a stage or a series."""
    team: str = "BOS"
    """Empty for all teams."""
    across: str = "fg_pct"
    up: str = "fg3_pct"

    @property
    def title(self) -> str:
        what = "" if self.games == EVERY_GAME else self.games
        return ", ".join(filter(None, (self.team or "NBA", self.season, what)))


class Explorer:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._label = table.names.index("won")
        self.statistics = {
            name: games.TITLES.get(name, name)
            for name in (table.names[index] for index in guess_features(table, self._label))
        }
        check(Dataset(table, Choice(tuple(map(table.names.index, self.statistics)), self._label)))
        self._teams: dict[tuple[str, str], set[str]] = {}
        self._filters: dict[str, _Filters] = {EVERY_GAME: ()}
        names = ("season", "stage", "round", "team", "opponent")
        columns = [table.columns[table.names.index(name)] for name in names]
        for row in range(len(table)):
            self._note(*(column.text(row) for column in columns))
        self.seasons = [*sorted({season for season, _ in self._teams} - {""}, reverse=True), ""]

    def _note(self, season: str, stage: str, round_: str, team: str, opponent: str) -> None:
        self._filters[stage] = (("stage", stage),)
        places = [(s, selection) for s in (season, "") for selection in (EVERY_GAME, stage)]
        if round_:
            self._filters[round_] = (("round", round_),)
            pair = sorted((team, opponent))
            series = f"{round_}: {' v '.join(pair)}"
            # A team plays one series in a round, so the round and the two teams name it.
            self._filters[series] = (("round", round_), *(("team", each) for each in pair))
            places += [(season, series), ("", round_)]
        for place in places:
            self._teams.setdefault(place, set()).add(team)

    def selections(self, season: str) -> list[str]:
        """All games, then the stages, then the series from the Finals back."""
        order = [EVERY_GAME, *games.STAGES.values(), *reversed(games.ROUNDS.values())]
        rank = {name: place for place, name in enumerate(order)}
        found = (selection for each, selection in self._teams if each == season)
        return sorted(found, key=lambda name: (rank.get(name.partition(":")[0], len(rank)), name))

    def teams(self, season: str, selection: str) -> list[str]:
        return ["", *sorted(self._teams.get((season, selection), ()))]

    def nearest(self, pick: Pick) -> Pick:
        """The pick itself if it can be had; otherwise as much of it as can."""
        season = pick.season if pick.season in self.seasons else self.seasons[0]
        offered = self.selections(season)
        alike = [s for s in offered if s.partition(":")[0] == pick.games.partition(":")[0]]
        alike.sort(key=lambda s: (s != pick.games, pick.team not in self.teams(season, s)))
        selection = alike[0] if alike else EVERY_GAME
        team = pick.team if pick.team in self.teams(season, selection) else ""
        if not {pick.across, pick.up} <= self.statistics.keys():
            pick = Pick()
        return replace(pick, season=season, games=selection, team=team)

    def dataset(self, pick: Pick) -> Dataset:
        """The whole table, with the pick as filters that can be changed later."""
        filters = [("season", pick.season), *self._filters[pick.games]]
        if pick.team:
            filters = [*(each for each in filters if each[0] != "team"), ("team", pick.team)]
        index = self.table.names.index
        where = tuple((index(name), value) for name, value in filters if value)
        choice = Choice((index(pick.across), index(pick.up)), self._label, where=where)
        return games.with_names(Dataset(self.table, choice))
