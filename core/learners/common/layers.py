"""Layers of neurons, and one step of gradient descent through them, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, count

from core.arrays import Floats, Ints
from core.text.numbers import subscript


@dataclass(frozen=True, eq=False)
class Layer:
    table: Floats
    """A row for each neuron: its weights, then its bias."""
    activation: str
    of: Callable[[Floats], Floats]
    """The activation itself, for sums with a row for each neuron."""

    @property
    def weights(self) -> Floats:
        return self.table[:, :-1]

    @property
    def biases(self) -> Floats:
        return self.table[:, -1]


@dataclass(frozen=True, eq=False)
class LayerWorking:
    """`inputs`, `sums`, `outputs` and `deltas` have a row for each point that is worked."""

    before: Layer
    inputs: Floats
    sums: Floats
    outputs: Floats
    deltas: Floats
    """The slope of that point's loss along each neuron's sum."""
    slopes: Floats
    """Laid out as `Layer.table`: joined over the whole batch, and without the decay."""
    after: Layer
    derivative_text: str
    """The activation's slope, with {0} for the output; empty where it is no factor of a delta."""


@dataclass(frozen=True, eq=False)
class Working:
    """Every number of one update."""

    points: Ints
    """The points that are worked one by one: all of a small batch, and the first of a large one."""
    batch: int
    """How many points the update is made of."""
    mean: bool
    """Whether their slopes and losses are averaged, and not summed."""
    targets: Floats
    losses: Floats
    loss: float
    """Of the whole batch."""
    mean_error: float
    """The whole batch's mean of |t − o|."""
    layers: tuple[LayerWorking, ...]
    rate: float
    l2: float
    loss_text: str
    """For one output {o} and its target {t}."""
    loss_slope_text: str
    """The same for the first factor of an output's delta."""
    loss_at: Callable[[Sequence[float]], float]
    """The whole batch's loss under any weights, in the order of the start weights."""


def neuron_names(sizes: Sequence[int]) -> list[list[str]]:
    """For each layer after the inputs: h₁, h₂, … through all the hidden ones, then the outputs."""
    *hidden, outputs = sizes
    numbers = count(1)
    names = [[f"h{subscript(next(numbers))}" for _ in range(size)] for size in hidden]
    return [*names, [f"o{subscript(k + 1) * (outputs > 1)}" for k in range(outputs)]]


def neuron_lines(layers: Sequence[Layer]) -> dict[str, tuple[float, ...]]:
    """Each neuron's weights and bias, by its name."""
    names = neuron_names([len(layer.table) for layer in layers])
    lines = (tuple(line) for layer in layers for line in layer.table.tolist())
    return dict(zip(chain(*names), lines, strict=True))


def weight_titles(features: Sequence[str], sizes: Sequence[int]) -> list[str]:
    """Each weight by its two ends, in the order of the start weights; one neuron's by number."""
    if [*sizes] == [1]:
        return [*(f"w{subscript(k + 1)}" for k in range(len(features))), "b"]
    layers = neuron_names(sizes)
    return [
        f"{source}→{name}"
        for sources, layer in zip([features, *layers], layers, strict=False)
        for name in layer
        for source in (*sources, "b")
    ]


def carried_over(old: Sequence[Layer], new: Sequence[Layer]) -> tuple[float, ...]:
    """The weights of the new layers, with the old ones' wherever both have the same place."""
    tables = [layer.table.copy() for layer in new]
    for layer, table in [*zip(old[:-1], tables[:-1], strict=False), (old[-1], tables[-1])]:
        kept = layer.table[: len(table)]
        inputs = min(kept.shape[1], table.shape[1]) - 1
        table[: len(kept), :inputs], table[: len(kept), -1] = kept[:, :inputs], kept[:, -1]
    return tuple(weight for table in tables for weight in table.ravel().tolist())
