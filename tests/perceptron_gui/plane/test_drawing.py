"""Each thing on the plane is there, in its colour, where the numbers put it."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from core.data.dataset import Dataset
from perceptron_gui.widgets.theme import LIGHT
from tests.by_hand import spots, weights_by_step, wrong_rows
from tests.pixels import Picture, blend, texts, words

BEFORE, AFTER, LAST = (2, -2, -2), (2, 1, -1), (3, 4, -4)
"""Starter's weights around its third update, which the point (0, 3) causes, and at its end."""


@pytest.fixture
def updated(app):
    app.do("sample_starter", *["next_update"] * 3)
    return app


@pytest.fixture
def finished(app):
    app.do("sample_starter", "run_to_end")
    return app


def color_of(row):
    return LIGHT.positive if row[-1] > 0 else LIGHT.negative


def word(app, start):
    return next(each for each in words(app.plane) if each.text.startswith(start))


def nearest(app, picture, pixel):
    return min(app.rows, key=lambda row: np.hypot(*(picture.pixel(row[:2]) - pixel)))


def test_the_line_is_solid_and_the_old_line_dashed(updated):
    picture = Picture.of(updated.plane)
    assert picture.on_line(LIGHT.text, AFTER) > 0.95
    assert picture.on_line(LIGHT.faint, BEFORE, slack=25) > 0.5
    stretch = picture.pixel(np.linspace((4.2, 3.2), (5.5, 4.5), 200))
    assert 0.1 < picture.hits(LIGHT.positive_side, stretch, reach=0).mean() < 0.5
    updated.do("step")
    assert Picture.of(updated.plane).on_line(LIGHT.faint, BEFORE, slack=25) < 0.2


def test_each_side_has_the_tint_of_its_class(updated):
    picture = Picture.of(updated.plane)
    for tint, side in ((LIGHT.positive_side, 1), (LIGHT.negative_side, -1)):
        tinted = picture.where(tint, slack=0)
        assert len(tinted) > 100_000
        assert np.mean(side * (tinted @ AFTER[:2] + AFTER[2]) > 0) > 0.999


def test_circles_are_positive_and_squares_negative(app):
    app.do("sample_starter")
    picture = Picture.of(app.plane)
    for label, color in ((1, LIGHT.positive), (-1, LIGHT.negative)):
        boxes = picture.patches(color)
        assert spots(map(tuple, boxes.mean(axis=1).round())) == spots(
            row for row in app.rows if row[2] == label
        )
        for corner in boxes[:, 0]:
            assert picture.hits(color, np.add(picture.pixel(corner), (0.5, -0.5)), 0) == (label < 0)


def test_a_name_stands_beside_its_point(app):
    app.do("sample_starter")
    picture, rows = Picture.of(app.plane), app.rows
    beside = {
        each.text: row
        for each in words(app.plane)
        for row in rows
        if np.hypot(*(picture.pixel(row[:2]) - each.centre)) < 35
    }
    assert beside == {str(number): row for number, row in enumerate(rows, 1)}


def test_ticks_stand_at_their_values_and_the_grid_runs_through_them(app):
    app.do("sample_starter")
    picture, painted = Picture.of(app.plane), words(app.plane)
    below, left = sorted((w for w in painted if w.text == "−2"), key=lambda w: -w.centre[1])
    assert picture.spot(below.centre)[0] == pytest.approx(-2, abs=0.1)
    assert picture.spot(left.centre)[1] == pytest.approx(-2, abs=0.1)
    assert word(app, "x₁").centre[1] > below.centre[1]
    assert word(app, "x₂").centre[0] < left.centre[0]
    for line in ((1, 0, 2), (0, 1, 2)):
        assert picture.on_line(blend(LIGHT.text, 0.07, LIGHT.card), line, slack=3) > 0.8


def test_red_rings_mark_the_wrong_points_and_a_purple_one_the_visited(updated):
    picture, rows = Picture.of(updated.plane), updated.rows
    assert picture.ringed(LIGHT.wrong, spots(rows)) == spots(wrong_rows(rows, AFTER))
    assert picture.ringed(LIGHT.current, spots(rows)) == {(0, 3)}


def test_rings_mark_the_hovered_and_the_selected_point(app):
    app.do("sample_starter")
    app.hover(4, 2)
    assert Picture.of(app.plane).ringed(LIGHT.faint, spots(app.rows), slack=20) == {(4, 2)}
    assert any("x₁ = 4, x₂ = 2" in text for text in texts(app.plane))
    app.click(-4, -2)
    assert Picture.of(app.plane).ringed(LIGHT.text, spots(app.rows)) == {(-4, -2)}


def test_the_arrows_add_the_point_to_the_old_weights(updated):
    picture, old, new = Picture.of(updated.plane), BEFORE[:2], AFTER[:2]
    for name, color, start, end in (
        ("θ before", LIGHT.faint, (0, 0), old),
        ("y·x", LIGHT.current, old, new),
        ("θ after", LIGHT.text, (0, 0), new),
    ):
        assert picture.has_arrow(color, start, end), name
        assert not picture.has_arrow(color, end, start), name
        shaft, spot = np.linspace(start, end)[10:-9], picture.spot(word(updated, name).centre)
        assert np.abs(shaft - spot).max(axis=1).min() < 0.8, name


def test_without_an_update_one_arrow_shows_the_weights(finished):
    assert Picture.of(finished.plane).has_arrow(LIGHT.text, (0, 0), LAST[:2])


def test_test_points_are_hollow_and_the_legend_says_so(app):
    app.do("sample_starter")
    everything = app.rows
    app.tab("data").chooser.test_share.setValue(30)
    app.settle()
    picture, training = Picture.of(app.plane), app.rows
    assert 0 < len(training) < len(everything)
    for row in everything:
        assert picture.has(color_of(row), row[:2], reach=7, slack=30)
        assert picture.has(color_of(row) if row in training else LIGHT.card, row[:2], reach=0)
    assert "Test point" in texts(app.plane)


def test_a_crowd_is_an_image_with_each_class_in_its_place(app, tmp_path):
    x = np.random.default_rng(0).uniform(0, 1, (4000, 2))
    rows = [f"{a + 2 * (k % 2):.3f},{b + k % 2:.3f},{k % 2}" for k, (a, b) in enumerate(x)]
    app.open_text(tmp_path / "crowd.csv", "\n".join(["a,b,label", *rows]))
    picture = Picture.of(app.plane)
    for color, corner in ((LIGHT.positive, (2, 1)), (LIGHT.negative, (0, 0))):
        dots = picture.where(blend(color, 150 / 255, LIGHT.card), slack=4)
        assert len(dots) > 5000
        extent = np.percentile(dots, (1, 99), axis=0)
        assert extent == pytest.approx(np.add(corner, [(0, 0), (1, 1)]), abs=0.05)


def test_the_legend_pairs_each_name_with_its_marker_or_stroke(app, tmp_path):
    app.open_text(tmp_path / "pets.csv", "a,b,pet\n1,2,yes\n3,1,no\n2,4,yes\n4,2,no\n")
    app.do("run_to_end", "best")
    picture, painted = Picture.of(app.plane), words(app.plane)
    for name, color in (
        ("yes", LIGHT.positive),
        ("no", LIGHT.negative),
        ("Perceptron", LIGHT.text),
        ("Maximum margin", LIGHT.good),
    ):
        box = next(each.box for each in painted if name in each.text)
        assert picture.hits(color, (box.left() - 16, box.center().y()), reach=2), name


def inset_of(app, title):
    """The inset's picture, placed by where its markers are, which must be those of the rows."""
    corner = word(app, title).box.bottomLeft()
    picture = Picture.of(app.plane)
    border = np.flatnonzero(~picture.mask(LIGHT.card, 0)[int(corner.y()) + 1, int(corner.x()) :])
    side = border[border > 100][0]
    return picture.part(QRectF(corner.x() - 3, corner.y() + 3, side, side - 15))


def fitted(inset, positive, negative):
    """With the coordinates in which the markers of the two classes span these spots."""
    markers = [
        inset.patches(color, slack=30, least=12).mean(axis=1)
        for color in (LIGHT.positive, LIGHT.negative)
    ]
    assert list(map(len, markers)) == [len(positive), len(negative)]
    pixels, known = np.vstack(markers), np.array([*positive, *negative])
    scale = np.ptp(pixels, axis=0) / np.ptp(known, axis=0) * (1, -1)
    picture = Picture(inset.colors, pixels.mean(axis=0) - scale * known.mean(axis=0), scale)
    assert all(picture.has(LIGHT.positive, spot) for spot in positive)
    assert all(picture.has(LIGHT.negative, spot) for spot in negative)
    return picture


def test_the_overview_shows_a_line_and_an_arrow_that_are_out_of_view(app, tmp_path):
    app.open_text(tmp_path / "far.csv", "a,b,label\n10,8,1\n14,8,1\n12,12,1\n8,13,-1\n")
    assert "Overview" not in texts(app.plane)
    app.do("step", "step")
    inset = fitted(inset_of(app, "Overview"), [(10, 8), (14, 8), (12, 12)], [(8, 13)])
    assert inset.along(LIGHT.text, (-2.5, 3), (2.3, -3), slack=70) > 0.8
    assert inset.along(LIGHT.text, (1, 0.8), (8, 6.4), slack=70) > 0.8
    assert inset.has(LIGHT.positive_side, (8, -3), slack=0)
    assert inset.has(LIGHT.negative_side, (-1.5, -3), slack=0)


@pytest.fixture
def layered(app):
    """XOR behind the hidden lines OR and NAND."""
    app.tab("compare").classics.menu().actions()[-1].trigger()
    app.do("run_to_end")
    return app


def test_hidden_lines_bound_the_shading(layered):
    picture = Picture.of(layered.plane)
    assert picture.on_line(LIGHT.first, (2, 2, -1)) > 0.5
    assert picture.on_line(LIGHT.second, (-3, -2, 4)) > 0.5
    assert picture.has(LIGHT.positive_side, (0.5, 0.5), slack=0)
    assert picture.has(LIGHT.negative_side, (0.1, 0.15), slack=0)
    assert picture.has(LIGHT.negative_side, (0.95, 0.85), slack=0)


def test_the_inset_shows_the_line_in_the_hidden_space(layered):
    inset = fitted(inset_of(layered, "Hidden:"), [(1, 1)], [(0, 1), (1, 0)])
    a, b, c = weights_by_step([(0, 1, -1), (1, 1, 1), (1, 1, 1), (1, 0, -1)])[-1]
    assert inset.along(LIGHT.text, (-(b + c) / a, 1), (1, -(a + c) / b), slack=70) > 0.9
    assert inset.has(LIGHT.positive_side, (1.2, 1.2), slack=0)
    assert inset.has(LIGHT.negative_side, (0.3, 0.3), slack=0)


def test_the_margin_band_reaches_to_the_nearest_point(finished):
    finished.do("margin")
    picture, rows = Picture.of(finished.plane), finished.rows
    band = picture.where(blend(LIGHT.muted, 0.14, LIGHT.negative_side), slack=1)
    least = min(y * np.dot(LAST, (a, b, 1)) for a, b, y in rows)
    assert np.percentile(band @ LAST[:2] + LAST[2], 1) == pytest.approx(-least, abs=0.15)
    (touching,) = picture.ringed(LIGHT.muted, spots(rows), slack=20)
    assert abs(np.dot(LAST, (*touching, 1))) == least


def test_the_best_line_lies_midway_between_its_ringed_points(app, tmp_path):
    app.open_text(tmp_path / "gap.csv", "a,b,label\n1,1,1\n-1,-1,-1\n3,2,1\n-1,-3,-1\n")
    app.do("best")
    picture = Picture.of(app.plane)
    assert picture.on_line(LIGHT.good, (1, 1, 0)) > 0.95
    assert picture.ringed(LIGHT.good, spots(app.rows)) == {(1, 1), (-1, -1)}
    band = picture.where(blend(LIGHT.good, 0.14, LIGHT.card), slack=1).sum(axis=1)
    assert np.percentile(band, (1, 99)) == pytest.approx((-2, 2), abs=0.1)


def test_the_proof_fills_the_hull_of_each_class(app):
    app.do("sample_starter", "proof")
    picture = Picture.of(app.plane)
    for label, color in ((1, LIGHT.positive), (-1, LIGHT.negative)):
        own = np.array([row[:2] for row in app.rows if row[2] == label])
        filled = picture.where(blend(color, 0.13, LIGHT.card), slack=1)
        for direction in ((1, 0), (0, 1), (1, 1), (1, -1)):
            reach = np.percentile(filled @ direction, (0.1, 99.9))
            assert reach == pytest.approx(np.sort(own @ direction)[[0, -1]], abs=0.5)


def test_the_proof_for_xor_crosses_the_diagonals_and_rings_their_ends(app):
    app.do("sample_xor", "proof")
    picture = Picture.of(app.plane)
    assert picture.along(LIGHT.positive, (0, 1), (1, 0), slack=5) > 0.85
    assert picture.along(LIGHT.negative, (0, 0), (1, 1), slack=5) > 0.85
    assert picture.has(LIGHT.text, (0.5, 0.5), reach=3)
    assert picture.ringed(LIGHT.warning, spots(app.rows)) == spots(app.rows)


def test_halos_grow_with_the_updates_that_a_point_caused(finished):
    plain, rows = Picture.of(finished.plane), finished.rows
    finished.do("blame")
    picture = Picture.of(finished.plane)
    caused = np.diff(weights_by_step(rows), axis=0).any(axis=1).reshape(-1, len(rows)).sum(axis=0)
    counts = {
        nearest(finished, picture, each.centre - (0, 30)): int(each.text[1:])
        for each in words(finished.plane)
        if each.text.startswith("×")
    }
    assert counts == {row: count for row, count in zip(rows, caused, strict=True) if count}
    changed, reaches = (picture.colors != plain.colors).any(axis=2), {}
    for row, count in zip(rows, caused, strict=True):
        x, y = picture.pixel(row[:2]).astype(int)
        reaches.setdefault(count, []).append(changed[y, x - 30 : x - 8].sum())
    assert max(reaches[0]) == 0 < min(reaches[1]) <= max(reaches[1]) < min(reaches[2])


def test_a_pin_keeps_its_line(finished):
    finished.tab("compare")
    finished.press("Pin this run")
    finished.do("reset")
    assert Picture.of(finished.plane).on_line(LIGHT.first, LAST) > 0.9


def test_the_fan_has_the_line_of_every_order_and_no_other(app, tmp_path):
    rows = [(2, 1, 1), (-1, -3, -1)]
    app.open_text(tmp_path / "two.csv", "2,1,1\n-1,-3,-1\n")
    app.tab("compare")
    app.press("Train 1,000 random orders")
    picture = Picture.of(app.plane)
    lines = np.array([weights_by_step(order)[-1] for order in (rows, rows[::-1])])
    assert all(picture.on_line(LIGHT.current, line) > 0.8 for line in lines)
    gaps = np.abs(picture.where(LIGHT.current) @ lines[:, :2].T + lines[:, 2])
    assert gaps.min(axis=1).max() < 0.1


def test_my_line_runs_through_its_two_handles(app):
    app.do("sample_starter", "my_line")
    app.drag((-1, -2), (1, 2))
    picture = Picture.of(app.plane)
    assert picture.on_line(LIGHT.mine, (2, -1, 0)) > 0.95
    assert picture.ringed(LIGHT.mine, [(-1, -2), (0, 0), (1, 2)]) == {(-1, -2), (1, 2)}


def test_the_pocket_line_is_the_first_with_the_fewest_wrong(app, tmp_path):
    app.open_text(tmp_path / "odd.csv", "2,1,1\n-1,-2,-1\n3,3,1\n-2,1,-1\n1,3,1\n2,2,-1\n")
    app.setting("passes", "100")
    app.setting("variant", "pocket")
    app.do("run_to_end")
    best = min(weights_by_step(app.rows), key=lambda weights: len(wrong_rows(app.rows, weights)))
    assert Picture.of(app.plane).on_line(LIGHT.warning, best) > 0.8


def test_the_lines_of_a_cycle_are_drawn_when_it_closes(app):
    app.do("sample_xor")
    for _ in range(12):
        app.do("step")
        if "Lines of the cycle" in texts(app.plane):
            break
    picture, purple = Picture.of(app.plane), blend(LIGHT.current, 0.55, LIGHT.card)
    assert [0, 1, 0] in weights_by_step(app.rows)[:4].tolist()
    assert picture.along(purple, (0.1, 0), (0.9, 0), slack=35) > 0.9


def test_after_an_edit_the_line_before_it_stays_faintly(finished):
    finished.add((6, -3, -1))
    faint = blend(LIGHT.faint, 0.6, LIGHT.card)
    assert Picture.of(finished.plane).on_line(faint, LAST, slack=10) > 0.9


def test_a_product_feature_draws_both_branches_of_a_curve(app):
    app.do("sample_xor")
    app.setting("expand", "product")
    app.do("run_to_end")
    a, b, both, c = weights_by_step([(x, y, x * y, label) for x, y, label in app.rows])[-1]
    picture = Picture.of(app.plane)
    for x in (np.linspace(-0.2, 0.3), np.linspace(0.5, 1.2)):
        curve = np.column_stack([x, -(a * x + c) / (b + both * x)])
        assert picture.share(LIGHT.text, curve) > 0.95
    for tint, side in ((LIGHT.positive_side, 1), (LIGHT.negative_side, -1)):
        x, y = picture.where(tint, slack=0).T
        assert np.mean(side * (a * x + b * y + both * x * y + c) > 0) > 0.99


def test_with_many_features_the_score_runs_up(app, tmp_path):
    (path := tmp_path / "three.csv").write_text("1,2,0,1\n2,-2,1,-1\n3,1,2,1\n4,-4,0,-1\n")
    app.will_answer(path, lambda dialog: dialog.open_button.isEnabled() and dialog.accept())
    app.do("open")
    app.do("run_to_end")
    picture, rows = Picture.of(app.plane), app.rows
    scores = np.insert(np.array(rows)[:, :3], 3, 1, axis=1) @ weights_by_step(rows)[-1]
    for row, height in zip(rows, scores / np.abs(scores).max(), strict=True):
        assert picture.has(color_of(row), (row[0], height))
    assert picture.on_line(LIGHT.text, (0, 1, 0)) > 0.95


def test_a_short_axis_has_more_than_one_number(app):
    axis = app.plane.getAxis("left")
    for height in range(110, 400, 10):
        ((_, values),) = axis.tickValues(-4.6, 4.6, height)
        assert len(values) >= 2


def test_a_pin_of_one_feature_leaves_a_plane_of_two_as_it_is(app):
    app.model.open(Dataset.of(np.array([[1.0], [-2.0]]), np.int8([1, -1])))
    app.state.pinned.pin_run()
    app.settle()
    app.do("sample_starter", "tab_compare", "next_update", "next_update")
    assert "θ after" in texts(app.plane)
