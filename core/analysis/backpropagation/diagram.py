"""A network at one moment: all that its diagram shows, and what hovering adds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.analysis.backpropagation.phases import PHASES, Phase
from core.arrays import Floats, Mask
from core.data.dataset import Dataset
from core.data.names import feature_names, point_name
from core.learners.common.layers import Layer, Working, neuron_names
from core.learners.common.run import Moment, Visit
from core.text.numbers import equals, figure

HOVER_DIGITS = 12
_RANGES = {"sigmoid": (0, 1), "softmax": (0, 1), "tanh": (-1, 1), "bipolar": (-1, 1)}


class Part(NamedTuple):
    """A neuron, or one of its weights. Layers count from the first hidden one, all from 0."""

    layer: int
    neuron: int
    source: int | None = None
    """Which input the weight is for; one past the last stands for the bias."""


@dataclass(frozen=True, eq=False)
class Diagram:
    dataset: Dataset
    moment: Moment
    visit: Visit | None
    """The update whose numbers are on show. Of a batch, they are those of its first point."""
    phase: Phase
    wanted: Part | None
    """What the user chose, perhaps in a network of another shape."""
    has_maps: bool

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.moment.classifier.layers

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """From the inputs to the outputs."""
        return (self.layers[0].weights.shape[1], *(len(layer.table) for layer in self.layers))

    @cached_property
    def names(self) -> list[list[str]]:
        """From the inputs to the outputs."""
        inputs = self.moment.run.space.transform.names(feature_names(self.dataset))
        return [inputs, *neuron_names(self.sizes[1:])]

    @property
    def output_classes(self) -> tuple[str, ...]:
        """The class of each output, where each class has one."""
        each = self.moment.run.classifies and self.sizes[-1] > 1
        return self.dataset.classes if each else ()

    @property
    def has_bias(self) -> bool:
        return self.moment.run.rule.bias

    @property
    def working(self) -> Working | None:
        return self.visit.working if self.visit else None

    def has_reached(self, phase: Phase) -> bool:
        return self.visit is not None and PHASES.index(self.phase) >= PHASES.index(phase)

    @property
    def signals(self) -> list[Floats]:
        """The inputs, and then each layer's outputs; none before the forward phase."""
        layers = self.working.layers if self.working else ()
        return [*(each.inputs[0] for each in layers[:1]), *(each.outputs[0] for each in layers)]

    def deltas(self, layer: int) -> Floats | None:
        """The outputs' come with the error, and the others on the way backward."""
        due = self.has_reached("error" if layer == len(self.layers) - 1 else "backward")
        return self.working.layers[layer].deltas[0] if self.working and due else None

    # Its parts

    @cached_property
    def chosen(self) -> Part | None:
        part = self.wanted
        if part and part.layer < len(self.layers) and part.neuron < self.sizes[part.layer + 1]:
            return part if (part.source or 0) < self.sizes[part.layer] + self.has_bias else None
        return None

    def is_bias(self, part: Part) -> bool:
        return part.source == self.sizes[part.layer]

    def parts(self) -> Iterator[Part]:
        """Each neuron and then its weights, in the order of the start weights."""
        for layer, inputs in enumerate(self.sizes[:-1]):
            for neuron in range(self.sizes[layer + 1]):
                for source in (None, *range(inputs + self.has_bias)):
                    yield Part(layer, neuron, source)

    def place_of(self, weight: Part) -> int:
        """Among all the weights."""
        earlier = sum(layer.table.size for layer in self.layers[: weight.layer])
        return earlier + weight.neuron * (self.sizes[weight.layer] + 1) + (weight.source or 0)

    def name_of(self, part: Part) -> str:
        neuron = self.names[part.layer + 1][part.neuron]
        if part.source is None:
            return neuron
        if self.is_bias(part):
            return f"The bias of {neuron}"
        return f"The weight from {self.names[part.layer][part.source]} to {neuron}"

    @cached_property
    def lit(self) -> list[Mask]:
        """For each layer's weights: whether the chosen part reaches the loss through them."""
        lit = [np.zeros(layer.weights.shape, bool) for layer in self.layers]
        if (part := self.chosen) is None:
            return lit
        if part.source is not None and not self.is_bias(part):
            lit[part.layer][part.neuron, part.source] = True
        if not self.has_reached("backward"):  # So far, only what flows into it has played a part.
            lit[part.layer][part.neuron] |= part.source is None
            return lit
        for distance, later in enumerate(lit[part.layer + 1 :]):
            later[:, slice(None) if distance else part.neuron] = True
        return lit

    def about(self, part: Part) -> str:
        """Its numbers, a line each, with enough digits for any textbook."""
        values = self._of_neuron(part) if part.source is None else self._of_weight(part)
        lines = [f"{n} {equals([v], HOVER_DIGITS)} {figure(v, HOVER_DIGITS)}" for n, v in values]
        title = self.name_of(part)
        if self.output_classes and part.layer == len(self.layers) - 1:
            title += f" ({self.output_classes[part.neuron]})"
        if self.visit and part.source is None:
            title += f" at {point_name(self.dataset, self.visit.point)}"
        return "\n".join([title, *lines])

    def _of_weight(self, part: Part) -> Iterator[tuple[str, float]]:
        place = part.neuron, part.source or 0
        if not (self.working and self.has_reached("backward")):
            yield "value", float(self.layers[part.layer].table[place])
            return
        layer = self.working.layers[part.layer]
        yield "before", float(layer.before.table[place])
        yield "slope", float(layer.slopes[place])
        yield "after", float(layer.after.table[place])

    def _of_neuron(self, part: Part) -> Iterator[tuple[str, float]]:
        working, k = self.working, part.neuron
        if self.has_bias:
            yield "bias", float(self.layers[part.layer].biases[k])
        if working is None:
            return
        layer = working.layers[part.layer]
        yield "sum", float(layer.sums[0, k])
        yield "output", float(layer.outputs[0, k])
        if (deltas := self.deltas(part.layer)) is not None:
            yield "δ", float(deltas[k])
        if layer is working.layers[-1] and self.has_reached("error"):
            yield "target", float(working.targets[0, k])
            yield "error", float(layer.outputs[0, k] - working.targets[0, k])
            yield "loss", float(working.losses[0])
            if working.batch > 1:
                yield "the batch’s loss", working.loss
                yield "its mean |t − o|", working.mean_error

    def maps(self, xy: Floats) -> list[Floats]:
        """Each layer's outputs at these spots of the first two features, scaled from 0 to 1.

        Any further features are held at their means over a sample of the points.
        """
        x = self.moment.run.points.x
        spots = np.tile(x[:: len(x) // 200 + 1].sum(axis=0), (len(xy), 1))
        spots /= max(len(x[:: len(x) // 200 + 1]), 1)
        spots[:, :2] = xy[:, : x.shape[1]]
        found = zip(self.layers, self.moment.classifier.outputs(spots), strict=True)
        return [_scaled(outputs, layer.activation) for layer, outputs in found]

    def start_with(self, weight: Part, value: float) -> tuple[float, ...]:
        """The start weights, with this one changed."""
        start = [float(each) for each in self.moment.run.weights(0)]
        start[self.place_of(weight)] = value
        return tuple(start)


def _scaled(outputs: Floats, activation: str) -> Floats:
    if activation in _RANGES:
        low, high = _RANGES[activation]
        return (outputs - low) / (high - low)
    shares = outputs / np.maximum(np.abs(outputs).max(axis=0), 1e-300)
    return np.asarray(shares if activation == "relu" else (shares + 1) / 2)
