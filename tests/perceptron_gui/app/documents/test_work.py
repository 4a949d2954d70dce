"""Work files, what Save does about settings, and the guard on the files in use."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from core.data import editing
from core.data.dataset import Dataset
from core.data.transform import Transform
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from perceptron_gui.dialogs.check_trace import CheckTraceDialog
from perceptron_gui.widgets import asking
from tests.paths import RELEASED

TWO = "x1,x2,label\n1,2,1\n-1.5,0.3,-1\n"


def offered(path, seen, kind=None):
    """An answer to Save As that notes the name and the kinds of file that it offers."""

    def answer(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        seen.append((name.text(), [each[-6:].strip("(*)") for each in dialog.nameFilters()]))
        if kind is not None:
            dialog.selectNameFilter(dialog.nameFilters()[kind])
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        name.setText(str(path))
        dialog.accept()

    return answer


def test_a_student_is_exactly_there_again(new_app, tmp_path, capsys):
    app, seen = new_app(), []
    app.set_up_homework()
    before = app.place
    app.will_answer(offered(tmp_path / "homework", seen))
    app.key("Ctrl+S")
    assert seen[0][1] == [".json", ".csv"]
    app.quit()

    app = new_app()
    app.will_answer(tmp_path / "homework.json")
    app.do("open")
    assert app.place == before
    assert not app.window.caption.isVisible()
    assert not app.window.isWindowModified()
    dataset = app.model.dataset
    assert len(replace(dataset, choice=replace(dataset.choice, where=())).usable) == 11

    app.do("step", "save")
    assert lesson_file.load(tmp_path / "homework.json").scenes[0].step == app.model.moment.step
    assert main(["train", str(tmp_path / "homework.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["updates"] == app.model.run.updates


def test_clicked_points_are_offered_a_csv_and_the_chosen_kind_gives_the_ending(app, tmp_path):
    app.add((1, 2, 1), (-1.5, 0.3, -1))
    app.do("step")
    app.will_answer(offered(tmp_path / "mine", seen := [], kind=1))
    app.do("save")
    assert seen == [("untitled.csv", [".csv", ".json"])]
    assert lesson_file.load(tmp_path / "mine.json").scenes[0].step == 1


def test_save_to_a_csv_says_once_what_it_would_lose(app, tmp_path):
    app.open_text(path := tmp_path / "two.csv", TWO)
    app.do("standardize")
    app.double_click(1, 2)
    app.will_answer("Cancel", "Save the table only")
    app.do("save")
    assert path.read_text() == TWO
    app.do("save")
    assert "Standardise" in app.messages[-1]
    assert path.read_text() == TWO.replace("2,1", "2,-1")
    app.do("undo", "save")
    assert path.read_text() == TWO


def test_the_class_that_is_left_keeps_its_sign(app, tmp_path):
    text = "a,b,kind\n1,2,cat\n3,5,dog\n7,1,dog\n"
    app.open_text(path := tmp_path / "pets.csv", text)
    app.model.edit("Delete", editing.remove(app.model.dataset, np.array([0])))
    rows = app.rows
    app.will_answer("Save as work…", offered(work := tmp_path / "pets.json", seen := []), work)
    app.do("save", "new", "open")
    assert seen == [("pets.json", [".json"])]
    assert app.rows == rows == [(3, 5, -1), (7, 1, -1)]
    assert path.read_text() == text


def test_a_work_files_settings_are_protected_from_other_data_but_not_from_quit(app, tmp_path):
    app.do("sample_or")
    app.will_answer(tmp_path / "or.json", "Cancel")
    app.do("save_as", "standardize")
    assert app.window.isWindowModified()
    app.do("new")
    assert len(app.rows) == 4
    app.quit()


def test_a_work_file_that_changed_on_the_disk_is_not_overwritten(app, tmp_path):
    app.do("sample_or")
    app.will_answer(path := tmp_path / "or.json", path, "OK")
    app.do("save_as")
    path.write_text("someone else's")
    app.do("save")
    assert path.read_text() == "someone else's"


@pytest.mark.parametrize("saved_as_work", [False, True])
def test_no_export_or_trace_replaces_the_open_file_or_the_input(app, tmp_path, saved_as_work):
    app.open_text(path := tmp_path / "two.csv", TWO)
    if saved_as_work:
        app.will_answer(tmp_path / "two.json")
        app.do("save_as")
    app.will_answer(path, "OK", tmp_path / "two", "OK")
    app.do("export_points")
    with asking.reporting(trace := app.tab("trace"), "Trace"):
        asking.save_path(trace, "Save the trace", "trace", {".csv": "CSV"}).write_text("")
    assert path.read_text() == TWO
    assert ["two.csv" in message for message in app.messages] == [True, True]


def test_work_that_cannot_be_trained_still_opens(app, tmp_path):
    wide = Dataset.of(np.eye(50), np.tile(np.int8([1, -1]), 25))
    app.window.document.adopt(replace(wide, choice=replace(wide.choice, features=(0, 1))), "Wide")
    app.model.configure(transform=Transform("quadratic"))
    app.model.edit("All features", wide)
    app.will_answer(tmp_path / "wide.json", tmp_path / "wide.json")
    app.do("save", "new", "open")
    assert (len(app.rows), app.model.transform.expand) == (50, "quadratic")


def test_standardise_stays_on_for_other_games(app):
    def accept(dialog):
        dialog.accept()

    app.will_answer(accept, accept)
    app.do("nba", "standardize", "nba")
    assert app.model.transform.standardize


def test_a_csv_of_the_released_app_opens(app):
    app.will_answer(lambda dialog: dialog.open_button.isEnabled() and dialog.accept())
    app.window.opener.open(RELEASED / "marks.csv")
    names, hours, *_ = app.model.dataset.table.columns
    assert names.texts()[1:4] == ["Zoë “Z”", "007", "a,b"]
    assert hours.texts()[::8] == ["1.50", "NA"]


def test_a_typed_trace_is_saved_with_work_and_not_handed_out(new_app, tmp_path):
    app = new_app()
    app.set_up_homework()
    app.state.display.change(trace_to_check="0, 1, −1")
    app.will_answer(path := tmp_path / "homework.json")
    app.do("save")
    app.quit()
    app = new_app()
    app.window.opener.open(path)
    app.do("check_trace")
    assert app.window.findChild(CheckTraceDialog).text.toPlainText() == "0, 1, −1"
    assert not lesson_file.load(path).to_hand_out().scenes[0].view.trace_to_check


def test_live_is_saved_with_work(app, tmp_path):
    app.will_answer(path := tmp_path / "or.json", path)
    app.do("sample_or", "live", "back", "save_as", "live", "new", "open")
    assert app.actions["live"].isChecked()
    assert app.model.moment.step == app.model.run.steps - 1
