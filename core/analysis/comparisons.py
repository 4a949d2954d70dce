"""Runs and lines that are kept to be compared with others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.history import Curve, curve_of
from core.analysis.margins import margin
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.transform import Line, Transform
from core.learners.perceptron.rule import Rule
from core.learners.perceptron.run import Run
from core.learners.perceptron.variants import Answer, variant_of
from core.progress import Progress
from core.text.numbers import figure


@dataclass(frozen=True, eq=False)
class Pin:
    """What is left of a run once it is pinned: not its log, which can be huge."""

    name: str
    dataset: Dataset
    """What its figures were measured on."""
    line: Line
    wrong: int
    margin: float | None
    updates: int | None = None
    """None for a line drawn by hand."""
    curve: Curve | None = None

    @classmethod
    def of(cls, name: str, dataset: Dataset, run: Run, progress: Progress) -> Pin:
        variant = variant_of(run, progress)
        answer = variant.at(run.steps) if variant else Answer(run.end.line, run.end.wrong)
        gap = plane_margin(run.points, answer.line, answer.wrong)
        return cls(
            name, dataset, answer.line, answer.wrong, gap, run.updates, curve_of(run, progress)
        )

    def is_of(self, dataset: Dataset) -> bool:
        ours, theirs = self.dataset.points, dataset.points
        return ours is theirs or (
            np.array_equal(ours.y, theirs.y) and np.array_equal(ours.x, theirs.x)
        )


def plane_margin(points: Points, line: Line, wrong: int) -> float | None:
    """The margin in the data's own units, so that standardised runs compare with raw ones."""
    if wrong:
        return None
    features = Points(line.space.expanded(points.x, on_paper=True), points.labels, points.rows)
    found = margin(features, np.array(line.own, float))
    return max(found[0], 0.0) if found else None


def describe(title: str, rule: Rule, transform: Transform) -> str:
    """A short name for some settings: what sets them apart, and the title of their data."""
    traits = {
        f"rate {figure(rule.rate)}": rule.rate != 1,
        rule.order: rule.order != "cyclic",
        f"0 is {rule.tie}": rule.tie != "mistake",
        "floats": rule.arithmetic == "float",
        "no bias": not rule.bias,
        "given start": any(rule.start or ()),
        f"from row {rule.first_row}": rule.first_row > 1,
        rule.variant: rule.variant != "plain",
        transform.expand or "hidden layer": bool(transform.expand or transform.hidden),
        "standardised": transform.standardize,
    }
    return ", ".join([*(name for name, applies in traits.items() if applies), title])


Setup = tuple[Rule, Transform]


def _rates(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    rule = replace(rule, start=None, arithmetic="exact")
    return (replace(rule, rate=1), transform), (replace(rule, rate=0.1), transform)


def _orders(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    return (replace(rule, order="cyclic"), transform), (replace(rule, order="shuffled"), transform)


def _scales(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    rule = replace(rule, start=None)
    return (rule, replace(transform, standardize=False)), (
        rule,
        replace(transform, standardize=True),
    )


CLASSICS: dict[str, Callable[[Rule, Transform], tuple[Setup, Setup]]] = {
    "Two rates": _rates,
    "Two orders": _orders,
    "Raw against standardised": _scales,
}
"""Each gives the settings to pin, and the settings to run beside them."""
