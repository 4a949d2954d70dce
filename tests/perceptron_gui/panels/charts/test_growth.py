import numpy as np

from perceptron_gui.widgets.theme import LIGHT
from tests.pixels import Picture, lines_of, named, texts


def test_the_curves_follow_the_cursor_between_limits_that_meet_at_the_bound(app):
    app.sample("or")
    chart = app.tab("verdict").growth.chart
    app.do("run_to_end")
    # Heights are in multiples of γ = 1/3, and R is √3.
    picture, k = Picture.of(chart), np.linspace(11, 25, 100)
    assert picture.share(LIGHT.third, np.column_stack([k, 3 * np.sqrt(3 * k)]), 70) > 0.6
    assert picture.share(LIGHT.good, np.column_stack([k, k]), 70) > 0.6
    assert picture.has(LIGHT.warning, (27, 27))
    assert picture.has(LIGHT.third, (3, 3 * 3**0.5))
    assert picture.along(LIGHT.good, (1, 1), (8, 8)) > 0.9
    assert ["3", "3", "3", "5.2"] in lines_of(chart)

    app.do("reset", "next_update")
    assert ["0.333", "0.333", "1", "1.73"] in lines_of(chart)
    assert not Picture.of(chart).has(LIGHT.third, (3, 3 * 3**0.5))


def test_the_rate_scales_every_term(app):
    app.sample("or")
    app.setting("rate", "10")
    chart = app.tab("verdict").growth.chart
    app.do("run_to_end")
    assert {"kηγ", "ηR√k"} <= set(texts(chart))
    assert ["30", "30", "30", "52"] in lines_of(chart)
    assert Picture.of(chart).has(LIGHT.warning, (27, 27))


def test_where_the_bound_does_not_hold_none_is_drawn(app):
    app.sample("xor")
    card = app.tab("verdict").growth
    assert "R√k" in texts(card.chart)
    assert not Picture.of(card.chart).mask(LIGHT.good).any()
    app.setting("start", "1, 0, 0")
    assert not card.isVisible()


def test_presenting_the_verdict_puts_the_curves_beside_the_plane(app):
    app.sample("or")
    app.do("tab_verdict", "present", "next_card")
    chart = named(app.window.large_card, "Curves of the proof")
    assert app.plane.isVisible()
    assert Picture.of(chart).has(LIGHT.warning, (27, 27))
    app.do("present")
    assert not chart.isVisible()
