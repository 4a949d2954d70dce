"""What a newcomer meets when they mix the rules, the samples and the tabs."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QToolButton

from core.data.dataset import Choice, Dataset
from core.data.table import Column, Table
from core.files.reading import read_text
from core.teaching.predicting import mark_prediction
from tests.driver import LEFT, RIGHT, type_into
from tests.pixels import Picture, texts, words

FLOWERS = "a,b,c,kind\n1,1,0,iris\n2,,1,iris\n4,1,2,lily\n1,4,3,rose\n"
MAZUR = (0.15, 0.2, 0.35, 0.25, 0.3, 0.35, 0.4, 0.45, 0.6, 0.5, 0.55, 0.6)


def open_flowers(app, features=(0, 1), **choice):
    choice = Choice(features, 3, "iris", None, **choice)
    app.window.document.adopt(Dataset(read_text(FLOWERS).table, choice), "Flowers")
    app.settle()


def choose(app, button, title):
    button.menu().aboutToShow.emit()
    next(each for each in button.menu().actions() if each.text().endswith(title)).trigger()
    app.settle()


def open_mazur(app):
    cells = {"x1": 0.05, "x2": 0.1, "t1": 0.01, "t2": 0.99}
    table = Table.of(*(Column.of_numbers(name, np.array([v])) for name, v in cells.items()))
    app.window.document.adopt(Dataset(table, Choice((0, 1), 2, targets=(2, 3))), "Mazur")
    app.do("rule_network")
    app.model.configure(app.model.rule.changed(layers=(2,), start=MAZUR, rate=0.5, passes=5))
    app.settle()


def test_a_point_of_the_rest_gets_a_real_class_and_the_refusal_then_goes(app):
    open_flowers(app)
    app.click(3, 3, RIGHT)
    assert len(app.model.dataset.table) == 4
    assert any("several classes" in text for text in texts(app.plane))
    choose(app, app.window.toolbar.classes.more, "rose")
    assert not any("several classes" in text for text in texts(app.plane))
    app.click(3, 3)
    assert app.model.dataset.label.texts()[4:] == ["rose"]


def test_a_drawing_and_a_new_row_join_a_class_of_the_letters(app):
    app.sample("letters")
    app.state.display.change(drawing=(1.0,) * 144)
    choose(app, app.window.toolbar.classes.more, "T")
    app.press("Add as T")
    app.tab("data").add.click()
    assert app.model.dataset.label.texts()[-2:] == ["T", "T"]


def test_tables_take_the_new_theme_while_they_are_on_show(app):
    app.sample("starter")
    app.do("run_to_end")
    app.state.pinned.pin_run()
    for name in ("compare", "verdict"):
        app.do(f"tab_{name}", "dark")
        page = app.window.tabs.pages[name]
        switched = Picture.of(page).colors
        page.hide()
        page.show()
        app.settle()
        assert np.array_equal(switched, Picture.of(page).colors), name


def test_the_file_dialogs_arrows_stand_out_in_the_dark(app):
    app.do("dark")
    dialog = QFileDialog(app.window, options=QFileDialog.Option.DontUseNativeDialog)
    dialog.show()
    assert Picture.of(dialog.findChild(QToolButton, "toParentButton")).colors.max() > 120
    dialog.close()


def test_edits_in_the_diagram_are_undone_one_by_one_and_spare_the_points(app):
    open_mazur(app)
    view, first = app.window.tabs.pages["step"].network.diagram, app.model.rule
    buttons = view.layout_of(app.state.answer.diagram).buttons
    box = next(each.box for each in buttons if each.sign == "+ layer")
    QTest.mouseClick(view, LEFT, pos=box.center().toPoint())
    deeper = app.model.rule
    wire = view.layout_of(app.state.answer.diagram).wires[0]
    QTest.mouseDClick(view, LEFT, pos=wire.pointAt(0.3).toPoint())
    type_into(view.field, "7")
    assert 7 in app.model.rule.start
    app.do("undo")
    assert app.model.rule == deeper != first
    app.setting("rate", "0.25")
    app.do("undo")
    assert (app.model.rule, len(app.rows)) == (replace(first, rate=0.25), 1)
    app.do("redo", "redo")
    assert (app.model.rule.layers, 7 in app.model.rule.start) == ((2, 2), True)


def test_predict_keeps_the_diagram_and_names_every_neuron_that_is_off(app):
    open_mazur(app)
    app.do("predict")
    for _ in range(5):
        assert app.window.tabs.pages["step"].network.isVisible()
        app.do("step")
    app.do("predict")
    assert app.window.hasFocus()
    visit = app.model.run.at(1).visit
    typed = np.add(visit.after, [0.002, *[0] * 8, 0.5, 0, 0])
    right, said = mark_prediction(visit, True, ", ".join(f"{each:.6f}" for each in typed))
    assert (right, "h₁, o₂" in said, said.endswith("o₂.")) == (False, True, True)


def test_targets_are_added_listed_in_order_and_hold_still(app):
    app.add((1, 1, 1))
    tab = app.tab("data")
    choose(app, tab.features, "Add a target")
    assert [each.name for each in app.model.dataset.targets] == ["label", "t2"]
    assert not any(
        each.isVisible() for each in app.window.toolbar.classes.findChildren(QToolButton)
    )
    app.click(2, 2)
    assert len(app.rows) == 1
    app.press("Columns")
    box = tab.chooser.targets
    assert [box.item(k).text() for k in range(box.count())] == ["x1", "x2", "label", "t2"]
    before = box.pos(), box.verticalScrollBar().value()
    box.item(2).setCheckState(Qt.CheckState.Unchecked)
    app.settle()
    assert (box.pos(), box.verticalScrollBar().value()) == before
    app.do("undo")
    choose(app, tab.features, "Remove t2")
    assert app.model.dataset.table.names[-1] == "label"


def test_the_contours_give_their_units_and_say_where_a_blow_up_went(app):
    app.sample("starter")
    app.do("rule_adaline", "standardize", "run_to_end")
    tab = app.tab("loss")
    assert "standardised" in tab.note.text()
    app.setting("rate", "50")
    app.do("run_to_end")
    assert "out of view" in tab.note.text()


def test_five_ways_have_their_own_names_and_the_pocket_never_gets_worse(app):
    app.sample("nba-golden-state")
    choose(app, app.tab("compare").classics, "logistic")
    plain, pocket, *_ = app.state.pinned.pins.values()
    assert np.diff(plain.curve.most).max() > 0 >= np.diff(pocket.curve.most).max()
    assert pocket.curve.most[-1] == pocket.wrong
    assert {"Logistic", "C: Adaline, standardised"} <= set(texts(app.plane))
    assert not any("…" in text for text in texts(app.plane))


def test_lanes_have_no_numbers_and_outputs_have_their_classes(app):
    open_flowers(app, (0, 1, 2), classes=("iris", "lily", "rose"))
    app.do("rule_network", "run_to_end")
    assert app.plane.axes["left"].tickValues(0, 4, 400) == []
    shown = texts(app.window.tabs.pages["step"].network.diagram)
    assert {"iris", "lily", "rose"} <= {text.split()[0] for text in shown}
    tab = app.tab("compare")
    assert "margin" not in texts(tab)
    assert not tab.hidden.isVisible()


def test_a_class_counts_only_the_rows_that_give_points(app):
    open_flowers(app)
    chooser = app.tab("data").chooser
    app.press("Columns")
    assert chooser.positive.currentText() == "iris (1)"


def test_the_hint_for_a_range_fits_the_table(app):
    app.sample("letters")
    chooser = app.tab("data").chooser
    app.press("Columns")
    assert chooser.range.placeholderText().endswith(" 1-144")


def test_the_columns_of_a_trace_have_room_for_their_widest_figures(app):
    app.sample("starter")
    app.do("rule_network")
    app.setting("passes", "20")
    app.do("run_to_end")
    boxes = [word.box for word in words(app.tab("trace").table.viewport())]
    assert len(boxes) > 100
    assert not any(a.adjusted(0, 3, 3, -3).intersects(b) for a, b in pairwise(boxes))


def test_a_rate_that_was_given_up_does_not_come_back_with_new_data(app):
    app.sample("or")
    app.do("rule_adaline")
    app.model.prefer("rate", 50.0)
    app.do("run_to_end")
    app.press("Use rate 0.1")
    app.do("new")
    assert app.model.rule.rate == 0.1
