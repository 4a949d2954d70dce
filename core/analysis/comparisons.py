"""Runs and lines that are kept to be compared with others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.answer import Answer, Findings
from core.analysis.evaluation.evaluation import Evaluation
from core.analysis.plots.history import Curve, curve_of
from core.arrays import Ints
from core.data.classes import Takes
from core.data.dataset import Dataset
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.classifier import Classifier
from core.learners.common.learner import ManyRuns, Variant
from core.learners.common.rule import Rule
from core.learners.common.run import Run
from core.learners.registry import COURSES, DEFAULT_RULE, course_of, departures, learner_of, train
from core.progress import Progress

MOST_ORDERS = 1000
ORDERS_WORK = 2_000_000_000
"""Multiplications for one request of many orders: a few seconds' worth."""

type Setup = tuple[Rule, Transform]


@dataclass(frozen=True, eq=False)
class Pin:
    """What is left of a run once it is pinned: not its history, which can be huge."""

    name: str
    dataset: Dataset | None
    """What its figures were measured on; None where a file kept only the figures."""
    classifier: Classifier
    wrong: int | None
    """None where the targets are numbers."""
    margin: float | None
    """In the data's own units."""
    updates: int | None = None
    """None for a line drawn by hand."""
    curve: Curve | None = None
    loss: float | None = None
    setup: Setup | None = None
    """What would train it again."""

    @classmethod
    def of(cls, name: str, figures: Evaluation, updates: int | None = None) -> Pin:
        margin = figures.own_margin.distance if figures.own_margin else None
        wrong = figures.wrong if figures.dataset.points.targets is None else None
        loss = figures.moment.loss if figures.moment else None
        return cls(name, figures.dataset, figures.classifier, wrong, margin, updates, loss=loss)

    def name_on(self, title: str) -> str:
        """Without the title of its data, where that is the one on show."""
        return self.name.removesuffix(f", {title}")

    def caption(self, letter: str, title: str, dataset: Dataset) -> str:
        """For a legend or a table beside these points."""
        return f"{letter}{' (other points)' * (not self.is_of(dataset))}: {self.name_on(title)}"

    def is_of(self, dataset: Dataset) -> bool:
        if self.dataset is None:
            return False
        ours, theirs = self.dataset.points, dataset.points
        parts = ((each.classes, each.labels, each.x, each.targets) for each in (ours, theirs))
        return ours is theirs or all(map(np.array_equal, *parts))


def current_pin(answer: Answer, title: str) -> Pin:
    """The answer of the moment, as a row among the pins."""
    name = describe(title, answer.run.rule, answer.run.space.transform)
    if answer.variant and answer.shown is answer.learned:
        name = f"the run’s own weights, {name}"
    return Pin.of(name, answer.shown, answer.moment.updates)


def pin_run(
    title: str, dataset: Dataset, setup: Setup, beside: Rule | None, progress: Progress
) -> Pin:
    """`beside` another rule, it goes past its limit if it then converges: so updates compare."""
    points, (rule, transform) = dataset.points, setup
    if rule.takes is Takes.TWO and (points.classes > 2 or points.targets is not None):
        raise InputError("This comparison is for two classes.")
    if rule.takes is Takes.MANY and points.targets is not None:
        raise InputError("This comparison is for classes, and here the targets are numbers.")
    run = train(points, rule, transform, progress)
    variant = learner_of(rule).variant(run, progress)
    if beside and rule.finds_any_line and not (run.converged or variant):
        longer = replace(rule, passes=max(rule.passes, 2_000_000 // len(points)))
        run = further if (further := train(points, longer, transform, progress)).converged else run
    shown = Answer(dataset, run.end, Findings(variant=variant)).shown
    name = describe(title, rule, transform)
    if beside and type(beside) is not type(rule):
        told = rule.without("passes") if rule.passes == beside.passes else rule
        name = f"{learner_of(rule).title}, {describe(title, told, transform)}"
    pin = Pin.of(name, shown, run.updates)
    curve = curve_of(run, progress)
    if variant:
        curve = curve_of_variant(dataset, run, variant, curve.steps, progress)
    return replace(pin, curve=curve, setup=(run.rule, transform))


def curve_of_variant(
    dataset: Dataset, run: Run, variant: Variant, steps: Ints, progress: Progress
) -> Curve:
    """The variant's own wrong count, which is the one in the table."""
    counts: list[int] = []
    for step in (*steps[:-1].tolist(), run.steps):
        progress(len(counts) / len(steps))
        found = variant.at(step)
        counts.append(Evaluation("", found.classifier, dataset, run.space, found.moment).wrong)
    return Curve(steps, heights := np.array(counts, float), heights)


def describe(title: str, rule: Rule, transform: Transform) -> str:
    """A short name for some settings: what sets them apart, and the title of their data."""
    course = COURSES[course_of(rule)]
    # The variant first, since the end of a long name is cut off.
    changes = sorted(departures(rule).items(), key=lambda change: change[0] != "variant")
    words = [course.name] * (course.rule != DEFAULT_RULE) + [text for _, text in changes]
    words += [f"{transform.expand} features"] * bool(transform.expand)
    words += ["hidden layer"] * bool(transform.hidden)
    return ", ".join([*words, *["standardised"] * transform.standardize, title])


def orders_at_once(run: Run) -> int:
    """How many other orders of this run can be trained in a few seconds."""
    searched = run.steps if run.pass_steps else run.steps * len(run.points) // 2
    work = searched * run.count_cost // max(len(run.points), 1)
    return min(max(ORDERS_WORK // max(work, 1), 2), MOST_ORDERS)


def more_orders(run: Run, known: ManyRuns | None, progress: Progress) -> ManyRuns:
    """The orders that are known, and as many more as can be had at once."""
    first, trainer = len(known.updates) if known else 0, learner_of(run.rule).train_orders
    assert trainer
    new = trainer(run, range(first, min(first + orders_at_once(run), MOST_ORDERS)), progress)
    if known is None:
        return new
    return ManyRuns(
        *map(np.concatenate, zip(vars(known).values(), vars(new).values(), strict=True))
    )


def _rates(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    if rule.loss_name:
        tenfold = replace(rule, rate=float(f"{10 * rule.rate:.12g}"))
        return (tenfold, transform), (rule, transform)
    rule = rule.without("start", "arithmetic")
    return (replace(rule, rate=1), transform), (replace(rule, rate=0.1), transform)


def _orders(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    return (rule.changed(order="cyclic"), transform), (rule.changed(order="shuffled"), transform)


def _scales(rule: Rule, transform: Transform) -> tuple[Setup, Setup]:
    raw, standardised = (replace(transform, standardize=on) for on in (False, True))
    return (rule.without("start"), raw), (rule.without("start"), standardised)


def _losses(rule: Rule, transform: Transform) -> tuple[Setup, ...]:
    """On standardised features, which suit the usual rates, and for as many passes each."""
    *others, logistic = (COURSES[name].rule for name in ("adaline", "hinge", "logistic"))
    plain = replace(DEFAULT_RULE, passes=logistic.passes)
    rules = plain, plain.changed(variant="pocket"), *others, logistic
    return tuple((each, replace(transform, standardize=True)) for each in rules)


CLASSICS: dict[str, Callable[[Rule, Transform], tuple[Setup, ...]]] = {
    "Two rates": _rates,
    "Two orders": _orders,
    "Raw against standardised": _scales,
    "Perceptron, pocket, Adaline, hinge and logistic": _losses,
}
"""Each gives the settings to pin, and lastly the settings to run beside them."""
