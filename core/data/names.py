"""What features and points are called."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.data.dataset import Dataset
from core.text.numbers import counted, subscript


@lru_cache(2000)
def pretty(name: str) -> str:
    """x1 as x₁; any other name as it is."""
    return f"x{subscript(int(name[1:]))}" if re.fullmatch(r"x[1-9][0-9]{0,3}", name) else name


def feature_names(dataset: Dataset) -> list[str]:
    return [pretty(column.name) for column in dataset.features]


def axis_titles(dataset: Dataset) -> list[str]:
    return [column.title or pretty(column.name) for column in dataset.features]


def point_name(dataset: Dataset, point: int) -> str:
    """The name of a training point, by its place in the training order."""
    return dataset.name(int(dataset.points.rows[point])) or f"Point {point + 1}"


def point_names(dataset: Dataset, points: Sequence[int], most: int = 6) -> str:
    """Some training points by name, or many by their count."""
    if not 0 < len(points) <= most:
        return counted(len(points), "point")
    *others, last = (point_name(dataset, point) for point in points)
    return f"{', '.join(others)} and {last}" if others else last
