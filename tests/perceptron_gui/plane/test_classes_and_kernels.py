import csv
import json
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from core.data.classes import with_classes
from core.data.dataset import Dataset
from core.export.trace import Trace
from perceptron_gui import cli
from perceptron_gui.widgets import shapes, theme
from tests.driver import LEFT, RIGHT
from tests.paths import ROOT
from tests.pixels import Picture, lines_of, texts

FLOWERS = "a,b,c,kind\n" + "".join(
    f"{k + i / 10},{3 * (k == 1) + i / 5},{k * k},{name}\n"
    for k, name in enumerate(["tulip", "lily", "rose"])
    for i in range(4)
)
SPOTS = (-3, 2), (3, 2), (0, -3)


def click_in_three(app):
    app.do("rule_multiclass")
    for button, spot in zip(app.window.toolbar.classes.buttons, SPOTS, strict=False):
        QTest.mouseClick(button, LEFT)
        app.click(*spot)
    app.settle()


def labels_of(app):
    return app.model.dataset.label.texts()


def in_classes(x, labels):
    return with_classes(Dataset.of(np.array(x, float), labels), map(str, np.unique(labels)))


def open_flowers(app, path, choose=lambda chooser: None):
    def answer(dialog):
        if not dialog.open_button.isEnabled():
            return False
        choose(dialog.chooser)
        dialog.accept()
        return True

    path.write_text(FLOWERS, encoding="utf-8")
    app.will_answer(path, answer)
    app.do("open")


def pick(box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)


def test_classes_are_clicked_in_on_an_empty_plane_and_their_regions_are_drawn(app):
    click_in_three(app)
    app.click(4, -3, RIGHT)
    QTest.mouseClick(app.window.toolbar.classes.add, LEFT)
    app.click(5, -1)
    assert labels_of(app) == ["A", "B", "C", "A", "D"]
    app.do("undo", "undo", "undo", "run_to_end")
    assert app.model.dataset.classes == ("A", "B", "C")
    picture, colors = Picture.of(app.plane), theme.colors()
    for label, (x, y) in enumerate(SPOTS):
        assert picture.has(colors.of_class(label), (x, y))
        assert picture.has(colors.of_region(label), (1.3 * x + 0.3, 1.2 * y + 0.1), slack=3)
    a, b, _ = (np.array(line.weights, float) for line in app.model.moment.classifier.lines)
    assert 0.2 < picture.on_line(colors.text, a - b) < 0.9, "a border ends where a third class wins"


def test_a_class_of_words_is_named_by_the_user(app, tmp_path):
    app.do("rule_multiclass")
    open_flowers(app, tmp_path / "flowers.csv")

    def name(dialog):
        dialog.findChild(QLineEdit).setText("poppy")
        dialog.accept()

    app.will_answer(name)
    app.do("new_class")
    assert app.model.dataset.classes == ("lily", "poppy", "rose", "tulip")
    assert app.state.display.show.label == 1


@pytest.mark.parametrize("colors", [theme.LIGHT, theme.DARK])
def test_thirty_classes_each_have_a_colour_and_a_shape_of_their_own(qapp, colors):
    inks = [colors.of_class(label) for label in range(30)]
    outlines = {
        tuple((p.x(), p.y()) for p in shapes.shape(label).toFillPolygon()) for label in range(30)
    }
    assert len({*inks, colors.wrong, colors.current}) == 32
    assert len(outlines) == 30


@pytest.mark.parametrize("copies", [1, 110], ids=["markers", "image"])
def test_thirty_classes_are_drawn_and_any_can_be_chosen(app, copies):
    labels = np.arange(30 * copies) % 30
    x = np.column_stack([labels % 6, labels // 6])
    app.window.document.adopt(in_classes(x, labels), "Thirty")
    app.settle()
    picture = Picture.of(app.plane)
    for label in range(30):
        assert picture.has(theme.colors().of_class(label), x[label], reach=6, slack=40), label
    menu = app.window.toolbar.classes.more.menu()
    menu.aboutToShow.emit()
    menu.actions()[27].trigger()
    app.click(2.5, 1.5)
    assert labels_of(app)[-1] == "27"


def test_the_way_back_from_many_classes_finds_the_same_two(app, tmp_path):
    open_flowers(app, tmp_path / "flowers.csv", lambda chooser: pick(chooser.negative, 1))
    two = app.model.dataset.choice
    assert len(app.model.dataset.points) == 8
    app.do("rule_multiclass")
    assert app.model.dataset.classes == ("lily", "rose", "tulip")
    assert len(app.model.dataset.points) == 12
    app.do("rule_kernel")
    assert app.model.dataset.choice == two


def test_choosing_all_classes_on_opening_brings_a_rule_that_takes_them(app, tmp_path):
    open_flowers(app, tmp_path / "flowers.csv", lambda chooser: pick(chooser.count, 1))
    assert app.actions["rule_multiclass"].isChecked()
    app.do("run_to_end")
    # With three features, each point stands in the lane of its predicted class.
    picture, points = Picture.of(app.plane), app.model.dataset.points
    assert np.round(app.plane.projection.xy[:, 1]).tolist() == (points.labels + 1).tolist()
    for spot, label in zip(app.plane.projection.xy, points.labels.tolist(), strict=True):
        assert picture.has(theme.colors().of_class(label), spot)
    assert {"lily", "rose", "tulip"} <= set(texts(app.plane))

    tab = app.tab("data")
    app.press("Columns")
    tab.chooser.classes.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert app.model.dataset.classes == ("rose", "tulip")
    pick(tab.chooser.count, 0)
    assert app.actions["rule_mit"].isChecked()
    app.do("undo")
    assert app.actions["rule_multiclass"].isChecked()


@pytest.mark.parametrize("name", ["three.csv", "three.json"])
def test_clicked_classes_come_back_from_a_file(app, tmp_path, name):
    click_in_three(app)
    app.do("run_to_end")
    weights = app.weights

    def save(dialog):
        dialog.selectNameFilter(next(f for f in dialog.nameFilters() if name[5:] in f))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / name))
        dialog.accept()

    app.will_answer(save)
    app.do("save_as", "new")
    app.window.opener.open(tmp_path / name)
    app.model.go(app.model.run.steps)
    assert (labels_of(app), app.weights) == (["A", "B", "C"], weights)


def test_the_confusion_table_follows_the_cursor_when_presenting_too(app):
    click_in_three(app)
    kind = type(app.tab("confusion"))
    app.do("present")
    (tab,) = (each for each in app.window.findChildren(kind) if each.isVisible())
    assert set(tab.table.grid.cells) == {(0, 0), (1, 0), (2, 0)}
    app.do("run_to_end")
    assert set(tab.table.grid.cells) == {(0, 0), (1, 1), (2, 2)}
    assert lines_of(tab.table)[1:] == [["A", "1"], ["B", "1"], ["C", "1"]]


def test_a_trace_keeps_the_names_of_classes_as_text(app, tmp_path):
    app.do("rule_multiclass")
    app.open_text(tmp_path / "odd.csv", 'x,y,label\n0,1,=a\n1,0,"b,c"\n2,2,d\n')
    Trace(app.model.dataset, app.model.run).save(tmp_path / "trace.csv")
    with (tmp_path / "trace.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(line for line in file if not line.startswith("#")))
    assert [(row["label"], row["output"]) for row in rows[:2]] == [("'=a", "'=a"), ("b,c", "'=a")]


def test_each_point_shows_its_alpha_by_its_size_and_the_gram_matrix_is_written(app):
    app.add((3, 3, 1), (4, 3, 1), (1, 1, -1))
    app.do("rule_kernel")
    app.setting("kernel", "linear")
    app.setting("order", "first wrong")
    app.do("run_to_end")
    assert app.weights == "α = (2, 0, 5), b = −3"
    picture, colors = Picture.of(app.plane), theme.colors()
    two, none = (high[0] - low[0] for low, high in picture.patches(colors.positive, least=40))
    ((low, high),) = picture.patches(colors.negative, least=40)
    assert high[0] - low[0] > two > 1.4 * none
    assert picture.on_line(colors.text, (1, 1, -3)) > 0.9
    assert [row[1:] for row in lines_of(app.tab("kernel").gram)[1:]] == [
        ["18", "21", "6"],
        ["21", "25", "7"],
        ["6", "7", "2"],
    ]


def test_dragging_gamma_under_live_takes_the_boundary_from_smooth_to_islands(app):
    x = np.array([(across, up) for across in range(-4, 5) for up in (-1, 0, 1)], float)
    stray = (x == (-2, 0)).all(axis=1)
    app.window.document.adopt(Dataset.of(x, np.where((x[:, 0] > 0) | stray, 1, -1)), "A stray")
    app.do("rule_kernel", "live")
    slider, seen = app.tab("kernel").slider, {}
    across = np.column_stack([np.linspace(-4, 4, 2000), np.full(2000, 0.25)])
    for place in (-80, 40):
        slider.setValue(place)
        app.settle()
        assert app.model.moment.stop
        crossings = across[1:][np.diff(app.model.moment.classifier.predict(across)) != 0]
        assert Picture.of(app.plane).share(theme.colors().text, crossings) == 1
        seen[app.model.rule.gamma] = len(crossings)
    assert seen == {0.01: 1, 10: 3}
    app.do("settings")
    app.window.settings.sliders["gamma"].setValue(0)
    assert app.window.settings.typed["gamma"].text() == "1"


@pytest.mark.parametrize(
    ("rule", "tab", "word"),
    [("multiclass", "confusion", "taken for"), ("kernel", "kernel", "Gram")],
)
def test_an_export_has_the_open_tabs_table(qapp, tmp_path, rule, tab, word):
    scene = {
        "choice": {"features": [0], "label": 1},
        "rule": {"learner": rule},
        "view": {"tab": tab},
    }
    table = {"columns": ["x", "label"], "rows": [["7", "1"], ["-2", "-1"]]}
    work = {"format": "perceptron-lab-lesson", "version": 2, "title": "t", "scenes": [scene]}
    (file := tmp_path / "work.json").write_text(json.dumps(work | {"tables": [table]}), "utf-8")
    assert cli.main(["export", str(file), "--out", str(out := tmp_path / "out.svg")]) == 0
    assert word in out.read_text("utf-8")


def test_the_commands_of_the_manual_run(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "classes-and-kernels.md").read_text("utf-8")
    commands = re.findall(r"^perceptron-gui (.*)", manual, re.M)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flowers.csv").write_text(FLOWERS, encoding="utf-8")
    assert [cli.main(command.split()) for command in commands] == [0] * 4


def test_the_command_line_takes_all_classes_or_those_named(tmp_path, capsys):
    (file := tmp_path / "flowers.csv").write_text(FLOWERS, encoding="utf-8")

    def classes(options):
        if cli.main(["train", str(file), "--json", *options.split()]):
            return "refused"
        return json.loads(capsys.readouterr().out)["classes"]

    assert classes("--rule multiclass") == classes("--rule network") == ["lily", "rose", "tulip"]
    assert classes("--rule multiclass --classes tulip,LILY") == ["lily", "tulip"]
    assert classes("--rule multiclass --positive lily --negative rose") == ["lily", "rose"]
    assert classes("--rule multiclass --positive lily") == ["the rest", "lily"]
    assert classes("--positive lily") is None
    assert classes("") == classes("--classes lily,rose") == "refused"
