"""What the tabs paint for themselves: sums, algorithm, neuron, bars, trace and weight space."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from perceptron_gui.widgets.theme import LIGHT
from tests.by_hand import weights_by_step
from tests.driver import move
from tests.pixels import Picture, blend, lines_of, named, texts, words


@pytest.fixture
def updated(app):
    """Starter after the point (0, 3) has moved the weights from (2, −2, −2) to (2, 1, −1)."""
    app.do("sample_starter", *["next_update"] * 3)
    return app


def figures(values):
    return [f"{value:g}".replace("-", "−") for value in np.add(values, 0.0)]


def lit_texts(widget):
    ((low, high),) = Picture.of(widget).patches(LIGHT.current_wash, slack=0, least=500)
    return [word.text for word in words(widget) if low[1] < word.centre[1] < high[1]]


def test_the_sums_are_painted_whole_with_the_change_in_purple(updated):
    sums = named(updated.window, "Sums")
    painted = " ".join(texts(sums))
    assert painted.split() == updated.sums.split()
    assert "(2, −2) + (0, 3) = (2, 1)" in painted
    update = next(word for word in words(sums) if "(2, 1)" in word.text)
    assert Picture.of(sums).part(update.box).mask(LIGHT.current, slack=60).any()


def test_the_algorithm_lights_the_line_of_the_moment(app):
    app.do("sample_starter")
    algorithm = named(app.window, "Algorithm")
    for actions, part in (
        ((), "= 0"),
        (["step"], "+="),
        (["step"] * 4, "≤ 0"),
        (["run_to_end"], "stop"),
    ):
        app.do(*actions)
        assert part in "".join(lit_texts(algorithm))


def test_the_neuron_shows_the_visit_on_wires_in_the_colours_of_their_signs(updated):
    neuron = named(updated.window, "Neuron")
    picture, painted = Picture.of(neuron), words(neuron)
    at = {word.text: word.centre for word in painted}
    tags = sorted((w for w in painted if w.text.startswith("×")), key=lambda w: w.centre[1])
    assert [tag.text for tag in tags] == ["× 2", "× −2", "× −2"]
    colors = LIGHT.positive, LIGHT.negative, LIGHT.negative
    for name, value, color in zip(("x₁", "x₂", "bias"), "031", colors, strict=True):
        assert at[name][1] == pytest.approx(at[value][1], abs=2)
        assert picture.along(color, at[value], at["Σ = −8"]) > 0.3
    assert picture.has(LIGHT.negative, at["−1"] + (0, 12))


def test_each_weight_is_a_bar_of_its_length_and_sign(app, tmp_path):
    (path := tmp_path / "three.csv").write_text("a,b,c,label\n4,-2,3,1\n-1,2,1,-1\n")
    app.will_answer(path, lambda dialog: dialog.open_button.isEnabled() and dialog.accept())
    app.do("open", "step")
    bars = named(app.tab("step"), "Weights")
    weights = weights_by_step(app.rows)[1]
    assert [(row[0], row[-1]) for row in lines_of(bars)[1:]] == list(
        zip(("a", "b", "c", "bias"), figures(weights), strict=True)
    )
    picture = Picture.of(bars)
    right, (left,) = (picture.patches(c, least=50) for c in (LIGHT.positive, LIGHT.negative))
    zero, boxes = left[1, 0], sorted([*right, left], key=lambda box: box[0, 1])
    lengths = np.array([box[:, 0].sum() - 2 * zero for box in boxes])
    assert lengths / lengths[0] == pytest.approx(weights / weights[0], abs=0.06)


def test_the_trace_paints_each_step_and_lights_the_current(updated):
    updated.tab("trace")
    table, rows = named(updated.window, "Trace").viewport(), updated.rows
    weights, painted = weights_by_step(rows), lines_of(table)[1:]
    for step, (*x, _) in enumerate(rows[:4], 1):
        score = weights[step - 1] @ (*x, 1)
        assert painted[step - 1][:1] == [str(step)]
        assert " ".join(figures(x)) in " ".join(painted[step - 1])
        assert figures([score])[0] in painted[step - 1][1:-3]
        assert painted[step - 1][-3:] == figures(weights[step])
    assert lit_texts(table) == painted[3]


@pytest.fixture
def weight_space(app):
    app.do("sample_starter", "run_to_end")
    app.tab("weight-space")
    return named(app.window, "Weight space")


def test_the_green_region_is_the_weights_that_get_every_point_right(app, weight_space):
    rows, bias = np.array(app.rows), weights_by_step(app.rows)[-1, 2]
    picture, green = Picture.of(weight_space), blend(LIGHT.good, 0.3, LIGHT.card)

    def least_margin(weights):
        return ((weights @ rows[:, :2].T + bias) * rows[:, 2]).min(axis=1)

    assert least_margin(picture.where(green, slack=1)).min() > -0.2
    grid = np.mgrid[0:5:0.1, 0:5.5:0.1].reshape(2, -1).T
    assert picture.share(green, grid[least_margin(grid) > 0.3], slack=1) > 0.9


def test_each_point_is_a_line_in_weight_space(app, weight_space):
    picture, bias = Picture.of(weight_space), weights_by_step(app.rows)[-1, 2]
    *others, visited = app.rows
    for a, b, label in others:
        color = blend(LIGHT.positive if label > 0 else LIGHT.negative, 0.4, LIGHT.card)
        assert picture.on_line(color, (a, b, bias), slack=30) > 0.5
    assert picture.on_line(LIGHT.current, (*visited[:2], bias)) > 0.9


def test_the_path_joins_the_weights_and_ends_in_an_arrow(app, weight_space):
    weights = weights_by_step(app.rows)
    path = weights[np.append(True, np.diff(weights, axis=0).any(axis=1)), :2]
    picture = Picture.of(weight_space)
    for start, end in pairwise(path[:-1]):
        assert picture.along(blend(LIGHT.muted, 0.75, LIGHT.card), start, end) > 0.7
    assert picture.along(LIGHT.current, path[-2], path[-1]) > 0.85
    assert picture.has(LIGHT.text, path[-1])


def test_a_spot_in_weight_space_is_a_dotted_line_on_the_plane(app, weight_space):
    move(weight_space.viewport(), QPointF(*Picture.of(weight_space).pixel((4, 1))))
    assert Picture.of(app.plane).on_line(LIGHT.current, (4, 1, -4), slack=60) > 0.6
