"""How well a given line separates the points, and the mistake bound that follows."""

import math

import numpy as np

from core.arrays import Floats
from core.data.points import Points
from core.geometry.integers import as_float, as_integers, dot


def margin(points: Points, line: Floats) -> tuple[float, int] | None:
    """The least signed distance from the line (weights…, bias), and the point that has it."""
    length = math.hypot(*line[:-1])
    return _least_score(points, line, length) if length and len(points) else None


def radius_of(points: Points, bias: bool) -> float:
    """R: the greatest length of (x, 1), or of x with the bias off."""
    # Scaled by a power of two, tiny values keep their squares and nothing is rounded.
    scale = 2.0 ** math.frexp(max(points.x.max(initial=0), -points.x.min(initial=0)))[1]
    x = points.x / scale
    return math.hypot(scale * math.sqrt(np.einsum("ij,ij->i", x, x).max(initial=0)), bias)


def mistake_bound(radius: float, gamma: float) -> float | None:
    """(R/γ)², where γ is positive and a float can hold the answer."""
    bound = (radius / gamma) * (radius / gamma) if gamma > 0 else math.inf
    return bound if math.isfinite(bound) else None


def _least_score(points: Points, line: Floats, length: float) -> tuple[float, int]:
    """The least y·score/length, and the point that has it."""
    small = np.ldexp(line, -math.frexp(np.abs(line).max())[1])
    nearest = int(np.argmin(points.y * (points.x @ small[:-1] + small[-1])))
    # Worked out again in decimals, so that a point on the line is at 0 and not at −3e−17.
    (*weights, divisor), _ = as_integers([*line.tolist(), length])
    values, scale = as_integers([*points.x[nearest].tolist(), 1.0])
    return as_float(int(points.y[nearest]) * dot(weights, values), divisor * scale), nearest
