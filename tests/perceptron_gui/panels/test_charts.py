"""The timeline, the curves of pinned runs, and the histogram of many runs."""

import numpy as np
import pytest

from perceptron_gui.widgets.theme import LIGHT
from tests.by_hand import weights_by_step, wrong_by_step
from tests.pixels import Picture, blend, named, texts


def in_pixels(widget):
    return Picture(Picture.of(widget).colors, np.zeros(2), np.ones(2))


def cursor_of(timeline):
    ((low, high),) = in_pixels(timeline).patches(LIGHT.current)
    return (low[0] + high[0]) / 2


def test_the_timeline_has_the_wrong_count_as_far_as_the_user_has_been(app):
    app.do("sample_starter")
    timeline, wrong = named(app.window, "Timeline"), wrong_by_step(app.rows)
    start = cursor_of(timeline)
    app.do(*["step"] * 12)
    pitch = (cursor_of(timeline) - start) / 12
    app.do("back", "back")
    assert cursor_of(timeline) == pytest.approx(start + 10 * pitch, abs=1.5)
    columns = (start + pitch * (np.arange(len(wrong) - 1) + 0.5)).astype(int)
    heights = in_pixels(timeline).mask(LIGHT.chosen, slack=2)[:, columns].sum(axis=0)
    assert heights[:12] / heights[0] * wrong[0] == pytest.approx(wrong[:12], abs=0.5)
    assert not heights[12:].any()
    assert {"0", "10", "wrong"} <= set(texts(timeline))
    app.do("run_to_end")
    assert cursor_of(timeline) == pytest.approx(start + (len(wrong) - 1) * pitch, abs=4)


def test_the_curves_have_the_wrong_counts_of_the_pin_and_of_this_run(app):
    app.do("sample_starter")
    app.tab("compare")
    app.press("Pin this run")
    app.setting("first_row", "5")
    app.do("run_to_end")
    picture, rows = in_pixels(named(app.window, "Wrong points in each run")), app.rows
    pinned, current = wrong_by_step(rows), wrong_by_step(rows[4:] + rows[:4])
    # The pinned curve runs from all wrong at step 0 to none a tenth past its last update.
    low, high = np.sort(picture.where(LIGHT.first, slack=30), axis=0)[[0, -1]] + np.c_[[1, -1]]
    last = np.ceil(1.1 * (pinned.index(0) + 1))
    scale = (high - low) / (last, -len(rows))
    picture = Picture(picture.colors, np.array([low[0], high[1]]), scale)
    for color, wrong in ((LIGHT.first, pinned), (LIGHT.text, current)):
        for step, count in enumerate(wrong[: wrong.index(0) + 1]):
            assert picture.has(color, (step + 0.5, count), reach=2, slack=60), (color, step)


def test_the_histogram_has_a_bar_for_each_count_of_updates(app):
    app.do("sample_or")
    app.tab("compare")
    app.press("Train 1,000 random orders")
    histogram, updates = (
        named(app.window, "Updates needed in each order"),
        app.state.pinned.many.updates,
    )
    picture = in_pixels(histogram)
    bars = picture.patches(blend(LIGHT.current, 0.7, LIGHT.card), slack=3, least=3)
    values, counts = np.unique(updates, return_counts=True)
    assert np.diff(weights_by_step(app.rows), axis=0).any(axis=1).sum() in values
    heights, lefts = bars[:, 1, 1] - bars[:, 0, 1], bars[:, 0, 0] - bars[0, 0, 0]
    assert heights / heights.max() == pytest.approx(counts / counts.max(), abs=0.03)
    pitch = lefts[-1] / np.ptp(values)
    assert lefts / pitch == pytest.approx(values - values[0], abs=0.2)
    # For OR, R² is 3 and the best weights are (2, 2, −1), so the bound is 3 × 9.
    assert "bound 27" in texts(histogram)
    dashes = picture.mask(LIGHT.warning, slack=70).sum(axis=0).argmax()
    assert values[0] + (dashes - bars[0, 0, 0]) / pitch == pytest.approx(27.25, abs=0.5)
