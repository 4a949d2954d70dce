"""The examples in the manual that are not tested beside their subject."""

import re
import shlex

import pytest

from core import samples
from core.learners.perceptron import settings
from core.learners.registry import train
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
