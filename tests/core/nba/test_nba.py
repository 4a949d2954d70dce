import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core.errors import InputError
from core.files.writing.csv_writer import as_text
from core.nba import finals
from core.nba.explorer import EVERY_GAME, Explorer, Pick
from core.nba.words import describe
from core.opening import NBA, choose, kind_of, open_table

BOSTON = ["season=2021-22", "round=Finals", "team=BOS"]
LOG = """GAME_ID,GAME_DATE,MATCHUP,WL,PTS,FG_PCT,FG3_PCT,FT_PCT,AST,REB,STL
0022900002,2029-11-02,AAA @ BBB,W,100,0.5000000001,0.3,0.7,20,40,5
0022900002,2029-11-02,BBB vs. AAA,L,90,0.4,0.2,0.8,21,41,6
0022900001,2029-11-01,AAA vs. CCC,L,80,0.3,0.1,0.9,22,42,7
0022900001,2029-11-01,AAA vs. CCC,L,81,0.3,0.1,0.9,22,42,7
0022900003,2029-11-03,AAA vs. CCC,,,,,,,,
"""


def captions(dataset, row):
    return [dataset.table.columns[index].text(row) for index in dataset.choice.captions]


@pytest.fixture(scope="module")
def kaggle(shared):
    return open_table(shared / "nba" / "games.csv").table


def test_the_sample_keeps_its_order_and_names_its_games():
    boston = finals("BOS")
    assert boston.points.x[:, 0].tolist() == [0.425, 0.4, 0.483, 0.413, 0.375, 0.506]
    assert finals("GSW").points.y.tolist() == [1, 1, -1, 1, 1, -1]
    assert captions(boston, 2) == ["Game 3", "2022-06-08", "116–100"]


def test_the_sample_and_the_writer_load_no_heavy_library():
    code = (
        "import sys, core.nba, core.files.writing; core.nba.finals('BOS');"
        "print({'python_calamine', 'charset_normalizer'} & set(sys.modules))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"


def test_a_saved_table_of_games_keeps_its_titles_and_names():
    again = choose(open_table(as_text(finals("BOS").table)).table)
    assert again.features[1].title == "Three-pointers made (fraction)"
    assert (again.class_names, again.name(2)) == (("Win", "Loss"), "Game 3")
    assert choose(again.table, positive="L").class_names == ("Loss", "Win")


def test_a_game_log_is_sorted_and_accounts_for_the_rows_it_drops():
    reading = open_table(LOG)
    dataset = choose(reading.table)
    assert (kind_of(reading.table), reading.table.lines.tolist()) == (NBA, [4, 3, 2])
    assert dataset.points.x[:, 0].tolist() == [0.3, 0.4, 0.5]
    assert [(row.line, row.reason) for row in dataset.left_out()] == [
        (5, "it repeats the game on line 4"),
        (6, "the game has no statistics"),
    ]
    by_file = choose(reading.table, features=["11", "PTS"], label="WL", where=["4=W"])
    assert by_file.points.x.tolist() == [[5, 100]]


def test_a_season_game_is_named_by_its_teams_and_date():
    assert captions(choose(open_table(LOG).table), 1) == [
        *("BBB vs AAA, 2029-11-02", "2029-11-02", "90–100")
    ]


def test_at_a_neutral_site_each_team_has_its_own_score():
    dataset = choose(open_table(LOG.replace("BBB vs.", "BBB @")).table, where=["venue=neutral"])
    assert [captions(dataset, row)[::2] for row in dataset.points.rows] == [
        ["AAA vs BBB, 2029-11-02", "100–90"],
        ["BBB vs AAA, 2029-11-02", "90–100"],
    ]


def test_dates_that_could_be_read_two_ways_are_refused():
    with pytest.raises(InputError, match="day and month"):
        open_table(re.sub(r"2029-11-(\d+)", r"11/\1/2029", LOG))


def test_the_kaggle_file_gives_every_team_game_once(kaggle):
    dataset = choose(kaggle)
    assert (len(dataset.points), dataset.points.y.sum(), dataset.skipped) == (53_046, 0, 29 + 99)
    assert len(choose(kaggle, where=["team=SEA", "season=2007-08"]).points) > 80
    with pytest.raises(InputError, match="No row passes"):
        choose(kaggle, where=["team=OKC", "season=2007-08"])


def test_both_files_and_the_sample_agree_on_the_finals(shared, kaggle):
    sample = finals("BOS")
    expected = sorted((captions(sample, row), sample.points.x[row].tolist()) for row in range(6))
    for table in (kaggle, open_table(shared / "nba" / "playoffs_2016_2025.csv").table):
        boston = choose(table, where=BOSTON)
        found = zip(boston.points.rows, boston.points.x.tolist(), strict=True)
        assert [(captions(boston, row), x) for row, x in found] == expected


def test_the_explorer_offers_every_series_and_follows_a_team_between_seasons(kaggle):
    explorer = Explorer(kaggle)
    series = [name for season in explorer.seasons for name in explorer.selections(season)]
    assert sum(" v " in name for name in series) == 285
    assert len(explorer.dataset(Pick(team="")).points) == 12
    assert explorer.nearest(Pick(season="2007-08")).games == "Finals: BOS v LAL"
    assert explorer.nearest(Pick(season="2022-23")).games == EVERY_GAME


def test_a_line_is_read_as_a_trade_off_with_its_weak_points():
    text = " ".join(describe(finals("BOS"), (1.225, 1.121), -1, (1.74, 0.435)))
    for part in ("1.1 points of three", "4 points of three", "only 6 games", "includes three"):
        assert part in text
    assert "separated by field-goal percentage alone" in text
    assert "order" not in " ".join(describe(finals("BOS"), (1, 2), -1, (2, 4)))
    assert "three-point percentage against" in " ".join(describe(finals("BOS"), (1, -2), 0, None))


def test_other_data_gets_no_words():
    assert describe(choose(open_table("1,2,1\n3,4,0\n").table), (1, 1), 0, None) == []


def test_games_that_share_a_name_are_told_apart_by_their_date():
    dataset = finals("BOS")
    twice = replace(dataset, table=dataset.table.take(np.array([0, 0, 1])))
    assert [twice.name(row) for row in (0, 2)] == ["Game 6, 2022-06-16", "Game 4"]
