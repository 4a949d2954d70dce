"""NBA.com's team IDs. A team keeps its ID when it moves or is renamed."""

_FIRST_ID = 1610612737
_TODAY = (
    "ATL BOS CLE NOP CHI DAL DEN GSW HOU LAC LAL MIA MIL MIN BKN "
    "NYK ORL IND PHI PHX POR SAC SAS OKC TOR UTA MEM WAS DET CHA"
)
_BY_ID = dict(enumerate(_TODAY.split(), _FIRST_ID))
_FORMERLY = {
    "OKC": ((2007, "SEA"),),
    "BKN": ((2011, "NJN"),),
    "NOP": ((2004, "NOH"), (2006, "NOK"), (2012, "NOH")),
}
"""Older abbreviations, each with the starting year of its last season."""


def abbreviation(team_id: int, year: int) -> str:
    today = _BY_ID.get(team_id, str(team_id))
    return next((name for last, name in _FORMERLY.get(today, ()) if year <= last), today)
