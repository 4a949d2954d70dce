import os
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.app import launch
from perceptron_gui.widgets import theme
from tests.driver import LEFT, PLAIN, until

TWO = "x1,x2,label\n1,2,1\n-1.5,0.3,-1\n"


def accept_import(dialog):
    return dialog.open_button.isEnabled() and dialog.accept()


def test_clicked_points_are_saved_and_read_back(app, tmp_path):
    app.add((1, 2, 1), (-1.5, 0.3, -1))
    assert app.window.isWindowModified()
    app.will_answer(tmp_path / "mine")
    app.key("Ctrl+S")
    assert (tmp_path / "mine.csv").read_text() == TWO
    assert not app.window.isWindowModified()
    rows = app.rows
    app.do("new")
    menu = app.window.commands.menus["recent"]
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert app.rows == rows


@pytest.mark.parametrize("labels", [("0", "1"), ("-1", "+1"), ("no", "yes")])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
def test_plain_files_open_at_once(app, tmp_path, labels, header):
    app.open_text(
        tmp_path / "and.csv", header + "0,0,{0}\n0,1,{0}\n1,0,{0}\n1,1,{1}\n".format(*labels)
    )
    app.do("run_to_end")
    assert app.counters == "pass 9 · 18 updates · 0 of 4 wrong"


def test_a_saved_sample_gives_the_same_run(app, tmp_path):
    app.do("sample_nba-boston")
    app.will_answer(tmp_path / "boston.csv", tmp_path / "boston.csv")
    app.do("save_as", "new", "open", "run_to_end")
    assert app.weights == "θ = (1.225, 1.121), θ₀ = −1"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # PySide 6.11 has only this form.
def test_a_dropped_file_opens(app, tmp_path):
    (path := tmp_path / "dropped.csv").write_text(TWO)
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(path)])
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(300, 300), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(300, 300), copy, data, LEFT, PLAIN))
    until(lambda: app.rows)
    assert app.window.windowTitle().startswith("dropped.csv")
    assert not app.plane.viewport().acceptDrops()


def test_pasted_cells_are_unsaved_points(app):
    QApplication.clipboard().setText(TWO.replace(",", "\t"))
    app.key("Ctrl+V")
    assert app.rows == [(1, 2, 1), (-1.5, 0.3, -1)]
    assert app.window.isWindowModified()


def test_save_keeps_every_row_and_column(app, tmp_path):
    text = "id,a,b,note,kind\n007,1.50,2,NA,yes\n008,,1,x,no\n009,3,4,y,no\n010,0,0,z,yes\n"
    app.will_answer(tmp_path / "wide.csv", accept_import)
    (tmp_path / "wide.csv").write_text(text)
    app.do("open")
    app.double_click(3, 4)
    app.do("save")
    assert (tmp_path / "wide.csv").read_text() == text.replace("y,no", "y,yes")


def test_a_file_that_cannot_be_written_back_needs_a_new_name(app, tmp_path):
    path, text = tmp_path / "notes.csv", "# measured on Monday\n" + TWO
    app.open_text(path, text)
    app.double_click(1, 2)
    app.will_answer(path, "OK", tmp_path / "new.csv")
    app.do("save", "save")
    assert path.read_text() == text
    assert "new name" in app.messages[-1]
    assert (tmp_path / "new.csv").read_text() == TWO.replace("2,1", "2,-1")


def test_a_file_that_changed_on_the_disk_is_not_overwritten(app, tmp_path):
    app.open_text(path := tmp_path / "shared.csv", TWO)
    path.write_text(TWO + "5,5,1\n")
    app.will_answer("Cancel")
    app.do("save")
    assert path.read_text().endswith("5,5,1\n")


def test_a_full_disk_leaves_the_old_file_whole(app, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "work").mkdir()
    app.open_text(path := folder / "two.csv", TWO)
    app.double_click(1, 2)
    monkeypatch.setattr(os, "fsync", full)
    app.will_answer("OK")
    app.do("save")
    assert "No space left" in app.messages[-1]
    assert (path.read_text(), list(folder.iterdir())) == (TWO, [path])
    assert app.window.isWindowModified()


@pytest.mark.parametrize("action", ["new", "sample_or", "quit", "lesson_1", "paste", "nba"])
def test_unsaved_points_are_protected(app, action):
    app.add((1, 1, 1))
    app.will_answer("Cancel")
    app.do(action)
    assert app.rows == [(1, 1, 1)]
    assert app.window.isVisible()


def test_the_question_can_save_or_discard(app, tmp_path):
    app.add((1, 2, 1), (-1.5, 0.3, -1))
    app.will_answer("Save", "Cancel", "Save", tmp_path / "kept.csv")
    app.do("sample_or")
    assert len(app.rows) == 2
    app.do("sample_or")
    assert (tmp_path / "kept.csv").read_text() == TWO
    app.double_click(0, 0)
    app.will_answer("Discard")
    app.do("new")
    assert app.rows == []


def test_an_unreadable_file_changes_nothing(app, tmp_path):
    app.do("sample_or", "run_to_end")
    (path := tmp_path / "<b>.csv" if os.name == "posix" else tmp_path / "b.csv").write_bytes(
        bytes(range(256))
    )
    app.will_answer(path, "OK")
    app.do("open")
    assert path.name in app.messages[-1]
    assert app.weights == "θ = (2, 2), θ₀ = −1"


def test_names_stay_plain_text(app, tmp_path):
    app.open_text(tmp_path / "R&D.csv", "a<b,<i>R&D</i>,label\n1,2,<b>\n3,4,no\n")
    assert app.plane.axes["bottom"].label.toPlainText().strip() == "a<b"
    assert app.plane.axes["left"].label.toPlainText().strip() == "<i>R&D</i>"
    menu = app.window.commands.menus["recent"]
    menu.aboutToShow.emit()
    assert menu.actions()[0].text().startswith("R&&D.csv")


def test_a_generator_asks_for_size_and_noise(app):
    def fill(dialog):
        dialog.points.setText("37")
        dialog.accept()

    app.will_answer(fill)
    app.do("sample_moons")
    assert len(app.rows) == 37


def test_an_unexpected_exception_shows_a_dialog_and_the_app_goes_on(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda *error: launch.report(app.window, *error))
    app.actions["about"].triggered.disconnect()
    app.actions["about"].triggered.connect(lambda: 1 / 0)
    app.will_answer("OK")
    app.do("about")
    until(lambda: app.messages)
    assert "ZeroDivisionError" in app.messages[0]
    until(lambda: not QApplication.activeModalWidget())
    app.add((1, 1, 1))
    assert len(app.rows) == 1


def test_size_theme_and_rule_are_remembered(new_app, qapp):
    from perceptron_gui.app import preferences

    first = new_app()
    first.do("rule_li-hang", "dark")
    assert theme.colors() is theme.DARK
    first.window.close()
    assert preferences.prefers_dark()
    assert new_app().model.rule.order == "first-wrong"


def test_a_saved_table_with_only_rows_to_predict_opens_again(app, tmp_path):
    def accept(dialog):
        if not dialog.summary.text().startswith("0 points"):
            return False
        return dialog.open_button.click() if dialog.open_button.isEnabled() else dialog.reject()

    (path := tmp_path / "left.csv").write_text("x1,x2,label\n0.5,0.5,?\n")
    app.will_answer(accept)
    assert app.window.opener.open(path)
    assert app.model.dataset.to_predict.x.tolist() == [[0.5, 0.5]]
