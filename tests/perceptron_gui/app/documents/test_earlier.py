"""Settings that other data took the place of."""

from dataclasses import replace

import pytest

from perceptron_gui.app.documents import earlier
from tests.pixels import words


def recent(app):
    menu = app.window.commands.menus["recent"]
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions() if action.text()}


def go_back(app, title):
    left = (action for text, action in recent(app).items() if "as you left it" in text)
    next(action for action in left if action.text().startswith(title)).trigger()
    app.settle()


@pytest.mark.parametrize("other", ["new", "sample_xor", "lesson_2"])
def test_settings_are_not_asked_about_and_come_back_even_after_quitting(new_app, other):
    app = new_app()
    app.set_up_homework()
    before = app.place
    app.do(other, "sample_or", "sample_and")
    app.quit()
    app = new_app()
    assert len(earlier.kept()) == 1
    go_back(app, "Homework")
    assert app.place == before
    assert not earlier.kept()
    app.do("new")
    go_back(app, "Homework")
    assert app.place == before


def test_save_goes_to_the_csv_again(app, tmp_path):
    app.open_text(path := tmp_path / "two.csv", "x,y,label\n1,2,1\n3,-1,-1\n")
    app.do("standardize", "new")
    assert any("Open recent" in word.text for word in words(app.plane))
    go_back(app, "two.csv")
    app.double_click(1, 2)
    app.will_answer("Save the table only")
    app.do("save")
    assert app.model.transform.standardize
    assert "1,2,-1" in path.read_text()


def test_a_choice_in_the_import_dialog_is_kept(app, tmp_path):
    def choose(dialog):
        if not dialog.open_button.isEnabled():
            return False
        if dialog.altered:
            return dialog.accept()
        dialog.chooser.chosen.emit(replace(dialog.dataset.choice, features=(2, 0)))
        return False

    (path := tmp_path / "wide.csv").write_text("a,b,c,label\n1,2,7,1\n3,-1,4,-1\n")
    app.will_answer(choose)
    app.window.opener.open(path)
    app.do("new")
    go_back(app, "wide.csv")
    assert app.rows == [(7, 1, 1), (4, 3, -1)]


@pytest.mark.parametrize("mark", [{"my_line": (0, 0, 1, 1)}, {"trace_to_check": "1, 2, 3"}])
def test_what_was_drawn_or_typed_is_kept(app, mark):
    app.do("sample_or")
    app.state.display.change(**mark)
    app.do("sample_xor")
    go_back(app, "OR")
    assert mark.items() <= vars(app.state.display.show).items()


@pytest.mark.parametrize("leave", ["close_lesson", "lesson_3"])
def test_a_built_in_lesson_comes_back_with_its_settings(app, leave):
    app.do("lesson_2", "standardize", "next_scene")
    title = app.window.open_lesson.lesson.title
    app.do(leave)
    go_back(app, title)
    app.do("previous_scene")
    assert app.model.transform.standardize


def test_going_back_leaves_ones_own_lesson_open(app):
    app.do("sample_or", "standardize", "sample_xor")
    app.will_answer(lambda dialog: dialog.accept())
    app.do("add_scene")
    go_back(app, "OR")
    assert len(app.window.open_lesson.lesson.scenes) == 1


def test_discarded_points_and_a_cancelled_open_keep_nothing(app):
    app.do("sample_or", "standardize")
    app.will_answer(lambda dialog: dialog.reject(), "Discard")
    app.do("sample_blobs")
    app.add((0.5, 0.5, 1))
    app.do("new")
    assert not earlier.kept()


def test_only_the_latest_are_kept_and_all_can_be_forgotten(app, monkeypatch, home):
    monkeypatch.setattr(earlier, "MOST_KEPT", 2)
    for name in ("or", "and", "xor"):
        app.do(f"sample_{name}", "standardize")
    app.do("new")
    assert [work.title for work in earlier.kept()] == ["XOR", "AND"]
    app.will_answer("Cancel", "Delete")
    recent(app)["Forget these"].trigger()
    assert len(earlier.kept()) == 2
    recent(app)["Forget these"].trigger()
    assert not list(home.rglob("earlier*"))
    assert not any(action.isEnabled() for action in recent(app).values())


def test_a_typed_trace_does_not_follow_to_other_data(app):
    app.do("sample_or")
    app.state.display.change(trace_to_check="1, 2, 3")
    app.do("sample_xor")
    assert not app.state.display.show.trace_to_check


@pytest.mark.parametrize("continued", [False, True])
def test_settings_left_at_quit_outlast_a_day_of_other_work(new_app, continued):
    app = new_app()
    app.set_up_homework()
    before = app.place
    app.quit()
    app = new_app()
    app.do(*["continue_last"] * continued, "sample_or")
    app.quit()
    app = new_app()
    assert [work.title for work in earlier.kept()] == ["Homework (GSW)"]
    go_back(app, "Homework")
    assert app.place == before
