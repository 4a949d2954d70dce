from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QWidget,
)

from core.teaching.storage import lesson_file
from perceptron_gui.plane.painting.hints import about_row
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import until


def dialog():
    until(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def test_page_down_advances_one_update(app):
    app.do("lesson_2")
    app.press("Next")
    app.key("PgDown")
    assert "2 updates" in app.counters


def test_tasks_are_checked(app):
    task, open_lesson = app.window.caption.task, app.window.open_lesson
    app.do("lesson_1")
    open_lesson.enter(4)
    app.settle()
    app.drag((-3, -1), (3, 2))
    assert task.text().startswith("Task")
    app.drag((-3, 3), (3, -1))
    assert task.text().startswith("✓")

    app.do("lesson_2")
    open_lesson.enter(6)
    app.settle()
    app.add((1.5, 1.5, 1))
    assert task.text().startswith("Task")
    app.double_click(1.5, 1.5)
    assert task.text().startswith("✓")


def test_points_changed_in_a_scene_are_kept_and_protected(app, tmp_path):
    app.do("lesson_2")
    app.add((1.5, 1.5, 1))
    app.press("Next")
    assert len(app.rows) == 4
    app.press("Previous")
    assert len(app.rows) == 5
    app.press("Next")
    app.will_answer("Save", tmp_path / "kept")
    app.do("new")
    kept = lesson_file.load(tmp_path / "kept.json").scenes
    assert [len(scene.table) for scene in kept[:2]] == [5, 4]
    app.do("close_lesson")
    assert not app.actions["edit_lesson"].isEnabled()


def test_a_scene_is_as_its_caption_says_whatever_was_switched_on(app):
    app.do("sample_starter", "live", "lesson_2")
    assert app.weights == "θ = (0, 0), θ₀ = 0"
    app.do("predict", "lesson_4")
    assert app.window.tabs.pages["verdict"].isVisible()
    app.do("sample_or")
    assert app.outcome == ""


def test_a_lessons_rule_does_not_become_the_usual_one(app):
    app.do("lesson_3")
    app.window.open_lesson.enter(4)
    app.do("standardize", "sample_and", "run_to_end")
    assert "18 updates" in app.counters


def test_a_lecturer_builds_saves_and_hands_out_a_lesson(new_app, tmp_path):
    app = new_app()
    for sample, rule, caption in (
        ("and", "caltech", "First <img src='x'>"),
        ("or", "mit", "Second"),
    ):
        app.do(f"sample_{sample}", f"rule_{rule}", "next_update", "next_update", "add_scene")
        dialog().caption.setPlainText(caption)
        if sample == "and":
            expected = app.weights, app.counters
            dialog().accept()
    editor = dialog()
    editor.up.click()
    editor.accept()
    app.will_answer("Cancel", tmp_path / "week1")
    app.do("quit", "save_lesson")
    assert "Save the lesson" in app.messages[0]
    app._watch.stop()

    student = new_app()
    student.window.opener.open(tmp_path / "week1.json")
    student.press("Next")
    assert (student.weights, student.counters) == expected
    assert student.window.caption.text.text() == "First <img src='x'>"
    assert student.window.caption.text.textFormat() == Qt.TextFormat.PlainText
    assert [scene.caption[:5] for scene in lesson_file.load(tmp_path / "week1.json").scenes] == [
        "Secon",
        "First",
    ]


def test_predict_mode_asks_scores_and_gives_nothing_away(app):
    app.do("sample_starter", "step", "predict")
    predict = app.window.tabs.pages["step"].predict
    assert app.sums.startswith("Point 2 is next")
    assert "score" not in app.sums + about_row(app.state, 1)
    assert "wrong" not in app.counters
    assert not app.shows(LIGHT.wrong, 2, -1, reach=14, slack=40)
    assert not app.shows(LIGHT.positive_side, 5.5, 0.5, slack=0)
    assert not any(
        app.actions[name].isEnabled() for name in ("next_update", "run_to_end", "tab_trace")
    )
    app.press("No update")
    assert "score 4 × 3 + (−3) × 1 + (−1) = 8" in app.sums
    app.press("Next point")
    for key in (
        *"2",
        "Space",
        *"-2",
        "Space",
        *"-2",
        "Return",
        "Return",
        *"9",
        "Space",
        *"9",
        "Space",
        *"9",
        "Return",
    ):
        app.key(key)
    assert predict.score.text() == "2 of 3 right"
    assert "θ = (9, 9), θ₀ = 9" in predict.text.text()
    app.do("predict")
    assert "wrong" in app.counters


def test_check_my_trace_finds_the_step_and_the_convention(app):
    app.do("sample_and", "check_trace")
    box = dialog()
    box.text.setPlainText(
        "0 0 -1\n1 1 0\n1 1 -1\n1 0 -2\n2 1 -1\n2 0 -2\n1 0 -3\n2 1 -2\n1 1 -3\n2 2 -2\n2 1 -3"
    )
    box.check.click()
    app.settle()
    assert "Right so far" in box.outcome.text()
    box.text.setPlainText("1 1 1\n1 1 0")
    box.check.click()
    app.settle()
    assert box.outcome.text().startswith("Update 1 is the first to differ")
    assert "a score of 0 counts as negative" in box.explanation.text()
    assert app.model.moment.step == 1
    box.reject()


def test_presenting_shows_only_what_the_room_needs(app):
    app.do("lesson_2", "tab_trace")
    app.key("F5")
    step = app.window.tabs.pages["step"]
    assert app.window.large_card.name == "trace"
    assert app.window.isFullScreen()
    assert all(
        w.isVisible()
        for w in (app.window.large_card, app.window.caption, app.window.transport, app.button("+1"))
    )
    assert not any(
        w.isVisible() for w in (step.neuron, app.window.menuBar(), app.window.toolbar.rule)
    )
    assert app.plane.type_scale > 1
    app.key("Right")
    assert app.model.moment.step == 1
    reached = set()
    for _ in range(12):
        app.key("Tab")
        reached.add(QApplication.focusWidget())
    assert app.window.transport.play in reached
    app.key("Esc")
    assert not app.window.isFullScreen()
    assert app.plane.type_scale == 1


def test_every_control_has_a_name_and_the_window_fits(app):
    app.do("sample_nba-boston", "run_to_end", "settings")
    app.window.settings.hide()
    for name in filter(app.window.tabs.allows, app.window.tabs.titles):
        app.tab(name)
        assert app.window.isActiveWindow()
        assert (app.window.width(), app.window.height()) == (1280, 720)
    kinds = (
        QAbstractButton,
        QAbstractSlider,
        QAbstractScrollArea,
        QAbstractSpinBox,
        QComboBox,
        QLineEdit,
    )
    for widget in app.window.findChildren(QWidget):
        inner = isinstance(
            widget.parent(), QAbstractSpinBox | QComboBox
        ) or widget.window().inherits("QComboBoxPrivateContainer")
        if (
            isinstance(widget, kinds)
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not inner
        ):
            assert widget.accessibleName() or widget.text(), widget
