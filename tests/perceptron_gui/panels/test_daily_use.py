"""What a student meets in an ordinary hour: nothing typed is lost, and nothing misleads."""

import json
import shutil

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.analysis import comparisons
from perceptron_gui.cli import main
from tests.driver import LEFT, until
from tests.paths import ROOT
from tests.pixels import Picture, texts, words

INPUTS = ROOT / "tests/inputs"


def dialog():
    until(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def accept_import(box):
    return box.open_button.isEnabled() and box.accept()


def test_check_my_trace_keeps_what_was_typed(app):
    app.do("sample_or", "check_trace")
    dialog().text.setPlainText("0 0 -1")
    dialog().reject()
    app.do("step", "check_trace")
    assert dialog().text.toPlainText() == "0 0 -1"
    dialog().reject()


def test_a_typed_rate_outlasts_a_change_of_course_and_shows_on_the_button(app):
    app.do("sample_or")
    app.setting("rate", "0.2")
    app.do("rule_numpy")
    assert (app.model.rule.rate, app.model.rule.passes) == (0.2, 100)
    assert app.window.toolbar.rule.text().startswith("NumPy: rate 0.2")
    app.do("rule_numpy")
    assert app.model.rule.rate == 0.1
    app.do("rule_hagan")
    assert app.model.rule.rate == 1


def test_a_fixed_threshold_that_cycles_is_offered_a_smaller_rate(app):
    app.do("sample_and")
    for name, value in (("rate", "0.1"), ("notation", "w and a"), ("start", "0.3, -0.1, 0.2")):
        app.setting(name, value)
    app.setting("fixed_bias", True)
    app.do("run_to_end")
    assert "repeat" in app.outcome
    app.press("Continue")
    assert app.model.moment.passes == 2000
    app.press("Smaller rate")
    assert (app.model.run.converged, app.model.rule.rate) == (True, 0.01)
    app.do("rule_hagan")
    assert app.weights.endswith("θ = 0.2")


def test_undo_brings_back_the_place_in_the_run(app):
    app.do("sample_starter", "step", "pick")
    app.click(-4, -2)
    app.do("pick", "next_update", "next_update")
    before = app.weights, app.counters, app.sums
    app.add((0, 0, 1))
    app.do("undo")
    assert (app.weights, app.counters, app.sums) == before


def test_the_pocket_belongs_to_its_data(app):
    app.do("sample_nba-golden-state", "run_to_end")
    app.press("Use the pocket")
    assert "1 of 6 wrong" in app.counters
    assert "83% right; always guessing Win: 67%" in app.outcome
    app.do("sample_or")
    assert app.model.rule.variant == "plain"


def test_unlike_scales_are_offered_standardising(app):
    app.do("sample_unlike-scales", "run_to_end")
    app.button("Standardise", app.window.transport).click()
    app.settle()
    assert app.model.moment.stop
    assert "2 updates · 0 of 4 wrong" in app.counters


def test_a_click_on_the_legend_or_the_overview_adds_no_point(app):
    app.do("sample_nba-boston", "step")
    for box in (app.plane.legend, app.plane.inset.box):
        at = box.center() + app.plane.box.scenePos()
        QTest.mouseClick(app.plane.viewport(), LEFT, pos=at.toPoint())
    assert len(app.rows) == 6


def test_play_goes_on_after_a_point_is_added(app):
    app.do("sample_starter", "play")
    app.add((0, 0, -1))
    assert app.state.player.playing


def test_the_data_tab_shows_whole_cells_and_predictions_beside_labels(app, tmp_path):
    app.do("sample_or")
    table = app.tab("data").table
    app.tab("step")
    app.do("sample_nba-boston", "run_to_end")
    app.tab("data")
    assert texts(table.viewport())[:4] == ["0.425", "0.393", "-1", "Loss"]
    app.open_text(tmp_path / "iris.csv", "a,b,kind\n1,2,Iris-versicolor\n2,1,Iris-virginica\n")
    assert {"Iris-versicolor", "Iris-virginica"} <= set(texts(table.viewport()))
    assert not table.model().flags(table.model().index(0, 3)) & Qt.ItemFlag.ItemIsEditable


def test_behind_a_hidden_layer_the_sums_go_from_x_to_h(app):
    app.do("lesson_6")
    app.window.open_lesson.enter(3)
    app.state.player.go(2)
    assert "x = (0, 1) → h = (1, 1)" in app.sums


def test_the_arrows_words_never_overlap_on_xor(app):
    app.do("sample_xor")
    most = 0
    for _ in range(4):
        app.do("next_update")
        boxes = [w.box for w in words(app.plane) if "θ" in w.text or "·" in w.text]
        most = max(most, len(boxes))
        assert not any(a.intersects(b) for k, a in enumerate(boxes) for b in boxes[:k])
    assert most == 3


def test_a_generator_reads_a_point_in_a_german_locale(app, request):
    request.addfinalizer(lambda usual=QLocale(): QLocale.setDefault(usual))  # noqa: B008
    QLocale.setDefault(QLocale("de_DE"))
    recipes = []

    def fill(box):
        box.noise.setText("0.5")
        box.accept()
        recipes.append(box.recipe)

    app.will_answer(lambda box: box.accept(), fill)
    app.do("sample_blobs", "run_to_end")
    assert app.model.run.converged
    assert app.model.run.updates >= 8
    app.do("sample_moons")
    assert recipes[0].noise == 0.5


def test_many_orders_come_a_stated_number_at_a_time(app, monkeypatch):
    app.do("sample_starter")
    monkeypatch.setattr(
        comparisons, "ORDERS_WORK", 12 * app.model.run.count_cost * app.model.run.end.passes
    )
    app.tab("compare")
    app.press("Train 12 random orders")
    app.press("12 more")
    whole = comparisons.learner_of(app.model.rule).train_orders(app.model.run, range(24), float)
    assert app.state.pinned.many.updates.tolist() == whole.updates.tolist()


def test_both_tabs_give_the_same_margin_for_a_standardised_run(app):
    app.do("sample_nba-boston", "standardize", "run_to_end")
    *_, own, standardised = (cell.text() for cell in app.tab("verdict").cells[1])
    assert app.tab("compare").table.item(0, 3).text() == own
    assert (float(own), float(standardised)) == pytest.approx((0.00321, 0.06879), rel=0.01)


def test_a_constant_feature_is_named_as_a_second_bias_and_can_be_dropped(app, tmp_path):
    (path := tmp_path / "fruit.csv").write_text(
        "shape,texture,weight,t\n1,-1,2,0\n1,1,-1,1\n1,0,3,0\n"
    )
    app.will_answer(path, accept_import)
    app.do("open")
    assert "“shape”" in app.outcome
    app.press("Drop it")
    assert app.rows[0] == (-1, 2, -1)


def test_a_row_of_question_marks_gets_a_prediction(app, tmp_path, capsys):
    (path := tmp_path / "ask.csv").write_text("x1,x2,label\n1,2,1\n-1,-1,-1\n2,2,???\n")
    assert main(["train", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["predictions"] == [{"x": [2, 2], "class": "1"}]
    app.will_answer(path)
    app.do("open", "run_to_end")
    assert "(2, 2): 1" in app.outcome
    (mark,) = (word for word in words(app.plane) if word.text == "?")
    assert Picture.of(app.plane).spot(mark.centre) == pytest.approx((2, 2), abs=0.1)


def test_words_as_features_can_be_edited_in_the_data_tab(app, tmp_path):
    app.will_answer(shutil.copy(INPUTS / "word_features.csv", tmp_path), accept_import)
    app.do("open", "run_to_end")
    tab, size = app.tab("data"), len(app.rows)
    tab.features.menu().aboutToShow.emit()
    assert len(tab.features.menu().actions()) == 3 + 3
    app.press("Add row")
    assert len(app.rows) == size + 1


def test_play_learns_xor_at_the_speed_that_comes_with_a_network(app):
    app.do("sample_xor", "rule_network", "play")
    until(lambda: not app.model.moment.wrong)
    app.do("rule_mit")
    assert app.window.transport.speed.value() == 3
