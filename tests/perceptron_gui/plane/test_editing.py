import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.plane.painting.hints import about_row, hint
from perceptron_gui.widgets.theme import LIGHT
from tests.driver import LEFT, PLAIN, RIGHT, SHIFT, drag, type_into, until


def wheel(app, notches, x=0, y=0):
    at, none = QPointF(app.pixel(x, y)), Qt.MouseButton.NoButton
    turn = QPoint(0, 120 * notches)
    event = QWheelEvent(at, at, QPoint(), turn, none, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(app.plane.viewport(), event)


@pytest.mark.parametrize(
    ("button", "size"), [("Starter", 10), ("OR", 4), ("Boston, 2022 Finals", 6)]
)
def test_the_empty_plane_offers_samples(app, button, size):
    app.press(button)
    assert len(app.rows) == size
    assert not app.window.welcome.isVisible()


def test_left_click_adds_the_chosen_class_and_right_click_the_other(app):
    app.click(1.52, 2.01)
    app.click(-3, -1, RIGHT)
    app.press("−1")
    app.click(2.3, -2.4, modifiers=SHIFT)
    app.click(0, 0, RIGHT)
    assert app.rows == [(1.5, 2, 1), (-3, -1, -1), (2, -2, -1), (0, 0, 1)]
    assert app.shows(LIGHT.positive, 1.5, 2)
    assert app.shows(LIGHT.negative, -3, -1)


@pytest.mark.parametrize(("button", "slip"), [(LEFT, 8), (RIGHT, 40)])
def test_a_click_that_slips_is_not_lost(app, button, slip):
    start, view = app.pixel(1, 1), app.plane.frame
    drag(app.plane.viewport(), [start, start + QPoint(slip, 3)], button)
    assert [row[:2] for row in app.rows] == [(1, 1)]
    assert app.plane.frame == view


def test_a_quick_second_click_elsewhere_is_a_point_too(app):
    app.click(1, 1)
    QTest.mouseDClick(app.plane.viewport(), LEFT, PLAIN, app.pixel(2, 1))
    QTest.mouseRelease(app.plane.viewport(), LEFT, PLAIN, app.pixel(2, 1))
    assert app.rows == [(1, 1, 1), (2, 1, 1)]


def test_a_double_click_flips_a_point_but_adds_only_one(app):
    app.double_click(1, 1)
    assert app.rows == [(1, 1, 1)]
    app.double_click(1, 1)
    assert app.rows == [(1, 1, -1)]


def test_the_axes_take_no_clicks(app):
    QTest.mouseClick(app.plane.viewport(), LEFT, PLAIN, QPoint(10, 200))
    assert app.rows == []


def test_each_gesture_is_one_undo_step(app):
    states = [app.rows]

    def done():
        assert app.rows != states[-1]
        states.append(app.rows)

    for row in ((1, 1, 1), (-2, -1, -1), (3, -2, -1)):
        app.add(row)
        done()
    app.drag((1, 1), (1.5, 1.5), (2, 3))
    assert app.rows[0] == (2, 3, 1)
    done()
    app.double_click(2, 3)
    done()
    app.key("Del")
    done()
    app.press("Brush")
    app.drag((-5, 3), (-4.5, 3), (-4, 3))
    assert len(app.rows) > 6
    done()
    app.press("Erase")
    app.drag((-3, -0.8), (4, -2.2))
    assert all(y > 0 for _, y, _ in app.rows)
    done()
    app.do("clear")
    done()
    for state in reversed(states[:-1]):
        app.key("Ctrl+Z")
        assert app.rows == state
    assert not app.actions["undo"].isEnabled()
    for state in states[1:]:
        app.do("redo")
        assert app.rows == state


def test_erasing_nothing_is_no_edit(app):
    app.do("erase")
    app.drag((0, 0), (1, 1))
    assert not app.actions["undo"].isEnabled()


def test_a_key_in_the_middle_of_a_drag_ends_it(app):
    app.add((1, 1, 1))
    app.click(1, 1)
    QTest.mousePress(app.plane.viewport(), LEFT, PLAIN, app.pixel(1, 1))
    app.do("delete")
    app.hover(2, 2)
    QTest.mouseRelease(app.plane.viewport(), LEFT, PLAIN, app.pixel(2, 2))
    assert app.rows == []


def test_pan_zoom_and_fit(app):
    app.add((1, 1, 1), (2, 3, -1))
    there = app.pixel(-1, 0)
    app.drag((-3, -2), (-1, 0))
    assert (app.pixel(-3, -2) - there).manhattanLength() <= 2
    held = app.pixel(1, 1)
    wheel(app, 12, 1, 1)
    assert (app.pixel(1, 1) - held).manhattanLength() <= 10
    app.click(1.13, 0.92)
    assert app.rows[-1] == (1.13, 0.92, 1)
    assert not app.plane.frame.holds(app.model.dataset.points.x).all()
    app.press("Fit")
    assert app.plane.frame.holds(app.model.dataset.points.x).all()
    assert app.plane.frame.is_equal


def test_both_labels_in_one_place_can_be_seen(app):
    app.add((1, 1, 1), (1, 1, -1))
    assert app.shows(LIGHT.positive, 1, 1, reach=7)
    assert app.shows(LIGHT.negative, 1, 1, reach=7)


def test_with_one_class_the_window_says_what_to_do_and_claims_nothing(app):
    app.add((1, 1, 1))
    app.do("run_to_end")
    assert "right click" in hint(app.state)
    assert "Converged" not in app.outcome


def test_hover_names_a_game_with_its_date_and_score(app):
    app.do("sample_nba-boston", "run_to_end")
    app.hover(0.483, 0.371)
    assert app.state.display.show.linked == 2
    text = about_row(app.state, 2)
    assert all(part in text for part in ("Game 3", "Win", "2022-06-08", "116", "score 0.007566"))
    assert app.plane.axes["left"].labelText == "Three-pointers made (fraction)"


def type_cells(app, *cells):
    for text in cells:
        QApplication.focusWidget().insert(text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        app.settle()


def test_the_data_tab_types_row_after_row_then_reorders_and_deletes(app):
    tab = app.tab("data")
    app.press("Add row")
    type_cells(app, "1", "2,5", "-1", "−3", "1/2", "1")
    app.key("Return")
    assert app.rows == [(1, 2.5, -1), (-3, 0.5, 1)]
    app.press("Move up")
    assert app.rows == [(-3, 0.5, 1), (1, 2.5, -1)]
    app.press("Delete rows")
    assert app.rows == [(1, 2.5, -1)]
    assert tab.rows.rowCount() == 1


def test_save_takes_the_cell_that_is_being_typed(app, tmp_path):
    app.open_text(path := tmp_path / "two.csv", "1,2,1\n3,4,0\n")
    tab = app.tab("data")
    tab.table.edit(tab.rows.index(0, 0))
    QApplication.focusWidget().insert("7")
    app.key("Ctrl+S")
    assert path.read_text() == "7,2,1\n3,4,0\n"


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [(0, "abc", "not a number"), (1, "1e200", "overflow"), (2, "cat", "1 or -1")],
)
def test_a_bad_cell_is_refused_with_the_reason(app, column, text, reason):
    app.add((1, 1, 1))
    tab = app.tab("data")
    tab.table.edit(tab.rows.index(0, column))
    type_into(QApplication.focusWidget(), text)
    app.settle()
    assert reason in tab.summary.text()
    assert QApplication.focusWidget().text() == text
    assert app.rows == [(1, 1, 1)]


def test_digits_go_to_the_table_and_not_to_the_shortcuts(app):
    app.add((1, 1, 1))
    tab = app.tab("data")
    QTest.mouseClick(
        tab.table.viewport(), LEFT, pos=tab.table.visualRect(tab.rows.index(0, 0)).center()
    )
    for key in ("-", "2", "Return"):
        app.key(key)
    assert app.rows == [(-2, 1, 1)]


def test_the_selection_is_shared(app):
    app.do("sample_starter")
    tab = app.tab("data")
    app.click(0, 3)
    assert [index.row() for index in tab.table.selectionModel().selectedRows()] == [3]
    tab.table.selectRow(5)
    assert app.model.selection.tolist() == [5]
    assert app.shows(LIGHT.text, 3, -3, reach=11)


def test_a_three_input_problem_can_be_typed_in(app):
    app.do("sample_or")
    tab = app.tab("data")
    tab.features.menu().aboutToShow.emit()
    tab.features.menu().actions()[0].trigger()
    tab.rows.setData(tab.rows.index(0, 2), "5")
    assert app.rows[0] == (0, 0, 5, -1)
    app.do("run_to_end")
    assert app.tab("step").bars.isVisible()
    assert app.weights.count(",") == 3
    app.do("undo", "undo")
    assert app.rows[0] == (0, 0, -1)


def test_with_many_features_the_picture_is_true(app, tmp_path):
    random = np.random.default_rng(0)
    x = random.normal(size=(50, 6)).round(2)
    table = np.column_stack([x, np.where(x[:, 3] + random.normal(size=50) > 0, 1, -1)])
    app.will_answer(
        tmp_path / "six.csv", lambda dialog: dialog.open_button.isEnabled() and dialog.accept()
    )
    np.savetxt(tmp_path / "six.csv", table, "%g", ",")
    app.do("open")
    for step in (1, 7, 300):
        app.model.go(step)
        projection = app.plane.projection
        looks_wrong = np.flatnonzero(projection.xy[:, 1] * projection.points.y <= 0)
        assert looks_wrong.tolist() == app.model.moment.wrong_points.tolist()


def test_the_test_split_is_hollow_untrained_and_scored(app):
    app.window.opener.open_sample("blobs", ask=False)
    tab = app.tab("data")
    app.press("Columns")
    tab.chooser.test_share.setValue(20)
    app.do("run_to_end")
    assert len(app.model.run.points) == 80
    assert "of 20 right" in app.outcome
    assert app.shows(LIGHT.card, *app.model.dataset.test_points.x[0], reach=1, slack=3)


def test_a_prediction_for_typed_values(app):
    app.do("sample_or", "run_to_end")
    tab = app.tab("data")
    tab.query.setText("0.1, 0.2")
    assert tab.prediction.text() == "score −0.4, predicts −1"
    tab.query.setText("1")
    assert "2 numbers" in tab.prediction.text()


def test_points_can_be_placed_from_the_keyboard(app):
    for _ in range(40):
        app.key("Tab")
        if app.plane.hasFocus():
            break
    for key in ("Return", "Right", "Right", "Right", "Shift+Return"):
        app.key(key)
    assert [(x > 0, y, label) for x, y, label in app.rows] == [(False, 0, 1), (True, 0, -1)]
    app.key("Esc")
    app.key("Right")
    assert app.model.moment.step == 1


def test_in_a_large_set_neither_class_hides_the_other(app):
    from core.samples import Recipe, sample

    app.window.document.adopt(sample("overlap", Recipe(150_000, noise=1)), "crowd")
    app.settle()
    until(lambda: app.shows(LIGHT.positive, 0, 0, reach=8, slack=40))
    assert app.shows(LIGHT.negative, 0, 0, reach=8, slack=40)
