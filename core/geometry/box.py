"""Where a flat plane passes through a box."""

import numpy as np

from core.arrays import Floats
from core.geometry.halfplanes import cut, rectangle


def section(low: Floats, high: Floats, plane: Floats) -> Floats:
    """The corners, in turn, of the part of ax + by + cz + d = 0 that is in the box."""
    # In the box's own units, the plane is a function of the two axes that it is flattest over.
    size = high - low
    slopes, offset = plane[:3] * size, plane[:3] @ low + plane[3]
    up = int(np.abs(slopes).argmax())
    if not slopes[up]:
        return np.empty((0, 3))
    a, b, c = (np.append(np.delete(slopes, up), offset) / -slopes[up]).tolist()
    spots = cut(cut(rectangle(0.0, 1.0, 0.0, 1.0), (a, b, c))[0], (-a, -b, 1 - c))[0]
    flat = np.reshape(spots, (-1, 2))
    corners: Floats = low + size * np.insert(flat, up, flat @ (a, b) + c, axis=1)
    return corners
