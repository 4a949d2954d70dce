"""Opening, editing and saving a lesson's own file."""

import json
import re
import shutil

import pytest
from PySide6.QtWidgets import QApplication

from core.teaching.storage import lesson_file
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import until
from tests.paths import RELEASED, ROOT

OR = ROOT / "assets" / "lessons" / "2-or.json"
EXAMPLES = [
    example
    for page in sorted((ROOT / "docs").glob("*.md"))
    for example in re.findall(r"```json\n(.*?)```", page.read_text("utf-8"), re.S)
    if lesson_file.FORMAT in example
]


@pytest.fixture
def own(app, tmp_path):
    """The file of a lesson that is open."""
    shutil.copy(OR, path := tmp_path / "week1.json")
    app.window.opener.open(path)
    app.settle()
    return path


def add_scene(app, caption):
    app.do("add_scene")
    until(QApplication.activeModalWidget)
    QApplication.activeModalWidget().caption.setPlainText(caption)
    QApplication.activeModalWidget().accept()


def test_ctrl_s_puts_the_edits_of_every_scene_in_the_lessons_own_file(app, own):
    before = lesson_file.load(own).scenes
    app.drag((1, 1), (1.2, 1.2), (1.5, 1.5))
    moved = app.rows
    app.do("next_scene", "standardize", "run_to_end", "next_scene", "run_to_end", "next_scene")
    app.do("reset", "step", "tab_trace")
    assert app.window.isWindowModified()
    app.key("Ctrl+S")
    assert not app.window.isWindowModified()
    after = lesson_file.load(own).scenes
    assert after[0].dataset.points.x.tolist() == [list(row[:2]) for row in moved]
    assert after[0].dataset.points.x.tolist() != before[0].dataset.points.x.tolist()
    assert [scene.transform.standardize for scene in after] == [False, True, *[False] * 5]
    assert [s.step for s in after] == [
        *(s.step for s in before[:3]),
        1,
        *(s.step for s in before[4:]),
    ]
    assert (after[3].view.tab, after[3].view.bounds) == ("trace", before[3].view.bounds)
    assert [(s.caption, s.until, s.task) for s in after] == [
        (s.caption, s.until, s.task) for s in before
    ]


def test_an_edit_does_not_move_the_step_that_a_scene_opens_at(app, own):
    app.do("next_scene", "next_scene")
    step = app.model.moment.step
    app.add((1.5, 1.5, 1))
    app.do("save", "save")
    assert lesson_file.load(own).scenes[2].step == app.model.moment.step == step > 0
    app.do("reset", "save")
    assert lesson_file.load(own).scenes[2].step == 0


def test_walking_through_a_lesson_changes_nothing(app, own):
    app.do(*["forward"] * 25)
    assert not app.window.isWindowModified()
    app.do("lesson_1")


def test_undo_brings_back_a_scenes_own_points(app, own):
    app.add((1.5, 1.5, 1))
    app.do("next_scene", "previous_scene", "undo")
    assert len(app.rows) == 4
    assert not app.window.isWindowModified()


def test_a_built_in_lesson_asks_for_a_name_once(app, tmp_path):
    app.do("lesson_2")
    app.will_answer(tmp_path / "mine")
    app.do("save")
    app.add((1.5, 1.5, 1))
    app.do("save")
    assert len(lesson_file.load(tmp_path / "mine.json").scenes[0].table) == 5


def test_setting_up_the_next_scene_leaves_the_last_alone(app, tmp_path):
    app.set_up_homework()
    add_scene(app, "Standardised")
    rows = len(app.model.dataset.usable)
    app.do("standardize")
    add_scene(app, "Raw")
    app.will_answer(tmp_path / "two")
    app.do("save")
    scenes = lesson_file.load(tmp_path / "two.json").scenes
    assert [(s.transform.standardize, len(s.table)) for s in scenes] == [
        (True, rows),
        (False, rows),
    ]


def test_other_work_cannot_be_saved_over_the_lesson_behind_it(app, own):
    app.do("sample_xor")
    app.will_answer(own, "OK")
    app.do("save")
    assert own.read_bytes() == OR.read_bytes()


def test_opening_the_open_lesson_again_shows_what_was_just_saved(app, own):
    app.add((1.5, 1.5, 1))
    app.will_answer("Save")
    app.window.opener.open(own)
    assert len(app.rows) == 5


def test_a_lesson_of_version_1_runs_as_it_did(app):
    app.window.opener.open(RELEASED / "lesson.json")
    app.settle()
    assert (app.model.moment.step, app.model.run.steps, app.model.run.updates) == (5, 10, 1)
    assert app.state.display.show.tab == "verdict"
    app.do("next_scene")
    assert (app.model.moment.step, app.model.run.steps, app.model.run.updates) == (2, 188, 107)
    app.do("next_scene")
    assert app.model.run.updates == 80
    assert not app.window.isWindowModified()


def test_the_docs_have_an_example():
    assert EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: json.loads(text)["title"])
def test_the_examples_in_the_docs_open(app, tmp_path, example):
    app.open_text(tmp_path / "example.json", example)
    first = json.loads(example)["scenes"][0]
    assert app.window.caption.text.text() == first["caption"]
    assert (app.model.moment.step, app.model.rule.rate) == (first["step"], first["rule"]["rate"])
    app.do("run_to_end")
    assert app.window.open_lesson.task[1]
    app.do(*["next_scene"] * (len(json.loads(example)["scenes"]) - 1))


@pytest.mark.parametrize(
    "bounds", [[0, 5e-324, 0, 5e-324], [1, 1 + 2e-16, 0, 1], [-1e308, 1e308, 0, 1], [1, 0, 1, 0]]
)
def test_bounds_that_cannot_be_drawn_give_way_to_the_points(app, tmp_path, bounds):
    raw = json.loads(OR.read_bytes())
    raw["scenes"][0]["view"]["bounds"] = bounds
    app.open_text(tmp_path / "tiny.json", json.dumps(raw))
    assert app.shows(LIGHT.positive, 1, 1)


def test_a_rehearsal_moves_no_scenes_start(app, own):
    app.do("next_scene", "next_scene", "forward")
    index, step = app.window.open_lesson.index, app.model.moment.step
    opens_at = lesson_file.load(own).scenes[index].step
    assert step > opens_at
    app.do("save")
    assert lesson_file.load(own).scenes[index].step == opens_at
    assert app.model.moment.step == step


def test_a_scene_that_is_updated_past_its_stop_has_none(app, own):
    app.do("step", "stop_scene", "run_to_end", "update_scene", "save")
    scene = lesson_file.load(own).scenes[0]
    assert (scene.step, scene.until) == (app.model.run.steps, None)


def test_the_users_pins_come_back_after_a_lesson(app):
    app.add((0, 0, -1), (1, 1, 1))
    app.state.pinned.pin_run()
    app.settle()
    mine = app.state.pinned.pins
    app.model.saved = app.model.dataset.table
    app.do("lesson_2", "next_scene", "lesson_1")
    assert (len(mine), app.state.pinned.pins) == (1, {})
    app.do("close_lesson")
    assert app.state.pinned.pins == mine
