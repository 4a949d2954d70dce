import json

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from core.errors import InputError
from core.teaching.lesson import CARDS as CARD_NAMES
from core.teaching.storage import lesson_file
from perceptron_gui.panels.cards.registry import CARDS
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import type_into, until
from tests.legibility import faults_of
from tests.pixels import Picture, lines_of, named, texts


def seen(app):
    show, predict = app.state.display.show, app.state.predict
    return (
        app.window.open_lesson.index,
        app.model.moment.step,
        (show.phase, show.card, predict.on, predict.feedback),
        str(app.state.answer.sums),
        [pin.name for pin in app.state.pinned.pins.values()],
    )


def enter(app, lesson, scene):
    app.do(f"lesson_{lesson}")
    app.window.open_lesson.enter(scene - 1)
    app.settle()


def editor_of(app, action="edit_lesson"):
    app.do(action)
    until(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


# The clicker


@pytest.mark.parametrize("lesson", [None, 2, 3, 6, 13])
def test_page_up_undoes_page_down_whatever_came_before(app, lesson):
    app.do(f"lesson_{lesson}" if lesson else "sample_and")
    random, trail = np.random.default_rng(lesson or 0), []
    for _ in range(32):
        chance, before = random.random(), seen(app)
        if chance < 0.12:
            name = random.choice(["step", "back", "predict", "next_phase", "previous_scene"])
            app.actions[name].trigger()
            trail.clear()
        elif chance < 0.35 and trail:
            app.do("backward")
            assert seen(app) == trail.pop()
        else:
            app.click_on()
            trail += [before] * (seen(app) != before)
    while trail:
        app.do("backward")
        assert seen(app) == trail.pop()


def test_page_up_without_a_click_to_undo_goes_to_the_end_of_the_scene_before(app):
    enter(app, 6, 4)
    app.key("PgUp")
    assert seen(app)[:2] == (2, app.model.run.steps)
    app.key("PgUp")
    assert seen(app)[:2] == (2, 0)


def test_a_long_stretch_plays_on_one_click_and_stops_where_the_scene_says(app):
    enter(app, 5, 2)
    app.window.opener.edits.revise("", 1, until=50, pace=None)
    app.key("PgDown")
    assert app.state.player.playing
    app.key("PgUp")
    assert (app.model.moment.step, app.state.player.playing) == (2, False)
    app.key("PgDown")
    app.state.player.set_speed(10)
    until(lambda: not app.state.player.playing)
    assert seen(app)[:2] == (1, 50)


def test_a_show_of_hands_takes_one_click_to_ask_and_one_to_reveal(app):
    app.present()
    app.do("lesson_3")
    panel = app.window.large_card.predict
    assert app.state.answer.question
    assert not panel.weights.isVisible()
    question = panel.text.text()
    app.key("PgDown")
    assert (app.model.moment.step, app.state.predict.asked) == (1, 0)
    assert "an update" in panel.text.text()
    app.key("PgDown")
    assert (app.model.moment.step, panel.text.text()) == (1, question)
    app.press("No update")
    assert (app.state.predict.right, app.state.predict.asked) == (1, 1)


# Cards


def test_a_file_can_name_every_card():
    assert tuple(CARDS) == CARD_NAMES


def test_a_key_goes_round_the_cards_that_suit_the_rule(app):
    app.present()
    app.sample("xor")
    shown = {}
    for rule in ("mit", "logistic", "network", "multiclass", "kernel"):
        app.do(f"rule_{rule}", "step")
        card, shown[rule] = app.window.large_card, []
        while card.name not in shown[rule]:
            shown[rule].append(card.name)
            assert texts(card.cards[card.name])
            app.key("C")
    assert {name for names in shown.values() for name in names} == set(CARDS)
    assert not {"network", "loss", "kernel"} & set(shown["mit"])


def test_predict_hides_the_cards_that_would_tell(app):
    app.present()
    enter(app, 4, 3)
    app.do("predict")
    assert app.window.large_card.name == "sums"


def test_the_tables_hold_the_run(app):
    app.present()
    enter(app, 2, 6)
    assert lines_of(named(app.window.large_card, "Trace"))[-1] == ["9", "1", "2", "2", "−1"]
    enter(app, 7, 1)
    rows = lines_of(named(app.window.large_card, "Points"))
    assert (rows[0][0], rows[1], len(rows)) == ("free", ["1", "2", "1", "0", "0", "spam"], 9)
    enter(app, 4, 4)
    assert [row[1] for row in lines_of(named(app.window.large_card, "Runs"))[1:]] == ["5", "8"]
    assert "A: from point 1" in texts(app.window.main_view.legend)


# Comparisons


def test_a_scene_keeps_the_zoom_of_the_one_before(app):
    enter(app, 4, 3)
    fitted = app.state.display.bounds
    app.do("zoom_in")
    zoomed = app.state.display.bounds
    app.press("Next")
    assert app.state.display.bounds == pytest.approx(zoomed, abs=0.3)
    app.press("Next")
    assert not app.state.pinned.pins
    app.press("Previous")
    assert app.state.display.bounds == pytest.approx(fitted, abs=0.3)


def test_a_work_file_brings_back_the_pins(new_app, tmp_path):
    app = new_app()
    for sample in ("or", "and"):
        app.sample(sample)
        app.tab("compare")
        app.press("Pin this run")
    before = [(p.name, p.classifier.line.own) for p in app.state.pinned.pins.values()]
    app.will_answer(tmp_path / "work.json")
    app.do("save_as")
    app.close()
    app = new_app()
    app.window.opener.open(tmp_path / "work.json")
    app.settle()
    pins = app.state.pinned.pins.values()
    assert [(p.name, p.classifier.line.own) for p in pins] == before
    assert [pin.updates for pin in pins] == [9, 18]
    assert [*map(app.state.pinned.is_recent, pins)] == [False, True]
    assert not app.window.isWindowModified()


# Authoring


def test_a_lecturer_paces_a_scene_and_saves_it(app, tmp_path):
    app.do("sample_and", "step")
    editor = editor_of(app, "add_scene")
    editor.card.setCurrentIndex(editor.card.findData("neuron"))
    editor.card.activated.emit(editor.card.currentIndex())
    editor.accept()
    app.do("step", "step", "stop_scene", "duplicate_scene", "run_to_end", "margin", "update_scene")
    app.will_answer(tmp_path / "mine")
    app.do("save_lesson")
    first, second = lesson_file.load(tmp_path / "mine.json").scenes
    assert (first.step, first.until, first.view.card, first.view.overlays) == (1, 3, "neuron", ())
    assert (second.step, second.view.overlays) == (36, ("margin",))
    app.press("Previous")
    app.key("PgDown")  # The next update is at step 4.
    assert seen(app)[:2] == (0, 3)


def test_every_edit_is_undone_and_redone(app):
    app.do("lesson_2")
    open_lesson, editor = app.window.open_lesson, editor_of(app)
    app.do("step")
    history = [open_lesson.lesson]
    for edit in (
        editor.take.click,
        editor.duplicate.click,
        lambda: [editor.caption.insertPlainText(letter) for letter in "abc"],
        lambda: type_into(editor.until.lineEdit(), "step 7"),
        editor.keeps_zoom.click,
        editor.down.click,
        editor.delete.click,
    ):
        edit()
        assert open_lesson.lesson != history[-1]
        history.append(open_lesson.lesson)
    for lesson in history[-2::-1]:
        editor.undo.click()
        assert open_lesson.lesson == lesson
    assert app.model.moment.step == 0
    for lesson in history[1:]:
        editor.redo.click()
        assert open_lesson.lesson == lesson
    editor.accept()


def test_undoing_an_edit_keeps_the_points_added_since(app):
    app.do("lesson_2", "duplicate_scene")
    app.press("Previous")
    app.add((0.5, 1.5, 1))
    app.do("undo_lesson")
    assert len(app.rows) == 5
    assert len(app.window.open_lesson.edited.scenes[0].table) == 5


@pytest.mark.parametrize(
    "keys",
    [
        {"view": {"card": "slides"}},
        {"pace": "run"},
        {"until": -1},
        {"pins": [{"line": [1, 2]}]},
        {"pins": [{"colour": "red"}]},
        {"pins": [{}] * 9},
    ],
)
def test_a_scene_that_cannot_be_presented_is_refused(tmp_path, keys):
    lesson = json.loads(next(iter(lesson_file.built_in().values())).read_bytes())
    lesson["scenes"][1] |= keys
    (path := tmp_path / "bad.json").write_text(json.dumps(lesson), encoding="utf-8")
    with pytest.raises(InputError, match="Scene 2"):
        lesson_file.load(path)


@pytest.mark.parametrize("action", ["stop_scene", "update_scene"])
def test_a_change_to_a_scene_is_confirmed_in_green_and_a_refusal_is_red(app, action):
    def inks():
        note = Picture.of(app.plane).part(app.plane.hint_box.translated(app.plane.box.scenePos()))
        return [note.mask(color, 40).any() for color in (LIGHT.good, LIGHT.wrong)]

    app.do("lesson_2", "next_scene", "step", action)
    assert inks() == [True, False]
    app.do("reset", "stop_scene")
    assert inks() == [False, True]


def test_a_lessons_speed_does_not_stay_behind(app):
    app.do("sample_or", "faster")
    own = app.state.player.level
    app.do("lesson_12", *["next_scene"] * 7)
    assert app.state.player.level != own
    app.do("close_lesson", "sample_starter")
    assert app.state.player.level == own


def test_a_pin_that_is_carried_to_a_new_scene_stays_out_of_the_last_and_reads_whole(app):
    app.do("sample_nba-golden-state", "rule_logistic")
    app.window.opener.add_scene()
    app.state.pinned.pin_run()
    app.settle()
    app.do("sample_or", "tab_compare")
    app.window.opener.add_scene()
    assert [len(scene.pins) for scene in app.window.open_lesson.edited.scenes] == [0, 1]
    app.do("rule_network", "run_to_end")
    app.present()
    assert not faults_of(app, app.window.large_card)
