import csv
import subprocess
import sys
from fractions import Fraction
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, nnls

from core.analysis.separability import budget
from core.analysis.separability.judge import judge
from core.data.points import Points
from tests.naive import bound_of

GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]
seeds = st.integers(0, 2**32)


def rows(*labelled):
    table = np.array(labelled, float)
    return Points.of(table[:, :-1], table[:, -1])


def signed(points, bias=True):
    return points.y[:, None] * (np.c_[points.x, np.ones(len(points))] if bias else points.x)


def scattered(seed, count, features, noise=0.0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(count, features)).round(4)
    scores = x @ random.normal(size=features) + noise * random.normal(size=count)
    return Points.of(x, np.where(scores > np.median(scores), 1, -1))


def separable_by_linprog(points, bias=True):
    z = signed(points, bias)
    result = linprog(np.zeros(z.shape[1]), A_ub=-z, b_ub=-np.ones(len(z)), bounds=(None, None))
    assert result.status in (0, 2)
    return result.status == 0


def separable_by_elimination(points, bias=True):
    """Fourier and Motzkin's elimination of one weight after another, in exact decimals."""
    tests = {tuple(Fraction(repr(v)) for v in row) for row in signed(points, bias).tolist()}
    for _ in range(points.x.shape[1] + bias):
        tests = {row[1:] for row in tests if row[0] == 0} | {
            tuple(a / abs(p[0]) + b / abs(q[0]) for a, b in zip(p[1:], q[1:], strict=True))
            for p, q in combinations(tests, 2)
            if p[0] * q[0] < 0
        }
    return not tests


def distance_to_hull(z):
    shares, _ = nnls(np.vstack([z.T, np.ones(len(z))]), np.eye(z.shape[1] + 1)[-1], maxiter=10_000)
    return np.linalg.norm(shares @ z / shares.sum())


def in_hull(spot, x):
    return distance_to_hull(x - spot) < 1e-9


def test_or_has_the_figures_worked_out_on_paper():
    verdict = judge(Points.of(GATE, [-1, 1, 1, 1]))
    assert verdict.separable is True
    assert verdict.best.tolist() == [2, 2, -1]
    assert verdict.support == (0, 1, 2)
    assert verdict.max_margin == pytest.approx(8**-0.5)
    assert (verdict.radius, verdict.gamma) == pytest.approx((3**0.5, 1 / 3))
    assert verdict.mistake_bound == pytest.approx(27)


def test_xor_is_impossible_because_its_diagonals_cross():
    verdict = judge(Points.of(GATE, [-1, 1, 1, -1]))
    assert verdict.separable is False
    assert verdict.witness == (0, 1, 2, 3)
    assert verdict.meeting.tolist() == [0.5, 0.5]
    assert verdict.best is verdict.gamma is verdict.radius is verdict.mistake_bound is None


def test_li_hangs_exercise_has_its_published_line():
    verdict = judge(rows([1, 2, 1], [2, 3, 1], [3, 3, 1], [2, 1, -1], [3, 2, -1]))
    assert verdict.best.tolist() == [-1, 2, -2]
    assert verdict.support == (0, 2, 4)


def test_mits_four_points_need_the_bias():
    points = rows([1, -1, 1], [1, 1, 1], [2, -1, -1], [2, 1, -1])
    assert judge(points).separable is True
    verdict = judge(points, bias=False)
    assert verdict.separable is False
    assert verdict.meeting.tolist() == [0, 0]


@pytest.mark.parametrize(("team", "separable"), [("BOS", True), ("GSW", False)])
def test_boston_is_separable_and_golden_state_is_not(team, separable):
    games = csv.DictReader((files("assets") / "samples/finals_2022.csv").read_text().splitlines())
    points = rows(*([g["fg_pct"], g["fg3_pct"], g["won"]] for g in games if g["team"] == team))
    assert judge(points).separable is separable


@pytest.mark.parametrize(
    ("points", "max_margin"),
    [
        (rows([1, 0, 1], [-1, 0, -1]), 1),
        (rows([1, 0, -1], [2, 0, -1], [3, 0, -1], [4, 0, 1]), 0.5),
        (rows([10, 0, -1], [11, 0, 1]), 0.5),
        (rows([100, 0, -1], [101, 0, 1]), 0.5),
        (rows([350000, 0.1234, 1], [420000, 0.5678, -1]), 35000),
        (rows([0, 0, 1], [2, 0, 1], [1, 1e-6, -1]), 5e-7),
        (rows([0.1, 0.3, 1], [0.3, 0.1, 1], [0.2, 0.20000000000000004, -1]), 4e-17 / 8**0.5),
        (rows([1e15, 1e15, 1], [1e15 + 1, 1e15, -1]), 0.5),
        (rows([1e9, 1e-6, 1], [3e9, 1e-6, 1], [2e9, 2e-6, -1]), 5e-7),
        (rows([1e100, 1e-100, 1], [-1e100, 1e-100, 1], [0, 0, -1]), 5e-101),
        (rows([2, 1], [3, 1], [4, -1], [5, -1]), 0.5),
    ],
)
def test_awkward_points_get_their_true_margin(points, max_margin):
    verdict = judge(points)
    assert verdict.separable is True
    assert verdict.max_margin == pytest.approx(max_margin, rel=1e-9, abs=0)
    assert 0 < verdict.gamma <= verdict.max_margin


@pytest.mark.parametrize(
    "points",
    [
        rows([1, 1, 1], [1, 1, -1]),
        rows([0.1, 0.1, 1], [0.2, 0.2, -1], [0.3, 0.3, 1]),
        rows([0.1, 0.3, 1], [0.2, 0.2, -1], [0.3, 0.1, 1]),
        rows([1000000000.1, 3e-7, 1], [1000000000.2, 2e-7, -1], [1000000000.3, 1e-7, 1]),
    ],
)
@pytest.mark.parametrize("copies", [1, 8])
def test_touching_hulls_are_not_separable(points, copies):
    verdict = judge(Points.of(np.tile(points.x, copies), points.y))
    assert verdict.separable is False
    assert verdict.witness == tuple(range(len(points)))
    assert verdict.meeting == pytest.approx(np.tile(points.x[1], copies))


def test_no_points_have_no_verdict():
    assert judge(Points.of(np.empty((0, 2)), [])).separable is None


@pytest.mark.parametrize("features", [2, 20])
def test_one_class_has_a_bound_but_no_best_line(features):
    verdict = judge(Points.of(np.eye(features)[:1], [-1]))
    assert verdict.separable is True
    assert verdict.best is verdict.max_margin is None
    assert verdict.mistake_bound == pytest.approx(1)


@pytest.mark.parametrize("features", [2, 20])
def test_a_point_at_the_origin_is_impossible_without_the_bias(features):
    assert judge(Points.of(np.zeros((1, features)), [1]), bias=False).witness == (0,)


def test_figures_too_large_for_a_float_are_none():
    assert judge(rows([1e100, 1], [1e-100, 1], [0, -1])).mistake_bound is None
    verdict = judge(rows([5e-324, 1], [0, -1]))
    assert verdict.separable is True
    assert verdict.best is verdict.max_margin is verdict.mistake_bound is None


@given(
    st.lists(
        st.tuples(*[st.integers(-3, 3)] * 2, st.sampled_from([1, -1])), min_size=1, max_size=7
    ),
    st.tuples(*[st.sampled_from([-90, -6, -1, 0, 9, 80])] * 2),
    st.sampled_from([0, 7, 10**13]),
    st.sampled_from([1, 6]),
    st.booleans(),
)
def test_the_verdict_agrees_with_exact_elimination(cells, powers, offset, copies, bias):
    points = rows(
        *([f"{a + offset}e{powers[0]}", f"{b + offset}e{powers[1]}", y] for a, b, y in cells)
    )
    verdict = judge(Points.of(np.tile(points.x, copies), points.y), bias)
    assert verdict.separable is separable_by_elimination(points, bias)
    if not verdict.separable:
        assert 1 <= len(verdict.witness) <= 3 + bias
        assert not separable_by_elimination(points.take(list(verdict.witness)), bias)


@given(seeds, st.integers(2, 70), st.sampled_from([1, 2, 5, 12, 25]), st.booleans(), st.booleans())
def test_all_figures_agree_with_scipy(seed, count, features, noisy, bias):
    points = scattered(seed, count, features, noise=3 * noisy)
    verdict = judge(points, bias)
    assert verdict.separable is separable_by_linprog(points, bias)
    if not verdict.separable:
        witness = points.take(list(verdict.witness))
        assert len(witness) <= features + 1 + bias
        hulls = [witness.x[witness.y == y] for y in (1, -1)] if bias else [signed(witness, False)]
        assert all(in_hull(verdict.meeting, x) for x in hulls)
        return
    gamma = distance_to_hull(signed(points, bias))
    gaps = (points.x[points.y > 0, None] - points.x[points.y < 0]).reshape(-1, features)
    assert verdict.gamma == pytest.approx(gamma, rel=1e-5)
    assert verdict.max_margin == pytest.approx(distance_to_hull(gaps) / 2 if bias else gamma, 1e-5)
    scores = signed(points) @ verdict.best
    assert scores.min() == pytest.approx(1)
    assert verdict.support == tuple(np.flatnonzero(scores < 1 + 1e-8))
    assert verdict.mistake_bound <= bound_of(points, verdict.best, bias)[2] * (1 + 1e-6)


@pytest.mark.parametrize(("count", "noise"), [(208, 0), (208, 20), (5000, 0), (5000, 2)])
def test_sixty_features_get_one_verdict_in_any_units(count, noise):
    points = scattered(1, count, 60, noise)
    scales = 10.0 ** np.resize(np.arange(-6, 10), 60)
    for x in points.x, points.x * scales, points.x + 1e6, np.c_[points.x, np.full(count, 0.7)]:
        verdict = judge(Points.of(x, points.y))
        assert verdict.separable is (noise == 0)
        assert (verdict.mistake_bound is not None) is (noise == 0)


def test_a_witness_of_hundreds_of_points_is_proven():
    assert len(judge(scattered(6, 2000, 600, noise=1000)).witness) == 602


@pytest.mark.parametrize("features", [2, 20])
def test_the_margin_far_from_the_origin_is_that_of_the_decimals(features):
    points = Points.of(np.tile([[1000000000000.2], [1000000000000.1]], features), [1, -1])
    assert judge(points).max_margin == pytest.approx(0.05 * features**0.5)


@pytest.mark.parametrize("gap", [1e-6, 1e-15, 0, -1e-15, -1e-6])
def test_a_hair_decides_among_many_features(gap):
    # The last point lies amid the positive ones, just under or over their floor.
    floor = np.c_[np.vstack([np.eye(15), -np.eye(15)]), np.ones(30)]
    x = np.vstack([floor, 2 * floor, [0.01] * 15 + [1 - gap]])
    assert judge(Points.of(x, [1] * 60 + [-1])).separable is (gap > 0)


def test_one_stray_among_many_points_is_found():
    points = scattered(2, 50_000, 2)
    stray = int(np.argmax(signed(points)[1::2] @ judge(points).best)) * 2 + 1
    points.labels[stray] ^= 1
    points = Points(points.x, points.labels, points.rows)
    assert stray in judge(points).witness


@pytest.mark.parametrize("offset", [0, 10**10])
def test_every_tied_point_of_a_grid_is_a_support_point(offset):
    cells = np.random.default_rng(3).integers(0, 10, (20_000, 2))
    verdict = judge(Points.of((cells + offset) / 10, np.where(cells.sum(axis=1) > 9, 1, -1)))
    assert verdict.support == tuple(np.flatnonzero(np.isin(cells.sum(axis=1), [9, 10])))


def test_what_is_proven_stands_when_the_work_runs_out(monkeypatch):
    points = scattered(4, 200, 30)
    shares = []
    judge(points, progress=shares.append)
    assert shares == sorted(shares)
    needed = shares[-1] * budget.LIMIT
    monkeypatch.setattr(budget, "LIMIT", needed - 1)
    verdict = judge(points)
    assert verdict.separable is True
    assert verdict.gamma is None
    monkeypatch.setattr(budget, "LIMIT", needed / 100)
    assert judge(points).separable is None


def test_progress_can_cancel():
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        judge(scattered(5, 100, 2), progress=cancel)


def test_points_in_the_plane_do_not_wait_for_scipy():
    program = (
        "import sys; from core.analysis.separability.judge import Points, judge;"
        f"judge(Points.of({GATE}, [-1, 1, 1, 1])); sys.exit('scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[4], check=True)
