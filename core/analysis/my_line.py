"""A line drawn by hand through two spots."""

from dataclasses import dataclass

from core.data.points import Points
from core.data.transform import Line
from core.text.decimals import decimal

Ends = tuple[float, float, float, float]


@dataclass(frozen=True)
class MyLine:
    line: Line
    wrong: int


def line_through(ends: Ends, points: Points, tie: str) -> MyLine | None:
    """The line with its +1 side where it suits the points best."""
    x1, y1, x2, y2 = map(decimal, ends)
    if (x1, y1) == (x2, y2) or points.x.shape[1] != 2:
        return None
    weights = (y1 - y2, x2 - x1, x1 * y2 - x2 * y1)
    sides = (Line.plain([sign * weight for weight in weights]) for sign in (1, -1))
    return min(
        (MyLine(line, line.count_wrong(points, tie)) for line in sides), key=lambda d: d.wrong
    )
