"""Whether a line can separate the points, with the proof either way."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.evaluation.margins import mistake_bound, radius_of
from core.analysis.separability.budget import Budget, BudgetSpentError
from core.analysis.separability.exact import ExactSolver
from core.analysis.separability.search import Gap, SearchResult, Solver, search
from core.analysis.separability.signed_points import SignedPoints, rounded
from core.arrays import Floats, Ints
from core.data.points import Points
from core.progress import Progress, unwatched

FEW_FEATURES = 10
"""Up to here exact arithmetic is quick enough to be used from the start."""


@dataclass(frozen=True, eq=False)
class Verdict:
    separable: bool | None
    """None where it is too close to tell, or there are no points."""
    witness: tuple[int, ...] = ()
    """The few points that already make a line impossible."""
    meeting: Floats | None = None
    """A spot in the hulls of both classes of the witness. With the bias off, the origin."""
    best: Floats | None = None
    """The maximum-margin line (weights…, bias), on which the support points score ±1."""
    support: tuple[int, ...] = ()
    max_margin: float | None = None
    """The distance from the best line to its support points."""
    radius: float | None = None
    gamma: float | None = None
    """The best margin on (x, 1), or on x with the bias off. So is the radius measured."""
    mistake_bound: float | None = None
    direction: Floats | None = None
    """w*: the weights and bias, of length 1, that have the margin gamma."""


def judge(points: Points, bias: bool = True, progress: Progress = unwatched) -> Verdict:
    """The verdict. A figure that the work limit or the range of floats denies is None."""
    verdict = Verdict(None)
    with np.errstate(all="ignore"), suppress(BudgetSpentError):
        for verdict in _verdicts(points, bias, Budget(progress)):  # noqa: B007
            pass
    return verdict


def _verdicts(points: Points, bias: bool, budget: Budget) -> Iterator[Verdict]:
    """Ever fuller verdicts, so that what is proven stands if the work runs out."""
    if not len(points):
        return
    signed = SignedPoints.of(points, bias)
    active = np.unique([points.y.argmax(), points.y.argmin()])
    verdict = Verdict(True)

    # With a bias, a line can lie as far from a lone class as it likes: none is the best.
    if len(active) == 2 or not bias:
        found = _find(signed, active, budget, any_line=True)
        if found.gap.line is None:
            yield _impossible(points, bias, found.gap)
            return
        yield verdict
        if not _is_small(signed):
            found = _find(signed, found.gap.active, budget)
        active = found.gap.active
        verdict = _with_best(found, bias)
    yield verdict

    widest = verdict.best
    if bias:
        line = _find(replace(signed, free_bias=False), active, budget).gap.line
        widest = None if line is None else rounded(line)
    verdict = replace(verdict, radius=(radius := radius_of(points, bias)))
    if widest is not None and (gamma := 1 / math.hypot(*widest)):
        bound = mistake_bound(radius, gamma)
        verdict = replace(verdict, gamma=gamma, mistake_bound=bound, direction=widest * gamma)
    yield verdict


def _is_small(signed: SignedPoints) -> bool:
    return len(signed.z) <= FEW_FEATURES + 1


def _find(
    signed: SignedPoints, active: Ints, budget: Budget, any_line: bool = False
) -> SearchResult:
    """A proven finding: in floats if they are called for and can prove it, and else exact."""
    attempts: list[Solver] = [ExactSolver(signed, budget)]
    if not _is_small(signed):
        from core.analysis.separability.floating import (
            FloatSolver,  # It imports SciPy, which takes long.
        )

        attempts.insert(0, FloatSolver(signed, budget, level=any_line))
    for solver in attempts:
        found = search(solver, active)
        if found.proven:
            return found
        active = found.gap.active
    raise BudgetSpentError


def _impossible(points: Points, bias: bool, gap: Gap) -> Verdict:
    positive = points.y[gap.active] > 0
    meeting = rounded(gap.shares)[positive] @ points.x[gap.active[positive]]
    witness = tuple(sorted(gap.active.tolist()))
    return Verdict(False, witness, meeting if bias else np.zeros_like(meeting))


def _with_best(found: SearchResult, bias: bool) -> Verdict:
    assert found.gap.line is not None
    assert found.support is not None
    best = rounded(found.gap.line) if bias else np.append(rounded(found.gap.line), 0.0)
    if not np.isfinite(best).all():
        return Verdict(True)
    # In blocks, since one long `tolist` would keep every other thread waiting.
    blocks = np.array_split(found.support, 1 + len(found.support) // 100_000)
    support: list[int] = []
    for block in blocks:
        support += block.tolist()
    return Verdict(True, best=best, support=tuple(support), max_margin=1 / math.hypot(*best[:-1]))
