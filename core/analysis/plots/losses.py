"""Pictures of a loss: against y·score, and over two of the weights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Labels
from core.data.points import Points
from core.learners.common.run import Moment, Run
from core.progress import Progress, unwatched

USUAL_LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "perceptron": lambda margin: np.maximum(-margin, 0),
    "Adaline": lambda margin: (1 - margin) ** 2 / 2,
    "logistic": lambda margin: np.logaddexp(0, -margin),
    "hinge": lambda margin: np.maximum(1 - margin, 0),
}
OTHER = "this rule"
MOST_POINTS = 400
GRID, LEVELS, PATH_POINTS = 33, 12, 500
SURFACE_WORK = 300_000_000
"""Multiplications for the whole grid. Past this, the contours are of some of the points."""
FAR = 30
"""The view leaves out the part of a path whose loss is over so many times that of the start."""


@dataclass(frozen=True, eq=False)
class LossCurves:
    margins: Floats
    """Values of y·score."""
    losses: dict[str, Floats]
    own: str
    """The curve that the run's points lie on."""


def loss_curves(run: Run) -> LossCurves:
    """Wide enough for most points at the end of the run, so that the axes can hold still."""
    reached = placed_points(run.end).margins
    right = float(np.clip(np.ceil(np.percentile(reached, 90)) + 1, 3, 10)) if len(reached) else 3
    margins = np.arange(-3, right + 0.01, 1 / 16)
    losses = {name: loss(margins) for name, loss in USUAL_LOSSES.items()}
    ours = run.loss_of_scores(margins)
    own = next((name for name, each in losses.items() if np.allclose(each, ours)), OTHER)
    return LossCurves(margins, losses | {own: ours}, own)


class Placed(NamedTuple):
    margins: Floats
    losses: Floats
    labels: Labels


def placed_points(moment: Moment, which: Ints | None = None) -> Placed:
    """Each point's y·score and loss; of a large set, those of a sample."""
    points, classifier = moment.run.points, moment.classifier
    points = _some(points, MOST_POINTS) if which is None else points.take(which)
    return Placed(points.y * classifier.scores(points.x), classifier.losses(points), points.labels)


def _some(points: Points, most: int) -> Points:
    return points.take(np.linspace(0, len(points) - 1, min(most, len(points))).astype(np.int64))


@dataclass(frozen=True, eq=False)
class Surface:
    """The loss over two weights. The others are held where the run's loss was least."""

    axes: tuple[int, int]
    bounds: tuple[float, float, float, float]
    contours: list[list[Floats]]
    """For each level from the lowest, its lines."""
    updates: Ints
    path: Floats
    """The two weights after each of those counts of updates."""
    points: int
    """How many of the points the loss is of."""

    def holds(self, moment: Moment) -> bool:
        """Whether these weights are in view. After a blow-up they are far outside it."""
        (x, y), (left, right, bottom, top) = self.path_until(moment)[-1], self.bounds
        return bool(left <= x <= right and bottom <= y <= top)

    def path_until(self, moment: Moment) -> Floats:
        here = [float(moment.weights[axis]) for axis in self.axes]
        return np.vstack([self.path[self.updates < moment.updates], here])


def fitting_axes(run: Run, wanted: tuple[int, int]) -> tuple[int, int]:
    fits = wanted[0] != wanted[1] and all(0 <= axis < len(run.weights(0)) for axis in wanted)
    return wanted if fits else (0, 1)


def surface_of(run: Run, axes: tuple[int, int], progress: Progress = unwatched) -> Surface:
    import contourpy

    cost = run.count_cost / len(run.points)
    points = _some(run.points, int(np.clip(SURFACE_WORK / GRID**2 / cost, 20, 5000)))

    def loss(weights: Floats) -> float:
        return run.classifier(weights.tolist()).loss(points) or 0.0

    # Descent is fastest at first, so the first updates are all there and later ones thin out.
    spread = np.expm1(np.linspace(0, np.log1p(run.updates), PATH_POINTS))
    updates = np.unique(np.append(spread.round(), np.arange(min(run.updates, 150)))).astype(int)
    spots: list[Floats] = []
    heights, best = [], np.array(run.weights(0), float)
    for made in updates.tolist():
        progress(len(spots) / len(updates) / 2)
        weights = np.array(run.weights(made), float)
        spots.append(weights[[*axes]])
        heights.append(loss(weights))
        best = weights if heights[-1] <= min(heights) else best
    path = np.array(spots)
    near = path[np.array(heights) <= FAR * heights[0]]
    spare = np.maximum(0.3 * np.ptp(near, axis=0), max(0.25 * np.ptp(near, axis=0).max(), 0.1))
    across, up = np.linspace(near.min(axis=0) - spare, near.max(axis=0) + spare, GRID).T
    grid = np.empty((GRID, GRID))
    for row, column in np.ndindex(grid.shape):
        progress(0.5 + row / GRID / 2)
        best[[*axes]] = across[column], up[row]
        grid[row, column] = loss(best)
    generator = contourpy.contour_generator(across, up, grid, line_type="Separate")
    levels = np.unique(np.quantile(grid, np.linspace(0.08, 0.97, LEVELS) ** 2))
    contours = [[*map(np.asarray, generator.lines(level))] for level in levels]
    bounds = float(across[0]), float(across[-1]), float(up[0]), float(up[-1])
    return Surface(axes, bounds, contours, updates, path, len(points))
