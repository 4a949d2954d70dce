"""The outline of points in the plane."""

import numpy as np

from core.arrays import Floats
from core.geometry.integers import rounding


def hull(xy: Floats) -> Floats:
    """The corners of the convex hull, anticlockwise from the leftmost. Quickhull finds them."""
    if not len(xy):
        return np.empty((0, 2))
    z = np.ascontiguousarray(xy.T, np.float64)
    left, right = _end(z, -1), _end(z, 1)
    if (left == right).all():
        return np.array([left])
    blur = rounding(2) * np.abs(z).max(axis=1)
    corners = []
    sides = [(right, left, z), (left, right, z)]
    while sides:
        start, end, near = sides.pop()
        across, up = end - start
        outward = up * (near[0] - start[0]) - across * (near[1] - start[1])
        # What sticks out by no more than rounding is on the side.
        outside = near.compress(outward > blur @ np.abs([up, across]), axis=1)
        if outside.size:
            corner = _end(near.compress(outward == outward.max(), axis=1), 1)
            sides += [(corner, end, outside), (start, corner, outside)]
        else:
            corners.append(start)
    return np.array(corners)


def _end(z: Floats, sign: int) -> Floats:
    """The rightmost point and the highest of those, or with a sign of −1 the opposite."""
    extreme = np.max if sign > 0 else np.min
    across = extreme(z[0])
    return np.array([across, extreme(z[1][z[0] == across])])
