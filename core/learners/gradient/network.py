"""A network at some moment, worked for many spots at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Labels
from core.data.points import NO_CLASS, Points
from core.errors import InputError
from core.learners.common.classifier import Classifier, Line
from core.learners.common.layers import Layer
from core.learners.gradient.functions import ACTIVATIONS, LOSSES, softmax_loss
from core.learners.gradient.settings import GradientRule, outputs_for

AT_ONCE = 8192
"""Spots. So many stay in the processor's cache on their way through the layers."""


@dataclass(frozen=True)
class Shape:
    """All of a network but its weights."""

    sizes: tuple[int, ...]
    """From the features to the outputs."""
    hidden: str
    output: str
    loss: str
    target_range: tuple[float, float] | None
    """None for classes."""

    @classmethod
    def of(cls, rule: GradientRule, features: Points) -> Shape:
        loss, outputs = rule.loss_name, outputs_for(features)
        softmax = loss == "cross-entropy" and features.targets is None and outputs > 1
        sizes = rule.sizes(features.x.shape[1], outputs)
        aims = None if features.targets is None else features.target_range
        return cls(sizes, rule.activation, "softmax" if softmax else rule.output, loss, aims)

    def layers(self, weights: Floats) -> tuple[Layer, ...]:
        names = [self.hidden] * (len(self.sizes) - 2) + [self.output]
        return tuple(
            Layer(table, name, ACTIVATIONS[name].of)
            for table, name in zip(self.tables(weights), names, strict=True)
        )

    def tables(self, values: Floats) -> Iterator[Floats]:
        """One value for each weight, as a table for each layer."""
        for inputs, neurons in pairwise(self.sizes):
            size = neurons * (inputs + 1)
            yield values[:size].reshape(neurons, inputs + 1)
            values = values[size:]

    def targets(self, points: Points) -> Floats:
        """A row for each point, and a column for each output."""
        if points.targets is not None:
            return points.targets
        outputs = self.sizes[-1]
        own = points.labels[:, None] == (np.arange(outputs) if outputs > 1 else 1)
        return np.where(own, 1.0, 0.0 if self.output in ("sigmoid", "softmax") else -1.0)

    def check(self, targets: Floats) -> None:
        if self.loss == "cross-entropy" and ((targets < 0) | (targets > 1)).any():
            raise InputError(
                "Cross-entropy needs targets from 0 to 1. For these, choose a linear output."
            )

    def losses(self, sums: Floats, targets: Floats) -> Floats:
        """Each point's loss, from its row of the outputs' sums."""
        z, t = sums.T, targets.T
        if self.output == "softmax":
            return np.asarray(softmax_loss(z, t).sum(axis=0))
        # Test points may be far larger than any that were trained on.
        z = z.clip(-1e150, 1e150)
        outputs = z if self.loss == "cross-entropy" else ACTIVATIONS[self.output].of(z)
        return np.asarray(LOSSES[self.loss].of(z, outputs, t).sum(axis=0))


@dataclass(frozen=True, eq=False)
class Network(Classifier):
    shape: Shape

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return self.shape.layers(np.array(self.weights, float))

    @cached_property
    def line(self) -> Line | None:
        single = self.shape.sizes[1:] == (1,)
        return Line(self.space, self.weights, exact=False) if single else None

    @property
    def exists(self) -> bool:
        return all(layer.weights.any() for layer in self.layers)

    def outputs(self, x: Floats) -> list[Floats]:
        found, signals = [], self.space.features(x).T
        for layer in self.layers:
            signals = layer.of(_sums(layer, signals))
            found.append(signals.T)
        return found

    def last_sums(self, features: Floats) -> Floats:
        """The outputs' sums, with a row for each spot."""
        *hidden, last = self.layers
        sums = np.empty((len(last.table), len(features)))
        for first in range(0, len(features), AT_ONCE):
            signals = features[first : first + AT_ONCE].T
            for layer in hidden:
                signals = layer.of(_sums(layer, signals))
            sums[:, first : first + AT_ONCE] = _sums(last, signals)
        return sums.T

    def class_scores(self, x: Floats) -> Floats | None:
        several = self.shape.sizes[-1] > 1 and not self.shape.target_range
        return self.last_sums(self.space.features(x)) if several else None

    def scores(self, x: Floats) -> Floats:
        """For numeric targets, the first output: from −3 at the least target to 3 at the most."""
        sums = self.last_sums(self.space.features(x))
        if self.shape.target_range:
            low, high = self.shape.target_range
            return (
                (self.layers[-1].of(sums[:, 0]) - (low + high) / 2)
                * 6
                / max(high - low or 1, 1e-30)
            )
        return np.asarray(sums.max(axis=1))

    def predict(self, x: Floats) -> Labels:
        if self.shape.target_range:
            return classes_of(self.scores(x)[:, None])
        return classes_of(self.last_sums(self.space.features(x)))

    def losses(self, points: Points) -> Floats:
        sums = self.last_sums(self.space.features(points.x))
        return self.shape.losses(sums, self.shape.targets(points))


def _sums(layer: Layer, signals: Floats) -> Floats:
    sums = layer.weights @ signals
    sums += layer.biases[:, None]
    return sums


def classes_of(sums: Floats) -> Labels:
    if sums.shape[1] > 1:
        return np.asarray(sums.argmax(axis=1), np.int8)
    return np.where(sums[:, 0] == 0, np.int8(NO_CLASS), sums[:, 0] > 0)
