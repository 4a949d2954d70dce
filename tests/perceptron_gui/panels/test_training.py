import re
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from core.learners.perceptron import loops
from core.learners.perceptron.settings import COURSES
from perceptron_gui.panels.transport import status
from perceptron_gui.plane.painting.hints import hint
from perceptron_gui.state.player import SPEEDS
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import LEFT, drag, until


def test_the_fixed_names_are_there(app):
    names = "step next_update back play run_to_end reset undo redo open save save_as"
    assert all(app.window.findChild(QAction, name) for name in names.split())
    assert app.window.findChild(QWidget, "plane") is app.plane


@pytest.mark.parametrize(
    ("sample", "weights", "counters"),
    [
        ("or", "θ = (2, 2), θ₀ = −1", "pass 6 · 9 updates · 0 of 4 wrong"),
        ("and", "θ = (3, 2), θ₀ = −4", "pass 9 · 18 updates · 0 of 4 wrong"),
        ("nba-boston", "θ = (1.225, 1.121), θ₀ = −1", "pass 13 · 45 updates · 0 of 6 wrong"),
    ],
)
def test_samples_give_their_results(app, sample, weights, counters):
    app.do(f"sample_{sample}", "run_to_end")
    assert (app.weights, app.counters) == (weights, counters)
    assert "Converged" in app.outcome


@pytest.mark.parametrize(("sample", "wrong"), [("xor", "4 of 4"), ("nba-golden-state", "3 of 6")])
def test_the_limit_is_not_success_and_one_click_continues(app, sample, wrong):
    app.do(f"sample_{sample}", "run_to_end")
    assert wrong in app.counters
    assert "limit of 1,000 passes" in app.outcome
    assert "no line exists" in app.outcome
    app.press("Continue")
    assert app.counters.startswith("pass 2,000")


def test_where_a_line_exists_continue_runs_until_it_is_found(app, tmp_path):
    app.open_text(tmp_path / "slow.csv", "10,0,-1\n11,0,1\n")
    app.setting("passes", "100")
    app.do("run_to_end")
    assert "Not finished, a line exists" in app.outcome
    app.press("Continue")
    assert "Converged in 234 passes" in app.outcome


def test_the_long_mit_example_finishes_and_scrubs(app):
    app.do("sample_unlike-scales", "run_to_end")
    app.press("Continue")
    assert app.counters == "pass 208,345 · 666,696 updates · 0 of 4 wrong"
    timeline = app.window.transport.timeline
    area = timeline.box.sceneBoundingRect().toRect()
    drag(timeline.viewport(), [area.topRight(), area.center()])
    assert app.model.moment.step == pytest.approx(app.model.run.steps / 2, rel=0.01)


def test_the_keys_move_the_cursor(app):
    app.do("sample_or")
    steps = []
    for key in ("Right", "Right", "Right", "Shift+Right", "Left", "End", "Home"):
        app.key(key)
        steps.append(app.model.moment.step)
    assert steps == [1, 2, 3, 5, 4, 24, 0]
    app.key("Space")
    assert app.actions["play"].text() == "Pause"
    app.key("Space")
    assert not app.state.player.playing


@pytest.mark.parametrize("level", [7, 8])
def test_play_draws_every_update_and_replays_from_the_end(app, level):
    app.do("sample_or", "run_to_end")
    painted = set()
    app.plane.add_layer(lambda _: painted.add(app.model.moment.updates))
    app.window.transport.speed.setValue(level)
    app.press("Play")
    until(lambda: not app.state.player.playing)
    app.settle()
    assert painted >= set(range(1, 10))


def test_the_fastest_speed_reaches_the_end(app):
    app.do("sample_nba-golden-state")
    app.window.transport.speed.setValue(len(SPEEDS) - 1)
    app.do("play")
    until(lambda: not app.state.player.playing)
    assert app.counters.startswith("pass 1,000")


def test_play_pauses_once_at_a_cycle(app):
    app.do("sample_xor")
    app.window.transport.speed.setValue(len(SPEEDS) - 1)
    app.do("play")
    until(lambda: not app.state.player.playing)
    assert (app.model.moment.step, re.findall(r"\d+", app.outcome)) == (4, ["4", "1"])
    app.do("play")
    until(lambda: not app.state.player.playing)
    assert app.model.moment.step == 4000


def test_one_step_shows_one_visit_everywhere(app):
    app.add((1, 0, 1), (-1, 0, -1))
    assert "No line yet" in hint(app.state)
    app.do("step")
    assert app.weights == "θ = (1, 0), θ₀ = 1"
    assert app.shows(LIGHT.text, -1, 2.5)
    assert app.shows(LIGHT.current, 1, 0.32, reach=4)
    assert app.shows(LIGHT.wrong, -1.23, 0, slack=60)
    app.do("step")
    assert "Point 2 was on the line" in app.sums
    assert app.shows(LIGHT.text, 0, 2.5)
    assert app.shows(LIGHT.faint, -1, 2.5, reach=8, slack=40)
    assert app.shows(LIGHT.positive_side, 3.5, 2.5, slack=0)
    assert app.shows(LIGHT.negative_side, -3.5, 2.5, slack=0)


def test_the_line_crosses_the_whole_view_far_from_the_origin(app, tmp_path):
    app.open_text(tmp_path / "far.csv", "100,100,-1\n110,110,1\n")
    app.do("standardize", "run_to_end")
    assert app.shows(LIGHT.text, 104.5, 110.5)
    assert app.shows(LIGHT.text, 110, 105)


def test_the_overview_moves_at_each_of_bostons_updates(app):
    app.do("sample_nba-boston")
    view, pictures = app.plane.frame, []
    for _ in range(45):
        app.do("next_update")
        box = app.plane.inset.box.translated(app.plane.box.scenePos()).toRect()
        pictures.append(app.plane.viewport().grab(box).toImage())
    assert all(a != b for a, b in pairwise(pictures))
    assert app.plane.frame == view


def test_no_arrow_is_offered_on_stretched_axes(app):
    app.do("sample_unlike-scales", "step")
    assert not app.plane.frame.is_equal
    assert app.plane.inset.box is not None


def test_the_line_glides_and_the_next_step_skips_it(app):
    app.plane.glides = True
    app.do("sample_starter", "next_update")
    app.actions["next_update"].trigger()
    assert app.plane.shown_line.weights == pytest.approx((4, -3, -1))
    app.actions["back"].trigger()
    assert app.plane.shown_line is app.model.moment.classifier


def test_an_edit_resets_and_offers_to_continue(app):
    app.do("sample_starter", "run_to_end")
    app.add((-4, 0, 1))
    assert app.weights == "θ = (0, 0), θ₀ = 0"
    app.press("Continue from this line")
    assert app.weights == "θ = (3, 4), θ₀ = −4"
    app.press("Start afresh")
    assert app.weights == "θ = (0, 0), θ₀ = 0"


def test_live_keeps_the_finished_line(app):
    app.do("sample_starter", "live")
    before = app.weights
    app.drag((0, 3), (0, 2), (0, 1.2))
    app.settle()
    assert app.weights != before
    assert "0 of 10 wrong" in app.counters


def test_nothing_is_spoilt_before_the_end(app):
    app.do("sample_nba-golden-state", "step")
    assert app.outcome == ""
    app.press("Does a line exist?")
    assert app.state.answer.verdict.separable is False
    assert "No line" in app.outcome


def test_the_first_step_waits_for_no_compiler(app, monkeypatch):
    from threading import Event

    loops.compile_all()
    released = Event()
    for loop in loops.LOOPS:
        monkeypatch.setattr(loop, "compiled", None)
    monkeypatch.setattr(loops.LOOPS, "compile", lambda: released.wait(30))
    app.window.opener.open_sample("overlap", ask=False)
    app.actions["step"].trigger()
    assert app.model.moment.updates == 1
    app.model.training.cancel()
    released.set()


def test_a_long_run_can_be_cancelled_and_continued(app):
    app.do("sample_xor")
    app.model.configure(app.model.rule.changed(passes=10**7))
    app.model.training.cancel()
    assert app.outcome == "Training was cancelled"
    app.press("Continue")
    assert "40,000,000 updates" in app.counters


def test_the_numpy_rule_shows_every_digit_and_the_tutorials_count(app):
    app.do("sample_and", "rule_numpy", "run_to_end")
    assert app.weights == "weights = (0.2, 0.1), bias = −0.20000000000000004"
    assert "4 passes (“iteration 3”" in app.outcome
    app.do("back")
    assert "rounding decided" in app.sums
    app.setting("arithmetic", "exact")
    app.do("run_to_end")
    assert app.weights.endswith("bias = −0.3")
    assert "11 updates" in app.counters


@pytest.mark.parametrize("name", COURSES)
def test_every_course_runs_in_the_window(app, name):
    app.do("sample_starter", f"rule_{name}", "step", "next_update", "run_to_end")
    assert app.weights.startswith(COURSES[name].rule.symbols.weights)
    assert app.window.toolbar.rule.text().startswith(COURSES[name].title + " ")
    algorithm = app.window.tabs.pages["step"].algorithm
    assert "stop" in algorithm.listing.lines[algorithm.lit]


def test_hagans_homework_typed_into_settings(app):
    app.add((1, 2, 1), (-1, 2, -1), (0, -1, -1))
    app.setting("bias", False)
    app.setting("start", "1, -4/5")
    app.do("rule_hagan")
    trace = []
    for _ in range(3):
        app.do("next_update")
        trace.append(app.weights)
    assert trace == ["w = (2, 1.2)", "w = (3, −0.8)", "w = (3, 0.2)"]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("rate", "0", "above 0"),
        ("rate", "fast", "not a number"),
        ("passes", "2.5", "whole"),
        ("start", "1, 2", "Give 3 start values"),
        ("first_row", "9", "there are 4 points"),
    ],
)
def test_a_bad_setting_is_refused_at_its_field(app, name, text, reason):
    app.do("sample_or")
    assert reason in app.setting(name, text)
    assert app.model.rule == COURSES["mit"].rule


def test_the_next_point_can_be_picked_by_hand(app):
    app.do("sample_starter", "step", "pick")
    app.click(-4, -2)
    assert app.sums.startswith("Point 10 ")
    assert app.model.run.at(1).visit.point == 0
    assert len(app.rows) == 10


def test_the_trace_goes_to_a_row_and_copies(app):
    app.do("sample_or")
    tab = app.tab("trace")
    tab.updates_only.click()
    QTest.mouseClick(tab.table.viewport(), LEFT, pos=QPoint(50, 21 * 4 + 10))
    assert (app.model.moment.step, app.model.moment.updates) == (5, 4)
    assert re.findall(r"\d+", tab.counts.text()) == ["1", "1"]
    tab.export.menu().actions()[0].trigger()
    lines = QApplication.clipboard().text().splitlines()
    assert (len(lines), lines[4]) == (10, "5,2,1,,,0,0,-1,1,1,wrong,1,1,0")


def test_the_trace_of_a_huge_run_follows_the_cursor(app):
    app.do("sample_unlike-scales", "run_to_end")
    tab = app.tab("trace")
    app.press("Continue")
    assert tab.table.first > 833_000
    assert tab.table.cells(tab.table.current)[-3:] == ["−200", "200006.8", "−4"]


def test_updates_per_point_are_drawn_on_the_plane(app):
    app.do("sample_or", "run_to_end")
    before = app.plane.grab().toImage()
    app.do("blame")
    assert app.plane.grab().toImage() != before


def test_the_verdict_tab_compares_my_line_with_the_others(app):
    app.do("sample_starter", "run_to_end", "my_line")
    tab = app.tab("verdict")
    app.drag((-3, 3), (0, 0), (3, -1))
    table = {
        name.text(): [wrong.text(), margin.text()]
        for name, wrong, _, _, margin, _ in tab.cells[1:4]
    }
    assert table == {
        "Perceptron": ["0", "0.4"],
        "My line": ["0", "0.5547"],
        "Best possible": ["0", "0.5547"],
    }
    assert "143 updates at most; 8 made" in tab.bound.text()
    app.press("Start from my line")
    assert app.weights == "θ = (4, 6), θ₀ = −6"
    assert "only for a run that starts from zero" in tab.bound.text()


def test_the_proof_is_drawn_and_respects_the_bias_switch(app):
    app.add((1, -1, 1), (1, 1, 1), (2, -1, -1), (2, 1, -1))
    tab = app.tab("verdict")
    assert tab.headline.property("role") == "good"
    app.setting("bias", False)
    assert "the origin lies in the hull" in tab.proof.text()
    assert not app.shows(LIGHT.text, 0, 0)
    app.press("Show proof")
    assert app.shows(LIGHT.text, 0, 0)


def test_bostons_line_is_read_in_words(app):
    app.do("sample_nba-boston", "run_to_end")
    app.press("In words")
    text = app.window.tabs.pages["verdict"].reading.text()
    assert "field-goal percentage alone" in text
    assert "Another row order" in text


def test_a_run_that_ends_on_ties_claims_no_separating_line(app):
    app.do("sample_or", "rule_ntu")
    app.setting("bias", False)
    app.do("run_to_end")
    assert "Converged" in app.outcome
    assert "no line has every point strictly" in app.outcome
    assert "counts some points on the line as right" in app.tab("weight-space").note.text()


def test_the_start_line_survives_the_standardise_switch(app, tmp_path):
    app.open_text(tmp_path / "far.csv", "100,0,-1\n101,0,1\n")
    app.do("standardize", "run_to_end", "continue_from_line", "standardize")
    assert app.weights == "θ = (4, 0), θ₀ = −402"


def test_with_one_feature_the_overview_shows_a_line_that_is_out_of_view(app, tmp_path):
    app.will_answer(
        tmp_path / "one.csv", lambda dialog: dialog.open_button.isEnabled() and dialog.accept()
    )
    (tmp_path / "one.csv").write_text("h,p\n1,0\n2,0\n3,1\n4,1\n")
    app.do("open", "step")
    assert app.plane.inset.box is not None


def test_a_fault_in_painting_is_reported_and_crashes_nothing(app, qtbot):
    layer = app.plane.add_layer(lambda _: 1 / 0)
    with qtbot.captureExceptions() as raised:
        app.plane.grab()
        layer.hide()
    assert raised[0][0] is ZeroDivisionError


def test_a_slow_count_waits_in_play_and_catches_up_at_a_pause(app, monkeypatch):
    monkeypatch.setattr(status, "SLOW_COUNT", 0)
    monkeypatch.setattr(status, "SLOW_INTERVAL", 3600)
    app.sample("starter")
    app.state.player.set_speed(0)
    app.do("play")
    app.model.go(app.model.run.step_of(3))
    assert app.counters != app.state.answer.counters()
    app.do("play")
    assert app.counters == app.state.answer.counters()


def test_the_commands_follow_play_from_its_start_to_its_end(app):
    app.sample("starter")
    back, to_end = (app.window.commands.actions[name] for name in ("back", "run_to_end"))
    app.state.player.set_speed(10)
    app.do("play")
    assert back.isEnabled()
    until(lambda: not app.state.player.playing)
    assert (back.isEnabled(), to_end.isEnabled()) == (True, False)
