from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.widgets import theme
from tests.pixels import Picture, blend, texts

C = theme.LIGHT
XOR = (4.0, 4.0, -1.0, 3.0, 3.0, -5.0, 5.0, -5.0, -4.0)


@pytest.fixture
def network(app):
    app.sample("xor")
    app.do("rule_network")
    app.model.configure(replace(app.model.rule, layers=(2,), start=XOR, passes=5))
    app.settle()
    return app.model.moment.classifier


def tint(picture, spot):
    """Above 0 towards blue, and below it towards orange."""
    x, y = picture.pixel(spot).astype(int)
    red, _, blue = np.median(picture.colors[y - 2 : y + 3, x - 2 : x + 3], axis=(0, 1))
    return blue - red


def test_a_single_neurons_shading_fades_towards_its_line(app):
    app.sample("xor")
    app.do("rule_logistic")
    app.model.configure(replace(app.model.rule, start=(4.0, 0.0, -2.0)))
    app.settle()
    picture = Picture.of(app.plane)
    tints = [tint(picture, (x, 0.5)) for x in (-0.3, 0.25, 0.47, 0.53, 0.75, 1.3)]
    assert tints == sorted(set(tints))
    assert tints[0] < -40 < -10 < tints[2] < 0 < tints[3] < 10 < 40 < tints[-1]


def test_the_boundary_the_sides_and_each_first_neurons_line_are_drawn(app, network):
    picture = Picture.of(app.plane)
    assert np.sign([tint(picture, (x, x)) for x in (-0.07, 0.5, 1.1)]).tolist() == [-1, 1, -1]
    sums = np.linspace(0, 1, 2001)
    level = sums[np.abs(network.scores(np.column_stack([sums, 0 * sums]))).argmin()]
    assert picture.on_line(C.text, (1, 1, -level), slack=90) > 0.5
    assert picture.on_line(C.first, XOR[:3]) > 0.5
    assert picture.on_line(C.second, XOR[3:6]) > 0.5
    app.model.configure(replace(app.model.rule, start=(1.0, -2.0, 0.5, *XOR[3:])))
    assert Picture.of(app.plane).on_line(C.first, (1, -2, 0.5)) > 0.5


def test_the_inset_shows_the_points_on_their_own_sides_of_one_line(app, network):
    assert "h₁ →, h₂ ↑" in texts(app.plane)
    inset = Picture.of(app.plane).part(app.plane.inset.box.translated(app.plane.box.scenePos()))
    (circles,), squares = inset.patches(C.positive), inset.patches(C.negative)
    assert len(squares) == 2
    assert tint(inset, circles.mean(axis=0) + 8) > 10
    assert tint(inset, squares[1].mean(axis=0) - (40, 0)) < -10
    assert inset.mask(C.text, 40).sum() > 100
    app.model.set_layers((3,))
    app.settle()
    assert app.plane.inset.box is None


def test_an_empty_plane_stays_bare_under_a_network(app):
    before = Picture.of(app.plane).colors[:150, :300]
    app.do("rule_network")
    assert np.array_equal(Picture.of(app.plane).colors[:150, :300], before)


def test_among_three_classes_each_fades_towards_its_borders(app, tmp_path):
    app.do("rule_network")
    app.open_text(tmp_path / "three.csv", "x1,x2,kind\n-4,0,a\n0,3,b\n4,0,c\n")
    start = (1.0, 0.0, 0.0, -2.0, 0.0, 0.0, 3.0, 2.0, 0.0)
    app.model.configure(replace(app.model.rule, layers=(1,), activation="linear", start=start))
    app.settle()
    picture = Picture.of(app.plane)
    for label, deep, near in ((0, -3.7, -1.6), (1, 0.2, 1.4), (2, 3.7, 1.6)):
        assert picture.has(blend(C.of_class(label), 0.3, C.card), (deep, 1.3), 2)
        assert picture.has(C.card, (near, 1.3), 2, slack=20)
