"""Gradient descent in the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from core.learners.common.run import Stop
from core.learners.registry import course_of
from core.text.numbers import figure
from perceptron_gui.widgets import theme
from tests.driver import type_into
from tests.gradient_examples import CASES, csv_text, flat
from tests.pixels import Picture, named, texts


def pick(box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def tick(box, wanted):
    """Ticks first, since the last tick cannot be taken away."""
    for on in (True, False):
        for name in [box.item(k).text() for k in range(box.count())]:
            for item in box.findItems(name, Qt.MatchFlag.MatchExactly) * ((name in wanted) == on):
                item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)


def open_with_targets(app, path, text, features, targets):
    """In the import dialog if the file asks for one, and else under Columns."""

    def choose(chooser):
        pick(chooser.label, targets[0])
        pick(chooser.mode, "numbers")
        tick(chooser.targets, targets)
        tick(chooser.features, features)

    def answer(dialog):
        if not dialog.chooser.isEnabled():
            assert not dialog.problem.isVisible(), dialog.problem.text()
            return False
        if not dialog.dataset.targets:
            choose(dialog.chooser)
        if not dialog.open_button.isEnabled():
            return False
        return dialog.open_button.click()

    path.write_text(text)
    app.will_answer(path, answer)
    app.do("open")
    if app.answers:
        app.answers.clear()
        tab = app.tab("data")
        app.press("Columns")
        choose(tab.chooser)
        app.press("Columns")
        app.tab("step")
    app.activate()


def set_up(app, tmp_path, case):
    """With the Rule menu and Settings, as the case's options say."""
    options = dict(
        part.replace("=", " ").strip().partition(" ")[::2]
        for part in case["options"].split("--")[1:]
    )
    features, targets = (options.pop(key).split(",") for key in ("features", "targets"))
    open_with_targets(app, tmp_path / "case.csv", csv_text(case), features, targets)
    app.do(f"rule_{options.pop('rule')}")
    for name, value in options.items():
        name, value = (
            ("bias", False) if name == "no-bias" else (name.replace("-", "_"), value or True)
        )
        app.setting(name, f"the {value}" if name == "reduce" else value)


@pytest.mark.parametrize("name", CASES)
def test_a_student_can_set_up_the_books_example(app, tmp_path, name):
    set_up(app, tmp_path, CASES[name])
    app.do("run_to_end")
    expected = CASES[name]["expected"]
    assert app.model.moment.weights == pytest.approx(flat(expected["layers"]), abs=1e-9)
    assert app.model.moment.passes == expected["passes"]
    assert "wrong" not in app.counters
    assert app.tab("loss").training.text().endswith(figure(app.model.moment.loss))


def test_the_sums_of_one_neuron_have_the_books_figures(app, tmp_path):
    set_up(app, tmp_path, CASES["jurafsky-martin-logistic"])
    app.do("step")
    rows = {line.split()[0]: line for line in app.sums.splitlines()[1:]}
    assert rows["score"].endswith("= 0")
    assert rows["output"].endswith("= 0.5")
    assert rows["loss"].endswith("≈ 0.6931")
    assert "(−1.5, −1)" in rows["slope"]
    assert rows["update"].endswith("(0.15, 0.1)")
    assert {"sigmoid", "0.5"} <= set(texts(named(app.window, "Neuron")))


def test_the_trace_shows_every_digit_of_mazurs_figures_and_the_work_comes_back(new_app, tmp_path):
    app = new_app()
    set_up(app, tmp_path, CASES["mazur-2-2-2"])
    app.do("step")
    assert app.window.toolbar.rule.text().startswith("Network, 2–2–2")
    table = app.tab("trace").table
    table.grab()
    cells = {table.in_full(QPoint(x, 30)) for x in range(0, 2500, 10)}
    assert any(cell.startswith("h₁: 0.593269992") for cell in cells)
    assert {"t1: 0.01", "t2: 0.99"} <= cells
    loss = app.tab("loss")
    pick(loss.choosers[1], "h₂→o₁")
    before = app.place
    app.will_answer(tmp_path / "mazur.json")
    app.do("save_as")
    app.quit()
    again = new_app()
    again.will_answer(tmp_path / "mazur.json")
    again.do("open")
    assert again.place | {"bounds": None} == before | {"bounds": None}
    assert again.window.tabs.pages["loss"].choosers[1].currentText() == "h₂→o₁"


def test_with_one_input_the_plane_has_the_fitted_curve_and_takes_clicked_targets(app, tmp_path):
    x = np.linspace(-2, 2, 9).tolist()
    text = "x1,t1\n" + "".join(f"{each},{each * each}\n" for each in x)
    open_with_targets(app, tmp_path / "bowl.csv", text, ["x1"], ["t1"])
    assert course_of(app.model.rule) == "adaline"
    app.do("rule_network")
    app.setting("rate", "0.03")
    app.do("run_to_end")
    assert app.model.moment.loss < 0.01
    between = np.linspace(-1.75, 1.75, 8)[:, None]
    curve = np.hstack([between, app.model.moment.classifier.outputs(between)[-1]])
    picture = Picture.of(app.plane)
    assert picture.share(theme.colors().text, curve) == 1
    assert picture.has(theme.colors().positive, (-1.5, 2.25), reach=4)
    rows = app.tab("data").rows
    assert float(rows.data(rows.index(0, 2))) == pytest.approx(4, abs=0.3)
    app.click(0.2, 3)
    points = app.model.dataset.points
    assert (points.x[-1].item(), points.targets[-1].item()) == pytest.approx((0.2, 3), abs=0.11)
    app.do("rule_mit")
    assert (app.model.dataset.targets, app.model.dataset.points.count(1)) == ([], 5)


def test_the_new_rules_are_a_group_and_settings_shows_what_applies(app):
    menu = app.window.toolbar.rule.menu()
    names = [action.objectName() or action.isSeparator() for action in menu.actions()]
    first = names.index("rule_adaline")
    assert names[first - 1 : first + 4] == [
        True,
        *(f"rule_{n}" for n in ("adaline", "logistic", "hinge", "network")),
    ]

    def fields():
        app.do("settings")
        popover = app.window.settings
        shown = {name for name, box in (popover.typed | popover.listed).items() if box.isVisible()}
        popover.hide()
        return shown & {"layers", "activation", "seed", "reduce", "tie", "l2"}

    app.sample("xor")
    app.do("rule_logistic")
    assert fields() == {"l2"}
    app.setting("batch", "2")
    app.setting("start", "1, 2, 3")
    assert fields() == {"l2", "reduce"}
    app.do("rule_network")
    assert fields() == {"l2", "layers", "activation", "seed"}
    app.setting("layers", "3, 2")
    assert app.window.toolbar.rule.text().startswith("Network, 2–3–2–1 ")
    assert app.weights == f"loss {app.model.moment.loss:.4g}"
    bar = app.window.tabs.tabBar()
    tabs = [bar.tabText(k) for k in range(bar.count()) if bar.isTabVisible(k)]
    assert tabs == ["Step", "Data", "Trace", "Compare", "Loss"]


@pytest.mark.parametrize("offer", [0, 1])
def test_a_run_that_blows_up_is_saved_by_either_offer(app, offer):
    app.sample("unlike-scales")
    app.do("rule_adaline", "run_to_end")
    assert app.model.moment.stop is Stop.BLOWN
    for tab in ("loss", "trace", "step"):
        app.tab(tab)
        words = " ".join([*texts(app.window), app.sums, app.outcome]).lower()
        assert "nan" not in words
        assert "inf" not in words
    app.window.transport.outcome.buttons[offer].click()
    app.settle()
    assert app.model.moment.stop is Stop.PASSES
    assert (app.model.rule.rate < 0.01, app.model.transform.standardize) == (not offer, bool(offer))


def test_the_hinge_has_its_band(app):
    app.sample("blobs")
    app.do("rule_hinge", "run_to_end")
    *w, b = app.model.moment.weights
    picture, muted = Picture.of(app.plane), theme.colors().muted
    assert min(picture.on_line(muted, (*w, b + side), 90) for side in (1, -1)) > 0.5
    assert picture.on_line(muted, (*w, b + 0.6), 90) < 0.3


def test_the_timeline_has_the_loss_and_the_test_loss_and_no_later_height(app):
    app.sample("overlap")
    dataset = app.model.dataset
    app.model.edit("Split", replace(dataset, choice=replace(dataset.choice, test_share=0.3)))
    app.do("rule_adaline")
    for name, value in (("batch", "all"), ("passes", "12"), ("rate", "0.6")):
        app.setting(name, value)
    timeline, run, tested = (
        app.window.transport.timeline,
        app.model.run,
        app.model.dataset.test_points,
    )
    assert timeline.frame.top <= 1
    app.do("run_to_end")
    assert run.end.loss > 10 * run.loss(0)
    picture, moments = Picture.of(timeline), [run.at(step) for step in range(12)]
    assert (
        picture.share(
            theme.colors().good, [(m.step + 0.5, m.classifier.loss(tested)) for m in moments]
        )
        == 1
    )
    assert picture.has(theme.colors().muted, (11.5, run.loss(11)), 2, 40)
    assert app.tab("loss").tested.text().endswith(f"{run.end.classifier.loss(tested):.4g}")


def test_the_loss_tab_has_the_losses_the_points_the_contours_and_the_path(app):
    app.sample("starter")
    app.do("rule_adaline")
    for name, value in (("batch", "all"), ("rate", "0.1"), ("bias", False)):
        app.setting(name, value)
    tab, colors, run = app.tab("loss"), theme.colors(), app.model.run
    app.do("step", "step", "step")
    picture, m = Picture.of(tab.losses), np.linspace(-1.6, -0.9, 20)
    curves = -m, (1 - m) ** 2 / 2, np.log1p(np.exp(-m)), 1 - m
    for color, losses in zip(
        (colors.first, colors.text, colors.third, colors.fourth), curves, strict=True
    ):
        assert picture.share(color, np.column_stack([m, losses]), 70) > 0.7
    margins = run.points.y * (run.points.x @ run.weights(3)[:2])
    for margin in margins:
        spot = margin, (1 - margin) ** 2 / 2
        assert picture.has(colors.positive, spot, 3) or picture.has(colors.negative, spot, 3)

    picture, path = Picture.of(tab.contours), run.path(range(101))[:, :2]
    assert picture.along(colors.current, path[0], path[1], 90) > 0.9
    assert not picture.has(colors.current, path[100], 2)
    line = app.state.answer.surface.contours[1][0]
    heights = [run.classifier((*spot, 0)).loss(run.points) for spot in line]
    assert np.ptp(heights) < 0.02 * heights[0]
    assert picture.share(colors.muted, line, 90) > 0.7


def test_compare_puts_the_rules_beside_the_pocket_on_one_quantity(app):
    app.sample("nba-golden-state")
    tab = app.tab("compare")
    next(a for a in tab.classics.menu().actions() if "pocket" in a.text()).trigger()
    app.settle()
    pins = list(app.state.pinned.pins.values())
    assert [pin.loss is None for pin in pins] == [True, True, False, False]
    assert (pins[1].wrong, course_of(app.model.rule)) == (1, "logistic")
    assert {curve.quantity for curve, _ in tab.curves.subject()} == {"wrong"}
    assert "wrong" in texts(tab.curves)
    app.will_answer("Remove all")
    tab.remove.click()
    next(a for a in tab.classics.menu().actions() if "rates" in a.text()).trigger()
    app.settle()
    assert "loss" in texts(tab.curves)


def test_predict_asks_for_the_new_weights(app):
    app.sample("or")
    app.do("rule_logistic", "predict")
    panel = app.window.tabs.pages["step"].predict
    assert not panel.no.isVisible()
    assert "loss" not in app.counters
    type_into(panel.weights, "0, 0, -0.05")
    app.settle()
    assert (app.state.predict.right, app.model.moment.step) == (1, 1)


def test_float_noise_shows_in_the_status_line_only_under_a_rule_that_is_about_it(app):
    app.do("lesson_12", *["next_scene"] * 9)
    assert "(0.3757, 0.1026)" in app.weights
    app.do("lesson_3", *["next_scene"] * 5)
    assert "0.20000000000000004" in app.weights
