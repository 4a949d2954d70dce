"""A run in three dimensions, where its boundary is a flat plane."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.names import feature_names
from core.data.transform import Space
from core.learners.common.classifier import Classifier

PADDING = 0.2
LIFTED_TOP = 1.3


def _alike(one: Space, other: Space) -> bool:
    """Whether they have the same features, standardised or not."""
    transform = replace(one.transform, standardize=other.transform.standardize)
    return (transform, one.inputs) == (other.transform, other.inputs)


@dataclass(frozen=True, eq=False)
class Lift:
    """The axes are the features as the rule sees them. With two, the third is the bias's 1."""

    dataset: Dataset
    space: Space

    @property
    def adds_one(self) -> bool:
        return self.space.width == 2

    def spots(self, x: Floats) -> Floats:
        """Where points lie that are given in the data's own units."""
        features = self.space.features(x)
        return np.column_stack([features, np.ones(len(x))]) if self.adds_one else features

    def plane(self, classifier: Classifier) -> Floats | None:
        """As ax + by + cz + d = 0. Where the third input is 1, c is the bias and d is 0."""
        line, space = classifier.line, self.space
        if line is None or not any(line.weights) or not _alike(line.space, space):
            return None
        weights = np.array(
            line.weights if line.space is space else space.trained_units(line.own), float
        )
        return np.append(weights, 0.0) if self.adds_one else weights

    @property
    def titles(self) -> list[str]:
        names = self.space.transform.names(feature_names(self.dataset))
        if self.space.mean is not None:
            names = [f"{name} (standardised)" for name in names]
        return names + ["x₃"] * self.adds_one

    @cached_property
    def box(self) -> tuple[Floats, Floats]:
        """Its least and greatest corner. It holds the points, and after a lift the origin too."""
        spots = self.spots(self.dataset.usable.x)
        if self.adds_one or not len(spots):
            spots = np.vstack([spots, np.zeros(3)])
        low, high = (np.array([end(values) for values in spots.T]) for end in (np.min, np.max))
        size = np.where(high > low, high - low, np.maximum(np.abs(low), 4))
        spare = np.maximum(PADDING * size, np.maximum(np.abs(low) * 1e-11, 1e-150))
        low, high = low - spare, high + spare
        if self.adds_one:
            low[2], high[2] = 0.0, LIFTED_TOP
        return low, high
