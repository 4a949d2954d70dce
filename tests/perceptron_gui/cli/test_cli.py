import csv
import json
import subprocess
import sys

import pytest

from perceptron_gui.cli import main
from tests.paths import ROOT


@pytest.fixture
def train(capsys):
    def run(*words):
        assert main(["train", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_the_json_of_or(train):
    assert train("--sample", "or") == {
        "points": 4,
        "positives": 3,
        "skipped": 0,
        "features": ["x1", "x2"],
        "unused": {},
        "positive_class": "1",
        "weights": [2, 2],
        "bias": -1,
        "updates": 9,
        "passes": 6,
        "converged": True,
        "wrong": 0,
        "accuracy": 1,
        "arithmetic": "exact",
        "separable": True,
        "margin": pytest.approx(8**-0.5),
        "max_margin": pytest.approx(8**-0.5),
        "mistake_bound": pytest.approx(27),
        "layers": None,
        "loss": None,
        "classes": None,
        "alphas": None,
    }


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "--sample xor",
            {"converged": False, "separable": False, "margin": None, "mistake_bound": None},
        ),
        ("--sample nba-boston", {"weights": [1.225, 1.121], "bias": -1, "separable": True}),
        ("--sample nba-golden-state --passes 100", {"wrong": 3, "passes": 100, "separable": False}),
        ("--sample nba-golden-state --variant pocket", {"wrong": 1, "pocket_update": 254}),
        (
            "--sample and --rule numpy",
            {"bias": -0.20000000000000004, "updates": 8, "arithmetic": "float"},
        ),
        ("--sample and --rule numpy --arithmetic exact", {"bias": -0.3, "updates": 11}),
        ("--sample and --rule li-hang", {"passes": None, "converged": True}),
        ("--sample and --tie negative", {"updates": 10}),
        ("--sample or --no-bias", {"bias": 0, "separable": False}),
        ("--sample or --start=2,2,-1", {"updates": 0, "passes": 1, "mistake_bound": None}),
        (
            "--sample xor --expand quadratic",
            {"converged": True, "features": ["x1", "x2", "x1²", "x1·x2", "x2²"]},
        ),
        (
            "--sample xor --hidden=2,2,-1 --hidden=-3,-2,4",
            {"converged": True, "features": ["h₁", "h₂"]},
        ),
        ("--sample nba-boston --features fg_pct", {"weights": [2.131], "positive_class": "Win"}),
        ("--sample blobs --size 50 --test-share 0.2", {"points": 40, "test_points": 10}),
        ("--sample or --pick 4,1 --passes 1", {"weights": [1, 1], "bias": 0}),
    ],
)
def test_options(train, words, expected):
    result = train(*words.split())
    assert {key: result[key] for key in expected} == expected


def test_the_real_nba_file(train, shared):
    path = shared / "nba" / "games.csv"
    finals = train(
        path, "--where", "season=2021-22", "--where", "round=Finals", "--where", "team=BOS"
    )
    assert (finals["points"], finals["weights"], finals["bias"]) == (6, [1.74, 0.435], -1)
    league = train(path, "--passes", 2)
    assert (league["points"], league["positives"]) == (53_046, 26_523)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "FILE or --sample"),
        ("missing.csv", "missing.csv"),
        ("--sample nor", "invalid choice"),
        ("--sample or --rate 0", "above 0"),
        ("--sample or --rate nan", "not a number"),
        ("--sample or --passes ten", "not a number"),
        ("--sample or --start=1,2", "Give 3"),
        ("--sample or --first-row 5", "4 points"),
        ("--sample or --features x9", "x9"),
        ("--sample or --size 9", "generated"),
        ("--sample or --trace out.doc", ".csv"),
        ("--sample or --trace no/such/folder.csv", "Cannot write"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(capsys, words, cause):
    assert main(["train", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_rows_left_out_are_counted_and_listed(capsys, tmp_path):
    (path := tmp_path / "gaps.csv").write_text("a,b,y\n1,2,1\n3,NA,1\n0,1,-1\n2,5,1\n")
    assert main(["train", str(path), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["skipped"] == 1
    assert err == "Skipped line 3: b is missing\n"


def test_traces_keep_names_as_text_and_never_replace_the_data(train, tmp_path):
    text = "=a|b,R&D_1,y\n1,0,1\n-1,0,-1\n"
    (path := tmp_path / "in.csv").write_text(text)
    for suffix in ("csv", "md", "tex"):
        train(path, "--trace", tmp_path / f"out.{suffix}")
    rows = list(csv.reader((tmp_path / "out.csv").read_text().splitlines()))
    assert rows[0][3:] == [
        "rule",
        "start",
        "'=a|b",
        "R&D_1",
        "label",
        "score",
        "output",
        "result",
        "w(=a|b)",
        "w(R&D_1)",
        "bias",
    ]
    assert [row[:3] + row[5:] for row in rows[1:3]] == [
        ["1", "1", "1", "1", "0", "1", "0", "0", "wrong", "1", "0", "1"],
        ["2", "1", "2", "-1", "0", "-1", "0", "0", "wrong", "2", "0", "0"],
    ]
    assert r"| =a\|b | R\&D\_1 |" in (tmp_path / "out.md").read_text("utf-8")
    assert r"& =a\textbar{}b & R\&D\_1 &" in (tmp_path / "out.tex").read_text()
    assert main(["train", str(path), "--trace", str(path)]) == 2
    assert path.read_text() == text


def test_a_small_job_imports_no_heavy_library():
    code = "import sys, main; main.main(['train', '--sample', 'or']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True, cwd=ROOT
    ).stdout.split()
    assert "core.learners.perceptron.learning_rule" in loaded
    assert not {"PySide6", "numba", "pandas", "scipy"} & set(loaded)
