"""The small files in tests/inputs, through `train`."""

import json

import pytest

from perceptron_gui.cli import main
from tests.paths import ROOT


@pytest.fixture
def train(capsys):
    def run(command):
        name, *options = command.split()
        status = main(["train", str(ROOT / "tests" / "inputs" / name), "--json", *options])
        out, errors = capsys.readouterr()
        return (json.loads(out) if status == 0 else None), errors

    return run


@pytest.mark.parametrize(
    ("command", "weights", "bias"),
    [
        ("triples.txt", [2, -4], -1),
        ("tuples_2d.txt", [2, -4], -1),
        ("tuple_cell.tsv", [2, -4], -1),
        ("tuples_3d.txt", [3, 0, -2], 0),
        ("list_rows.txt", [2, -2], -1),
        ("table.tex", [2, -4], -1),
        ("table_ruled.tex", [2, -4], -1),
        ("math_cells.md", [3, -4], -1),
        ("pixels_label_first.csv --positive 3 --negative 7", [0, -180, 200, -80, 0], 0),
        ("pixels_label_first.csv --positive 3 --negative 7 --features 3-5", [-180, 200, -80], 0),
        ("bias_column.csv", [3, -4], -1),
        ("bias_column.csv --no-bias", [1, 3, -4], 0),
        ("yes_no_features.csv", [2, 3], -4),
        ("points_in_columns.txt --transpose", [3, 0], -1),
        ("result_with_margin.csv --label 6 --features FG%,3P%", [1.46, 0.78], -1),
        ("row_to_predict.md --positive 1 --negative=-1", [3, -1], 0),
    ],
)
def test_an_exercise_gives_its_answer(train, command, weights, bias):
    result, _ = train(command)
    assert (result["weights"], result["bias"], result["skipped"]) == (weights, bias, 0)


@pytest.mark.parametrize(
    ("command", "features", "separable"),
    [
        ("word_features.csv", ["sky = clear", "sky = wet", "warm", "windy"], True),
        ("several_targets.csv --label t1", ["x1", "x2"], False),
    ],
)
def test_the_verdict_is_on_the_features_that_were_meant(train, command, features, separable):
    result, _ = train(command)
    assert (result["features"], result["separable"]) == (features, separable)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pixels_label_first.csv", "“column 1” has 3 classes"),
        ("points_in_columns.txt", "--transpose"),
        ("sparse.libsvm", "LIBSVM"),
        ("late_point.csv", "Line 302"),
        ("triples.txt --separator ab", "one character"),
    ],
)
def test_a_doubt_stops_the_command_with_its_cause(train, command, cause):
    result, errors = train(command)
    assert result is None
    assert cause in errors


def test_an_assumed_encoding_is_named(train):
    assert "cp1252" in train("cyrillic.csv")[1]
    result, errors = train("cyrillic.csv --encoding cp1251")
    assert (result["features"], errors) == (["рост", "вес"], "")


def test_a_single_class_is_remarked_on(train):
    assert "one class" in train("bias_column.csv --where x1=2")[1]
