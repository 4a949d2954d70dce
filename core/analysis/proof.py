"""The verdict and the mistake bound, in words."""

from core.analysis.names import point_name
from core.analysis.separability.verdict import Verdict
from core.data.dataset import Dataset
from core.learners.perceptron.run import Run
from core.text.numbers import counted, figure

MOST_NAMED = 6


def mistake_bound(run: Run, verdict: Verdict) -> float | None:
    """The bound, where the theorem holds: for separable points, from zero weights."""
    return None if any(run.rule.start or ()) else verdict.mistake_bound


def proof_text(dataset: Dataset, run: Run, verdict: Verdict) -> str:
    if verdict.separable is None:
        return "The numbers could not settle it within the work limit."
    if verdict.separable:
        found = "A separating line" if run.space.straight else "A line in the new features"
        return (
            f"{found}{'' if run.rule.bias else ' through the origin'} was checked on every point."
        )
    *others, last = names = [point_name(dataset, point) for point in verdict.witness]
    who = (
        f"{', '.join(others)} and {last}"
        if len(names) <= MOST_NAMED
        else counted(len(names), "point")
    )
    makes = f"{who} already make it impossible" if others else f"{last} alone makes it impossible"
    if not run.rule.bias:
        return f"{makes}: with the bias off, the origin lies in the hull of the y·x."
    if len(names) == 2:
        return f"{makes}: one place has both labels."
    return f"{makes}: the hulls of the two classes overlap."


def bound_text(run: Run, verdict: Verdict, updates: int) -> str:
    if not verdict.separable:
        return "The mistake bound holds only where a line exists."
    if any(run.rule.start or ()):
        return "The mistake bound holds only for a run that starts from zero weights."
    if verdict.mistake_bound is None or verdict.radius is None or verdict.gamma is None:
        return "The mistake bound is too large to work out."
    bound = verdict.mistake_bound
    where = (
        "R and γ are measured on (x, 1), with the best γ there, so γ is not the margin in the plane"
        if run.rule.bias
        else "With the bias off, R and γ are measured on x, so γ is the best margin"
    )
    best = "" if verdict.max_margin is None else f" ({figure(verdict.max_margin)})"
    return (
        f"(R/γ)² = ({figure(verdict.radius)} / {figure(verdict.gamma)})² ≈ "
        f"{f'{bound:,.0f}' if 100 <= bound < 1e15 else figure(bound)} updates at most; "
        f"{updates:,} made so far.\n{where}{best}."
    )
