"""A moment as pictures: the input, the weights, and the update as one picture added to another."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.analysis.answer import Answer
from core.arrays import Floats
from core.data.points import NO_CLASS
from core.learners.common.layers import neuron_names
from core.learners.common.notation import class_text
from core.text.numbers import figure


class Picture(NamedTuple):
    title: str
    values: Floats
    """A row for each row of pixels."""
    label: int = NO_CLASS
    """The class that it is of."""


class Update(NamedTuple):
    place: int
    """Among the pictures of the weights."""
    before: Picture
    change: Picture
    after: Picture


@dataclass(frozen=True, eq=False)
class Pictures:
    """Weights are as they were trained, so that the change is a multiple of the rule's input."""

    answer: Answer
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.answer.dataset.features) // self.width, self.width

    def input(self, row: int | None = None) -> Picture | None:
        """Of this row of the table; by default, of the point that the sums are about."""
        answer, dataset = self.answer, self.answer.dataset
        if row is None or dataset.labels[row] == NO_CLASS:
            if not len(dataset.points):
                return None
            visit = answer.question or answer.visit or answer.run.at(1).visit
            row = int(dataset.points.rows[visit.point if visit and len(visit.points) else 0])
        point, label = dataset.point_of(row), int(dataset.labels[row])
        name = dataset.name(row) or (f"Row {row + 1}" if point is None else f"Point {point + 1}")
        values = np.nan_to_num([column.numbers[row] for column in dataset.features])
        title = f"{name}: {class_text(dataset, answer.run.rule, label)}"
        return Picture(title, values.reshape(self.shape), label)

    @cached_property
    def _neurons(self) -> list[tuple[str, int]]:
        """The name and the class of each that has a weight for every pixel."""
        answer, classifier = self.answer, self.answer.shown.classifier
        sizes = (
            [len(classifier.lines)]
            if classifier.lines
            else [len(each.table) for each in classifier.layers]
        )
        if not (sizes and answer.run.space.straight):
            return []
        if sizes == [1]:
            return [("w" if answer.run.dual else answer.run.rule.symbols.weights, NO_CLASS)]
        if len(sizes) > 1 or not answer.run.classifies:
            return [(name, NO_CLASS) for name in neuron_names(sizes)[0]]
        return [(name, label) for label, name in enumerate(answer.dataset.classes)]

    def _of(self, weights: Floats) -> Floats:
        """A picture for each neuron, from all that is trained. Biases have no pixel."""
        count, (height, width) = len(self._neurons), self.shape
        table = weights[: count * (height * width + 1)].reshape(count, height * width + 1)
        return table[:, :-1].reshape(count, height, width)

    def _after(self, updates: int) -> Floats:
        run = self.answer.run
        if run.dual and (line := run.classifier(run.weights(updates)).line):  # From its αs.
            return self._of(np.array(line.weights, float))
        return self._of(run.path([updates])[0])

    @cached_property
    def weights(self) -> list[Picture]:
        answer = self.answer
        if not self._neurons:
            return []
        if answer.shown is answer.learned:
            pictures = self._after(answer.moment.updates)
        else:
            pictures = self._of(np.array(answer.shown.classifier.weights, float))
        return [
            Picture(name, values, label)
            for (name, label), values in zip(self._neurons, pictures, strict=True)
        ]

    @cached_property
    def updates(self) -> list[Update]:
        """Of each picture of weights that this step changed: the true class's, then by size."""
        visit = self.answer.update
        if not (visit and self.weights):
            return []
        found = []
        for place, (old, new) in enumerate(
            zip(self._after(visit.earlier), self.weights, strict=True)
        ):
            if (change := new.values - old).any():
                name = self.answer.run.rule.change_text if len(self.weights) == 1 else "change"
                before = new._replace(title=f"{new.title} before", values=old)
                after = new._replace(title=f"{new.title} after")
                found.append(Update(place, before, Picture(name, change), after))
        return sorted(
            found,
            key=lambda each: (each.after.label != visit.label, -np.abs(each.change.values).max()),
        )

    def product(self, x: Floats) -> tuple[Picture, Picture] | None:
        """The weights of the class that wins this input, and their products with it."""
        said, lines = self.answer.predict(x.ravel()), self.answer.shown.classifier.lines
        if not (said and lines and self.weights):
            return None
        place = said.label if len(lines) > 1 else 0
        weights, bias = self.weights[place], lines[place].weights[-1]
        products = weights.values * self.answer.run.space.features(x.reshape(1, -1)).reshape(
            x.shape
        )
        title = f"sum {figure(float(products.sum()))}, bias {figure(bias)}"
        return weights, Picture(title, products)

    @cached_property
    def largest(self) -> float:
        """The size of the greatest weight on show, which gets the full colour."""
        shown = [*self.weights, *(update.before for update in self.updates)]
        return max((float(np.abs(each.values).max()) for each in shown), default=0.0)
