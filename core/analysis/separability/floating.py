"""Wolfe's method in floats: quick with many features, but its findings need proof."""

import numpy as np
from scipy.linalg import qr, qr_delete, qr_insert, solve_triangular

from core.analysis.separability.budget import Budget
from core.analysis.separability.search import Gap, anchors
from core.analysis.separability.signed_points import SignedPoints
from core.arrays import Floats, Ints, Numbers
from core.geometry.integers import rounding

NOISE = 1e-13
"""A share, or a length among features of size 1, that is taken for 0."""
CLOSE = 1000
"""A shortfall this large means that the gap is very short beside the spread of the points."""


class FloatSolver:
    """With `level` it evens out the features' scales, and finds some line rather than the best."""

    def __init__(self, signed: SignedPoints, budget: Budget, level: bool = False) -> None:
        self.signed, self.budget, self._level = signed, budget, level
        self.slack = 0.25 if level else 1e-6
        self._noise = NOISE if level else 0.0
        spread = (
            np.ptp(signed.features * signed.z[-1], axis=1) if signed.free_bias else signed.extent
        )
        # QR keeps the digits of small features only if the large ones come first.
        self._order = np.argsort(-spread)[: max(1, np.count_nonzero(spread))]
        self._scales = np.where(level & (spread > 0), spread, 1.0)[self._order, None]
        self._edges: list[tuple[int, int]] = []
        self._q: Numbers = np.eye(len(self._order))
        self._r: Numbers = np.empty((len(self._order), 0))

    def gap(self, active: Ints) -> Gap:
        hulls = self.signed.hulls(active)
        anchor = anchors(hulls)
        is_base = anchor == np.arange(len(active))
        bases, others = active[is_base], np.flatnonzero(~is_base)
        self._factor(active[others], active[anchor[others]])

        size = min(len(others), len(self._order))
        turned = (self._points(bases) / self._scales).sum(axis=1) @ self._q
        shares = is_base.astype(np.float64)
        if self._r.diagonal().all():
            amounts = solve_triangular(self._r[:size, :size], -turned[:size], check_finite=False)
            shares[others[:size]] = np.nan_to_num(amounts, posinf=0, neginf=0)
            shares -= np.bincount(anchor[others], shares[others], len(active))
        shares[np.abs(shares) < self._noise] = 0

        # Taken from Q, the gap is square to the edges however short it is. A mix would not be.
        gap = self._q[:, size:] @ turned[size:]
        line = np.zeros(len(self.signed.z))
        line[self._order] = len(bases) * gap / (gap @ gap) / self._scales[:, 0]
        if self.signed.free_bias:
            line[-1] = hulls[0] * (1 - line @ self.signed.z[:, active[0]])
        apart = np.linalg.norm(gap) > self._noise and np.isfinite(line).all()
        return Gap(active, shares, line if apart else None)

    def pick(self, shortfalls: Floats) -> int:
        """The worst point, unless the hulls are about to meet; then a middling one.

        The worst would shrink the gap so fast that the last shares were too small to prove.
        """
        if not self._level or shortfalls.max() < CLOSE:
            return int(shortfalls.argmax())
        wanting = np.flatnonzero(shortfalls > self.slack)
        return int(wanting[np.argsort(shortfalls[wanting])[len(wanting) // 2]])

    def proves_meeting(self, gap: Gap) -> bool:
        """Whether the true shares, those of the decimals, are positive whatever was rounded.

        They solve A·s = (0, …, 0, 1). For any R, they differ from R's last column by (I − RA)·s,
        and that is small when R is nearly A's inverse.
        """
        z = self.signed.z[:, gap.active]
        features = z[: len(self.signed.features)]
        labels = z[len(features) :]
        # A feature that is the same all over the active set adds no equation to that of the labels.
        idle = features[:, :1] * z[-1, 0] * z[-1] if self.signed.free_bias else 0
        matrix = np.vstack([features[(features != idle).any(axis=1)], labels, np.ones(z.shape[1])])
        try:
            inverse = np.linalg.inv(matrix)
        except np.linalg.LinAlgError:
            return False
        sizes = np.abs(inverse) @ (np.abs(matrix) + np.finfo(np.float64).tiny)
        error = np.abs(np.eye(len(matrix)) - inverse @ matrix) + rounding(len(matrix)) * sizes
        shares = inverse[:, -1]
        return bool(shares.min() > 2 * error.sum(axis=1).max() * np.abs(shares).max())

    def _points(self, which: Ints) -> Floats:
        return self.signed.z[np.ix_(self._order, which)]

    def _factor(self, tips: Ints, tails: Ints) -> None:
        """Bring the QR factors up to these edges. Mostly one edge has come or gone."""
        old, new = self._edges, list(zip(tips.tolist(), tails.tolist(), strict=True))
        same = next((i for i, edge in enumerate(new) if old[i : i + 1] != [edge]), len(new))
        q, r = self._q, self._r
        self.budget.spend(4 * q.size + 3e5)
        if old and old == new[:-1]:
            edge = (self._points(tips[-1:]) - self._points(tails[-1:])) / self._scales
            q, r = qr_insert(q, r, edge, same, "col", overwrite_qru=True, check_finite=False)
        elif new and new == old[:same] + old[same + 1 :]:
            q, r = qr_delete(q, r, same, 1, "col", overwrite_qr=True, check_finite=False)
        else:
            self.budget.spend(q.size * len(new) / 4)
            edges = (self._points(tips) - self._points(tails)) / self._scales
            # Unlike NumPy's, this QR lets the window's thread run meanwhile.
            q, r = map(np.asfortranarray, qr(edges, check_finite=False))
        self._edges, self._q, self._r = new, q, r
