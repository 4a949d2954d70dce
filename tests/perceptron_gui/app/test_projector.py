"""Every built-in lesson, clicked through on the smallest projector and on a netbook."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from core.teaching.storage import lesson_file
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.panels.cards.registry import suitable_cards
from perceptron_gui.panels.tabs.loss import LossesChart
from perceptron_gui.panels.tabs.step.sums import StepSums
from perceptron_gui.view3d.view import View3D
from tests.legibility import faults_of
from tests.pixels import words

LESSONS = [*map(lesson_file.number_of, lesson_file.built_in().values())]
MOST_CLICKS = 20


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_takes_few_clicks_and_nothing_is_covered_or_clipped(app, number):
    app.present()
    app.do(f"lesson_{number}")
    open_lesson, clicker = app.window.open_lesson, app.window.clicker
    seen, faults = [], set()
    while clicker.position not in seen:
        seen.append(clicker.position)
        assert app.window.caption.text.text() == open_lesson.scene.caption
        assert open_lesson.scene.view.card in (None, app.window.large_card.name)
        faults |= {f"{open_lesson.index + 1}: {fault}" for fault in faults_of(app)}
        app.click_on()
    assert app.window.size().toTuple() == (1024, 768)
    assert not faults, "\n".join(sorted(faults))
    assert {place.index for place in seen} == set(range(len(open_lesson.lesson.scenes)))
    assert len(seen) - 1 <= MOST_CLICKS


@pytest.mark.parametrize("number", [4, 8, 10, 12, 13])
def test_the_most_crowded_lessons_fit_a_netbook(app, number):
    app.window.resize(1024, 600)
    app.do(f"lesson_{number}")
    for index in range(len(app.window.open_lesson.lesson.scenes)):
        app.window.open_lesson.enter(index)
        app.settle()
        assert not faults_of(app), index + 1


@pytest.mark.parametrize(("number", "scene"), [(4, 6), (5, 7), (12, 9)])
def test_every_card_that_a_key_can_bring_is_legible(app, number, scene):
    """Standardised weights, the proof's curves where no line exists, and the losses."""
    app.present()
    app.do(f"lesson_{number}", *["next_scene"] * (scene - 1))
    for card in suitable_cards(app.state):
        app.state.display.change(card=card)
        app.settle()
        assert not faults_of(app, app.window.large_card), card


def test_a_long_outcome_shrinks_to_stay_whole(app):
    app.present()
    app.do("sample_nba-golden-state", "rule_logistic", "run_to_end")
    box = app.window.transport.outcome
    shown = [each.text() for each in (box.headline, *box.lines)]
    assert " ".join(shown) == app.outcome
    assert box.headline.font().pixelSize() < box.font().pixelSize()
    assert not faults_of(app, box)


def test_the_backpropagation_card_takes_the_planes_place_only_while_presenting(app):
    app.present()
    app.do("lesson_13", "forward")
    card = app.window.large_card
    assert (card.name, app.plane.isVisible()) == ("backpropagation", False)
    assert card.width() > 1000
    left, right, bottom, top = app.state.display.bounds
    assert top - bottom < 3 * (right - left), "the neurons' maps are of this part of the plane"
    assert "sigmoid" in " ".join(
        word.text for word in words(card.cards[card.name].findChild(StepSums))
    )
    app.do("present")
    assert app.plane.isVisible()
    app.present()
    app.do("backward")
    assert app.plane.isVisible()


def test_the_scenes_card_is_back_after_predict(app):
    app.present()
    app.do("lesson_10", "predict")
    assert app.window.large_card.name == "sums"
    app.do("predict")
    assert app.window.large_card.name == "algorithm"


def test_the_arrow_is_in_view_throughout_the_scene_about_it(app):
    app.present()
    app.do("lesson_8", *["next_scene"] * 3)
    while app.window.open_lesson.index == 3:
        assert "θ" in [word.text for word in words(app.window.findChild(View3D))]
        app.click_on()


def test_the_checks_see_words_that_are_crossed_or_hide_a_curve(app, monkeypatch):
    app.present()
    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "halo", lambda *_: None)
        app.do("lesson_5", "next_scene", "next_scene")
        assert "Game 6 is crossed" in faults_of(app)
    app.do("lesson_12", "next_scene")
    chart = app.window.large_card.findChild(LossesChart)
    chart.add_layer(lambda canvas: canvas.card(QRectF(90, 0, 90, 90)))
    assert any(fault.startswith("words cover a curve") for fault in faults_of(app))


@pytest.mark.parametrize("text", ["in 4…", "sum 3, …", "bias …", "pas…", "a…z"])
def test_the_checks_see_an_ellipsis(app, text):
    app.do("lesson_1")
    app.window.caption.heading.setText(text)
    assert faults_of(app, app.window.caption) == [f"{text} is cut short"]


def test_the_checks_see_what_is_covered_and_clipped(app, monkeypatch):
    app.present()
    app.do("lesson_1")
    monkeypatch.setattr(
        app.plane._hint, "find", lambda taken, _: taken.boxes[0].adjusted(*[-40] * 2, *[40] * 2)
    )
    app.state.display.notice.emit("Here")
    assert "hint on a point" in faults_of(app)
    app.window.caption.heading.setText("long " * 40)
    assert any(fault.startswith("long long") for fault in faults_of(app))


def test_each_game_is_named_nearer_to_its_own_point_than_to_any_other(app):
    app.present()
    app.do("lesson_5")
    dataset, places = app.model.dataset, {word.text: word.centre for word in words(app.plane)}
    pixels = np.array([app.pixel(*spot).toTuple() for spot in dataset.points.x])
    for point, row in enumerate(dataset.points.rows.tolist()):
        assert np.hypot(*(pixels - places[dataset.name(row)]).T).argmin() == point
