import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLabel

from core.files.choosing.choosing import choose
from core.files.reading import read, read_text
from perceptron_gui.dialogs.choosing.chooser import Chooser
from perceptron_gui.dialogs.importing.importer import ImportDialog
from perceptron_gui.dialogs.importing.left_out import LeftOutDialog

FLOWERS = """id,a<b,R&D,height,kind
1,5.1,3.5,10,rose
2,4.9,3.0,20,rose
3,7.0,NA,30,tulip
4,6.4,3.2,40,tulip
5,6.3,3.3,50,lily
6,5.8,2.7,60,lily
"""


def pick(qtbot, box, text):
    """Choose an entry from the open list, as a user does."""
    index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(index, 0))
    qtbot.keyClick(box.view(), Qt.Key.Key_Return)


def click(qtbot, button):
    qtbot.waitUntil(button.isEnabled)
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def toggle(qtbot, features, row):
    features.setCurrentRow(row)
    qtbot.keyClick(features, Qt.Key.Key_Space)


@pytest.fixture
def opened(qtbot):
    def run(source, reading=None):
        dialog = ImportDialog(source, reading, None)
        qtbot.addWidget(dialog)
        dialog.show()
        qtbot.waitUntil(lambda: dialog.open_button.isEnabled() or dialog.problem.isVisible())
        return dialog

    return run


@pytest.fixture
def chooser(qtbot):
    widget = Chooser()
    qtbot.addWidget(widget)
    widget.sent = []
    widget.chosen.connect(widget.sent.append)
    widget.show_dataset(choose(read_text(FLOWERS).table, positive="rose"))
    widget.show()
    return widget


def test_the_user_picks_features_and_one_class_against_another(qtbot, opened):
    dialog = opened(FLOWERS)
    before = dialog.scatter.grab().toImage()
    toggle(qtbot, dialog.chooser.features, 2)
    pick(qtbot, dialog.chooser.positive, "tulip")
    pick(qtbot, dialog.chooser.negative, "rose")
    click(qtbot, dialog.chooser.swap)
    qtbot.waitUntil(dialog.open_button.isEnabled)
    assert dialog.scatter.grab().toImage() != before
    click(qtbot, dialog.open_button)
    assert dialog.result() == QDialog.DialogCode.Accepted
    assert [column.name for column in dialog.dataset.features] == ["a<b", "height"]
    assert dialog.dataset.points.y.tolist() == [1, 1, -1, -1]


def test_left_out_rows_are_counted_and_listed(qtbot, opened):
    dialog = opened(FLOWERS, read_text(FLOWERS))
    assert dialog.left_out.text() == "1 row left out…"
    click(qtbot, dialog.left_out)
    rows = dialog.findChild(LeftOutDialog).view.model()
    assert [rows.index(0, column).data() for column in (0, 1)] == ["4", "R&D is missing"]


def test_a_long_list_of_left_out_rows_comes_as_it_is_scrolled(qtbot):
    dialog = LeftOutDialog(choose(read_text("1,2,1\n3,4,0\n" + "NA,4,0\n" * 700).table))
    qtbot.addWidget(dialog)
    dialog.show()
    assert dialog.view.model().rowCount() < 700
    dialog.view.scrollToBottom()
    qtbot.waitUntil(lambda: dialog.view.model().rowCount() == 700)


def test_a_file_that_cannot_be_read_is_mended_by_choosing_its_format(qtbot, opened, tmp_path):
    (path := tmp_path / "dos.csv").write_bytes("1,2,Ürgüp\n3,4,Çay\n".encode("cp850"))
    dialog = opened(path)
    assert "encoding" in dialog.problem.text()
    assert not dialog.open_button.isEnabled()
    pick(qtbot, dialog.form_bar.boxes["encoding"], "DOS")
    qtbot.waitUntil(dialog.open_button.isEnabled)
    assert set(dialog.dataset.class_names) == {"Ürgüp", "Çay"}
    assert (dialog.reading.form.encoding, dialog.problem.isVisible()) == ("cp850", False)

    pick(qtbot, dialog.form_bar.boxes["separator"], "semicolon")
    qtbot.waitUntil(dialog.problem.isVisible)
    assert not dialog.open_button.isEnabled()


def test_another_sheet_can_be_chosen(qtbot, opened, shared):
    path = shared / "files" / "perceptron_three_sheets.xlsx"
    dialog = opened(path, read(path))
    pick(qtbot, dialog.form_bar.boxes["sheet"], "academico")
    qtbot.waitUntil(dialog.open_button.isEnabled)
    assert (dialog.reading.form.sheet, len(dialog.dataset.points)) == ("academico", 10)


def test_points_in_columns_are_suggested_and_read_at_a_click(qtbot, opened):
    dialog = opened("2 -1 3 0\n1 2 -2 -1\n1 -1 1 -1\n")
    assert dialog.form_bar.transpose.text() in dialog.doubt.text()
    assert dialog.doubt.isVisible()
    dialog.form_bar.transpose.click()
    qtbot.waitUntil(dialog.open_button.isEnabled)
    assert dialog.dataset.points.x.tolist() == [[2, 1], [-1, 2], [3, -2], [0, -1]]
    assert not dialog.doubt.isVisible()


def test_a_second_bias_is_named_and_can_be_dropped(qtbot, opened):
    dialog = opened("shape,texture,weight,fruit\n1,-1,-1,orange\n1,1,1,apple\n")
    assert "shape" in dialog.chooser.second_bias.text()
    click(qtbot, dialog.chooser.drop)
    assert dialog.dataset.choice.features == (1, 2)
    assert not dialog.chooser.drop.isVisible()
    assert "shape" in dialog.chooser.unused.text()


def test_a_typed_range_ticks_many_columns_and_leaves_the_dialog_open(qtbot, opened):
    dialog = opened("".join(f"{'1.5,' * 9}{label}\n" for label in (0, 1)))
    qtbot.keyClicks(dialog.chooser.range, "2-4, 7")
    qtbot.keyClick(dialog.chooser.range, Qt.Key.Key_Return)
    assert (dialog.dataset.choice.features, dialog.isVisible()) == ((1, 2, 3, 6), True)


def test_long_names_fit_a_small_screen_and_every_control_is_named(opened):
    dialog = opened(FLOWERS.replace("kind", "<b>" * 200).replace("rose", "r" * 500))
    assert dialog.width() <= 1280
    assert dialog.height() <= 680
    assert dialog.chooser.minimumSizeHint().width() <= 330
    assert all(box.accessibleName() for box in dialog.findChildren(QComboBox))
    assert all(b.accessibleName() for b in dialog.chooser.findChildren(QAbstractButton))
    marked = [each for each in dialog.findChildren(QLabel) if "<b>" in each.text()]
    assert {each.textFormat() for each in marked} == {Qt.TextFormat.PlainText}


def test_showing_a_dataset_sends_no_choice(chooser):
    assert (chooser.sent, chooser.minimumSizeHint().width() <= 380) == ([], True)


def test_a_numeric_column_becomes_a_label_by_a_threshold(qtbot, chooser):
    pick(qtbot, chooser.label, "height")
    pick(qtbot, chooser.mode, "split at a threshold")
    assert (chooser.sent[-1].threshold, chooser.sent[-1].features) == (30, (1, 2))
    for typed, threshold in (("45,5", 45.5), ("many", 45.5)):
        chooser.threshold.selectAll()
        qtbot.keyClicks(chooser.threshold, typed)
        qtbot.keyClick(chooser.threshold, Qt.Key.Key_Return)
        assert chooser.sent[-1].threshold == threshold
    assert chooser.problem.isVisible()


def test_the_last_feature_cannot_be_switched_off(qtbot, chooser):
    for row in (1, 2, 3):
        toggle(qtbot, chooser.features, row)
    assert chooser.sent[-1].features == (3,)
    assert chooser.features.item(3).checkState() == Qt.CheckState.Checked
    assert "feature" in chooser.problem.text()


def test_filters_and_the_test_split_are_part_of_the_choice(qtbot, chooser):
    pick(qtbot, chooser.filters.column, "kind")
    pick(qtbot, chooser.filters.value, "tulip")
    click(qtbot, chooser.filters.add)
    qtbot.keyClick(chooser.test_share, Qt.Key.Key_Up)
    assert (chooser.sent[-1].where, chooser.sent[-1].test_share) == (((4, "tulip"),), 0.05)
    chooser.filters.value.setEditText("daisy")
    click(qtbot, chooser.filters.add)
    assert chooser.filters.problem.isVisible()
    click(qtbot, chooser.filters.remove)
    assert chooser.sent[-1].where == ()
