"""Pins come back from a file as they were, whatever points they were made on."""

import json
from dataclasses import replace

import numpy as np
import pytest

from core.data.transform import Transform
from core.errors import InputError
from core.learners.registry import COURSES
from core.teaching.storage import lesson_file

SPOTS = np.random.default_rng(0).uniform(-3, 3, (40, 2))
SETUPS = {
    "a line": ("mit", {}, Transform()),
    "a pocket": ("mit", {"variant": "pocket"}, Transform(standardize=True)),
    "a curve": ("mit", {}, Transform("quadratic", standardize=True)),
    "a hidden layer": ("mit", {}, Transform(hidden=((1, 1, 0.5), (1, -1, 0.5)))),
    "logistic": ("logistic", {}, Transform()),
    "a network": ("network", {"passes": 20}, Transform(standardize=True)),
    "many classes": ("multiclass", {}, Transform()),
    "rbf": ("kernel", {}, Transform(standardize=True)),
    "poly": ("kernel", {"kernel": "poly"}, Transform()),
    "the dual form": ("kernel", {"kernel": "linear"}, Transform()),
}


def pin_and_move_on(app, course, changes, transform):
    app.sample("moons")
    app.model.configure(replace(COURSES[course].rule, **{"passes": 5} | changes), transform)
    app.settle()
    app.state.pinned.pin_run()
    app.settle()
    app.do("sample_or")


def shown(app):
    page, (pin,) = app.tab("compare"), app.state.pinned.pins.values()
    curve, _ = page.curves.subject()[0]
    cells = [page.table.item(1, across).text() for across in range(5)]
    heights = curve.steps.tolist(), curve.most.tolist()
    return cells, heights, pytest.approx(pin.classifier.scores(SPOTS).tolist())


@pytest.mark.parametrize("setup", SETUPS)
def test_a_pin_from_other_points_is_saved_without_their_table(app, tmp_path, setup):
    pin_and_move_on(app, *SETUPS[setup])
    before = shown(app)
    app.will_answer(path := tmp_path / "work.json")
    app.do("save_as")
    saved = path.read_text("utf-8")
    assert len(json.loads(saved)["tables"]) == 1
    app.state.pinned.remove()
    app.will_answer("Discard")
    app.window.opener.open(path)
    app.settle()
    cells, heights, scores = shown(app)
    assert (cells, heights, scores.expected) == before
    assert not app.window.isWindowModified()
    app.do("save")
    assert (
        json.loads(path.read_bytes())["scenes"][0]["pins"] == json.loads(saved)["scenes"][0]["pins"]
    )


def test_a_pin_with_other_features_is_saved(app, tmp_path):
    app.sample("letters")
    app.state.pinned.pin_run()
    app.settle()
    app.do("sample_or")
    app.will_answer(path := tmp_path / "work.json", path)
    app.do("save_as", "new", "open")
    assert app.state.pinned.pins["A"].classifier.space.inputs == 144


@pytest.mark.parametrize(
    "damage",
    [
        {"weights": [1]},
        {"inputs": 10**9},
        {"scaling": [[0, 0], [1, 0]]},
        {"centres": [[1]]},
        {"classes": 10**9},
        {"targets": [10**9, 0, 1]},
        {"steps": []},
        {"wieghts": [1]},
    ],
)
def test_a_damaged_result_is_refused(app, tmp_path, damage):
    pin_and_move_on(app, *SETUPS["rbf"])
    app.will_answer(path := tmp_path / "work.json")
    app.do("save_as")
    work = json.loads(path.read_bytes())
    work["scenes"][0]["pins"][0]["result"] |= damage
    path.write_text(json.dumps(work))
    with pytest.raises(InputError, match="damaged"):
        lesson_file.load(path)


def test_save_to_a_csv_says_that_it_would_lose_the_pins(app, tmp_path):
    app.open_text(tmp_path / "two.csv", "x,y,label\n1,2,1\n3,-1,-1\n")
    app.state.pinned.pin_run()
    app.will_answer("Cancel")
    app.settle()
    app.do("save")
    assert "pins" in app.messages[-1]


def test_a_pin_from_before_a_class_was_added_is_saved(app, tmp_path):
    app.do("sample_or")
    app.state.pinned.pin_run()
    app.will_answer(path := tmp_path / "work.json", path)
    app.do("rule_multiclass")
    app.do("new_class", "save_as", "new", "open")
    assert app.state.pinned.pins["A"].updates == 9
