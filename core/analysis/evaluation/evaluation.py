"""How one classifier fares on a data set. Every figure that the app shows of a line is here."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.analysis.evaluation.confusion import Confusion
from core.analysis.evaluation.margins import margin
from core.arrays import Ints, Labels
from core.data.dataset import Dataset
from core.data.points import NO_CLASS
from core.data.transform import Space
from core.learners.common.classifier import Classifier
from core.learners.common.run import Moment


class Margin(NamedTuple):
    distance: float
    point: int
    """The nearest one."""
    score: float
    """The size of that point's score."""


@dataclass(frozen=True, eq=False)
class Evaluation:
    name: str
    """Whose figures these are."""
    classifier: Classifier
    dataset: Dataset
    space: Space
    """The trained features, which a line drawn by hand does not know of."""
    moment: Moment | None = None
    """When a run had these weights. Its own arithmetic then says which points are wrong."""

    @cached_property
    def wrong_points(self) -> Ints:
        if self.moment:
            return self.moment.wrong_points
        return self.classifier.wrong_points(self.dataset.points)

    @property
    def wrong(self) -> int:
        return self.moment.wrong if self.moment else len(self.wrong_points)

    @property
    def accuracy(self) -> float:
        return 1 - self.wrong / max(len(self.dataset.points), 1)

    @cached_property
    def test_loss(self) -> float | None:
        tested = self.dataset.test_points
        return self.classifier.loss(tested) if len(tested) else None

    @cached_property
    def test_wrong(self) -> int:
        return len(self.classifier.wrong_points(self.dataset.test_points))

    @property
    def test_accuracy(self) -> float | None:
        tested = self.dataset.test_points
        return 1 - self.test_wrong / len(tested) if len(tested) and tested.targets is None else None

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.classifier, self.dataset.points, self.wrong_points)

    @cached_property
    def test_confusion(self) -> Confusion:
        points = self.dataset.test_points
        return Confusion.of(self.classifier, points, self.classifier.wrong_points(points))

    @cached_property
    def margin(self) -> Margin | None:
        """In the trained features; None unless it is a line that gets every point right."""
        return self._margin(self.space)

    @cached_property
    def own_margin(self) -> Margin | None:
        """In the data's own units, so that standardised runs compare with raw ones."""
        own = replace(self.classifier.space, mean=None, deviation=None)
        return (
            self.margin if self.space.mean is None and self._fits(self.space) else self._margin(own)
        )

    def _fits(self, space: Space) -> bool:
        return space.straight == self.classifier.space.straight

    def _margin(self, space: Space) -> Margin | None:
        line, points = self.classifier.line, self.dataset.points
        if line is None or points.targets is not None or self.wrong or not self._fits(space):
            return None
        weights = np.array(
            line.weights if space is line.space else space.trained_units(line.own), float
        )
        found = margin(replace(points, x=space.features(points.x)), weights)
        if found is None:
            return None
        distance = max(found[0], 0.0)
        return Margin(distance, found[1], distance * math.hypot(*weights[:-1]))

    def predict_rows(self, rows: Ints) -> Labels:
        """For rows of the table that have all their features."""
        dataset = self.dataset
        said = self.classifier.predict(np.column_stack([c.numbers[rows] for c in dataset.features]))
        run = self.moment and self.moment.run
        if not (run and (run.exact or run.dual) and len(dataset.points)):
            return said
        # The run's own sums decide. Floats cannot tell a huge point's score from 0 where its whole
        # numbers can, and a kernel's classifier gives a sign to a sum that has shrunk to 0.
        points = np.searchsorted(dataset.points.rows, rows).clip(max=len(dataset.points) - 1)
        labels, trained = dataset.points.labels[points], dataset.points.rows[points] == rows
        wrong = np.isin(points, self.wrong_points, kind="table")
        said = np.where(trained & wrong & (said == labels), np.int8(NO_CLASS), said)
        return np.where(trained & ~wrong, labels, said)
