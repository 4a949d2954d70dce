import itertools
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from core.analysis.backpropagation.diagram import Part
from perceptron_gui.panels.network.card import NetworkCard
from perceptron_gui.state.player import SPEEDS
from perceptron_gui.widgets import theme
from tests.driver import LEFT, move, type_into, until
from tests.pixels import Picture, blend, texts, words

START = (3.0, -0.25, -1.5, -2.0, 4.0, 0.75, 1.25, -3.5, 0.5)
C = theme.LIGHT


@pytest.fixture
def view(app):
    app.sample("xor")
    app.do("rule_network")
    app.model.configure(replace(app.model.rule, layers=(2,), start=START, passes=20))
    app.settle()
    return app.window.tabs.pages["step"].network.diagram


def layout(app, view):
    return view.layout_of(app.state.answer.diagram)


def spot(app, view, part):
    places = layout(app, view)
    if part.source is None:
        return places.box_of(part).center().toPoint()
    place = places.numbers.get(part) or places.wire(part) or places.bias_box(part)
    return place.center().toPoint()


def click(app, view, part):
    QTest.mouseClick(view, LEFT, pos=spot(app, view, part))
    app.settle()


def place(app):
    return app.model.moment.step, app.state.answer.phase


def test_each_weight_has_its_number_its_signs_colour_and_a_width_for_its_size(app, view):
    picture, widths = Picture.of(view), {}
    for part, value in zip(layout(app, view).numbers, np.delete(START, [2, 5, 8]), strict=True):
        box, wire = layout(app, view).numbers[part], layout(app, view).wire(part)
        (word,) = (word for word in words(view) if box.contains(word.box.center()))
        assert float(word.text.replace("−", "-")) == value
        across = np.add(wire.pointAt(0.2).toTuple(), np.outer(np.arange(-4, 5), (0, 1)))
        red, _, blue = picture.colors[tuple(across.astype(int).T[::-1])].T
        widths[value] = np.sum(blue - red) * np.sign(value)
    assert 0 < widths[-0.25] < widths[-2] < widths[4]
    assert {"bias −1.5", "bias 0.75", "bias 0.5"} <= set(texts(view))


def test_each_neuron_is_a_map_of_its_output_over_the_plane(app, view):
    picture = Picture.of(view)
    first, second, output = (
        picture.part(layout(app, view).box_of(part).adjusted(4, 4, -4, -4)).colors
        for part in (Part(0, 0), Part(0, 1), Part(1, 0))
    )
    assert first[:, -1].mean() < first[:, 0].mean() - 100, "darker where x₁ is large"
    assert second[0].mean() < second[-1].mean() - 60, "darker where x₂ is large"
    blueness = output[..., 2] - output[..., 0]
    assert blueness[0, 0] < -50 < 50 < blueness[-1, -1]


def test_an_update_goes_by_phases_and_back_undoes_them(app, view):
    app.press("Forward")
    seen = [(place(app), sum("δ" in text for text in texts(view)))]
    for key in ("Right", "PgDown", ".", "Right"):
        app.key(key)
        seen.append((place(app), sum("δ" in text for text in texts(view))))
    phases = (0, "forward"), (0, "error"), (0, "backward"), (1, "update"), (1, "forward")
    assert seen == [*zip(phases, (0, 1, 3, 3, 0), strict=True)]
    assert Picture.of(app.plane).ringed(C.current, [(0, 0), (0, 1)]) == {(0, 1)}
    for key, earlier in zip(("Left", "PgUp", ",", "Left"), phases[-2::-1], strict=True):
        app.key(key)
        assert place(app) == earlier
        assert app.button(earlier[1].title()).isChecked()
    app.press("Forward")
    app.do("step")
    assert place(app) == (1, None)


def test_clicking_a_weight_lights_its_path_and_writes_its_chain(app, view):
    app.do("step", "step")
    click(app, view, Part(0, 1, 1))
    slope = app.model.moment.visit.working.layers[0].slopes[1, 1]
    assert app.sums.count(f"{slope:.4g}".replace("-", "−")) >= 3, "the slope, the step, the nudge"
    picture, halo = Picture.of(view), blend(C.current, 0.28, C.card)
    lit = {
        part
        for part in layout(app, view).numbers
        if picture.has(halo, np.add(layout(app, view).wire(part).pointAt(0.3).toTuple(), (0, 5)), 0)
    }
    assert lit == {Part(0, 1, 1), Part(1, 0, 1)}
    click(app, view, Part(0, 1, 1))
    assert app.state.display.show.chosen is None


def test_start_weights_are_typed_in_place_and_tab_goes_to_the_next(app, view):
    app.do("step")
    QTest.mouseDClick(view, LEFT, pos=spot(app, view, Part(0, 0, 1)))
    assert view.field.text() == "-0.25"
    QTest.keyClicks(view.field, "-0.8")
    QTest.keyClick(view.field, Qt.Key.Key_Tab)
    type_into(view.field, "one")
    assert view.field.isVisible()
    type_into(view.field, "1/4")
    assert not view.field.isVisible()
    assert app.model.rule.start == app.model.moment.weights == (3, -0.8, 0.25, *START[3:])
    QTest.mouseDClick(view, LEFT, pos=spot(app, view, Part(1, 0, 0)))
    for key in (",", "7", "Escape"):
        app.key(key)
    assert (app.model.rule.start[6], view.field.isVisible(), place(app)) == (1.25, False, (0, None))


def test_the_keyboard_reaches_any_weight(app, view):
    view.setFocus(Qt.FocusReason.TabFocusReason)
    for key in ("Down", "Down", "Down", "Return", "9", "Return"):
        app.key(key)
    assert app.model.rule.start == (3, 9, *START[2:])


def test_neurons_and_layers_are_added_and_removed_and_typed_weights_stay(app, view):
    def press(sign, number=0):
        buttons = [each for each in layout(app, view).buttons if each.sign == sign]
        QTest.mouseClick(view, LEFT, pos=buttons[number].box.center().toPoint())
        app.settle()
        return app.model.rule.layers

    assert press("+") == (3,)
    assert np.delete(app.model.rule.start, [6, 7, 8, 11]).tolist() == [*START]
    assert [press("+ layer"), press("−", 1), press("− layer")] == [(3, 3), (3, 2), (3,)]
    assert press("−") == (2,)
    assert app.model.rule.start == START
    app.model.set_layers((64,))
    assert press("+") == (64,)


@pytest.mark.parametrize("layers", [(1,), (3,), (4,), (2, 2), (5, 3), (8, 8), (32,) * 4, (64,) * 6])
def test_at_any_size_no_words_overlap_and_hovering_gives_the_numbers(app, view, layers):
    app.model.configure(replace(app.model.rule, start=None, layers=layers, passes=1))
    app.settle()
    app.press("Backward")
    boxes = [word.box.adjusted(1, 3, -1, -3) for word in words(view)]
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    assert all(view.rect().contains(box.toRect()) for box in boxes)
    part = Part(len(layers) - 1, layers[-1] - 1)
    move(view, spot(app, view, part))
    output = app.state.answer.under_way.working.layers[-2].outputs[0, -1]
    assert f"{abs(output):.12g}" in QToolTip.text()


def test_predict_mode_shows_the_weights_and_nothing_that_follows_from_them(app, view):
    click(app, view, Part(0, 0, 0))
    app.press("Backward")
    app.do("predict")
    move(view, spot(app, view, Part(1, 0)))
    assert not any(sign in "".join(texts(view)) for sign in "δ≈=")
    assert not any(word in QToolTip.text() + app.sums for word in ("δ", "slope", "sum ≈"))
    assert not app.window.tabs.pages["step"].network.phases["forward"].isVisible()
    assert app.plane.inset.box is None
    inside = layout(app, view).box_of(Part(1, 0)).adjusted(4, 4, -4, -4)
    assert Picture.of(view).part(inside).mask(C.card).all()


def test_the_phase_the_chosen_weight_and_the_speed_are_saved(app, view, new_app, tmp_path):
    app.do("step", "faster", "next_phase", "next_phase", "next_phase")
    click(app, view, Part(1, 0, 2))
    app.will_answer(tmp_path / "work.json")
    app.do("save_as")
    other = new_app()
    other.window.opener.open(tmp_path / "work.json")
    other.settle()
    assert (place(other), other.state.player.level) == ((1, "backward"), 10)
    assert other.state.answer.diagram.chosen == Part(1, 0, 2)
    assert other.sums == app.sums


def test_it_stands_alone_with_larger_type(app, view, qtbot):
    qtbot.addWidget(card := NetworkCard(app.state))
    card.resize(800, 560)
    card.show()
    assert texts(card.diagram) == texts(view)
    assert words(card.diagram)[0].size > 1.7 * words(view)[0].size


@pytest.mark.parametrize("title", ["From mistakes to losses", "Backpropagation"])
def test_a_clicker_takes_the_lesson_to_its_end_in_twenty_clicks_and_back(app, title):
    app.do(next(name for name, action in app.actions.items() if action.text().endswith(title)))
    lesson, player, clicks = app.window.open_lesson, app.state.player, 0
    while not (lesson.scene is lesson.lesson.scenes[-1] and app.model.moment.stop):
        app.do("forward")
        if player.playing:
            player.set_speed(len(SPEEDS) - 1)
            until(lambda: not player.playing)
            assert app.model.moment.stop
        clicks += 1
        assert clicks <= 20
    app.do(*["backward"] * clicks)
    assert (lesson.index, app.model.moment.step > 0) == (0, lesson.scene.step > 0)
