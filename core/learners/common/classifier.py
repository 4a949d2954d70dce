"""What a run has learned at some moment: something that scores any spot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Labels
from core.data.points import NEGATIVE, NO_CLASS, POSITIVE, Points
from core.data.transform import Space, Transform, weighted_sum
from core.learners.common.layers import Layer, neuron_lines
from core.learners.common.notation import weights_text
from core.learners.common.rule import Rule
from core.text.decimals import Value


@dataclass(frozen=True, eq=False)
class Classifier(ABC):
    space: Space
    weights: tuple[Value, ...]
    """All that was trained, in the order of the start weights."""

    @abstractmethod
    def scores(self, x: Floats) -> Floats:
        """For each spot, given in the data's own units. With two classes, 0 is the boundary."""

    @abstractmethod
    def predict(self, x: Floats) -> Labels: ...

    def class_scores(self, x: Floats) -> Floats | None:
        """A column for each class, if each has its own score. `scores` is then the winner's."""
        return None

    @cached_property
    def by_class(self) -> bool:
        """Whether each class has its own score."""
        return self.class_scores(np.zeros((1, self.space.inputs))) is not None

    @property
    def exists(self) -> bool:
        """Whether there is a boundary to draw."""
        return any(self.weights)

    @property
    def line(self) -> Line | None:
        """The boundary, if it is straight in the trained features."""
        return None

    @property
    def lines(self) -> tuple[Line, ...]:
        """A line for each class, or the one between two classes, or none."""
        return (self.line,) if self.line else ()

    @property
    def layers(self) -> tuple[Layer, ...]:
        """From the first hidden layer to the outputs, where it is made of neurons that learn."""
        return ()

    @property
    def parts(self) -> dict[str, tuple[Value, ...]]:
        """The weights and bias of each of its neurons or lines, by name."""
        return dict(neuron_lines(self.layers)) if self.layers else {}

    @property
    def alphas(self) -> Floats | None:
        """How much each training point counts, in the dual form."""
        return None

    def text(self, rule: Rule, room: int) -> str:
        """The weights in about so many characters; those of one line in the data's own units."""
        return weights_text(rule, self.line.own if self.line else self.weights, room)

    def outputs(self, x: Floats) -> list[Floats]:
        """For each of those layers: a row for each spot, and a column for each neuron."""
        return []

    def losses(self, points: Points) -> Floats:
        """Each point's, where it was trained on a loss; else none."""
        return np.empty(0)

    def loss(self, points: Points) -> float | None:
        losses = self.losses(points)
        return float(losses.mean()) if len(losses) else None

    def wrong_points(self, points: Points) -> Ints:
        return np.flatnonzero(self.predict(points.x) != points.labels)


@dataclass(frozen=True, eq=False)
class Line(Classifier):
    """The weights are one for each feature, then the bias."""

    tie: int = NO_CLASS
    """The class of a spot on the line."""
    exact: bool = True
    """Whether the weights are decimals, so that a score of mere rounding noise is 0."""

    @classmethod
    def plain(cls, weights: Sequence[Value], tie: int = NO_CLASS) -> Line:
        """A straight line in the data's own units."""
        return cls(Space(Transform(), len(weights) - 1), tuple(weights), tie)

    @cached_property
    def own(self) -> tuple[Value, ...]:
        """The weights and the bias in the data's own units."""
        return self.space.own_units(self.weights)

    @property
    def exists(self) -> bool:
        return any(self.weights[:-1])

    @property
    def line(self) -> Line:
        return self

    def scores(self, x: Floats) -> Floats:
        return weighted_sum(np.array(self.weights, float), self.space.features(x), snap=self.exact)

    def predict(self, x: Floats) -> Labels:
        scores = self.scores(x)
        return np.where(scores == 0, np.int8(self.tie), scores > 0)


def class_of(score: Value, tie: int) -> int:
    """The class that a line's score predicts."""
    return POSITIVE if score > 0 else NEGATIVE if score < 0 else tie
