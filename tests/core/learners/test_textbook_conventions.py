"""A fixed bias, a band, batches, signum and a threshold, in all that shows a run."""

import json
import re
import shlex
from pathlib import Path

import pytest

from core.analysis.answer import Answer, Findings
from core.analysis.verdict.verdict import verdict_of
from core.data.points import Points
from core.errors import InputError
from core.export.trace import Trace
from core.learners.perceptron.settings import COURSES, PerceptronRule
from core.learners.registry import train
from core.samples import sample
from core.teaching.predicting import mark_prediction
from core.teaching.trace_check import check_trace
from perceptron_gui.cli import main
from tests.paths import ROOT

CASES = json.loads(Path(__file__).with_name("textbook_conventions.json").read_text())
OR = sample("or")
THRESHOLD = PerceptronRule(
    tie="positive", notation="threshold", rate=0.1, start=(0.1, -0.2, -0.3), fixed_bias=True
)


def sums(rule, step, dataset=OR):
    return str(Answer(dataset, train(dataset.points, rule).at(step), Findings()).sums)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case, tmp_path, capsys):
    lines = (",".join(map(str, row)) for row in [case["columns"], *case["rows"]])
    (path := tmp_path / "case.csv").write_text("\n".join(lines))
    assert main(["train", str(path), *case["options"].split(), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert {key: facts[key] for key in case["expected"]} == case["expected"]
    assert (facts["arithmetic"], facts["mistake_bound"]) == ("exact", None)


def test_each_option_in_the_table_for_books_runs(capsys):
    table = (
        (ROOT / "docs/rules.md").read_text("utf-8").partition("## My book")[2].partition("##")[0]
    )
    options = re.findall(r"\| `(--[^`]+)` \|", table)
    assert len(options) > 8
    for each in options:
        assert main(["train", "--sample", "or", *shlex.split(each)]) == 0, each


@pytest.mark.parametrize("words", ["--batch 2", "--reduce sum", "--batch all --order first-wrong"])
def test_other_batches_are_refused(words):
    assert main(["train", "--sample", "or", *words.split()]) == 2


def test_a_threshold_is_shown_and_accepted_and_changes_no_number():
    run = train(OR.points, THRESHOLD.changed(fixed_bias=False))
    assert run.end.weights == train(OR.points, run.rule.changed(notation="w-b")).end.weights
    assert "w·x = −0.2 < θ" in sums(run.rule, 2)
    assert "θ = 0.3 − 0.1 × 1 = 0.2" in sums(run.rule, 2)
    trace = Trace(OR, run)
    assert (trace.header()[-1], trace.cells(1)[-1], trace.cells(1, plain=True)[-1]) == (
        "θ",
        "0.2",
        "-0.2",
    )
    assert mark_prediction(run.at(2).visit, True, "0.1 -0.1 0.2")[0]
    assert check_trace("w = (0.1, -0.1), θ = 0.2", OR, run).correct
    assert not check_trace("w = (0.1, -0.1), θ = -0.2", OR, run).correct


def test_a_fixed_bias_may_be_left_out_of_an_answer():
    run = train(OR.points, THRESHOLD)
    assert mark_prediction(run.at(2).visit, True, "0.1 -0.1")[0]
    assert check_trace("0.1 -0.1\n0.2 -0.1", OR, run).correct


@pytest.mark.parametrize(("bias", "separable"), [(-0.3, True), (0, False), (0.3, False)])
def test_the_verdict_respects_a_fixed_bias(bias, separable):
    run = train(OR.points, PerceptronRule(start=(0, 0, bias), fixed_bias=True))
    assert verdict_of(run).separable is run.converged is separable


def test_a_fixed_bias_gives_the_origin_a_side():
    points = Points.of([[1], [2]], [-1, 1])
    runs = (train(points, PerceptronRule(start=(0, b), fixed_bias=True)) for b in (-3, 3))
    assert [verdict_of(run).separable for run in runs] == [True, False]


def test_a_point_in_the_band_updates_and_is_not_wrong():
    run = train(OR.points, PerceptronRule(band=2))
    steps = (run.at(step) for step in range(1, run.steps))
    moment = next(m for m in steps if m.visit.updated and m.visit.y * m.visit.score > 0)
    assert moment.visit.point not in run.at(moment.step - 1).wrong_points
    assert "in the band" in Trace(OR, run).cells(moment.step - 1)
    assert "≤ 2" in sums(run.rule, moment.step)
    assert "≤ 2" in "".join(Answer(OR, moment, Findings()).listing[0].lines)


def test_a_batch_shows_its_sum_and_is_recognised_in_a_trace():
    run = train(OR.points, PerceptronRule(batch="all"))
    assert "(0, 0) + (0, 1) + (1, 0) + (1, 1) = (2, 2)" in sums(run.rule, 1)
    assert Trace(OR, run).cells(0)[2] == "1 2 3 4"
    typed = "\n".join(" ".join(map(str, run.weights(k + 1))) for k in range(run.updates))
    assert check_trace(typed, OR, run).correct
    assert (
        "one update" in check_trace(typed, OR, train(OR.points, PerceptronRule())).explanations[0]
    )


def test_signum_doubles_the_step():
    assert "θ" not in (text := sums(COURSES["signum"].rule, 1))
    assert "b = 0 + 2 × (−1) = −2" in text


def test_a_prediction_that_misses_only_the_bias_is_told_so():
    visit = train(OR.points, PerceptronRule()).at(1).visit
    right, words = mark_prediction(visit, True, "0 0 1")
    assert not right
    assert "Only θ₀" in words
    assert "θ₀ = 1" in words
    with pytest.raises(InputError, match="2 numbers"):
        mark_prediction(visit, True, "0,5; 1")
