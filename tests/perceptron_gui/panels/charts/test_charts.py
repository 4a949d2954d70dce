"""The timeline, the curves of pinned runs, and the histogram of many runs."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from perceptron_gui.widgets.theme import DARK, LIGHT
from tests.by_hand import wrong_by_step
from tests.driver import drag, move
from tests.pixels import Picture, blend, named, texts, words


def cursor_of(timeline):
    ((low, high),) = Picture.of(timeline).patches(LIGHT.current)
    return (low[0] + high[0]) / 2


def tick_at(chart, text):
    """Where the ticks with this text stand, in the chart's own coordinates."""
    return [Picture.of(chart).spot(word.centre) for word in words(chart) if word.text == text]


def test_the_timeline_has_the_wrong_count_as_far_as_the_user_has_been(app):
    app.do("sample_starter")
    timeline, wrong = named(app.window, "Timeline"), wrong_by_step(app.rows)
    app.do(*["step"] * 12, "back", "back")
    assert cursor_of(timeline) == pytest.approx(10, abs=0.1)
    filled = Picture.of(timeline).where(LIGHT.chosen, slack=2)
    tops = [filled[np.abs(filled[:, 0] - step - 0.5) < 0.2, 1].max() for step in range(12)]
    assert tops == pytest.approx(wrong[:12], abs=0.5)
    assert filled[:, 0].max() == pytest.approx(12, abs=0.1)
    assert tick_at(timeline, "10")[0][1] == pytest.approx(10, abs=0.5)
    assert "wrong" in texts(timeline)
    app.do("predict")
    assert not Picture.of(timeline).patches(LIGHT.chosen, slack=2).size


def test_a_long_cycle_is_an_even_band_from_its_least_to_its_most_wrong(app):
    app.do("sample_xor", "run_to_end")
    wrong, picture = wrong_by_step(app.rows), Picture.of(named(app.window, "Timeline"))
    band, low, high = blend(LIGHT.muted, 0.35, LIGHT.card), min(wrong), max(wrong)
    for height, color in ((low - 0.4, LIGHT.chosen), (low + 0.4, band), (high - 0.4, band)):
        assert picture.along(color, (0, height), (3900, height), slack=3) > 0.97


def test_the_timeline_follows_the_theme_and_ignores_a_mouse_that_only_passes(app):
    app.do("sample_starter", "run_to_end", "dark")
    timeline = named(app.window, "Timeline")
    assert Picture.of(timeline).has(DARK.chosen, (1, 3), slack=0)
    middle = QPoint(*Picture.of(timeline).pixel((15, 5)).astype(int))
    move(timeline.viewport(), middle)
    assert app.model.moment.step == 30
    drag(timeline.viewport(), [middle])
    assert app.model.moment.step == 15


def test_the_timeline_keeps_no_trace_of_an_earlier_size(app):
    app.do("sample_starter", "run_to_end")
    timeline = named(app.window, "Timeline")
    before, height = Picture.of(timeline).colors, timeline.height()
    for passing in (height - 12, height):
        timeline.setFixedHeight(passing)
        app.settle()
    assert (Picture.of(timeline).colors == before).all()


def test_the_curves_have_the_wrong_counts_of_the_pin_and_of_this_run(app):
    app.do("sample_starter")
    app.tab("compare")
    app.press("Pin this run")
    app.setting("first_row", "5")
    app.do("run_to_end")
    curves, rows = named(app.window, "Each run’s curve"), app.rows
    pinned, current = wrong_by_step(rows), wrong_by_step(rows[4:] + rows[:4])
    picture = Picture.of(curves)
    assert tick_at(curves, "15")[0][0] == pytest.approx(15, abs=0.2)
    for color, wrong in ((LIGHT.first, pinned), (LIGHT.text, current)):
        for step, count in enumerate(wrong[: wrong.index(0) + 1]):
            assert picture.has(color, (step + 0.5, count), reach=2, slack=60), (color, step)


def test_runs_of_very_unlike_lengths_share_a_log_scale(app):
    app.do("sample_or")
    app.tab("compare")
    app.press("Pin this run")
    wrong = wrong_by_step(app.rows)
    app.do("sample_xor", "run_to_end")
    curves = named(app.window, "Each run’s curve")
    assert tick_at(curves, "100")[0][0] == pytest.approx(np.log1p(100), abs=0.1)
    assert Picture.of(curves).has(LIGHT.first, (np.log1p(wrong.index(0) + 1), 0))


def test_the_histogram_has_a_bar_for_each_count_of_updates(app):
    app.do("sample_or")
    app.tab("compare")
    app.press("Train 1,000 random orders")
    histogram, updates = (
        named(app.window, "Updates needed in each order"),
        app.state.pinned.many.updates,
    )
    picture = Picture.of(histogram)
    bars = picture.patches(blend(LIGHT.current, 0.7, LIGHT.card), slack=3, least=3)
    values, counts = np.unique(updates, return_counts=True)
    assert bars[:, :, 0].mean(axis=1) == pytest.approx(values, abs=0.15)
    assert bars[:, 1, 1] == pytest.approx(counts, abs=0.04 * counts.max())
    # For OR, R² is 3 and the best weights are (2, 2, −1), so the bound is 3 × 9.
    assert "bound 27" in texts(histogram)
    assert picture.along(LIGHT.warning, (27, 0), (27, counts.max())) > 0.6
