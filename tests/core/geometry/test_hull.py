import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from core.geometry.hull import hull


@pytest.mark.parametrize(
    ("xy", "corners"),
    [
        ([], []),
        ([[1, 2]], [[1, 2]]),
        ([[1, 2], [1, 2]], [[1, 2]]),
        ([[0, 2], [0, 0], [0, 1]], [[0, 0], [0, 2]]),
        ([[0.3, 0.1], [0.2, 0.2], [0.1, 0.3]], [[0.1, 0.3], [0.3, 0.1]]),
        ([[2, 2], [0, 0], [1, 0], [0, 2], [1, 1], [2, 0]], [[0, 0], [2, 0], [2, 2], [0, 2]]),
        ([[1e9, 0], [2e9, 1e-9], [3e9, 0]], [[1e9, 0], [3e9, 0], [2e9, 1e-9]]),
    ],
)
def test_only_true_corners_are_given_and_in_order(xy, corners):
    assert hull(np.array(xy, float).reshape(-1, 2)).tolist() == corners


@given(st.integers(0, 2**32), st.sampled_from([4, 20, 10**6]))
def test_the_corners_agree_with_qhull(seed, size):
    xy = np.random.default_rng(seed).integers(0, size, (50, 2))
    expected = xy[ConvexHull(xy).vertices].tolist()
    first = expected.index(min(expected))
    assert hull(xy.astype(float)).tolist() == expected[first:] + expected[:first]
