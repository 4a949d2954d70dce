"""Rules, kinds of data, views and documents in the combinations that random use found at fault."""

import pytest

from core import opening
from core.data.points import NO_CLASS
from core.learners.kernel.settings import MAX_POINTS
from core.learners.registry import COURSES
from core.samples import Recipe, sample
from core.teaching.lesson import Lesson
from core.teaching.pins import Pinned
from core.teaching.storage import lesson_file
from core.text.numbers import figure
from perceptron_gui.cli import main
from perceptron_gui.panels.cards.tables import TableCard
from perceptron_gui.state.lessons import scenes
from tests.random_input import dataset_of


@pytest.mark.parametrize("names", [("1", "2", "3", "4"), ("1", "-1", "-2", "-3")])
def test_the_commonest_of_many_classes_is_called_by_its_name(tmp_path, capsys, names):
    rows = "".join(f"0,0,{name}\n" for name in (*names, *names, "1"))
    (path := tmp_path / "points.csv").write_text("x1,x2,label\n" + rows, "utf-8")
    assert main(["train", str(path), "--rule", "multiclass", "--passes", "1"]) == 0
    assert "always guessing 1: 33%" in capsys.readouterr().out


def test_closed_settings_leave_the_next_rule_alone(app):
    app.sample("and")
    app.do("rule_logistic", "settings")
    app.window.settings.hide()
    app.do("rule_mit")
    app.window.settings.typed["rate"].editingFinished.emit()
    assert app.model.rule.rate == 1


@pytest.mark.parametrize(
    ("course", "settings", "columns"),
    [
        ("mit", {}, 3),
        ("mit", {"bias": False}, 2),
        ("kernel", {}, 2),
        ("multiclass", {}, 6),
        ("logistic", {}, 3),
        ("network", {"layers": (8, 8)}, 0),
    ],
)
def test_the_trace_card_shows_the_weights_that_the_trace_has(app, course, settings, columns):
    app.sample("overlap")
    app.do(f"rule_{course}")
    app.model.configure(app.model.rule.changed(passes=1, **settings))
    app.do("run_to_end", "tab_trace")
    app.present()
    cells = app.window.large_card.findChild(TableCard).cells
    assert len(cells.header) == 2 + columns
    assert cells.rows[-1][0].text == f"{app.model.run.updates:,}"
    if course != "kernel":
        shown = [figure(weight) for weight in app.model.moment.weights[:columns]]
        assert [cell.text for cell in cells.rows[-1][2:]] == shown


def test_a_point_whose_kernel_sum_shrinks_to_zero_is_not_said_to_be_right(app):
    table = opening.open_table("cm,kg,label\n150,50,1\n200,120,-1\n150,10,1\n").table
    app.window.document.adopt(opening.choose(table), "People")
    app.do("rule_kernel", "step", "step")
    answer = app.state.answer
    assert answer.ringed(9).tolist() == [2]
    assert answer.predict_rows(app.model.dataset.points.rows).tolist() == [1, 0, NO_CLASS]


@pytest.mark.parametrize("course", ["mit", "multiclass", "kernel"])
def test_a_pin_that_needs_classes_is_refused_on_numeric_targets(app, course):
    app.window.document.adopt(dataset_of("targets"), "Targets")
    app.state.pinned.refused.connect((refusals := []).append)
    app.state.pinned.restore((Pinned("A", COURSES[course].rule),))
    app.settle()
    assert (len(refusals), app.state.pinned.pins) == (1, {})


def test_exported_points_keep_their_numeric_targets(app, tmp_path):
    app.window.document.adopt(dataset_of("targets"), "Targets")
    app.will_answer(path := tmp_path / "points.csv")
    app.do("export_points")
    assert path.read_text("utf-8-sig").split()[:3] == ["x1,x2,t,u", "0,0,0.5,1", "1,1,2.5,0"]


def test_work_with_more_points_than_its_rule_takes_opens_again(app, tmp_path):
    app.do("rule_kernel")
    app.window.document.adopt(sample("blobs", Recipe(size=MAX_POINTS + 1)), "Many")
    problem = app.model.problem
    lesson_file.save(path := tmp_path / "work.json", Lesson("Many", (scenes.capture(app.state),)))
    app.do("new")
    assert app.window.opener.open(path)
    assert (len(app.model.dataset.points), app.model.problem) == (MAX_POINTS + 1, problem)
    assert f"{MAX_POINTS:,}" in problem
