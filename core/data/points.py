"""Labelled points: what a learner learns from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Labels, Mask, Signs

LARGEST = 1e100
"""No value may be larger in size, so that no weight or score can overflow a float."""

NEGATIVE, POSITIVE = 0, 1
"""The labels of two classes."""
NO_CLASS = -1
"""The label of a row in none of the classes, and the prediction for a spot that none wins."""


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    """One row a point, one column a feature."""
    labels: Labels
    rows: Ints
    """Each point's row in the table, rising."""
    classes: int = 2
    """How many there are. A class may have no point."""
    targets: Floats | None = None
    """Numbers to aim at, with a column for each output. The labels then only pick the markers."""
    names: tuple[str, ...] = ("-1", "1")
    """Of the classes, by label."""
    target_range: tuple[float, float] = (0.0, 0.0)
    """Of the first target, the test points' included. The labels tell its halves apart."""

    @classmethod
    def of(cls, x: object, y: object) -> Points:
        """Points of two classes, given as +1 and −1."""
        labels = (np.asarray(y) > 0).astype(np.int8)
        return cls(np.asarray(x, np.float64), labels, np.arange(len(labels)))

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def y(self) -> Signs:
        """The labels of two classes as the formulas write them."""
        return np.where(self.labels == POSITIVE, np.int8(1), np.int8(-1))

    def count(self, label: int) -> int:
        return int(np.count_nonzero(self.labels == label))

    def take(self, which: Ints | Mask | slice) -> Points:
        targets = None if self.targets is None else self.targets[which]
        return replace(
            self, x=self.x[which], labels=self.labels[which], rows=self.rows[which], targets=targets
        )
