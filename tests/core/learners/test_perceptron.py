from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import randomness
from core.analysis.plots.history import curve_of
from core.data.points import Points
from core.learners.common.mistakes import trainer
from core.learners.common.mistakes.settings import ARITHMETICS, ORDERS
from core.learners.common.run import Stop
from core.learners.perceptron import loops
from core.learners.perceptron.orders import train_orders
from core.learners.perceptron.settings import COURSES, TIES, PerceptronRule
from core.learners.perceptron.training import train
from core.learners.perceptron.variants import Average, Pocket
from core.progress import unwatched
from core.samples import Recipe, sample
from tests import naive


@pytest.fixture(params=["interpreted", "compiled"])
def either_way(request, monkeypatch):
    loops.compile_all()
    if request.param == "interpreted":
        for loop in loops.LOOPS:
            monkeypatch.setattr(loop, "compiled", None)
        monkeypatch.setattr(loops.LOOPS, "compile", lambda: None)


def decimals(places, most):
    return st.integers(-most * 10**places, most * 10**places).map(lambda n: n / 10**places)


@st.composite
def jobs(draw):
    features, size = draw(st.integers(1, 4)), draw(st.integers(1, 7))
    value = draw(
        st.sampled_from([decimals(0, 2), decimals(1, 1), decimals(6, 9), decimals(4, 10**6)])
    )
    x = draw(st.lists(st.tuples(*[value] * features), min_size=size, max_size=size))
    y = draw(st.lists(st.sampled_from([1, -1]), min_size=size, max_size=size))
    bias = draw(st.booleans())
    rule = PerceptronRule(
        tie=draw(st.sampled_from(list(TIES))),
        rate=draw(st.sampled_from([1, 0.1, 2.5, 0.000003])),
        order=draw(st.sampled_from(list(ORDERS))),
        passes=draw(st.integers(1, 12)),
        arithmetic=draw(st.sampled_from(list(ARITHMETICS))),
        bias=bias,
        start=draw(st.none() | st.tuples(*[value] * features, value if bias else st.just(0))),
        first_row=draw(st.integers(1, size)),
        seed=draw(st.integers(0, 9)),
        fixed_bias=draw(st.booleans()),
        doubled=draw(st.booleans()),
        band=draw(st.sampled_from([None, None, 0, 1, 0.25])),
    )
    if rule.has_passes and draw(st.integers(0, 3)) == 0:
        rule = replace(rule, batch="all")
    elif rule.has_passes:
        picks = draw(st.dictionaries(st.integers(0, 9), st.integers(0, size - 1), max_size=2))
        rule = replace(rule, picks=tuple(picks.items()))
    return x, y, rule


@pytest.mark.usefixtures("either_way")
@given(jobs())
def test_every_moment_agrees_with_a_naive_perceptron(job):
    x, y, rule = job
    run = train(Points.of(x, y), rule)
    expected, converged = naive.steps(x, y, rule)
    visits = [run.at(step + 1).visit for step in range(run.steps)]
    assert [(visit.points.tolist(), visit.updated, visit.after) for visit in visits] == expected
    assert run.converged == converged
    assert run.exact == (rule.arithmetic == "exact")
    assert not converged or run.end.wrong == 0


@given(jobs())
def test_the_pocket_and_the_average_agree_with_their_definitions(job):
    x, y, rule = job
    run = train(Points.of(x, y), replace(rule, variant="averaged"))
    moments = [run.at(step) for step in range(run.steps + 1)]
    best = min(moments, key=lambda moment: moment.wrong)
    pocket = Pocket.of(run).at(run.steps)
    assert (pocket.classifier.weights, pocket.moment.wrong, pocket.facts["pocket_update"]) == (
        best.weights,
        best.wrong,
        best.updates,
    )
    history = np.array([moment.weights for moment in moments[1:] or moments], float)
    average = np.array(Average.of(run).at(run.steps).classifier.weights, float)
    assert average == pytest.approx(history.mean(axis=0), abs=1e-12 * np.abs(history).max())


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("arithmetic", ARITHMETICS)
def test_moments_come_back_right_across_checkpoints(order, arithmetic):
    points = sample("circles", Recipe(size=12)).points
    rule = PerceptronRule(order=order, arithmetic=arithmetic, rate=0.1, passes=1100)
    run = train(points, rule)
    expected, _ = naive.steps(points.x.tolist(), points.y.tolist(), rule)
    assert run.updates > run.interval + 2
    edge = run.step_of(run.interval)
    for step in (run.steps, edge + 1, edge, 5, edge - 1):
        assert run.at(step).weights == expected[step - 1][2]
        mean = np.array([w for _, _, w in expected[:step]], float).mean(axis=0)
        assert np.array(Average.of(run).at(step).classifier.weights, float) == pytest.approx(mean)


@pytest.mark.parametrize("features", [1, 2, 7, 60])
def test_the_sklearn_rule_is_scikit_learn_bit_for_bit(features):
    from sklearn.linear_model import Perceptron

    random = np.random.default_rng(features)
    x = random.normal(size=(200, features))
    y = np.where(x.sum(axis=1) + random.normal(size=200) > 0, 1, -1)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=40).fit(x, y)
    ours = train(Points.of(x, y), replace(COURSES["sklearn"].rule, passes=40))
    assert ours.end.weights == (*theirs.coef_[0], theirs.intercept_[0])


@pytest.mark.parametrize("arithmetic", ARITHMETICS)
@pytest.mark.parametrize("tie", TIES)
def test_the_wrong_count_of_a_large_set_is_exact(arithmetic, tie):
    loops.compile_all()
    random = np.random.default_rng(3)
    x = random.integers(-20, 20, size=(120_001, 2)).astype(float)
    y = np.where(x @ (1, 2) + random.normal(0, 5, len(x)) > 0, 1, -1)
    run = train(Points.of(x, y), PerceptronRule(passes=1, tie=tie, arithmetic=arithmetic))
    for step in (0, 3, 50, 9000, run.steps):
        *w, b = map(int, run.at(step).weights)
        score = x @ w + b
        assert run.at(step).wrong == np.sum(np.where(score, np.sign(score), naive.TIES[tie]) != y)


def test_large_jobs_that_could_wrap_run_in_floats_and_say_so():
    x = np.tile([[350000, 0.1234], [420000, 0.5678]], (2000, 1))
    run = train(Points.of(x, [1, -1] * 2000), PerceptronRule(passes=2))
    assert not run.exact
    assert "too long" in run.why_floats


def test_long_fractions_run_in_floats_and_say_so():
    run = train(Points.of([[1 / 3], [1]], [1, -1]), PerceptronRule())
    assert not run.exact
    assert "6 decimals" in run.why_floats


def test_huge_whole_numbers_stay_exact():
    run = train(Points.of([[1e30, 0.000001], [1e30, -0.000001]], [1, -1]), PerceptronRule(passes=1))
    assert run.end.weights == (0, Fraction(2, 10**6), 0)


@pytest.mark.parametrize("order", ["cyclic", "first-wrong"])
def test_a_run_stops_at_the_update_limit(monkeypatch, order):
    monkeypatch.setattr(trainer, "MAX_UPDATES", 10)
    run = train(sample("xor").points, PerceptronRule(order=order))
    assert (run.updates, run.steps, run.stop) == (10, 10, Stop.UPDATES)


def test_searching_orders_stop_at_their_work_limit(monkeypatch):
    monkeypatch.setattr(trainer, "MAX_SEARCH", 120)
    run = train(sample("xor").points, PerceptronRule(order="random-wrong"))
    assert (run.updates, run.stop) == (10, Stop.WORK)


def test_a_hurried_run_is_the_beginning_of_the_whole_one():
    points = sample("overlap").points
    early, whole = train(points, PerceptronRule(), time_limit=0), train(points, PerceptronRule())
    assert early.stop is Stop.UNFINISHED
    assert early.end.stop is None
    assert 0 < early.steps < whole.steps
    assert early.end.weights == whole.at(early.steps).weights


def test_history_takes_eight_bytes_an_update():
    run = train(sample("overlap", Recipe(size=2000)).points, PerceptronRule())
    assert (run.log.nbytes + run.checkpoints.nbytes) / run.updates < 8.1


def test_the_random_stream_never_changes():
    assert randomness.shuffles(0, 6, first=0, count=2).tolist() == [
        [3, 2, 1, 0, 4, 5],
        [5, 2, 0, 1, 4, 3],
    ]
    assert randomness.shuffles(0, 6, first=1).tolist() == [[5, 2, 0, 1, 4, 3]]


def test_the_curve_has_every_update_of_a_short_run():
    run = train(sample("or").points, PerceptronRule())
    curve = curve_of(run)
    assert len(curve.steps) == 10
    assert curve.most.tolist() == [run.at(step).wrong for step in curve.steps]


def test_each_stretch_of_a_cycle_has_the_same_range():
    curve = curve_of(train(sample("xor").points, PerceptronRule()))
    assert (set(curve.least[:-1]), set(curve.most[:-1])) == ({2}, {4})
    assert curve.steps[-1] == 4000


def test_xor_cycles_and_slow_progress_does_not():
    cycle = train(sample("xor").points, PerceptronRule()).cycle()
    assert (cycle.first, cycle.last) == (0, 4)
    assert train(Points.of([[10], [11]], [-1, 1]), PerceptronRule(passes=100)).cycle() is None


def test_the_pocket_turns_golden_states_three_wrong_into_one():
    run = train(sample("nba-golden-state").points, PerceptronRule())
    answer = Pocket.of(run).at(run.steps)
    assert (run.end.wrong, answer.moment.wrong, answer.facts["pocket_update"]) == (3, 1, 254)


@pytest.mark.parametrize("scale", [1, 123456.000001])
def test_many_runs_are_the_runs_of_the_shuffled_rows(scale):
    points = sample("starter").points
    points = Points.of((points.x * scale).round(6), points.y)
    rule = PerceptronRule(seed=5, passes=20)
    many = train_orders(train(points, rule), range(20), unwatched)
    alone = [train(points.take(order), rule) for order in randomness.shuffles(5, 10, count=20)]
    assert many.updates.tolist() == [run.updates for run in alone]
    assert many.weights == pytest.approx(np.array([run.end.weights for run in alone], float))
    assert many.converged.tolist() == [run.converged for run in alone]
