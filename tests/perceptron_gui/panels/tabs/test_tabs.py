"""Weight space, comparisons, variants and the ways past XOR."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from perceptron_gui.widgets.theme import LIGHT
from tests.driver import move
from tests.pixels import words


def table_of(tab):
    return [[tab.table.item(r, c).text() for c in range(4)] for r in range(tab.table.rowCount())]


def classic(app, text):
    tab = app.tab("compare")
    next(a for a in tab.classics.menu().actions() if a.text().endswith(text)).trigger()
    app.settle()
    return table_of(tab)


def test_the_region_holds_the_weights_that_get_every_point_right(app):
    app.do("sample_starter", "run_to_end")
    tab = app.tab("weight-space")
    points, corners = app.model.run.points, np.array(tab.plot.region)
    margins = points.y[:, None] * (points.x @ corners.T - 4)
    assert margins.min() > -1e-6
    assert "θ₀ = −4" in tab.heading.text()
    assert "projection" in tab.note.text()
    app.do("reset")
    assert "No solution at this bias" in tab.note.text()


def test_with_the_bias_off_an_empty_region_is_final(app):
    app.do("sample_xor")
    app.setting("bias", False)
    assert "No weights get every point right" in app.tab("weight-space").note.text()


def test_hovering_links_the_two_spaces(app):
    app.do("sample_or", "run_to_end")
    plot = app.tab("weight-space").plot
    move(plot.viewport(), plot.mapFromScene(plot.box.mapViewToScene(QPointF(1, 1.6))))
    show = app.state.display.show
    assert show.linked == 2
    assert show.probe.weights == pytest.approx((1, 1.6, -1), abs=0.02)
    app.hover(0, 1)
    assert "Point 2" in app.tab("weight-space").note.text()


def test_the_pocket_is_the_answer_at_the_end_and_is_drawn_beside_the_line_before(app):
    app.do("sample_nba-golden-state", "run_to_end")
    app.setting("variant", "pocket")
    assert "Pocket: 1 wrong, found at update 254" in app.outcome
    assert "1 of 6 wrong" in app.counters
    assert app.weights.startswith("Pocket")
    app.do("back")
    assert f"{app.model.moment.wrong} of 6 wrong" in app.counters
    w1, w2, bias = map(float, app.state.answer.variant.classifier.weights)
    assert app.shows(LIGHT.warning, 0.44, -(w1 * 0.44 + bias) / w2)


def test_the_average_runs_on_to_the_pass_limit(app):
    app.do("sample_or")
    app.setting("variant", "averaged")
    app.do("run_to_end")
    assert app.counters.startswith("pass 1,000 · 9 updates")
    assert "Average: 0 wrong" in app.outcome


def test_a_pinned_run_stays_while_things_change(app):
    app.do("sample_starter")
    tab = app.tab("compare")
    app.press("Pin this run")
    app.setting("first_row", "5")
    app.do("run_to_end")
    assert table_of(tab) == [
        ["Now: from row 5", "5", "0", "0.2"],
        ["A: Starter", "8", "0", "0.4"],
    ]
    assert app.shows(LIGHT.first, 0, 1, slack=40)
    app.do("sample_or")
    app.do("sample_starter")
    assert table_of(app.tab("compare"))[1][0] == "A: Starter"
    app.double_click(3, 1)
    assert table_of(tab)[1][0] == "A (other points): Starter"


def test_two_rates_give_the_same_line(app):
    now, pinned = classic(app, "Two rates")
    assert now[1:] == pinned[1:]
    assert app.weights == "θ = (0.3, 0.4), θ₀ = −0.4"
    assert app.model.usual_rule.rate == 1


def test_raw_against_standardised_on_the_mit_example(app):
    assert [row[1] for row in classic(app, "MIT example")] == ["2", "666,696"]


def test_many_runs_fan_out_and_go_stale(app):
    app.do("sample_starter")
    tab = app.tab("compare")
    app.press("Train 1,000 random orders")
    assert tab.many_note.text().startswith("1,000 of 1,000 converged")
    assert app.state.pinned.many.updates.max() <= app.state.analysis.findings.verdict.mistake_bound
    app.add((-4, 0, -1))
    assert not tab.histogram.isVisible()


def test_many_runs_can_be_cancelled(app):
    app.window.opener.open_sample("overlap", ask=False)
    tab = app.tab("compare")
    tab.many.click()
    assert tab.many.text() == "Cancel"
    tab.many.click()
    app.state.pinned.shuffling.finish()
    app.settle()
    assert app.state.pinned.many is None


def test_a_product_feature_learns_xor_with_a_curve(app):
    app.do("sample_xor")
    app.setting("expand", "product")
    app.do("run_to_end")
    assert app.weights == "θ = (2, 2, −5), θ₀ = −1"
    assert app.shows(LIGHT.text, 1, 1 / 3, reach=1)
    assert app.shows(LIGHT.text, 0.25, 2 / 3, reach=1)
    assert app.shows(LIGHT.positive_side, 1.1, -0.1, slack=0)
    assert app.shows(LIGHT.negative_side, 0.8, 1.1, slack=0)
    assert app.tab("verdict").headline.property("role") == "good"


@pytest.mark.parametrize("activation", ["step", "sigmoid", "relu"])
def test_pinned_or_and_nand_become_a_hidden_layer(app, activation):
    tab = app.tab("compare")
    for gate in ("or", "nand"):
        app.do(f"sample_{gate}")
        app.press("Pin this run")
    app.do("sample_xor")
    app.press("Make from pins")
    tab.activation.setCurrentText(activation)
    tab.activation.activated.emit(0)
    app.tab("step")
    app.do("run_to_end")
    assert app.model.transform.hidden == ((2, 2, -1), (-3, -2, 4))
    assert app.model.run.converged == app.state.analysis.findings.verdict.separable
    assert activation != "step" or "Converged" in app.outcome
    assert app.plane.inset.box is not None


def test_hand_drawn_lines_become_a_hidden_layer(app):
    app.do("sample_xor", "my_line")
    app.tab("compare")
    for ends in (((0.5, 0), (0, 0.5)), ((1, 0.5), (0.5, 1))):
        app.drag(*ends)
        app.press("Pin my line")
    app.press("Make from pins")
    app.do("run_to_end")
    assert "Converged" in app.outcome


def test_the_curve_in_compare_ends_at_the_wrong_count_of_its_row(app):
    app.sample("nba-golden-state")
    app.setting("variant", "pocket")
    app.do("run_to_end")
    page = app.tab("compare")
    app.settle()
    ((curve, _),) = page.curves.subject()
    assert curve.most[-1] == int(page.table.item(0, 2).text()) < app.model.moment.wrong


def test_eight_pins_have_eight_colours_and_are_not_removed_unasked(app):
    app.sample("or")
    page = app.tab("compare")
    for _ in range(8):
        app.press("Pin this run")
    assert len({page.table.item(k, 0).foreground().color().name() for k in range(1, 9)}) == 8
    page.classics.menu().actions()[0].trigger()
    assert app.model.rule.rate == 1
    app.will_answer("Cancel", "Remove all")
    page.remove.click()
    assert len(app.state.pinned.pins) == 8
    page.remove.click()
    assert not app.state.pinned.pins


def test_the_legend_says_when_a_pin_is_of_other_points(app):
    app.sample("or")
    app.state.pinned.pin_run()
    app.add((0.5, 0.2, -1))
    assert any(word.text.startswith("A (other points)") for word in words(app.plane))


def test_weights_that_differ_from_those_in_the_sums_name_their_units(app):
    app.do("sample_starter", "step")
    assert "units" not in app.counters
    app.do("standardize", "step")
    assert "units" in app.counters
