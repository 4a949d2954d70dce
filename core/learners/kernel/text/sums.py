"""One step, worked as on paper: the score as Σ α·y·K, and the α that grows."""

from typing import cast

import numpy as np

from core.data.dataset import Dataset
from core.data.names import point_name
from core.learners.common.mistakes.text.sums import answer_note, closing_notes
from core.learners.common.run import Moment, Visit
from core.learners.common.text.sums import MOST_TERMS, RIGHT, WRONG, given_point, signed, start_sums
from core.learners.kernel.run import KernelRun
from core.text.decimals import Value, decimal
from core.text.numbers import ALL_DIGITS, equals, factor, figure, subscript, vector
from core.text.sums import Row, Span, Sums, times

MOST_WRITTEN = 4
"""Terms of a sum over the points. A longer one is cut short."""


def sums_of(moment: Moment, dataset: Dataset) -> Sums:
    run, visit = cast(KernelRun, moment.run), moment.visit
    if visit is None:
        sums = start_sums(moment, dataset)
        return Sums(sums.headline, [*sums.rows, _kernel(run)] if sums.rows else [], sums.note)
    product = visit.y * visit.score
    test = f"y·score {equals([product])} {figure(product)} {'≤' if visit.updated else '>'} 0: "
    rows = [
        ("point", given_point(visit, 4)),
        ("score", _score(run, visit)),
        ("test", [Span(test), Span(WRONG if visit.updated else RIGHT, "strong")]),
    ]
    if visit.updated:
        rows.append(("update", _update(run, visit)))
    if line := moment.classifier.line:
        rows.append(("so", _line(run, moment, line.weights[:-1])))
    return Sums(_headline(visit, dataset), rows, " ".join(closing_notes(moment)))


def question_of(visit: Visit, dataset: Dataset) -> Sums:
    run = cast(KernelRun, visit.run)
    rows = [
        ("point", given_point(visit, 6)),
        ("now", [Span(run.classifier(visit.before).text(run.rule, 200))]),
        _kernel(run),
        ("rate", [Span(figure(run.rule.rate, ALL_DIGITS))]),
    ]
    return Sums(f"{point_name(dataset, visit.point)} is next", rows, answer_note(run))


def _kernel(run: KernelRun) -> Row:
    return "kernel", [Span(f"K(x, z) = {run.rule.formula}")]


def _headline(visit: Visit, dataset: Dataset) -> str:
    name = point_name(dataset, visit.point)
    if not visit.updated:
        return f"{name} is on its own side, so nothing changes"
    return f"{name} {'was on the wrong side' if visit.score else 'scored 0'}, so its α grows"


def _used(run: KernelRun, updates: int) -> tuple[list[int], list[str]]:
    """The points whose terms are written out, and a last term that stands for the others."""
    used = np.flatnonzero(run.state(updates)[: len(run.points)]).tolist()
    if len(used) <= MOST_WRITTEN:
        return used, []
    return used[: MOST_WRITTEN - 1], [f"{len(used) - MOST_WRITTEN + 1:,} more"]


def _pull(run: KernelRun, weights: tuple[Value, ...], point: int) -> str:
    return times(figure(weights[point]), "(+1)" if run.points.y[point] > 0 else "(−1)")


def _score(run: KernelRun, visit: Visit) -> list[Span]:
    (used, rest), weights, bias = _used(run, visit.earlier), visit.before, run.rule.bias
    values = [run.arithmetic.kernel(j, visit.point) for j in used]
    terms = [times(_pull(run, weights, j), factor(k)) for j, k in zip(used, values, strict=True)]
    text = " + ".join([*(terms or ["0"]), *rest, *[factor(weights[-1])] * bias])
    sign = equals([*values, visit.score])
    head = f"Σ α·y·K{' + b' * bias} {equals(values)} {text} {sign} "
    return [Span(head), signed(figure(visit.score), visit.score)]


def _update(run: KernelRun, visit: Visit) -> list[Span]:
    rate = decimal(run.rule.rate)

    def grown(name: str, place: int, change: Value) -> list[Span]:
        before, after = visit.before[place], visit.after[place]
        return [
            Span(f"{name} = {figure(before)} + "),
            Span(factor(change), "change"),
            Span(f" {equals([before, after])} "),
            Span(figure(after), "strong"),
        ]

    alpha = grown(f"α{subscript(visit.point + 1)}", visit.point, rate)
    return [*alpha, Span(",  "), *grown("b", -1, rate * visit.y)] if run.rule.learns_bias else alpha


def _line(run: KernelRun, moment: Moment, w: tuple[Value, ...]) -> list[Span]:
    used, rest = _used(run, moment.updates)
    terms = [
        times(_pull(run, moment.weights, j), vector(run.features_of(j), most=MOST_TERMS))
        for j in used
    ]
    text = f"w = Σ α·y·x = {' + '.join([*(terms or ['0']), *rest])} {equals(w)} "
    return [Span(text), Span(vector(w, most=MOST_TERMS), "strong")]
