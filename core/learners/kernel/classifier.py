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
from core.learners.kernel.settings import KernelRule
from core.text.decimals import Value

AT_ONCE = 2**16
"""Values of K that are held at a time."""
TINY = 1e-300
NOISE = 2e-15
"""The share of a score's terms that may be mere rounding."""


def kernel_table(rule: KernelRule, x: Floats, z: Floats) -> Floats:
    """K of each row of x with each row of z, in floats."""
    degree, constant = rule.polynomial
    if degree:
        table: Floats = (x @ z.T + constant) ** degree
        return table
    return np.asarray(np.exp(_squared_distances(x, z) * -rule.gamma))


def _squared_distances(x: Floats, z: Floats) -> Floats:
    x, z = x - z[:1], z - z[:1]  # So that the squares lose no digits to an offset.
    squared: Floats = (x * x).sum(axis=1)[:, None] + (z * z).sum(axis=1) - 2 * x @ z.T
    return squared.clip(min=0)


def _far_scores(gamma: float, spots: Floats, centres: Floats, pulls: Floats) -> Floats:
    """Far from all points, every K is too small for a float. The sum's sign can still be had."""
    squared = _squared_distances(spots, centres)
    nearest = squared.min(axis=1, keepdims=True)
    signs: Floats = np.sign(np.exp(-gamma * (squared - nearest)) @ pulls)
    return signs * TINY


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
        if not self.exact:
            return np.array(self.weights[:-1], float)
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
        if not len(used):
            return np.full(len(x), bias)
        centres, pulls = self.points.x[used], (self.alphas * self.points.y)[used]
        spots, rule, is_rbf = self.space.features(x), self.rule, self.rule.kernel == "rbf"
        scores, rows = np.empty(len(x)), max(AT_ONCE // len(used), 1)
        if columns := is_rbf and _grid_columns(spots):
            scores = _rbf_on_grid(rule.gamma, spots, columns, centres, pulls) + bias
        for first in range(0, 0 if columns else len(x), rows):
            with np.errstate(over="ignore", invalid="ignore"):
                table = kernel_table(rule, spots[first : first + rows], centres)
                part = np.nan_to_num(table @ pulls + bias)
                if self.exact:
                    part[np.abs(part) <= (np.abs(table) @ np.abs(pulls) + abs(bias)) * NOISE] = 0
            scores[first : first + rows] = part
        far = np.flatnonzero(np.abs(scores) < TINY) if is_rbf and not bias else used[:0]
        for first in range(0, len(far), rows):
            some = far[first : first + rows]
            scores[some] = _far_scores(rule.gamma, spots[some], centres, pulls)
        return scores

    def text(self, rule: Rule, room: int) -> str:
        return weights_text(rule, self.weights, room) if len(self.points) else ""

    def predict(self, x: Floats) -> Labels:
        scores = self.scores(x)
        return np.where(scores == 0, np.int8(NO_CLASS), scores > 0)
