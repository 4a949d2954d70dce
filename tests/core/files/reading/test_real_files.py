import json

import numpy as np
import pytest

from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.reading import Format, read
from core.files.writing.csv_writer import write

REFUSED = {
    "udacity_whole_line_quoted.csv": "whole line is in quotes",
    "pumpkin_cp850.csv": "encoding",
    "weka_iris.arff": "ARFF",
    "hash_comments_not_a_table.txt": "not a table",
    "mlb_percent_no_label.csv": "No column has two classes",
}
FORMS = {
    "perceptron_three_sheets.xlsx": Format(sheet="academico"),
    "pumpkin_cp850.csv": Format(encoding="cp850"),
}


@pytest.fixture
def manifest(shared):
    entries = json.loads((shared / "files" / "manifest.json").read_text("utf-8"))["files"]
    return {shared / "files" / entry["file"]: entry for entry in entries}


@pytest.mark.parametrize(("name", "cause"), REFUSED.items())
def test_a_file_that_gives_no_points_by_itself_says_why(shared, name, cause):
    with pytest.raises(InputError, match=cause):
        choose(read(shared / "files" / name).table)


def test_every_other_file_has_its_right_reading(manifest):
    for path, entry in manifest.items():
        if path.name in REFUSED.keys() - FORMS.keys():
            continue
        table = read(path, FORMS.get(path.name, Format())).table
        features = [str(number) for number in entry["features"]]
        for value, count in entry["classes"].items():
            dataset = choose(table, features=features, label=str(entry["label"]), positive=value)
            assert np.count_nonzero(dataset.labels > 0) == count, path.name
        sums = [np.nansum(column.numbers) for column in dataset.features]
        assert sums == pytest.approx(entry["feature_sums"]), path.name
        assert (len(table), dataset.skipped) == (entry["rows"], entry["rows_with_missing"])
        if len(entry["classes"]) == 2:
            assert choose(table).choice.label == dataset.choice.label, path.name


def test_percent_cells_are_numbers(shared, manifest):
    path = shared / "files" / "mlb_percent_no_label.csv"
    columns = read(path).table.columns
    sums = [columns[number - 1].numbers.sum() for number in manifest[path]["features"]]
    assert sums == pytest.approx(manifest[path]["feature_sums"])


def test_a_rewritable_file_is_written_back_byte_for_byte(manifest, tmp_path):
    readings = {path: read(path) for path in manifest if path.name not in REFUSED}
    rewritable = {path: reading for path, reading in readings.items() if reading.rewritable}
    assert len(rewritable) >= 5
    for path, reading in rewritable.items():
        write(tmp_path / "again", reading.table, reading.form)
        assert (tmp_path / "again").read_bytes().rstrip() == path.read_bytes().rstrip()
