"""The points and a grid of the plane, as an output with two inputs sees them."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Labels
from core.data.points import Points
from core.learners.common.classifier import Classifier
from core.learners.common.layers import neuron_names

MOST_POINTS, GRID_LINES, GRID_SPOTS = 150, 9, 33


@dataclass(frozen=True, eq=False)
class HiddenSpace:
    names: list[str]
    points: Floats
    labels: Labels
    grid: Floats
    """Lines, each a row of spots; none unless the data lies in a plane or on a line."""
    lines: Floats
    """For each output: its two weights, then its bias."""


def hidden_space(network: Classifier, points: Points) -> HiddenSpace | None:
    layers = network.layers
    if len(layers) < 2 or len(layers[-2].table) != 2 or not len(points):
        return None
    every = slice(None, None, len(points) // MOST_POINTS + 1)
    x, grid = points.x[every], _grid(points.x[every])
    seen = network.outputs(np.vstack([x, grid.reshape(-1, x.shape[1])]))[-2]
    names = neuron_names([len(layer.table) for layer in layers])[-2]
    bent = seen[len(x) :].reshape(-1, GRID_SPOTS, 2)
    return HiddenSpace(names, seen[: len(x)], points.labels[every], bent, layers[-1].table)


def _grid(x: Floats) -> Floats:
    """Over the box that holds the points."""
    along, across = np.meshgrid(np.linspace(0, 1, GRID_SPOTS), np.linspace(0, 1, GRID_LINES))
    rows = np.stack([along, across], axis=-1)
    if x.shape[1] > 2:
        return np.empty((0, GRID_SPOTS, x.shape[1]))
    shares = np.vstack([rows, rows[..., ::-1]]) if x.shape[1] == 2 else rows[:1, :, :1]
    return np.asarray(x.min(axis=0) + shares * np.ptp(x, axis=0))
