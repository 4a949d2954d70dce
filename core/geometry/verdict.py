"""Whether a line can separate the points, with the proof either way."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.geometry.cloud import Cloud, rounded
from core.geometry.exact import Exact
from core.geometry.margin import mistake_bound, radius_of
from core.geometry.nearest import Arithmetic, Finding, Way, search
from core.geometry.work import OutOfWorkError, Work
from core.points import Points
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


def judge(points: Points, bias: bool = True, progress: Progress = unwatched) -> Verdict:
    """The verdict. A figure that the work limit or the range of floats denies is None."""
    verdict = Verdict(None)
    with np.errstate(all="ignore"), suppress(OutOfWorkError):
        for verdict in _verdicts(points, bias, Work(progress)):  # noqa: B007
            pass
    return verdict


def _verdicts(points: Points, bias: bool, work: Work) -> Iterator[Verdict]:
    """Ever fuller verdicts, so that what is proven stands if the work runs out."""
    if not len(points):
        return
    cloud = Cloud.of(points, bias)
    corral = np.unique([points.y.argmax(), points.y.argmin()])
    verdict = Verdict(True)

    # With a bias, a line can lie as far from a lone class as it likes: none is the best.
    if len(corral) == 2 or not bias:
        found = _find(cloud, corral, work, any_line=True)
        if found.way.line is None:
            yield _impossible(points, bias, found.way)
            return
        yield verdict
        if not _is_small(cloud):
            found = _find(cloud, found.way.corral, work)
        corral = found.way.corral
        verdict = _with_best(found, bias)
    yield verdict

    gamma = verdict.max_margin
    if bias:
        line = _find(replace(cloud, free_bias=False), corral, work).way.line
        gamma = None if line is None else 1 / math.hypot(*rounded(line))
    radius = radius_of(points, bias)
    bound = mistake_bound(radius, gamma) if gamma else None
    yield replace(verdict, radius=radius, gamma=gamma or None, mistake_bound=bound)


def _is_small(cloud: Cloud) -> bool:
    return len(cloud.z) <= FEW_FEATURES + 1


def _find(cloud: Cloud, corral: Ints, work: Work, any_line: bool = False) -> Finding:
    """A proven finding: in floats if they are called for and can prove it, and else exact."""
    attempts: list[Arithmetic] = [Exact(cloud, work)]
    if not _is_small(cloud):
        from core.geometry.floating import Floating  # It imports SciPy, which takes long.

        attempts.insert(0, Floating(cloud, work, level=any_line))
    for arithmetic in attempts:
        found = search(arithmetic, corral)
        if found.proven:
            return found
        corral = found.way.corral
    raise OutOfWorkError


def _impossible(points: Points, bias: bool, way: Way) -> Verdict:
    positive = points.y[way.corral] > 0
    meeting = rounded(way.shares)[positive] @ points.x[way.corral[positive]]
    witness = tuple(sorted(way.corral.tolist()))
    return Verdict(False, witness, meeting if bias else np.zeros_like(meeting))


def _with_best(found: Finding, bias: bool) -> Verdict:
    assert found.way.line is not None
    assert found.support is not None
    best = rounded(found.way.line) if bias else np.append(rounded(found.way.line), 0.0)
    if not np.isfinite(best).all():
        return Verdict(True)
    # In blocks, since one long `tolist` would keep every other thread waiting.
    blocks = np.array_split(found.support, 1 + len(found.support) // 100_000)
    support: list[int] = []
    for block in blocks:
        support += block.tolist()
    return Verdict(True, best=best, support=tuple(support), max_margin=1 / math.hypot(*best[:-1]))
