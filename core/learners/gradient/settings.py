"""The settings of gradient descent."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np

from core import randomness
from core.arrays import Floats, Mask
from core.data.classes import Takes
from core.data.points import Points
from core.errors import InputError
from core.learners.common.rule import Course, Need, Rule, Symbols
from core.learners.common.setting import Scope, setting
from core.learners.gradient.functions import ACTIVATIONS, LOSSES
from core.learners.gradient.loops import LARGEST_WEIGHT
from core.text.numbers import figure, in_full
from core.text.typed import typed_number, typed_whole

MAX_LAYERS, MAX_NEURONS, MAX_OUTPUTS = 6, 64, 128
MAX_PASS_WORK = 300_000_000
"""The limit on points × weights."""
MAX_PASS_OUTPUTS = 20_000_000
"""The limit on points × neurons."""
_ACTIVATIONS = {name: name for name in ACTIVATIONS if name != "softmax"}
_LOSSES = {None: "to suit the output"} | {name: name for name in LOSSES}
_ORDERS = {"cyclic": "in turn", "shuffled": "shuffled each pass"}


def _layers(text: str) -> tuple[int, ...]:
    words = text.translate(str.maketrans(",;–-", "    ")).split()
    if text.lstrip().startswith("-"):
        raise InputError("A hidden layer needs 1 neuron or more.")
    return () if words in (["0"], ["none"]) else tuple(map(typed_whole, words))


def _batch(text: str) -> int | str:
    return "all" if text.strip().lower() == "all" else typed_whole(text)


def _goal(text: str) -> float | None:
    return typed_number(text) if text.strip() else None


@dataclass(frozen=True, kw_only=True)
class GradientRule(Rule):
    layers: tuple[int, ...] = setting(
        (),
        "Hidden layers",
        "layers {}",
        parse=_layers,
        show=lambda sizes: ", ".join(map(str, sizes)),
        metavar="4,3",
        help="their sizes",
    )
    activation: str = setting(
        "tanh", "Activation", "{}", choices=_ACTIVATIONS, help="of the hidden layers"
    )
    output: str = setting(
        "sigmoid", "Output", "{} output", choices=_ACTIVATIONS, help="the output's activation"
    )
    loss: str | None = setting(None, "Loss", "{} loss", choices=_LOSSES)
    batch: int | str = setting(
        1, "Batch", "batch {}", parse=_batch, show=str, help="points to an update"
    )
    reduce: str = setting(
        "mean",
        "A batch’s slope",
        "{} of slopes",
        choices={"mean": "the mean", "sum": "the sum"},
        help="how a batch's slopes are joined",
    )
    order: str = setting("cyclic", "Order", "{}", choices=_ORDERS)
    l2: float = setting(0.0, "L2 decay", "L2 {}", metavar="L", help="w −= rate·(slope + L·w)")
    stop_error: float | None = setting(
        None,
        "Stop error",
        "stops below {}",
        Scope.DATA,
        parse=_goal,
        metavar="E",
        help="on a pass’s Σ(t − o)²",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.layers) > MAX_LAYERS or not all(1 <= n <= MAX_NEURONS for n in self.layers):
            raise InputError(
                f"A network has up to {MAX_LAYERS} hidden layers, of 1 to {MAX_NEURONS} neurons."
            )
        if self.batch != "all" and not (isinstance(self.batch, int) and self.batch >= 1):
            raise InputError("The batch must be a number of points from 1, or “all”.")
        if self.loss == "cross-entropy" and self.output != "sigmoid":
            raise InputError(f"Cross-entropy needs a sigmoid output, and this is {self.output}.")
        if not 0 <= self.l2 <= 1e12:
            raise InputError("The L2 decay must be from 0 to 1e12.")
        if self.stop_error is not None and not 0 < self.stop_error < math.inf:
            raise InputError("The stop error must be above 0.")
        if any(abs(value) > LARGEST_WEIGHT for value in self.start or ()):
            raise InputError(f"Start weights must be no larger than {LARGEST_WEIGHT:g}.")

    @property
    def loss_name(self) -> str:
        return self.loss or ("cross-entropy" if self.output == "sigmoid" else "half-squared")

    @property
    def kind(self) -> object:
        by_loss = {"cross-entropy": "logistic", "hinge": "hinge"}.get(self.loss_name, "adaline")
        return "network" if self.layers else by_loss

    def offers_on(self, points: Points) -> frozenset[Need]:
        classifies = points.targets is None
        two_classes = classifies and points.classes == 2
        met = {
            Need.LOSS: True,
            Need.LAYERS: bool(self.layers),
            Need.LINE: two_classes and not self.layers,
            Need.TWO_CLASSES: two_classes,
            Need.CLASS_SCORES: classifies and not two_classes,
        }
        return frozenset(need for need, is_met in met.items() if is_met)

    @property
    def takes(self) -> Takes:
        return Takes.ANY

    @property
    def symbols(self) -> Symbols:
        return Symbols("w", "b", zero_one=self.output == "sigmoid")

    @property
    def change_text(self) -> str:
        return f"−{figure(self.rate)}·slope"

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        return self.layers

    @property
    def idle(self) -> frozenset[str]:
        drawn = self.order == "shuffled" or (self.layers and self.start is None)
        matters = {"layers": self.layers, "activation": self.layers, "seed": drawn}
        matters |= {"reduce": self.batch != 1, "fixed_bias": self.bias}
        return frozenset(name for name, does in matters.items() if not does)

    def changed(self, **values: Any) -> Self:
        """Without the start weights of other layers, or the loss of another output."""
        if values.get("layers", self.layers) != self.layers:
            values = {"start": None} | values
        if values.get("output", self.output) != "sigmoid" and self.loss == "cross-entropy":
            values = {"loss": None} | values
        return super().changed(**values)

    def batch_size(self, points: int) -> int:
        return max(min(self.batch, points) if isinstance(self.batch, int) else points, 1)

    def sizes(self, features: int, outputs: int) -> tuple[int, ...]:
        return (features, *self.layers, outputs)

    def with_layers(self, sizes: Sequence[int]) -> Self:
        return self.changed(layers=tuple(sizes))

    def first_weights(self, features: int, outputs: int) -> tuple[float, ...]:
        """Layer by layer, neuron by neuron. With the bias off, the biases may be left out."""
        sizes = self.sizes(features, outputs)
        biases = is_bias(sizes)
        weights = np.zeros(len(biases))
        if self.start is None:
            if self.layers:
                weights = np.where(biases & (not self.bias), 0, _random_weights(sizes, self.seed))
        elif not self.bias and len(self.start) == np.count_nonzero(~biases):
            weights[~biases] = self.start
        elif len(self.start) != len(biases):
            raise InputError(
                f"Give {len(biases):,} start values (neuron by neuron: its weights, then its "
                f"bias), not {len(self.start):,}."
            )
        else:
            weights[:] = self.start
        if not self.bias and weights[biases].any():
            raise InputError("With the bias off, the start biases must be 0.")
        return tuple((weights + 0.0).tolist())

    def aiming_at(self, targets: Floats) -> Self:
        beyond = self.loss_name == "cross-entropy" and ((targets < 0) | (targets > 1)).any()
        return self.changed(output="linear") if beyond else self

    def check_points(self, points: Points, features: int) -> None:
        outputs = outputs_for(points)
        sizes = self.sizes(features, outputs)
        if outputs > MAX_OUTPUTS:
            raise InputError(f"That makes {outputs:,} outputs; the limit is {MAX_OUTPUTS}.")
        weights = len(self.first_weights(features, outputs))
        for name, count, limit in (
            ("weights", weights, MAX_PASS_WORK),
            ("neurons", sum(sizes[1:]), MAX_PASS_OUTPUTS),
        ):
            if len(points) * count > limit:
                raise InputError(
                    f"Points × {name} must not be above {limit:,}, and here are "
                    f"{len(points):,} × {count:,}. Use a smaller network, or fewer points."
                )


def outputs_for(points: Points) -> int:
    if points.targets is not None:
        return int(points.targets.shape[1])
    return points.classes if points.classes > 2 else 1


def is_bias(sizes: Sequence[int]) -> Mask:
    """Which of all the weights are biases."""
    return np.concatenate([np.tile(np.arange(n + 1) == n, count) for n, count in pairwise(sizes)])


def _random_weights(sizes: Sequence[int], seed: int) -> Floats:
    """Spread evenly within Glorot's bound, and rounded so that a step can be worked by hand."""
    bounds = np.concatenate(
        [np.full((n + 1) * count, math.sqrt(6 / (n + count))) for n, count in pairwise(sizes)]
    )
    return np.asarray((2 * randomness.uniform(seed, len(bounds)) - 1) * bounds).round(3)


_LINEAR = GradientRule(rate=0.01, passes=100, output="linear")
COURSES = {
    "adaline": Course("Adaline", "", replace(_LINEAR, loss="half-squared"), True),
    "logistic": Course("Logistic", "", GradientRule(rate=0.1, passes=100), True),
    "hinge": Course("Hinge", "", replace(_LINEAR, rate=0.05, loss="hinge"), True),
    "network": Course("Network", "", GradientRule(rate=0.2, passes=500, layers=(4,)), True),
}


def other_conventions(rule: GradientRule, points: int) -> Iterator[tuple[str, str, Any]]:
    yield "the loss is (o − t)², without the half", "loss", "squared"
    yield "the loss is ½(o − t)²", "loss", "half-squared"
    if rule.output == "sigmoid":
        yield "the loss is cross-entropy", "loss", "cross-entropy"
    for rate in (1, 0.5, 0.1, 0.01):
        yield f"the rate is {in_full(rate)}", "rate", rate
    yield "all the points of a pass make one update", "batch", "all"
    yield "each point makes its own update", "batch", 1
    yield "a batch’s slopes are summed", "reduce", "sum"
    yield "a batch’s slopes are averaged", "reduce", "mean"
    yield "there is no decay", "l2", 0.0
    yield f"there is {'no' if rule.bias else 'a'} bias", "bias", not rule.bias
    if rule.bias:
        yield f"the bias is {'not ' * rule.fixed_bias}fixed", "fixed_bias", not rule.fixed_bias
