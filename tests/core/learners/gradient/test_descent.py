import json
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.answer import Answer, Findings
from core.analysis.outcome import outcome_of
from core.data.dataset import Choice, Dataset
from core.data.points import Points
from core.data.table import Column, Table
from core.data.transform import Transform
from core.errors import InputError
from core.export.report import report_json
from core.export.trace import Trace
from core.learners.common.run import Stop
from core.learners.gradient import loops, training
from core.learners.gradient.settings import GradientRule
from core.learners.gradient.text.script import script_of
from core.learners.gradient.text.sums import sums_of
from core.learners.registry import COURSES, rule_from_json, rule_to_json, switched, train
from core.samples import Recipe, sample
from core.teaching.predicting import mark_prediction
from core.teaching.trace_check import check_trace
from tests.gradient_examples import CASES, flat

FUNCTIONS = "linear", "sigmoid", "tanh", "bipolar", "relu"
ADALINE, LOGISTIC, HINGE, NETWORK = (
    COURSES[name].rule for name in ("adaline", "logistic", "hinge", "network")
)


def dataset_of(x, aims, **choice):
    """`aims` has a column for each target, or is the labels."""
    columns = np.column_stack([x, aims]).astype(float).T
    table = Table.of(*(Column.of_numbers(f"c{j}", each) for j, each in enumerate(columns)))
    width = np.shape(x)[1]
    if np.ndim(aims) == 2:
        choice["targets"] = tuple(range(width, len(columns)))
    return Dataset(table, Choice(tuple(range(width)), width, **choice))


@st.composite
def jobs(draw):
    """A small data set of two classes, three classes or targets, with any rule."""
    chance = np.random.default_rng(draw(st.integers(0, 1000)))
    x = chance.normal(size=(draw(st.integers(1, 11)), draw(st.integers(1, 3)))).round(3)
    dataset = draw(
        st.sampled_from(
            [
                dataset_of(x, chance.choice([-1, 1], len(x))),
                dataset_of(x, chance.choice(3, len(x)), classes=("0", "1", "2")),
                dataset_of(x, chance.random((len(x), 2)).round(2)),
            ]
        )
    )
    output = draw(st.sampled_from(("sigmoid", *FUNCTIONS)))
    rule = GradientRule(
        rate=0.03,
        passes=4,
        seed=draw(st.integers(0, 9)),
        layers=tuple(draw(st.lists(st.integers(1, 4), max_size=3))),
        activation=draw(st.sampled_from(FUNCTIONS)),
        output=output,
        loss=draw(st.sampled_from([None, None, "half-squared", "squared", "hinge"])),
        batch=draw(st.sampled_from([1, 3, "all"])),
        reduce=draw(st.sampled_from(["mean", "sum"])),
        order=draw(st.sampled_from(["cyclic", "shuffled"])),
        l2=draw(st.sampled_from([0, 0.1])),
        fixed_bias=draw(st.booleans()),
    )
    count = len(train(dataset.points, replace(rule, passes=1)).weights(0))
    return dataset, replace(rule, start=tuple(chance.normal(size=count).tolist()))


@given(jobs())
def test_each_slope_is_what_nudging_finds_and_the_update_follows_it(job):
    dataset, rule = job
    run = train(dataset.points, rule)
    working, before = run.working(1), np.array(run.weights(0))
    slopes = np.concatenate([layer.slopes.ravel() for layer in working.layers])
    nudged = [
        (working.loss_at(before + nudge) - working.loss_at(before - nudge)) / 2e-6
        for nudge in np.eye(len(before)) * 1e-6
    ]
    assert slopes == pytest.approx(nudged, rel=1e-5, abs=1e-6)
    change = rule.rate * (slopes + rule.l2 * before)
    change[run.biases] = rule.rate * slopes[run.biases] * (not rule.fixed_bias)
    assert run.weights(1) == pytest.approx(before - change, rel=1e-12)


@given(jobs(), st.randoms(use_true_random=False))
def test_scrubbed_stepped_interpreted_and_compiled_states_have_the_same_bits(job, random):
    dataset, rule = job
    loops.descend.compile()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loops.descend, "compiled", None)
        plain = train(dataset.points, rule)
        assert loops.descend.compiled is None
        stepped = [plain.weights(update) for update in range(plain.updates + 1)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "STRIDE", 0)
        patch.setattr(training, "MOST_CHECKPOINTS", 3)
        run = train(dataset.points, rule)
    updates = random.sample(range(len(stepped)), len(stepped))
    assert [run.weights(update) for update in updates] == [stepped[each] for each in updates]


def test_a_long_chaotic_run_has_the_same_bits_interpreted(monkeypatch):
    points, rule = sample("spirals").points, replace(NETWORK, layers=(5, 3), rate=0.5, passes=60)
    compiled = train(points, rule).end.weights
    monkeypatch.setattr(loops.descend, "compiled", None)
    assert train(points, rule, time_limit=1000).end.weights == compiled


@given(jobs())
def test_the_sums_and_the_trace_are_whole_for_every_rule(job):
    dataset, rule = job
    run = train(dataset.points, rule)
    trace = Trace(dataset, run)
    for plain in (False, True):
        assert len(trace.cells(len(trace) - 1, plain)) == len(trace.header(plain))
    last = trace.cells(len(trace) - 1, plain=True)
    assert [*map(float, last[-len(run.weights(0)) :])] == [*run.end.weights]
    assert "loss" in dict(sums_of(run.end, dataset).rows)
    listing = "".join(Answer(dataset, run.end, Findings()).listing[0].lines)
    assert ("softmax" in listing) == (
        dataset.points.classes == 3 and rule.loss_name == "cross-entropy"
    )
    assert rule_from_json(json.loads(json.dumps(rule_to_json(rule)))) == rule


def printed_by(script, capsys):
    exec(script, {})
    lines = (line.partition(": ") for line in capsys.readouterr().out.splitlines())
    return {name: json.loads(text) for name, _, text in lines}


@settings(max_examples=40)
@given(job=jobs(), standardize=st.booleans())
def test_the_script_prints_the_very_same_weights(capsys, job, standardize):
    dataset, rule = job
    run = train(dataset.points, rule, Transform(standardize=standardize))
    printed = printed_by(script_of(dataset, run), capsys)
    assert tuple(flat(printed["layers"])) == run.end.weights
    if line := run.end.classifier.line:
        assert [*printed["weights"], printed["bias"]] == pytest.approx(line.own)


@pytest.mark.parametrize(
    "rule",
    [replace(NETWORK, stop_error=0.1), replace(ADALINE, rate=3), replace(HINGE, bias=False)],
)
def test_the_script_is_short_stands_alone_and_ends_where_the_run_does(rule, tmp_path):
    run = train(sample("xor").points, rule)
    (path := tmp_path / "run.py").write_text(script := script_of(sample("xor"), run), "utf-8")
    printed = subprocess.run([sys.executable, "-I", path], capture_output=True, text=True).stdout
    assert tuple(flat(json.loads(printed.splitlines()[0].partition(":")[2]))) == run.end.weights
    assert len(script.splitlines()) < 70


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize(
    ("rule", "loss"), [(ADALINE, "squared_error"), (LOGISTIC, "log_loss"), (HINGE, "hinge")]
)
def test_one_neuron_learns_as_in_scikit_learn(rule, loss, l2):
    from sklearn.linear_model import SGDClassifier

    points = sample("overlap").points
    theirs = SGDClassifier(
        loss, alpha=l2, learning_rate="constant", eta0=0.013, max_iter=20, tol=None, shuffle=False
    ).fit(points.x, points.y)
    ours = train(points, replace(rule, rate=0.013, passes=20, l2=l2))
    assert ours.end.weights == pytest.approx([*theirs.coef_[0], *theirs.intercept_], rel=1e-9)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("batch", [1, 7, 30])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
def test_a_network_learns_as_in_scikit_learn(activation, classes, batch):
    from sklearn.metrics import log_loss
    from sklearn.neural_network import MLPClassifier

    x = sample("moons", Recipe(30)).points.x
    points = Points(x, (np.arange(30) % classes).astype(np.int8), np.arange(30), classes)
    rule = replace(NETWORK, layers=(4, 3), activation=activation, rate=0.05, passes=10, batch=batch)
    ours = train(points, rule)
    theirs = MLPClassifier(
        (4, 3),
        activation.replace("sigmoid", "logistic"),
        solver="sgd",
        alpha=0,
        batch_size=batch,
        learning_rate_init=0.05,
        momentum=0,
        shuffle=False,
    ).partial_fit(x, points.labels, classes=range(classes))
    for w, b, layer in zip(
        theirs.coefs_, theirs.intercepts_, ours.at(0).classifier.layers, strict=True
    ):
        w[:], b[:] = layer.weights.T, layer.biases
    for _ in range(10):
        theirs.partial_fit(x, points.labels)
    tables = map(np.vstack, zip(theirs.coefs_, theirs.intercepts_, strict=True))
    assert ours.end.weights == pytest.approx(flat(table.T for table in tables), rel=1e-8)
    assert ours.end.loss == pytest.approx(log_loss(points.labels, theirs.predict_proba(x)))
    assert ours.end.wrong == np.count_nonzero(theirs.predict(x) != points.labels)


def test_trasks_mean_errors_are_in_the_sums():
    case = CASES["trask-xor-3-4-1"]
    rows, start = np.array(case["rows"]), case["options"].partition("--start=")[2].split(",")
    rule = replace(NETWORK, activation="sigmoid", loss="half-squared", rate=1, passes=50_001)
    rule = replace(rule, batch="all", reduce="sum", bias=False, start=(*map(float, start),))
    run = train((dataset := dataset_of(rows[:, :3], rows[:, 3:])).points, rule)
    (figures,) = case["on_the_way"].values()
    for step, text in zip(range(1, 50_002, 10_000), figures, strict=True):
        assert run.working(step).mean_error == pytest.approx(float(text), rel=1e-9)
        assert f"{float(text):.4g}" in str(sums_of(run.at(step), dataset))


@pytest.mark.parametrize("name", ["xor", "circles", "moons"])
def test_the_default_network_learns_the_samples_from_most_starts(name):
    wrong = [train(sample(name).points, replace(NETWORK, seed=k)).end.wrong for k in range(20)]
    assert wrong[0] == 0
    assert wrong.count(0) >= 17


@pytest.mark.parametrize("name", ["spirals", "checker"])
def test_two_layers_of_eight_learn_what_no_line_can(name):
    points = sample(name, Recipe(300)).points
    assert train(points, LOGISTIC).end.wrong > 75
    assert train(points, replace(NETWORK, layers=(8, 8), rate=0.03)).end.wrong <= 3


@pytest.mark.parametrize("rule", [ADALINE, LOGISTIC, HINGE])
@pytest.mark.parametrize("name", ["starter", "and", "or", "blobs"])
def test_one_neuron_learns_the_easy_samples(rule, name):
    assert train(sample(name).points, rule).end.wrong == 0


def test_history_stays_bounded_however_long_the_run(monkeypatch):
    monkeypatch.setattr(training, "MOST_CHECKPOINTS", 8)
    run = train(sample("xor").points, replace(LOGISTIC, passes=500_000))
    assert (run.updates, run.stop) == (2_000_000, Stop.PASSES)
    assert len(run.checkpoints) <= 8
    shorter = train(sample("xor").points, replace(LOGISTIC, passes=333_333))
    assert run.weights(shorter.updates) == shorter.end.weights


def test_a_run_ends_where_a_jump_would_take_too_long(monkeypatch):
    monkeypatch.setattr(training, "MOST_CHECKPOINTS", 4)
    monkeypatch.setattr(training, "MAX_REPLAY", 1_000_000)
    run = train(sample("xor").points, replace(NETWORK, passes=10**9))
    assert run.stop is Stop.WORK
    assert math.isfinite(run.end.loss)


def test_a_hurried_caller_never_waits_for_the_compiler(monkeypatch):
    monkeypatch.setattr(loops.descend, "compiled", None)
    monkeypatch.setattr(loops.descend, "compile", pytest.fail)
    run = train(sample("moons").points, replace(NETWORK, passes=10**6), time_limit=0)
    assert (run.stop, run.steps > 0) == (Stop.UNFINISHED, True)
    large = sample("moons", Recipe(50_000)).points
    assert train(large, replace(NETWORK, batch="all"), time_limit=0).steps == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [1, 1e3, 1e29])
@pytest.mark.parametrize(
    "rule",
    [
        replace(ADALINE, rate=1),
        replace(ADALINE, rate=1e12, batch="all", reduce="sum"),
        replace(LOGISTIC, rate=1e12, l2=1e12),
        replace(NETWORK, rate=9, layers=(8,) * 6, activation="linear", output="linear"),
    ],
)
def test_a_run_that_blows_up_stops_with_finite_numbers_and_offers_help(rule, size):
    points = sample("overlap").points
    dataset = dataset_of(points.x * size, points.y, test_share=0.2)
    run = train(dataset.points, rule)
    answer = Answer.at_end(dataset, run)
    assert run.stop is Stop.BLOWN
    json.dumps(report_json(answer), allow_nan=False)
    words = str(answer.sums) + answer.counters() + "".join(Trace(dataset, run).lines(".csv"))
    assert "nan" not in words
    assert "inf" not in words
    offers = outcome_of(answer).offers
    assert all(offer.transform or offer.rule.rate < rule.rate for offer in offers)
    assert size == 1 or any(offer.transform.standardize for offer in offers if offer.transform)


@pytest.mark.parametrize(
    "change",
    [
        {"layers": (2,) * 7},
        {"layers": (65,)},
        {"layers": (0,)},
        {"batch": 0},
        {"batch": "some"},
        {"l2": -1},
        {"stop_error": 0},
        {"loss": "cross-entropy", "output": "tanh"},
        {"start": (1, 2, 3)},
        {"start": (1,) * 17, "bias": False},
    ],
)
def test_settings_that_make_no_sense_are_refused(change):
    with pytest.raises(InputError):
        train(sample("xor").points, replace(NETWORK, **change))


def test_jobs_past_the_limits_are_refused():
    with pytest.raises(InputError, match="300,000,000"):
        train(sample("moons", Recipe(100_000)).points, replace(NETWORK, layers=(32,) * 4))
    with pytest.raises(InputError, match="1e\\+30"):
        train(Points.of([[1e31, 0]], [1]), ADALINE)
    with pytest.raises(InputError, match="0 to 1"):
        train(dataset_of([[1]], [[2]]).points, LOGISTIC)


def test_the_hinge_updates_at_a_margin_of_exactly_one():
    rule = replace(HINGE, rate=0.5, passes=2, start=(1, 0))
    run = train(Points.of([[1]], [1]), rule)
    assert (run.weights(1), run.weights(2)) == ((1.5, 0.5), (1.5, 0.5))


def test_start_weights_go_with_the_layers_that_they_were_for():
    given = replace(ADALINE, start=(1, 2, 3))
    assert switched(given, "hinge").start == (1, 2, 3)
    assert switched(given, "network").start is None
    assert given.with_layers([2]).start is None


def typed(weights, places=4):
    return ", ".join(f"{weight:.{places}f}" for weight in weights)


def test_a_networks_trace_is_checked_and_the_first_neuron_to_differ_is_named():
    dataset, rule = sample("xor"), replace(NETWORK, layers=(2,), loss="half-squared")
    run = train(dataset.points, rule)
    lines = [typed(run.weights(update)) for update in (1, 2, 3)]
    assert check_trace("\n".join(lines), dataset, run).correct
    slipped = np.add(run.weights(2), np.arange(9) == 4)
    found = check_trace(f"{lines[0]}\n{typed(slipped)}", dataset, run)
    assert (found.correct, found.step, "h₂" in found.text) == (False, 2, True)
    doubled = train(dataset.points, replace(rule, loss="squared"))
    assert (
        "without the half" in check_trace(typed(doubled.weights(1)), dataset, run).explanations[0]
    )


def test_a_prediction_may_leave_out_biases_that_do_not_learn():
    run = train(sample("xor").points, replace(NETWORK, layers=(2,), fixed_bias=True))
    visit = run.at(2).visit
    assert mark_prediction(visit, True, typed(np.delete(visit.after, run.biases)))[0]
    assert not mark_prediction(visit, True, typed(np.delete(visit.before, run.biases)))[0]
