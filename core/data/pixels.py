"""Features that are the pixels of a picture, row by row, and drawing such a picture by hand."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset

LEAST_OFFERED, ROWS_LOOKED_AT = 64, 1000


def is_picture(features: int, width: int) -> bool:
    """Whether they make whole rows of this width, and at least two pixels each way."""
    return 2 <= width < features and not features % width


def picture_widths(features: int) -> list[int]:
    return [width for width in range(features) if is_picture(features, width)]


def offered_width(features: int) -> int | None:
    """Where the count alone suggests a picture."""
    side = math.isqrt(features)
    return side if side * side == features >= LEAST_OFFERED else None


@dataclass(frozen=True)
class Pen:
    """Draws with the values that the data's own pictures have."""

    paper: float
    ink: float
    whole: bool
    """Whether the values are whole numbers."""

    @classmethod
    def of(cls, dataset: Dataset) -> Pen:
        x = dataset.usable.x[:ROWS_LOOKED_AT]
        low, high = (float(x.min()), float(x.max())) if x.size else (0.0, 0.0)
        if low == high:
            return cls(low, low + 1, low.is_integer())
        # A scan has dark ink on light paper, and most of any picture is paper.
        paper, ink = (high, low) if x.mean() > low + 0.6 * (high - low) else (low, high)
        return cls(paper, ink, bool((x == x.round()).all()))

    def darkness(self, picture: Floats) -> Floats:
        """From 0 for paper to 1 for ink."""
        return ((picture - self.paper) / (self.ink - self.paper)).clip(0, 1)

    def stroke(self, picture: Floats, start: Floats, end: Floats, erase: bool = False) -> Floats:
        """The ends are a row and a column, counted in pixels from the top left corner."""
        radius = max(min(picture.shape) / 20, 0.6)
        if self.whole and abs(self.ink - self.paper) == 1:  # With no grey, keep to whole pixels.
            start, end = np.floor([start, end]) + 0.5
        middles, way = np.moveaxis(np.indices(picture.shape), 0, -1) + 0.5 - start, end - start
        along = (middles @ way / (way @ way or 1)).clip(0, 1)
        distance = np.linalg.norm(middles - along[..., None] * way, axis=-1)
        cover, before = (radius + 0.5 - distance).clip(0, 1), self.darkness(picture)
        after = np.minimum(before, 1 - cover) if erase else np.maximum(before, cover)
        values = (self.paper + after * (self.ink - self.paper)).round(0 if self.whole else 3)
        return np.where(after == before, picture, values + 0.0)

    def shifted(self, picture: Floats, right: int) -> Floats:
        """By one pixel to the right, or with −1 to the left."""
        moved = np.roll(picture, right, axis=1)
        moved[:, 0 if right > 0 else -1] = self.paper
        return moved
