import numpy as np
import pytest

from core.geometry.box import section


def test_a_cube_is_cut_in_a_hexagon_through_its_middle():
    corners = section(np.zeros(3), np.full(3, 2.0), np.array([1, 1, 1, -3.0]))
    assert [sorted(corner) for corner in corners.tolist()] == [[0, 1, 2]] * 6
    assert np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1) == pytest.approx(2**0.5)


def test_every_corner_is_on_the_plane_and_on_an_edge_of_the_box():
    random = np.random.default_rng(0)
    for _ in range(100):
        low, high, normal = -random.random(3), random.random(3) * 50, random.normal(size=3)
        corners = section(low, high, np.append(normal, 0))
        assert len(corners) >= 3
        assert corners @ normal == pytest.approx(0, abs=1e-9)
        assert ((np.isclose(corners, low) | np.isclose(corners, high)).sum(axis=1) >= 2).all()


@pytest.mark.parametrize("plane", [(0, 0, 0, 1), (1, 0, 0, 5)])
def test_a_plane_can_miss_the_box(plane):
    assert section(np.zeros(3), np.ones(3), np.array(plane, float)).shape == (0, 3)
