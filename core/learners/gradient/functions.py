"""The activations and the losses by name: how each is written, and its values for many spots."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.learners.gradient import learning_rule


@dataclass(frozen=True)
class Activation:
    code: int
    of: Callable[[Floats], Floats]
    """Of sums, with a row for each neuron."""
    slope_text: str
    """In terms of the output, which {0} stands for; empty where the slope is 1."""


def _sigmoid(z: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-z, 700))))


def _softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=0))
    return np.asarray(powers / powers.sum(axis=0))


ACTIVATIONS = {
    "linear": Activation(learning_rule.LINEAR, lambda z: z, ""),
    "sigmoid": Activation(learning_rule.SIGMOID, _sigmoid, "{0} × (1 − {0})"),
    "tanh": Activation(learning_rule.TANH, np.tanh, "(1 − {0}²)"),
    "bipolar": Activation(learning_rule.BIPOLAR, lambda z: np.tanh(z / 2), "½(1 − {0}²)"),
    "relu": Activation(learning_rule.RELU, lambda z: np.maximum(z, 0.0), "[{0} > 0]"),
    "softmax": Activation(learning_rule.SOFTMAX, _softmax, ""),
}


@dataclass(frozen=True)
class Loss:
    code: int
    of: Callable[[Floats, Floats, Floats], Floats]
    """Of the outputs' sums, the outputs and the targets."""
    text: str
    """For one output {o} and its target {t}."""
    slope_text: str
    """Along the output; for cross-entropy, along the sum."""


def _cross_entropy(z: Floats, o: Floats, t: Floats) -> Floats:
    """From the sum, since an output that has rounded to 0 or 1 has no logarithm."""
    return np.maximum(z, 0) - t * z + np.log1p(np.exp(-np.abs(z)))


def softmax_loss(z: Floats, t: Floats) -> Floats:
    below = z.max(axis=0) - z
    return np.asarray(t * (below + np.log(np.exp(-below).sum(axis=0))))


LOSSES = {
    "half-squared": Loss(
        learning_rule.HALF_SQUARED, lambda z, o, t: (o - t) ** 2 / 2, "½({o} − {t})²", "({o} − {t})"
    ),
    "squared": Loss(
        learning_rule.SQUARED, lambda z, o, t: (o - t) ** 2, "({o} − {t})²", "2({o} − {t})"
    ),
    "cross-entropy": Loss(
        learning_rule.CROSS_ENTROPY,
        _cross_entropy,
        "−{t} × ln {o} − (1 − {t}) × ln(1 − {o})",
        "({o} − {t})",
    ),
    "hinge": Loss(
        learning_rule.HINGE,
        lambda z, o, t: np.maximum(1 - t * o, 0),
        "max(0, 1 − {t} × {o})",
        "−{t} × [{t} × {o} ≤ 1]",
    ),
}
