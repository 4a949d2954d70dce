"""What comes back after Quit, and after a crash."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import QSettings

from core.data import editing
from perceptron_gui.app import preferences
from perceptron_gui.app.documents import copies, recovery
from perceptron_gui.app.documents.recent import recent_files
from tests.driver import until
from tests.paths import RELEASED, ROOT, copy_folder

CONTINUE = "Continue where you left off"


@pytest.fixture
def after_crash(new_app, monkeypatch):
    """The next start, had this app been killed once its copy was written."""
    monkeypatch.setattr(recovery, "DELAY", 0)

    def start(app, *answers):
        app.window.document.changed.emit()
        until(lambda: not (app.window.recovery._timer.isActive() or app.window.recovery.job.busy))
        (folder,) = copies.root().glob("*/")
        copy_folder(folder, folder.with_name("left"), ignore=shutil.ignore_patterns("lock"))
        app.close()
        app = new_app()
        app.will_answer(*answers)
        app.window.recovery.offer()
        app.settle()
        return app

    return start


def test_quit_asks_nothing_about_settings_and_the_next_start_offers_them(new_app):
    app = new_app()
    assert not app.actions["continue_last"].isEnabled()
    app.set_up_homework()
    before = app.place
    app.quit()
    new_app().quit()
    app = new_app()
    assert app.rows == []
    welcome, button = app.window.welcome, app.button(CONTINUE)
    assert app.plane.childAt(welcome.geometry().topLeft()) is app.plane.viewport()
    for corner in (button.rect().topLeft(), button.rect().bottomRight()):
        assert app.plane.childAt(button.mapTo(app.plane, corner)) is button
    app.press(CONTINUE)
    assert app.place == before
    assert not app.window.welcome.isVisible()


def test_discarded_points_do_not_come_back(new_app):
    app = new_app()
    app.add((1, 1, 1))
    app.will_answer("Discard")
    app.quit()
    assert not new_app().actions["continue_last"].isEnabled()


def test_a_lecture_continues_at_its_scene_and_step(new_app):
    app = new_app()
    app.do("lesson_2", "next_scene", "forward", "forward")
    before = app.place
    app.quit()
    app = new_app()
    app.press(CONTINUE)
    assert (app.window.open_lesson.index, app.place) == (2, before)
    app.do("new")
    assert not app.actions["edit_lesson"].isEnabled()


def test_continuing_never_overwrites_a_file_that_changed_meanwhile(new_app, tmp_path):
    app = new_app()
    app.open_text(path := tmp_path / "a.csv", "x,y,label\n1,2,1\n3,4,-1\n")
    app.quit()
    path.write_text("newer")
    app = new_app()
    app.press(CONTINUE)
    assert app.window.isWindowModified()
    app.will_answer("Cancel")
    app.do("save")
    assert path.read_text() == "newer"


def test_a_crash_keeps_settings_and_the_test_split_after_a_deletion(new_app, after_crash):
    app = new_app()
    app.set_up_homework()
    app.model.edit("Delete", editing.remove(app.model.dataset, np.array([0])))
    app.do("step")
    before = app.place
    app = after_crash(app, "Restore")
    assert app.place == before
    assert app.window.isWindowModified()


def test_a_crash_with_nothing_unsaved_asks_nothing_and_offers_to_continue(new_app, after_crash):
    app = new_app()
    app.set_up_homework()
    before = app.place
    app = after_crash(app)
    app.press(CONTINUE)
    assert app.place == before


def test_a_crash_keeps_every_edited_scene_and_the_lessons_file(new_app, after_crash, tmp_path):
    shutil.copy(ROOT / "assets" / "lessons" / "2-or.json", path := tmp_path / "week1.json")
    app = new_app()
    app.window.opener.open(path)
    for x in (1.3, 1.4, 1.5):
        app.model.edit("Add", editing.add(app.model.dataset, np.array([[x, 2.0]]), 1))
        app.do("next_scene")
    app = after_crash(app, "Restore")
    assert app.window.open_lesson.index == 3
    app.do("save")
    app.window.opener.open(path)
    scenes = app.window.open_lesson.lesson.scenes
    assert [scene.dataset.points.x[-1, 0] for scene in scenes] == [1.3, 1.4, 1.5, *[1] * 4]


def test_after_a_crash_save_writes_the_csv_in_its_own_form(new_app, after_crash, tmp_path):
    lines = ["a;b;label\n", "1,50;2;1\n", "3;4;-1\n", "5;0,5;1\n", '"7"; 1;-1\n']
    app = new_app()
    app.open_text(path := tmp_path / "de.csv", "".join(lines))
    app.model.edit("Delete", editing.remove(app.model.dataset, np.array([1])))
    app.do("save")
    app.double_click(5, 0.5)
    app = after_crash(app, "Restore")
    app.do("save")
    assert path.read_text() == "".join([*lines[:2], "5;0,5;-1\n", lines[4]])


@pytest.mark.parametrize("left_out", ["nothing", "points.jsonl", "lesson.json"])
def test_a_crash_copy_of_the_released_app_comes_back(app, left_out):
    ignore = shutil.ignore_patterns(left_out)
    copy_folder(RELEASED / "crash", folder := copies.root() / "old", ignore=ignore)
    app.will_answer("Restore")
    app.window.recovery.offer()
    assert len(app.window.open_lesson.lesson.scenes) == (0 if left_out == "lesson.json" else 3)
    dataset = app.model.dataset
    assert len(dataset.table) == (8 if left_out == "points.jsonl" else 9)
    assert (len(dataset.usable), dataset.class_names) == (7, ("Pass", "Fail"))
    assert app.window.isWindowModified()
    until(lambda: {path.name for path in folder.iterdir()} == {"lock", recovery.UNSAVED})


def test_a_folder_with_only_a_part_file_is_cleared_away(app):
    (folder := copies.root() / "old").mkdir(parents=True)
    (folder / f".{'0' * 32}.part").write_text("half")
    app.window.recovery.offer()
    assert not folder.exists()


def test_the_settings_of_the_released_app_are_read(new_app):
    old = QSettings(str(RELEASED / "settings.ini"), QSettings.Format.IniFormat)
    for key in old.allKeys():
        QSettings().setValue(key, old.value(key))
    rule = new_app().model.rule
    assert (rule.order, rule.rate, rule.notation) == ("first-wrong", 0.25, "w-b")
    assert preferences.prefers_dark()
    assert [path.name for path in recent_files()] == ["marks.csv"]
