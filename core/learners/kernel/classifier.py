"""The score Σ α·y·K + b, for any spot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Labels
from core.data.points import NO_CLASS, Points
from core.learners.common.classifier import Classifier, Line
from core.learners.common.notation import weights_text
from core.learners.common.rule import Rule
from core.learners.kernel.rule import KernelRule
from core.text.decimals import Value

AT_ONCE = 2**16
"""Values of K that are held at a time."""
NOISE = 2e-15
"""The share of a score's terms that may be mere rounding."""


def kernel_table(rule: KernelRule, x: Floats, z: Floats) -> Floats:
    """K of each row of x with each row of z, in floats."""
    degree, constant = rule.polynomial
    if degree:
        table: Floats = (x @ z.T + constant) ** degree
        return table
    # About the middle, so that the squares lose no digits to an offset.
    x, z = (rows - z.mean(axis=0) for rows in (x, z))
    squared = (x * x).sum(axis=1)[:, None] + (z * z).sum(axis=1) - 2 * x @ z.T
    return np.asarray(np.exp(np.maximum(squared, 0) * -rule.gamma))


def _grid_columns(spots: Floats) -> int:
    """How many spots make a row, if they are a grid on the plane, row by row; else 0."""
    if spots.shape[1] != 2 or len(spots) < 100:
        return 0
    columns = int((spots[:, 1] != spots[0, 1]).argmax())
    if columns < 2 or len(spots) % columns:
        return 0
    across, up = (values.reshape(-1, columns) for values in spots.T)
    return columns * bool((across == across[0]).all() and (up == up[:, :1]).all())


def _rbf_on_grid(
    gamma: float, spots: Floats, columns: int, centres: Floats, pulls: Floats
) -> Floats:
    """There, K is a factor for the row times one for the column, which saves most exponentials."""
    across = np.exp(-gamma * (spots[:columns, :1] - centres[:, 0]) ** 2)
    up = np.exp(-gamma * (spots[::columns, 1:] - centres[:, 1]) ** 2)
    sums: Floats = ((up * pulls) @ across.T).ravel()
    return sums


@dataclass(frozen=True, eq=False)
class KernelSum(Classifier):
    """The weights are each point's α, then the bias."""

    rule: KernelRule
    points: Points
    """In the trained features."""
    exact_w: Callable[[Sequence[Value]], Sequence[Value]] | None
    """Σ α·y·x in the run's whole numbers, if it has such."""

    @property
    def exact(self) -> bool:
        return self.exact_w is not None

    @cached_property
    def alphas(self) -> Floats:
        # They are mostly the same few objects, which are slow to turn into floats.
        floats = {key: float(alpha) for key, alpha in {id(a): a for a in self.weights}.items()}
        return np.array([floats[id(alpha)] for alpha in self.weights[:-1]])

    @property
    def exists(self) -> bool:
        return self.line.exists if self.line else bool(self.alphas.any())

    @cached_property
    def line(self) -> Line | None:
        """w = Σ α·y·x, under the linear kernel."""
        if self.rule.kernel != "linear":
            return None
        x, y = self.points.x, self.points.y
        weights: list[Value] = ((self.alphas * y) @ x + 0.0).tolist()
        if self.exact_w:
            weights = list(self.exact_w(self.weights))
        return Line(self.space, (*weights, self.weights[-1]), exact=self.exact)

    def scores(self, x: Floats) -> Floats:
        if self.line:
            return self.line.scores(x)
        used, bias = np.flatnonzero(self.alphas), float(self.weights[-1])
        centres, pulls = self.points.x[used], (self.alphas * self.points.y)[used]
        spots, scores = self.space.features(x), np.full(len(x), bias)
        if not self.rule.polynomial[0] and (columns := _grid_columns(spots)):
            return _rbf_on_grid(self.rule.gamma, spots, columns, centres, pulls) + bias
        rows = max(AT_ONCE // max(len(used), 1), 1)
        for first in range(0, len(x) * bool(len(used)), rows):
            with np.errstate(over="ignore", invalid="ignore"):
                table = kernel_table(self.rule, spots[first : first + rows], centres)
                part = np.nan_to_num(table @ pulls + bias)
                if self.exact:
                    part[np.abs(part) <= (np.abs(table) @ np.abs(pulls) + abs(bias)) * NOISE] = 0
            scores[first : first + rows] = part
        return scores

    def text(self, rule: Rule, room: int) -> str:
        return weights_text(rule, self.weights, room) if len(self.points) else ""

    def predict(self, x: Floats) -> Labels:
        scores = self.scores(x)
        return np.where(scores == 0, np.int8(NO_CLASS), scores > 0)
