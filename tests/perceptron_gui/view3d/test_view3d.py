import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF

from core.data.dataset import Dataset
from core.data.transform import Transform
from core.teaching.lesson import Camera
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import drag, until
from tests.pixels import Picture, blend, texts

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def tilted(app):
    app.do("third_dimension")
    view = app.window.main_view.view3d
    assert view.isVisible()
    assert not app.plane.isVisible()
    return view


def at(view, *spot):
    return tuple(view.projection.on_screen(np.array([spot], float))[0])


def test_points_lift_to_1_and_the_line_is_the_cut_of_a_plane_through_the_origin(app):
    app.sample("or")
    app.do("run_to_end")
    view = tilted(app)
    picture = Picture.of(view)
    assert picture.has(LIGHT.negative, at(view, 0, 0, 1))
    assert all(picture.has(LIGHT.positive, at(view, *xy, 1)) for xy in CORNERS[1:])
    assert at(view, 0, 0, 1)[1] > at(view, 0, 0, 0)[1]
    assert picture.along(LIGHT.text, at(view, 0.6, -0.1, 1), at(view, -0.1, 0.6, 1)) > 0.95
    assert picture.has(blend(LIGHT.text, 0.17, LIGHT.card), at(view, 0.15, -0.05, 0.2), slack=4)
    assert picture.has(LIGHT.positive_side, at(view, 0.8, 0.8, 1), slack=6)
    assert {"origin", "x₁", "x₂", "x₃ = 1"} <= set(texts(view))


def test_stepping_marks_the_current_point_the_wrong_ones_and_the_update(app):
    app.sample("or")
    view = tilted(app)
    app.do(*["next_update"] * 7)  # Point 1 takes the weights from (1, 2, 0) to (1, 2, −1).
    picture, spots = Picture.of(view), [at(view, *xy, 1) for xy in CORNERS]
    assert picture.ringed(LIGHT.current, spots) == {spots[0]}
    assert picture.ringed(LIGHT.wrong, spots) == {spots[2]}
    assert picture.has_arrow(LIGHT.current, at(view, 0.5, 1, 0), at(view, 0.5, 1, -0.5))
    app.do("predict")
    assert not Picture.of(view).ringed(LIGHT.wrong, spots)


def test_with_the_product_one_corner_rises_and_a_flat_plane_parts_xor(app):
    app.sample("xor")
    app.model.configure(transform=Transform("product"))
    app.do("run_to_end")
    view = tilted(app)
    picture = Picture.of(view)
    assert picture.has(LIGHT.negative, at(view, 1, 1, 1))
    assert picture.has(LIGHT.positive, at(view, 1, 0, 0), slack=110)
    # 2x₁ + 2x₂ − 5x₃ − 1 = 0 on the wall x₁ = 1.2.
    assert picture.along(LIGHT.text, at(view, 1.2, 0, 0.28), at(view, 1.2, 1, 0.68)) > 0.95
    assert "x₁·x₂" in texts(view)


def test_three_features_show_as_they_are_and_four_do_not(app):
    x = np.array([(1, 20, 300, 0), (2, 10, 100, 1), (3, 30, 200, 2)], float)
    app.model.open(Dataset.of(x[:, :3], np.array([1, -1, 1])))
    view = tilted(app)
    assert Picture.of(view).has(LIGHT.negative, at(view, 2, 10, 100))
    app.model.edit("More", Dataset.of(x, np.array([1, -1, 1])))
    app.settle()
    assert app.plane.isVisible()
    assert not app.actions["third_dimension"].isEnabled()


def test_dragging_turns_it_and_adds_no_point_and_the_angle_is_saved(app, tmp_path):
    app.sample("or")
    view = tilted(app)
    before = at(view, 1, 1, 1)
    drag(view.viewport(), [QPoint(300, 200), QPoint(350, 210), QPoint(400, 225)])
    app.do("zoom_in")
    turned = Camera(Camera().azimuth - 40, Camera().elevation + 10, 1.25)
    assert (app.state.display.show.camera, len(app.rows)) == (turned, 4)
    assert at(view, 1, 1, 1) != before
    assert Picture.of(view).has(LIGHT.positive, at(view, 1, 1, 1))
    app.will_answer(tmp_path / "work.json")
    app.do("save_as")
    app.do("fit")
    assert app.state.display.show.camera == Camera()
    app.sample("and")
    assert app.plane.isVisible()
    app.window.opener.open(tmp_path / "work.json")
    assert (app.state.display.show.camera, view.isVisible()) == (turned, True)


def test_the_tilt_begins_where_the_plane_has_the_points_and_ends_there(app):
    app.sample("starter")
    app.plane.glides = True
    app.actions["third_dimension"].trigger()
    view = app.window.main_view.view3d
    seen = []
    view.tilting.valueChanged.connect(seen.append)
    until(lambda: view.projection.tilt == 1)
    assert any(0.1 < tilt < 0.9 for tilt in seen)
    app.actions["third_dimension"].trigger()
    assert view.isVisible()
    until(app.plane.isVisible)
    for point in ((-4, 3), (3, -3)):
        here = view.mapFromScene(view.box.mapViewToScene(QPointF(*at(view, *point, 1))))
        assert here.toTuple() == pytest.approx(app.pixel(*point).toTuple(), abs=2)


def test_a_crowd_is_thinned_and_says_so(app):
    x = np.random.default_rng(0).normal(size=(70_000, 3)).round(2)
    app.model.open(Dataset.of(x, np.where(x[:, 2] > 0, 1, -1)))
    app.settle()
    view = tilted(app)
    assert any("1 point in 3" in text for text in texts(view))
    assert Picture.of(view).has(LIGHT.positive, at(view, 0, 0, 1.8), reach=3, slack=60)


def test_an_arrow_that_leaves_the_view_is_drawn_as_far_as_it_goes_and_noted(app):
    app.sample("or")
    app.do("run_to_end")
    view = tilted(app)
    assert not any("out of view" in text for text in texts(view))
    app.state.display.change(camera=Camera(zoom=1.35))
    app.settle()
    assert any("out of view" in text for text in texts(view))
    assert Picture.of(view).along(LIGHT.text, at(view, 0, 0, 0), at(view, 0.2, 0.2, -0.1)) > 0.7
