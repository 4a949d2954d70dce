"""Labelled points: what the perceptron learns from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Labels, Mask

LARGEST = 1e100
"""No value may be larger in size, so that no weight or score can overflow a float."""


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    """One row a point, one column a feature."""
    y: Labels
    """+1 or −1."""
    rows: Ints
    """Each point's row in the table, rising."""

    @classmethod
    def of(cls, x: object, y: object) -> Points:
        labels = np.asarray(y, np.int8)
        return cls(np.asarray(x, np.float64), labels, np.arange(len(labels)))

    def __len__(self) -> int:
        return len(self.y)

    def take(self, which: Ints | Mask) -> Points:
        return Points(self.x[which], self.y[which], self.rows[which])
