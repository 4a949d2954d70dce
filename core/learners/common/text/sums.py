"""The parts of the sums that are alike for all learners."""

from collections.abc import Sequence

from core.data.dataset import Dataset
from core.data.names import point_name
from core.learners.common.notation import label_text, weights_text
from core.learners.common.run import Moment, Visit
from core.text.decimals import Value
from core.text.numbers import equals, vector
from core.text.sums import Span, Sums

MOST_TERMS = 5
RESULT, WRONG, RIGHT = "result", "wrong", "right"
"""A column of the trace, and what it says of a visit."""


def leading(values: Sequence[Value]) -> Sequence[Value]:
    """As many as decide how a vector is written, where a picture has hundreds."""
    return values[: MOST_TERMS + 1]


def signed(text: str, sign: Value) -> Span:
    """In the colour of the class that has this sign."""
    return Span(text, "positive" if sign > 0 else "negative" if sign < 0 else "strong")


def given_point(visit: Visit, digits: int) -> list[Span]:
    """The point and its label; behind a hidden layer, also what that makes of it."""

    def named(name: str, values: tuple[Value, ...]) -> str:
        return f"{name} {equals(leading(values), digits)} {vector(values, digits, MOST_TERMS)}"

    run, rule = visit.run, visit.run.rule
    text = named("x", visit.x)
    if run.space.transform.hidden:
        text = f"{named('x', tuple(run.points.x[visit.point].tolist()))} → {named('h', visit.x)}"
    name = "target" if rule.symbols.zero_one else "y"
    return [Span(f"{text}, {name} = "), signed(label_text(rule, visit.label), visit.y)]


def start_sums(moment: Moment, dataset: Dataset) -> Sums:
    """Before the first step."""
    if not len(moment.run.points):
        return Sums("Nothing to learn from yet", note="The sums of each step will appear here.")
    rule, classifier = moment.run.rule, moment.classifier
    start = classifier.text(rule, 100) if classifier.parts else weights_text(rule, moment.weights)
    rows = [("start", [Span(start, "strong")])]
    if (first := moment.run.at(1).visit) and first.single:
        rows.append(("first", [Span(point_name(dataset, first.point))]))
    if any(moment.weights):
        return Sums("Ready to start from the given weights", rows)
    note = "With all weights at 0 every point scores 0, so there is no line yet."
    return Sums("Ready: press Step or Play", rows, note)
