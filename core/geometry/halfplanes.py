"""Convex polygons cut by straight lines. A line (a, b, c) keeps the side where ax + by + c ≥ 0."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats

type Spot = tuple[float, float]


def rectangle(left: float, right: float, bottom: float, top: float) -> list[Spot]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def cut(polygon: list[Spot], line: Sequence[float]) -> tuple[list[Spot], list[Spot]]:
    """What is left of the polygon, and the ends of the cut (none if the line misses it)."""
    a, b, c = line
    scores = [a * x + b * y + c for x, y in polygon]
    kept, ends = [], []
    for k, ((x, y), score) in enumerate(zip(polygon, scores, strict=True)):
        (x0, y0), earlier = polygon[k - 1], scores[k - 1]
        if (earlier < 0) != (score < 0):
            share = earlier / (earlier - score)
            ends.append((x0 + share * (x - x0), y0 + share * (y - y0)))
            kept.append(ends[-1])
        if score >= 0:
            kept.append((x, y))
    return kept, ends


def intersect(polygon: list[Spot], lines: Floats) -> list[Spot]:
    """The part of the polygon that is strictly inside all the lines, or nothing."""
    # The line that the polygon's middle breaks worst cuts off most, so few cuts are needed.
    lengths = np.hypot(lines[:, 0], lines[:, 1])
    if np.any(lines[lengths == 0, 2] <= 0):
        return []
    lines = lines[lengths > 0] / lengths[lengths > 0, None]
    while len(lines) and polygon:
        depth = (lines @ np.column_stack([polygon, np.ones(len(polygon))]).T).min(axis=1)
        worst = int(depth.argmin())
        polygon = cut(polygon, lines[worst].tolist())[0]
        depth[worst] = 0
        lines = lines[depth < 0]
    return polygon if _has_room(polygon) else []


def _has_room(polygon: list[Spot]) -> bool:
    """False for a polygon that has shrunk to a segment or a spot."""
    if len(polygon) < 3:
        return False
    x, y = (np.array(polygon) - polygon[0]).T
    area = abs(x[:-1] @ y[1:] - x[1:] @ y[:-1])
    return bool(area > 1e-13 * np.hypot(x, y).max() * np.abs(polygon).max())
