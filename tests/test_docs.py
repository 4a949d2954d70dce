"""The examples in the manual that are not tested beside their subject."""

import json
import re
import shlex
import tomllib

import pytest

from core import samples
from core.learners.perceptron import settings
from core.learners.registry import train
from core.teaching import lesson
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import parts
from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ON_SAMPLES = [
    line
    for page in PAGES
    for line in re.findall(
        r"perceptron-gui ((?:train|export) --sample [^`#\n]+)", page.read_text("utf-8")
    )
]


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def commands(name, start=""):
    lines = re.findall(rf"^perceptron-gui ({start}.*)", text_of(name), re.M)
    return [*map(shlex.split, lines)]


def test_the_architecture_guides_course_sample_and_tab_work(app):
    course, sample, tab = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S
    )
    mine, nor = (
        eval(f"{{{course}}}", vars(settings))["mine"],
        eval(f"{{{sample}}}", vars(samples))["nor"],
    )
    assert train(nor.make(samples.Recipe()).points, mine.rule).converged
    names = {**vars(parts), "AppState": AppState}
    exec(tab, names)
    panel = names["WrongTab"](app.state)
    panel.setParent(app.window)
    panel.show()
    app.do("sample_or", "step")
    assert panel.text.text() == "3 wrong"


@pytest.mark.parametrize("line", ON_SAMPLES)
def test_each_command_on_a_sample_runs(line, tmp_path, monkeypatch, qapp):
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(line)) == 0


@pytest.mark.parametrize("words", commands("docs/teaching.md", "homework"), ids=lambda w: w[-1])
def test_each_lectures_homework_is_made_for_the_whole_class(words, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 0
    assert len([*tmp_path.glob("*/students/*.json")]) == 30
    assert len((tmp_path / words[-1] / "teacher/answers.csv").read_bytes().splitlines()) == 31


def test_one_problem_for_everybody_keeps_its_rule(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app.do("sample_or", "rule_hagan", "run_to_end")
    app.will_answer(tmp_path / "exam.json")
    app.do("save_as")
    assert [*map(main, commands("docs/teaching.md", "(?:train|export)"))] == [0, 0, 0]
    assert "Hagan" in (tmp_path / "key.tex").read_text("utf-8")
    assert {file.name for file in tmp_path.glob("*.pdf")} == {"question.pdf", "answer.pdf"}


def test_the_lectures_name_lessons_and_scenes_that_exist():
    files = {lesson_file.number_of(file): file for file in lesson_file.built_in().values()}
    rows = re.findall(r"\| Lesson (\d+), (.*?) \| (.*) \|", text_of("docs/teaching.md"))
    assert len(rows) > 10
    for number, title, plan in rows:
        found = lesson_file.load(files[int(number)])
        assert found.title == title
        assert all(int(n) <= len(found.scenes) for n in re.findall(r"scene (\d+)", plan))


def test_two_of_three_classes_are_chosen(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table = "a,b,c,kind\n1,2,7,lily\n2,3,1,lily\n5,1,4,rose\n9,9,2,iris\n"
    (tmp_path / "flowers.csv").write_text(table, "utf-8")
    [words] = commands("docs/files.md")
    assert main([*words, "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["points"], facts["features"], facts["positive_class"]) == (3, ["a", "b"], "lily")


def test_the_nba_command_finds_bostons_games(shared, monkeypatch, capsys):
    monkeypatch.chdir(shared / "nba")
    [words] = commands("docs/nba.md")
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["points"] == 6


def test_every_card_and_tab_is_listed():
    assert [name for name in lesson.CARDS if f"`{name}`" not in text_of("docs/lessons.md")] == []
    assert [name for name in lesson.TABS if f"`{name}`" not in text_of("docs/file-format.md")] == []


def test_about_and_the_changelog_give_the_version(app):
    version = tomllib.loads(text_of("pyproject.toml"))["project"]["version"]
    said = []
    app.will_answer(lambda box: (said.append(box.text() + box.informativeText()), box.done(0)))
    app.do("about")
    assert version in said[0]
    assert re.findall(r"^## (.*)", text_of("CHANGELOG.md"), re.M)[0] == version


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"(docs/{page.name})" not in text_of("README.md")] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text_of(page)):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], name
