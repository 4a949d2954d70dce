import pytest
from PySide6.QtCore import QSettings, Qt

from perceptron_gui.dialogs import nba


@pytest.fixture
def explorer(qtbot, tmp_path, monkeypatch):
    path = str(tmp_path / "settings.ini")
    monkeypatch.setattr(nba, "QSettings", lambda: QSettings(path, QSettings.Format.IniFormat))

    def run():
        dialog = nba.NbaDialog(None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return run


def test_it_starts_with_the_bundled_finals_and_keeps_the_whole_table(qtbot, explorer):
    dialog = explorer()
    assert (len(dialog.dataset.points), len(dialog.dataset.table)) == (6, 12)
    qtbot.keyClick(dialog.team, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.across, Qt.Key.Key_Up)
    assert dialog.title == "GSW, 2021-22, Finals: BOS v GSW"
    assert dialog.dataset.points.x[0].tolist() == [108, 0.422]
    assert dialog.dataset.name(dialog.dataset.points.rows[2]) == "Game 3"


def test_one_statistic_on_both_axes_swaps_them(qtbot, explorer):
    dialog = explorer()
    qtbot.keyClick(dialog.across, Qt.Key.Key_Down)
    assert [column.name for column in dialog.dataset.features] == ["fg3_pct", "fg_pct"]


def test_an_opened_file_is_remembered(qtbot, explorer, shared):
    first = explorer()
    first.open_file(shared / "nba" / "playoffs_2016_2025.csv")
    qtbot.waitUntil(lambda: first.season.count() == 11)
    second = explorer()
    qtbot.waitUntil(lambda: second.season.count() == 11)
    qtbot.keyClick(second.season, Qt.Key.Key_Up)
    assert (second.title, len(second.dataset.points)) == ("NBA, 2022-23, Finals: DEN v MIA", 10)


def test_another_kind_of_file_is_refused_and_the_finals_stay(qtbot, explorer, tmp_path):
    (path := tmp_path / "points.csv").write_text("1,2,1\n3,4,0\n")
    dialog = explorer()
    dialog.open_file(path)
    qtbot.waitUntil(dialog.problem.isVisible)
    assert "points.csv is neither" in dialog.problem.text()
    assert (len(dialog.dataset.points), nba.QSettings().value("nba/file")) == (6, None)
