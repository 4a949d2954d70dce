"""The verdict and exact runs go by the values that were typed, whatever a transform rounds."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.verdict.verdict import verdict_of
from core.data.points import Points
from core.data.transform import Transform
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import train
from core.opening import choose, open_table
from tests.paths import ROOT

ONCE = PerceptronRule(passes=1)


def test_standardising_does_not_part_collinear_points():
    points = choose(open_table(ROOT / "tests/inputs/collinear.csv").table).points
    verdict = verdict_of(train(points, ONCE, Transform(standardize=True)))
    assert (verdict.separable, verdict.mistake_bound) == (False, None)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.booleans()), min_size=2, max_size=6)
)
def test_standardising_never_changes_the_verdict_while_the_bias_is_on(rows):
    points = Points.of([(a / 10, 3 * b / 10) for a, b, _ in rows], [y for *_, y in rows])
    raw, scaled = (
        verdict_of(train(points, ONCE, Transform(standardize=on))) for on in (False, True)
    )
    assert raw.separable is scaled.separable


def test_with_the_bias_off_a_point_at_the_mean_is_on_every_line():
    points = Points.of([[0.1], [0.2], [0.3]], [-1, 1, 1])
    run = train(points, ONCE.changed(bias=False), Transform(standardize=True))
    assert verdict_of(run).separable is False


@pytest.mark.parametrize(
    ("transform", "feature"),
    [
        (Transform("quadratic"), 100000001**2),
        (Transform(hidden=((100000001, 0.5),), activation="relu"), 100000001**2 + Fraction(1, 2)),
    ],
)
def test_long_products_keep_every_digit(transform, feature):
    run = train(Points.of([[100000001]], [1]), ONCE, transform)
    assert (run.exact, run.end.weights[-2]) == (True, feature)


def test_a_parabola_parts_three_large_neighbours():
    points = Points.of([[100000001], [100000002], [100000003]], [1, -1, 1])
    assert verdict_of(train(points, ONCE, Transform("quadratic"))).separable is True
