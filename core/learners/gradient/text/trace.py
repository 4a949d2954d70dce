"""Gradient descent's columns of a trace."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from core.learners.common.layers import neuron_names, weight_titles
from core.learners.common.notation import units_suffix, weight_names
from core.learners.common.run import Run, Visit
from core.learners.gradient.run import GradientRun
from core.text.numbers import in_full

MOST_WEIGHTS = 60
"""A larger network's trace leaves out the hidden neurons and the slopes, and keeps its weights
for the plain form."""
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉→", "0123456789>")


def trace_header(any_run: Run, features: Sequence[str], plain: bool) -> list[str]:
    run = cast(GradientRun, any_run)
    sizes = run.descent.shape.sizes[1:]
    delta, error = ("delta", "pass error") if plain else ("δ", "Σ(t − o)²")
    neurons = [name for layer in neuron_names(sizes)[_first_layer(run) :] for name in layer]
    forward = [title for name in neurons for title in (f"score {name}", name)]
    deltas, weights = [f"{delta} {name}" for name in neurons], weight_titles(features, sizes)
    if sizes == (1,):
        forward, deltas = ["score", "output" if plain else "out"], [delta]
        weights = weight_names(run.rule, features, plain)
    units = units_suffix(run.space)
    slopes = [f"slope {name}" for name in weights] * _is_small(run)
    weights = [name + units for name in weights] * (plain or _is_small(run))
    names = [
        *forward * _is_single(run),
        "loss",
        error,
        *deltas * _is_single(run),
        *slopes,
        *weights,
    ]
    return [name.translate(_PLAIN) for name in names] if plain else names


def trace_weights(run: GradientRun) -> int:
    return len(run.weights(0)) * _is_small(run)


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    run = cast(GradientRun, visit.run)
    working = run.working(visit.step)
    layers = working.layers[_first_layer(run) :] * _is_single(run)
    parts: list[Any] = [
        *(np.column_stack([layer.sums[0], layer.outputs[0]]).ravel() for layer in layers),
        [working.loss, run.state(visit.step).error],
        *(layer.deltas[0] for layer in layers),
        *(layer.slopes.ravel() for layer in working.layers * _is_small(run)),
        visit.after * (plain or _is_small(run)),
    ]
    return [*map(in_full, np.concatenate(parts).tolist())]


def _is_small(run: GradientRun) -> bool:
    return len(run.descent.start.weights) <= MOST_WEIGHTS


def _is_single(run: GradientRun) -> bool:
    return run.descent.batch == 1


def _first_layer(run: GradientRun) -> int:
    return 0 if _is_small(run) else -1
