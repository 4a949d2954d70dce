import json
import math
import subprocess
import sys
import tracemalloc
from ast import literal_eval
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.answer import Answer
from core.analysis.verdict.words import verdict_text
from core.data.classes import Takes, fitted
from core.data.dataset import Choice, Dataset
from core.data.points import Points
from core.data.table import Column, Table
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.mistakes.settings import ORDERS
from core.learners.common.run import Stop
from core.learners.kernel import arithmetic as kernel_arithmetic
from core.learners.kernel.settings import MAX_POINTS, KernelRule
from core.learners.multiclass import arithmetic as multiclass_arithmetic
from core.learners.multiclass.settings import MulticlassRule
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import learner_of, train
from core.samples import Recipe, sample
from core.teaching.predicting import mark_prediction
from core.teaching.trace_check import check_trace
from perceptron_gui.cli.train import train_command
from tests import naive

CASES = json.loads(Path(__file__).with_name("classes_and_kernels.json").read_text("utf-8"))
LOOPS = multiclass_arithmetic.LOOPS, kernel_arithmetic.LOOPS


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    for loops in LOOPS:
        loops.compile()
        if request.param == "interpreted":
            monkeypatch.setattr(loops, "compile", lambda: None)
            for loop in loops:
                monkeypatch.setattr(loop, "compiled", None)


def in_classes(rows):
    *features, label = (
        Column.of_text(f"x{j + 1}", map(str, cells))
        for j, cells in enumerate(zip(*rows, strict=True))
    )
    choice = Choice(tuple(range(len(features))), len(features), negative=None)
    return fitted(Dataset(Table.of(*features, label), choice), Takes.MANY)


TOU = in_classes([[0, 0, "a"], [1, 1, "b"], [-1, 1, "c"]])
LI_HANG = Dataset.of(np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1]))
DUAL = KernelRule(kernel="linear", order="first-wrong")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_course_example_gives_its_answer(case, tmp_path, capsys):
    file = tmp_path / "points.csv"
    file.write_text("\n".join(",".join(map(str, row)) for row in [case["columns"], *case["rows"]]))
    train_command([str(file), *case["options"].split(), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert {key: found[key] for key in case["expected"]} == case["expected"]
    assert found["arithmetic"] == "exact"


def test_the_sums_show_each_score_the_winner_and_the_two_lines_that_move():
    dataset = in_classes(CASES[0]["rows"])
    rule = MulticlassRule(bias=False, start=(-2, 2, 1, 0, 3, 4, 1, 4, -2))
    rows = learner_of(rule).explain(train(dataset.points, rule).at(1), dataset).rows
    strong = [(spans[0].text, spans[-1].text) for _, spans in rows[1:]]
    assert [score for _, score in strong[:3]] == CASES[0]["on_the_way"]["scores"]
    assert strong[3:] == [("1", "wrong"), ("2: ", "(−1, 7, −1)"), ("1: ", "(2, 0, 3)")]


def steps_of(run):
    moments = map(run.at, range(1, run.steps + 1))
    return [(m.visit.point, m.visit.updated, m.weights, m.wrong) for m in moments]


@st.composite
def jobs(draw, classes, starts):
    features, size = draw(st.integers(1, 3)), draw(st.integers(1, 6))
    places, most = draw(st.sampled_from([(0, 2), (1, 1), (6, 9), (4, 10**6)]))
    value = st.integers(-most * 10**places, most * 10**places).map(lambda n: n / 10**places)
    x = draw(st.lists(st.tuples(*[value] * features), min_size=size, max_size=size))
    labels = draw(st.lists(st.integers(0, classes - 1), min_size=size, max_size=size))
    settings = {
        "rate": draw(st.sampled_from([1, 0.1, 2.5, 0.000003])),
        "order": draw(st.sampled_from(["cyclic", "first-wrong"])),
        "passes": draw(st.integers(1, 6)),
        "first_row": draw(st.integers(1, size)),
        "fixed_bias": draw(st.booleans()),
        "start": draw(st.none() | st.tuples(*[value] * starts(size, features))),
    }
    x, names = np.array(x, float), tuple("abcd"[:classes])
    return Points(x, np.array(labels, np.int8), np.arange(size), classes, names=names), settings


@pytest.mark.usefixtures("either_way")
@given(jobs(4, lambda size, features: 4 * (features + 1)), st.sampled_from(["best", "all"]))
def test_every_multiclass_moment_agrees_with_a_naive_version(job, rivals):
    points, rule = job[0], MulticlassRule(rivals=rivals, **job[1])
    run = train(points, rule)
    assert run.exact
    assert steps_of(run) == [*naive.multiclass_steps(points.x, points.labels.tolist(), 4, rule)]


@pytest.mark.usefixtures("either_way")
@given(
    jobs(2, lambda size, features: size + 1),
    st.sampled_from(["linear", "poly"]),
    st.integers(1, 4),
    st.sampled_from([0, 1, 0.5, -0.125]),
)
def test_every_kernel_moment_agrees_with_a_naive_version(job, kernel, degree, coef0):
    points, rule = job[0], KernelRule(kernel=kernel, degree=degree, coef0=coef0, **job[1])
    run = train(points, rule)
    assert run.exact
    assert steps_of(run) == [*naive.kernel_steps(points.x, points.y.tolist(), rule)]


@given(jobs(2, lambda size, features: 0), st.sampled_from(list(ORDERS)))
def test_the_linear_kernel_gives_the_very_run_of_the_perceptron(job, order):
    settings = job[1] | {"start": None, "order": order}
    dual = train(job[0], KernelRule(kernel="linear", **settings))
    plain = train(job[0], PerceptronRule(**settings))
    assert (dual.steps, dual.stop, dual.log.tolist()) == (
        plain.steps,
        plain.stop,
        plain.log.tolist(),
    )
    for step in range(plain.steps + 1):
        assert dual.at(step).classifier.line.weights == plain.at(step).weights


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("gamma", [0.1, 1, 20])
def test_rbf_agrees_with_its_definition(gamma):
    points = sample("overlap", Recipe(size=30)).points
    x, y, alphas, bias = points.x.tolist(), points.y.tolist(), [0] * 30, [0]

    def score(spot):
        terms = zip(alphas, y, x, strict=True)
        return (
            sum(a * s * math.exp(-gamma * math.dist(z, spot) ** 2) for a, s, z in terms) + bias[0]
        )

    def update(i):
        alphas[i] += 1
        bias[0] += y[i]

    rule = KernelRule(gamma=gamma, passes=40)
    steps = [*naive.visits(30, rule, lambda i: y[i] * score(x[i]) <= 0, update)]
    run = train(points, rule)
    assert (run.steps, run.end.weights) == (len(steps), (*alphas, *bias))
    grid = np.stack(np.meshgrid(np.linspace(-3, 3, 40), np.linspace(-2, 2, 30)), -1).reshape(-1, 2)
    for spots in (grid, points.x + 0.1):
        assert run.end.classifier.scores(spots) == pytest.approx([*map(score, spots)], abs=1e-9)


@pytest.mark.parametrize("rule", [MulticlassRule(passes=900), KernelRule(kernel="poly", passes=30)])
def test_moments_come_back_right_across_checkpoints(rule):
    points = sample("overlap", Recipe(size=14, noise=1)).points
    points = replace(points, x=points.x.round(1), labels=np.arange(14, dtype=np.int8) % 2)
    run = train(points, rule)
    assert run.updates > run.interval + 2
    for made in (run.updates, run.interval + 1, run.interval, 5, run.interval - 1, 7):
        state = run.arithmetic.start.copy()
        run.arithmetic.replay(state, run.log[:made] % 14, keep=False)
        assert run.state(made).tolist() == state.tolist()


def printed(dataset, run, folder):
    (script := folder / "run.py").write_text(learner_of(run.rule).script(dataset, run), "utf-8")
    return subprocess.check_output([sys.executable, script], text=True).splitlines()


VARIED = [
    {"order": "cyclic", "rate": 0.1, "picks": ((2, 5),), "first_row": 3},
    {"order": "shuffled", "seed": 4, "arithmetic": "float", "rate": 0.1},
    {"order": "first-wrong", "bias": False},
    {"order": "random-wrong", "seed": 2},
]


@pytest.mark.parametrize("settings", VARIED, ids=lambda each: each["order"])
def test_the_multiclass_script_prints_the_same_lines(settings, tmp_path):
    x = sample("overlap", Recipe(size=12)).points.x.tolist()
    dataset = in_classes([[*row, ["it's", '"b"', "ü"][i % 3]] for i, row in enumerate(x)])
    rivals = "all" if "seed" in settings else "best"
    run = train(dataset.points, MulticlassRule(passes=5, rivals=rivals, **settings))
    lines = (
        line.partition("weights: ")[2].split(" bias: ") for line in printed(dataset, run, tmp_path)
    )
    found = [value for w, b in lines for value in (*literal_eval(w), float(b))]
    assert found == [*map(float, run.end.weights)]


@pytest.mark.parametrize(
    ("settings", "kernel"), [*zip(VARIED, ["poly", "rbf", "linear", "rbf"], strict=True)]
)
def test_the_kernel_script_prints_the_same_alphas(settings, kernel, tmp_path):
    dataset = sample("overlap", Recipe(size=12))
    transform = Transform(standardize=kernel == "rbf")
    run = train(dataset.points, KernelRule(passes=5, kernel=kernel, **settings), transform)
    alphas, bias = (
        literal_eval(line.partition(": ")[2]) for line in printed(dataset, run, tmp_path)
    )
    assert [*alphas, bias] == [*map(float, run.end.weights)]


def test_a_trace_done_by_hand_is_checked_and_explained():
    run = train(TOU.points, MulticlassRule())
    by_hand = "0 0 1, 0 0 -1, 0 0 -1\n-1 -1 0, 1 1 0, -1 -1 -2".replace(",", "")
    found = check_trace(by_hand, TOU, run)
    assert not found.correct
    assert "as high" in found.explanations[0]
    assert check_trace(by_hand, TOU, train(TOU.points, MulticlassRule(rivals="all"))).correct
    dual = train(LI_HANG.points, DUAL)
    assert check_trace("1 0 0 1\n1 0 1 0\n1 0 2 -1", LI_HANG, dual).correct
    assert check_trace("1 0 0 1\n1 1 0 2", LI_HANG, dual).step == 2


def test_a_prediction_is_marked():
    visit = train(TOU.points, MulticlassRule()).at(2).visit
    assert mark_prediction(visit, True, "(-1, -1, -1), (1, 1, 1), (0, 0, 0)")[0]
    assert not mark_prediction(visit, True, "(-1, -1, -1), (1, 1, 1), (-1, -1, -1)")[0]
    assert mark_prediction(train(LI_HANG.points, DUAL).at(2).visit, True, "1, 0, 1, 0")[0]


def test_the_dual_sums_write_out_the_score_and_w():
    rows = dict(learner_of(DUAL).explain(train(LI_HANG.points, DUAL).end, LI_HANG).rows)
    assert "2 × (+1) × 6 + 4 × (−1) × 2 + (−2)" in rows["score"][0].text
    assert "2 × (+1) × (3, 3) + 5 × (−1) × (1, 1)" in rows["so"][0].text
    assert rows["so"][1].text == "(1, 1)"


@pytest.mark.parametrize(
    ("settings", "separable", "space"),
    [
        ({"kernel": "linear"}, False, "own space"),
        ({"kernel": "poly", "degree": 1}, False, "polynomial"),
        ({"kernel": "poly"}, True, "polynomial"),
        ({"kernel": "rbf"}, True, "RBF"),
    ],
)
def test_the_verdict_on_xor_is_of_the_kernels_space(settings, separable, space):
    dataset = sample("xor")
    run = train(dataset.points, KernelRule(**settings))
    assert Answer.at_end(dataset, run).verdict.separable is separable is run.converged
    assert space in verdict_text(run, separable)
    assert bool(run.cycle()) is not separable


def test_no_kernel_parts_one_place_with_both_labels():
    dataset = Dataset.of(np.array([[0.0, 1], [2, 2], [0, 1]]), np.array([1, 1, -1]))
    verdict = Answer.at_end(dataset, train(dataset.points, KernelRule(passes=3))).verdict
    assert (verdict.separable, verdict.witness) == (False, (0, 2))


def test_a_spot_too_far_for_floats_goes_with_the_nearest_point():
    run = train(Points.of([[0, 0], [1, 0]], [1, -1]), KernelRule(gamma=100))
    assert run.end.weights == (1, 1, 0)
    assert run.end.classifier.predict(np.array([[-9.0, 3], [9, 3], [0.5, 9]])).tolist() == [
        1,
        0,
        -1,
    ]


def test_a_kernel_keeps_no_table_of_all_pairs():
    kernel_arithmetic.LOOPS.compile()
    points = sample("moons", Recipe(size=5000)).points
    tracemalloc.start()
    train(points, KernelRule(passes=5)).end.classifier.predict(points.x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000**2 * 8 / 20


def test_a_kernel_stops_at_its_work_limit_and_refuses_too_many_points(monkeypatch):
    monkeypatch.setattr(kernel_arithmetic, "MAX_WORK", 400)
    run = train(sample("xor").points, KernelRule(kernel="linear"))
    assert (run.updates, run.stop) == (10, Stop.WORK)
    with pytest.raises(InputError, match="20,000"):
        train(Points.of(np.zeros((MAX_POINTS + 1, 2)), np.ones(MAX_POINTS + 1)), KernelRule())


def test_the_confusion_table_is_scikit_learns():
    from sklearn.metrics import confusion_matrix

    x = sample("overlap", Recipe(size=90)).points.x.tolist()
    dataset = in_classes([[*row, i % 30] for i, row in enumerate(x)])
    shown = Answer.at_end(dataset, train(dataset.points, MulticlassRule(passes=3))).shown
    said = shown.classifier.predict(dataset.points.x)
    assert dataset.classes == tuple(map(str, range(30)))
    assert shown.confusion.shown.tolist() == confusion_matrix(dataset.points.labels, said).tolist()
