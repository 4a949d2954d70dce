"""What gives way, and what does not, when the window is small."""

import pytest
from PySide6.QtCore import QPoint

from core.analysis.comparisons import CLASSICS
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import until
from tests.legibility import faults_of
from tests.pixels import Picture, named, words


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize("number", [2, 5, 6])
def test_on_a_netbook_a_lesson_keeps_its_status_line_and_readable_sums(app, number):
    app.window.resize(1024, 600)
    app.do(f"lesson_{number}")
    lesson, status = app.window.open_lesson, app.window.transport.status
    for scene in range(len(lesson.lesson.scenes)):
        lesson.enter(scene)
        app.tab("step")
        if app.actions["step"].isEnabled():
            app.do("step")
        assert app.window.height() == 600
        assert is_whole(status)
        assert status.height() >= status.fontMetrics().height()
        sums = named(app.window, "Sums")
        painted = words(sums)
        assert is_whole(sums)
        assert "".join(word.text for word in painted).replace(" ", "") == "".join(app.sums.split())
        assert max(word.box.bottom() for word in painted) <= sums.height() + 1
        assert max(word.size for word in painted) >= 12


@pytest.mark.parametrize("height", [570, 650])
def test_long_sums_take_the_room_that_they_need(app, height):
    app.window.resize(1024, height)
    app.do("sample_nba-golden-state", "run_to_end")
    assert max(word.size for word in words(named(app.window, "Sums"))) >= 12


def test_the_cards_that_gave_way_come_back(app):
    app.do("sample_nba-boston", "step")
    tab, shown = app.tab("step"), []
    for height in (720, 560, 450, 720):
        app.window.resize(1280, height)
        app.settle()
        shown.append((tab.algorithm.isVisible(), tab.neuron.isVisible()))
    assert shown == [(True, True), (False, True), (False, False), (True, True)]


@pytest.mark.parametrize("size", [(1280, 720), (820, 600)])
def test_a_long_result_does_not_move_play(app, size):
    app.window.resize(*size)
    app.do("sample_nba-golden-state")
    play = app.window.transport.play
    before = play.mapTo(app.window, QPoint())
    app.tab("data").columns.click()
    app.tab("data").chooser.test_share.setValue(20)
    assert len(app.model.dataset.test_points) == 1
    app.setting("variant", "pocket")
    app.setting("arithmetic", "floats")
    app.do("run_to_end")
    assert "Pocket" in app.outcome
    assert play.mapTo(app.window, QPoint()) == before


def test_a_large_legend_goes_below_the_plane_until_its_lines_are_gone(app):
    app.window.resize(1024, 600)
    app.sample("overlap")
    five = max((each(app.model.rule, app.model.transform) for each in CLASSICS.values()), key=len)
    app.state.pinned.compare(*five)
    strip = app.window.main_view.legend
    until(lambda: len(strip.entries) == 5)
    app.settle()
    assert (len(words(strip)), app.plane.legend) == (5, None)
    assert not faults_of(app, app.window.main_view)
    app.state.pinned.remove()
    until(strip.isHidden)


def test_on_a_netbook_predict_keeps_the_diagram_of_a_network(app):
    app.window.resize(1024, 600)
    app.do("sample_xor", "rule_network", "predict")
    tab = app.tab("step")
    for _ in range(3):  # A question, its answer, and the next.
        assert is_whole(tab.network.diagram)
        assert not faults_of(app, tab)
        app.click_on()


def test_a_table_of_few_columns_does_not_scroll_sideways(app):
    app.window.resize(1024, 600)
    table = app.tab("data").table
    for sample in ("or", "overlap", "and", "moons"):
        app.sample(sample)
        assert not table.horizontalScrollBar().maximum()


def test_the_label_is_in_sight_below_a_long_list_of_features(app):
    app.window.resize(1024, 600)
    app.sample("nba-boston")
    page = app.tab("data")
    app.press("Columns")
    assert is_whole(page.chooser.label)


def test_every_menu_fits_a_netbook_in_one_column(app):
    for title in app.window.menuBar().actions():
        places = [*map(title.menu().actionGeometry, title.menu().actions())]
        assert max(place.bottom() for place in places) < 590
        assert len({place.left() for place in places if place.isValid()}) == 1


@pytest.mark.parametrize(
    ("sample", "rule", "tab"),
    [("and", "numpy", "verdict"), ("xor", "ntu", "verdict"), ("or", "logistic", "loss")],
)
def test_on_a_netbook_a_charts_words_are_clear_of_each_other_and_its_curves(app, sample, rule, tab):
    app.window.resize(1024, 600)
    app.do(f"sample_{sample}", f"rule_{rule}", "run_to_end")
    assert not faults_of(app, app.tab(tab))


def test_a_long_output_stays_within_the_neuron(app):
    app.sample("blobs")
    app.do("rule_hinge")
    neuron = app.tab("step").neuron
    for _ in range(4):
        app.do("step")
        assert Picture.of(neuron).mask(LIGHT.card)[:, -1].all()


@pytest.mark.parametrize(("variant", "passes"), [("pocket", 1000), ("averaged", 10_000)])
def test_the_counters_give_way_to_the_weights_and_whose_they_are(app, variant, passes):
    app.sample("overlap")
    app.do("standardize")
    app.setting("variant", variant)
    app.setting("passes", str(passes))
    app.do("run_to_end")
    assert not faults_of(app, app.window.transport.status)
    assert "…" not in app.weights
    assert "units" in app.counters
    assert "wrong" in app.counters
