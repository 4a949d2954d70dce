import numpy as np
import pytest

from core.analysis.evaluation.margins import margin, mistake_bound
from core.data.points import Points
from tests.naive import bound_of

POINTS = Points.of([[3, 4], [-1, -2], [6, 8]], [1, -1, 1])
NO_POINTS = Points.of(np.empty((0, 2)), [])


@pytest.mark.parametrize("scale", [1, 1e-300, 1e300])
def test_the_margin_is_the_distance_of_the_nearest_point(scale):
    assert margin(POINTS, scale * np.array([3.0, 4, 1])) == (pytest.approx(2), 1)


def test_a_wrong_point_makes_the_margin_negative():
    assert margin(POINTS, np.array([3.0, 4, -30])) == (-1, 0)


def test_a_point_on_the_line_is_at_exactly_zero():
    assert margin(Points.of([[1, 1]], [1]), np.array([0.2, 0.1, -0.3])) == (0, 0)


def test_there_is_no_margin_without_a_line_or_without_points():
    assert margin(POINTS, np.array([0.0, 0, 1])) is None
    assert margin(NO_POINTS, np.ones(3)) is None


def test_mits_homework_has_its_published_bound():
    points = Points.of([[200, 0.2], [800, 0.2], [200, 0.8], [800, 0.8]], [-1, -1, 1, 1])
    published = (800.0010249993434, 0.2683281572999747, 8888911.666666672)
    assert bound_of(points, np.array([0, 1, -0.5])) == pytest.approx(published, rel=1e-12)


@pytest.mark.parametrize("scale", [1, 1e-200])
def test_with_the_bias_off_the_bound_is_measured_on_x_alone(scale):
    points = Points.of(scale * POINTS.x, POINTS.y)
    expected = pytest.approx((10 * scale, 2 * scale, 25), rel=1e-12, abs=0)
    assert bound_of(points, np.array([0.0, 1, 0]), bias=False) == expected


@pytest.mark.parametrize("gamma", [0, -1, 1e-300])
def test_there_is_no_bound_without_a_margin_or_beyond_floats(gamma):
    assert mistake_bound(5, gamma) is None
