"""The verdict on a run's points: whether a line exists that its rule could reach."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.analysis.separability.judge import Verdict, judge
from core.analysis.verdict.kernel_space import kernel_verdict
from core.arrays import Floats
from core.data.points import NEGATIVE, POSITIVE, Points
from core.learners.common.rule import Need
from core.learners.common.run import Run
from core.progress import Progress, unwatched
from core.text.decimals import decimals_of


def has_verdict(run: Run) -> bool:
    return bool(run.offers & {Need.LINE, Need.KERNEL})


def held_bias(run: Run) -> float | None:
    """The value that the bias keeps throughout; None if it is learned."""
    return None if run.rule.learns_bias else float(run.weights(0)[-1])


def verdict_key(run: Run) -> object:
    """Runs with equal keys have the same verdict."""
    return (
        run.points,
        run.space.transform,
        held_bias(run),
        run.dual and (run.dual.degree, run.dual.constant),
    )


def verdict_of(run: Run, progress: Progress = unwatched) -> Verdict:
    """Whether a line exists is judged on the typed values; its figures, in the trained features."""
    if run.dual and not run.dual.is_linear:
        return kernel_verdict(
            run, run.dual, partial(_judge, bias=held_bias(run), progress=progress)
        )
    bias, space, typed = held_bias(run), run.space, _unrounded(run)
    if typed is None:
        return _judge(run.features, bias, progress)
    verdict = _judge(replace(run.points, x=typed), bias, progress)
    if verdict.separable:
        measured = _judge(run.features, bias, progress)
        return measured if measured.separable else Verdict(True)
    if bias is None and verdict.meeting is not None and space.mean is not None:
        return replace(verdict, meeting=space.scaled(verdict.meeting))
    return verdict if bias == 0 else replace(verdict, meeting=None)


def _unrounded(run: Run) -> Floats | None:
    """Where the trained features are rounded: values without that fault, and the same verdict."""
    space, x, free = run.space, run.points.x, run.rule.learns_bias
    if not len(x):
        return None
    if free and space.transform.expand and space.loses_digits(x):
        # With a bias, moving all the points alike changes nothing, and makes their products short.
        whole = _whole(x)
        return space.expanded(x if whole is None else whole - whole[0])
    if space.mean is None:
        return None
    raw = space.expanded(x)
    if free:
        return raw
    # The origin lies at the mean, and n·x − Σx is a whole multiple of the way from there.
    whole = _whole(raw)
    return None if whole is None else len(whole) * whole - whole.sum(axis=0)


def _whole(x: Floats) -> Floats | None:
    """The values as whole numbers that floats can add up exactly, if there are such."""
    places = decimals_of(x)
    if places is None or np.abs(x).max() * 10**places * len(x) >= 2**52:
        return None
    whole: Floats = np.rint(x * 10**places)
    return whole


def _judge(points: Points, bias: float | None, progress: Progress) -> Verdict:
    if not bias or not len(points):
        return judge(points, bias is None, progress)
    # The weights can make up for any size of a fixed bias, so all it says is the origin's side.
    free, size = judge(points, True, progress), len(points)
    if not free.separable:
        return free
    if free.best is not None and free.best[-1] * bias > 0:
        return replace(free, radius=None, gamma=None, mistake_bound=None, direction=None)
    labels = np.append(points.labels, np.int8(POSITIVE if bias > 0 else NEGATIVE))
    x = np.vstack([points.x, np.zeros(points.x.shape[1])])
    found = judge(Points(x, labels, np.arange(size + 1)), True, progress)
    witness = tuple(point for point in found.witness if point < size)
    return Verdict(found.separable, witness, found.meeting)
