from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from core.data.dataset import Dataset
from core.letters import letter
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import LEFT, RIGHT, drag
from tests.pixels import Picture, rgb, texts, words


@pytest.fixture
def view(app):
    app.sample("letters")
    return app.window.main_view.pictures


def pixel(view, box, row, column):
    height, width = view.pictures.shape
    inside = QPointF((column + 0.5) * box.width() / width, (row + 0.5) * box.height() / height)
    return (view.box.scenePos() + box.topLeft() + inside).toPoint()


def seen(view, box):
    """The colour of each of a picture's pixels."""
    colors, (height, width) = Picture.of(view).colors, view.pictures.shape
    spots = [pixel(view, box, row, column) for row in range(height) for column in range(width)]
    return np.array([colors[spot.y(), spot.x()] for spot in spots])


def inked(view, box):
    return (seen(view, box) == rgb(LIGHT.text)).all(axis=1).astype(float)


def signs(view, title):
    red, _, blue = seen(view, view.places[title]).T
    return np.sign(blue - red)


def test_the_update_is_the_input_added_to_the_weights(app, view):
    app.do("next_update", "next_update", "next_update")
    visit = app.model.moment.visit
    x, before, after = (np.array(v, float) for v in (visit.x, visit.before[:-1], visit.after[:-1]))
    assert not app.plane.isVisible()
    assert inked(view, view.input_place).tolist() == x.tolist()
    for title, values in {
        "θ before": before,
        "y·x": visit.y * x,
        "θ after": after,
        "Weights θ": after,
    }.items():
        assert signs(view, title).tolist() == np.sign(values).tolist(), title
    app.do("run_to_end")
    assert "y·x" not in texts(view)


def test_a_drawing_is_predicted_at_once_and_added_in_one_undo_step(app, view):
    app.do("run_to_end")
    weights, rows = app.model.moment.weights, len(app.rows)
    drag(view.viewport(), [pixel(view, view.pad, *at) for at in ((2, 3), (9, 3), (9, 8))])
    drag(view.viewport(), [pixel(view, view.pad, 9, 8)], RIGHT)
    drawn = np.zeros((12, 12))
    drawn[2:10, 3] = drawn[9, 3:8] = 1
    assert inked(view, view.pad).tolist() == drawn.ravel().tolist()
    score = int(np.dot(weights, [*drawn.ravel(), 1]))
    assert any(text.endswith(f"score {score}".replace("-", "−")) for text in texts(view))
    assert ("E (+1)" if score > 0 else "the rest (−1)") in texts(view)
    title = f"sum {score - weights[-1]}, bias {weights[-1]}".replace("-", "−")
    assert (
        signs(view, title).tolist()
        == np.sign(drawn.ravel() * np.array(weights[:-1], float)).tolist()
    )

    app.press("Add as E (+1)")
    assert app.rows[rows:] == [(*drawn.ravel(), 1)]
    app.do("undo")
    assert (len(app.rows), app.model.moment.weights) == (rows, weights)
    assert not app.actions["undo"].isEnabled()


def test_the_input_can_be_copied_shifted_and_saved(app, view, tmp_path):
    QTest.mouseClick(view.viewport(), LEFT, pos=pixel(view, view.input_place, 5, 5))
    app.press("→")
    first = app.model.dataset.points.x[0].reshape(12, 12)
    shifted = np.pad(first[:, :-1], [(0, 0), (1, 0)]).ravel().tolist()
    app.will_answer(tmp_path / "work.json")
    app.do("save_as")
    app.press("Clear")
    assert not inked(view, view.pad).any()
    app.will_answer("Discard")
    app.sample("or")
    assert app.plane.isVisible()
    app.window.opener.open(tmp_path / "work.json")
    app.settle()
    assert inked(view, view.pad).tolist() == shifted


def test_predict_mode_keeps_the_prediction_back(app, view):
    app.state.display.change(drawing=tuple(letter("E").ravel().tolist()))
    app.do("next_update")
    assert "E (+1)" in texts(view)
    app.do("predict")
    assert "E (+1)" not in texts(view)


def open_pixels(app, count):
    x = np.random.default_rng(0).integers(0, 2, (6, count)).astype(float)
    app.model.open(Dataset.of(x, np.array([1, -1] * 3)))
    app.settle()
    return x


def test_a_square_count_is_offered_and_the_run_stays_where_it_is(app):
    open_pixels(app, 49)
    assert not app.window.main_view.offer.isVisible()
    x = open_pixels(app, 64)
    app.do("step", "step")
    app.press("Show as 8 × 8 pictures")
    view = app.window.main_view.pictures
    assert inked(view, view.input_place).tolist() == x[1].tolist()
    app.do("pictures")
    assert app.plane.isVisible()


def test_any_other_count_asks_for_the_width(app):
    x = open_pixels(app, 35)
    app.will_answer(lambda dialog: dialog.accept())
    app.do("pictures")
    view = app.window.main_view.pictures
    assert view.pictures.shape == (7, 5)
    assert inked(view, view.input_place).tolist() == x[0].tolist()


def test_a_network_shows_its_first_layer(app, view):
    app.model.choose_course("network")
    app.model.configure(replace(app.model.rule, passes=2))
    app.settle()
    app.do("step")
    weights = app.model.moment.classifier.layers[0].weights
    assert {"h₁", "h₂", "h₃", "h₄", "change"} <= set(texts(view))
    clear = np.abs(weights[2]) > 0.02 * np.abs(weights).max()
    assert (signs(view, "h₃") == np.sign(weights[2]))[clear].all()


def test_each_class_has_its_weights_and_a_mistake_moves_two_of_them(app, view):
    app.model.choose_course("multiclass")
    app.settle()
    app.do(*["next_update"] * 6)
    visit, names = app.model.moment.visit, app.model.dataset.classes
    before, after = (np.array(w, float).reshape(4, -1)[:, :-1] for w in (visit.before, visit.after))
    for name, weights in zip(names, after, strict=True):
        assert signs(view, name).tolist() == np.sign(weights).tolist()
    (rival,) = np.flatnonzero((after - before).sum(axis=1) < 0)
    for label in (visit.label, rival):
        assert signs(view, f"{names[label]} before").tolist() == np.sign(before[label]).tolist()
    assert signs(view, "change").tolist() == list(visit.x), "the true class comes first"

    app.do("run_to_end")
    app.state.display.change(drawing=tuple(letter("O").ravel().tolist()), label=1)
    assert max(words(view), key=lambda word: word.size * word.text.isalpha()).text == "O"
    app.press("Add as O")
    assert app.model.dataset.label.text(100) == "O"


def test_the_dual_form_shows_the_weights_that_its_alphas_make(app, view):
    app.do(*["next_update"] * 5)
    plain = signs(view, "Weights θ")
    app.model.choose_course("kernel")
    app.settle()
    app.do("next_update")
    assert not view.pictures.weights
    app.model.configure(replace(app.model.rule, kernel="linear"))
    app.settle()
    app.do(*["next_update"] * 5)
    assert signs(view, "Weights w").tolist() == plain.tolist()
