"""The space in which a kernel is a dot product, and whether a line exists there."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from core.analysis.separability.judge import Verdict
from core.data.points import Points
from core.learners.common.run import Dual, Run
from core.text.decimals import Value, decimals_of

MOST_PRODUCTS, MOST_NUMBERS = 300, 2_000_000
"""A polynomial kernel's space is judged while it can be written out within these."""
MOST_IN_GRAM = 12
SURE_BOUND = 1e18
"""On rounded products, a line with a larger mistake bound may be due to the rounding."""


def space_name(dual: Dual) -> str:
    if dual.is_linear:
        return "the points’ own space"
    return f"the {'polynomial' if dual.degree else 'RBF'} kernel’s space"


def space_text(run: Run, dual: Dual) -> str:
    """What that space is."""
    if dual.is_linear:
        return "K is the plain dot product, so this is the perceptron itself, with w = Σ α·y·x."
    if not dual.degree:
        return (
            "That space has infinitely many dimensions. A line parts any points there, unless "
            "one place has both labels. Seen from here, it is curved."
        )
    if dual.constant < 0:
        return "With a constant below 0, K is the dot product of no space."
    size, most = dimensions(run, dual), "up to" if dual.constant else "exactly"
    return (
        f"That space has {size:,} dimensions: the products of {most} {dual.degree} features. "
        "Seen from here, a line there is curved."
    )


def gram_of(run: Run) -> tuple[tuple[Value, ...], ...]:
    """K of every pair of points, if they are few."""
    points, dual = range(len(run.points)), run.dual
    if dual is None or len(points) > MOST_IN_GRAM:
        return ()
    return tuple(tuple(dual.value(i, j) for j in points) for i in points)


def dimensions(run: Run, dual: Dual) -> int:
    inputs = run.features.x.shape[1] + bool(dual.constant)
    return math.comb(inputs + dual.degree - 1, dual.degree)


def kernel_verdict(run: Run, dual: Dual, judge: Callable[[Points], Verdict]) -> Verdict:
    """Only whether a line exists, and the points that forbid one."""
    points, size = run.features, dimensions(run, dual)
    if not dual.degree:
        return _by_place(points)
    if dual.constant < 0 or size > MOST_PRODUCTS or size * len(points) > MOST_NUMBERS:
        by_place = _by_place(points)
        return Verdict(None) if by_place.separable else by_place
    # Scaling a dimension changes no verdict, and whole numbers multiply without rounding.
    places = decimals_of(points.x)
    x = points.x if places is None else np.rint(points.x * 10**places)
    exact = places is not None and max(np.abs(x).max(initial=0), 1) < 2 ** (52 / dual.degree)
    x = x if exact else x / (np.abs(x).max(initial=0) or 1)
    x = np.column_stack([x, np.ones(len(x))]) if dual.constant else x
    factors = combinations_with_replacement(range(x.shape[1]), dual.degree)
    found = judge(replace(points, x=np.column_stack([x[:, f].prod(axis=1) for f in factors])))
    doubtful = found.separable and not exact and (found.mistake_bound or math.inf) > SURE_BOUND
    return Verdict(None) if doubtful else Verdict(found.separable, found.witness)


def _by_place(points: Points) -> Verdict:
    """A line exists unless one place has both labels."""
    first: dict[tuple[float, ...], int] = {}
    for point, place in enumerate(points.x.tolist()):
        if points.labels[other := first.setdefault(tuple(place), point)] != points.labels[point]:
            return Verdict(False, (other, point))
    return Verdict(True)
