"""One step, worked as on paper."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import numpy as np

from core.data.dataset import Dataset
from core.data.names import point_name, point_names
from core.data.points import NO_CLASS, POSITIVE
from core.learners.common.classifier import class_of
from core.learners.common.mistakes.text.sums import answer_note, closing_notes, success_text
from core.learners.common.notation import label_text, weights_text
from core.learners.common.run import Moment, Visit
from core.learners.common.text.sums import (
    MOST_TERMS,
    RIGHT,
    WRONG,
    given_point,
    leading,
    signed,
    start_sums,
)
from core.learners.perceptron.run import PerceptronRun
from core.learners.perceptron.settings import PerceptronRule
from core.text.decimals import Value, decimal
from core.text.numbers import ALL_DIGITS, counted, equals, factor, figure, rounded, vector
from core.text.sums import Row, Span, Sums, times


def sums_of(moment: Moment, dataset: Dataset) -> Sums:
    rule, visit = cast(PerceptronRule, moment.run.rule), moment.visit
    if visit is None:
        return start_sums(moment, dataset)
    headline, rows, notes = (_batch if rule.batch else _single)(rule, visit, dataset)
    return Sums(headline, rows, " ".join(notes + closing_notes(moment)))


def question_of(visit: Visit, dataset: Dataset) -> Sums:
    rule = cast(PerceptronRule, visit.run.rule)
    band = "" if rule.band is None else f", band {figure(rule.band, ALL_DIGITS)}"
    rows = [
        ("now", [Span(weights_text(rule, visit.before, 60))]),
        ("rate", [Span(figure(rule.rate, ALL_DIGITS) + band)]),
    ]
    note = answer_note(visit.run)
    if rule.batch:
        return Sums(f"Pass {visit.step:,} is next: all the points at once", rows, note)
    name = point_name(dataset, visit.point)
    return Sums(f"{name} is next", [("point", given_point(visit, 6)), *rows], note)


def success_of(run: PerceptronRun) -> str:
    passes = run.end.passes
    if run.rule.variant == "averaged":
        return f"Converged after {counted(run.updates, 'update')}"
    if passes and run.rule.notation == "numpy":  # The usual tutorial program counts from 0.
        return f"{success_text(run)} (“iteration {passes - 1}”, counting from 0)"
    return success_text(run)


def result_of(visit: Visit) -> str:
    """What the test made of a single point."""
    if class_of(visit.score, visit.run.rule.tie_class) != visit.label:
        return WRONG
    return "in the band" if visit.updated else RIGHT


def _single(
    rule: PerceptronRule, visit: Visit, dataset: Dataset
) -> tuple[str, list[Row], list[str]]:
    digits, notes = _honest_digits(visit), []
    rows = [
        ("point", given_point(visit, digits)),
        ("score", _score(rule, visit, digits)),
        ("test", [*_test(rule, visit), Span(result_of(visit), "strong")]),
    ]
    if _rounding_decided(rule, visit):
        notes.append("The score is 0 but for float rounding, so rounding decided this tie.")
    elif visit.score == 0 and not visit.updated:
        notes.append(f"A score of 0 predicts {label_text(rule, visit.label)} under this rule.")
    if visit.updated:
        pull = [visit.y * value + 0 for value in (*leading(visit.x), 1)]
        rows += [*_update(rule, visit, pull, digits), ("now", _now(rule, visit))]
    return _headline(rule, visit, point_name(dataset, visit.point)), rows, notes


def _batch(
    rule: PerceptronRule, visit: Visit, dataset: Dataset
) -> tuple[str, list[Row], list[str]]:
    run, points = visit.run, visit.points
    state = "wrong" if rule.band is None else "wrong or in the band"
    if not visit.updated:
        return f"No point is {state}, so nothing changes", [], []
    step = decimal(rule.step_size) if run.exact else rule.step_size
    pull = [
        (after - before) / step for before, after in zip(visit.before, visit.after, strict=True)
    ]
    total = vector(pull[:-1], most=MOST_TERMS)
    if 1 < len(points) <= 4:
        terms = ([int(run.points.y[i]) * v + 0 for v in run.features_of(i)] for i in points)
        total = f"{' + '.join(_towards(term, 4) for term in terms)} {equals(pull[:-1])} {total}"
    rows = [("points", [Span(point_names(dataset, points.tolist()))]), ("Σ y·x", [Span(total)])]
    verb = "was" if len(points) == 1 else "were"
    headline = f"{counted(len(points), 'point')} {verb} {state}, so {_moves(rule)} once"
    return headline, rows + _update(rule, visit, pull, 4), []


def _moves(rule: PerceptronRule) -> str:
    weights = rule.symbols.weights
    return "the weights move" if weights == "weights" else f"{weights} moves"


def _headline(rule: PerceptronRule, visit: Visit, name: str) -> str:
    moves = _moves(rule)
    if not any(visit.x):
        moves = f"{rule.symbols.bias} moves" if rule.learns_bias else "0 is added"
    if not visit.updated and visit.score:
        return f"{name} is on its own side, so nothing changes"
    if rule.band and visit.y * visit.score >= 0:
        return f"{name} was within the band, so {moves}"
    if visit.score:
        return f"{name} was on the wrong side, so {moves}"
    where = "was on the line" if any(visit.before[:-1]) else "scored 0"
    return f"{name} {where}, " + (f"a mistake, so {moves}" if visit.updated else "which is right")


def _score(rule: PerceptronRule, visit: Visit, digits: int) -> list[Span]:
    pairs = list(zip(visit.before, visit.x, strict=False))
    shown = pairs if len(pairs) <= MOST_TERMS else pairs[:2]
    terms = [times(factor(w, digits), factor(x, digits)) for w, x in shown]
    text = " + ".join(terms + ["…"] * (shown != pairs))
    if rule.bias:
        bias = rule.symbols.written(visit.before)[-1]
        text += f" {'−' if rule.symbols.threshold else '+'} {factor(bias, digits)}"
    given = *leading(visit.before), visit.before[-1], *leading(visit.x)
    sign = "≈" if "≈" in (equals(given, digits), equals([visit.score])) else "="
    return [Span(f"{text} {sign} "), signed(figure(visit.score), visit.score)]


def _test(rule: PerceptronRule, visit: Visit) -> list[Span]:
    symbols = rule.symbols
    if rule.tie_class == NO_CLASS or rule.band is not None:
        product, name = visit.y * visit.score, "±score" if symbols.zero_one else "y·score"
        limit = f"{'≤' if visit.updated else '>'} {figure(rule.band or 0)}"
        return [Span(f"{name} {equals([product])} {figure(product)} {limit}: ")]
    output = class_of(visit.score, rule.tie_class)
    sign = ("<≥" if rule.tie_class == POSITIVE else "≤>")[output]
    test = f"score {sign} 0"
    if symbols.threshold and rule.bias:
        total = visit.score - visit.before[-1]
        test = f"{symbols.weights}·x {equals([total])} {figure(total)} {sign} {symbols.bias}"
    said = signed(label_text(rule, output), 1 if output == POSITIVE else -1)
    return [Span(f"{test}, so the output is "), said, Span(": ")]


def _towards(pull: Sequence[Value], digits: int) -> str:
    return vector(pull, digits, MOST_TERMS) if len(pull) > 1 else factor(pull[0], digits)


def _update(rule: PerceptronRule, visit: Visit, pull: Sequence[Value], digits: int) -> list[Row]:
    """`pull` is y·(x, 1), or the sum of those."""
    symbols = rule.symbols
    before, after = symbols.written(visit.before), symbols.written(visit.after)
    scale = "" if rule.rate == 1 else figure(decimal(rule.rate)), "2" * rule.doubled

    def row(symbol: str, part: slice, sign: str) -> list[Span]:
        return [
            Span(f"{symbol} = {vector(before[part], digits, MOST_TERMS)} {sign} "),
            Span(times(*scale, _towards(pull[part], digits)), "change"),
            Span(f" {equals((*leading(before[part]), *leading(after[part])), digits)} "),
            Span(vector(after[part], digits, MOST_TERMS), "strong"),
        ]

    rows = [("update", row(symbols.weights, slice(-1), "+"))]
    if rule.learns_bias:
        rows.append(("", row(symbols.bias, slice(-1, None), "−" if symbols.threshold else "+")))
    elif rule.bias:
        rows.append(("", [Span(f"{symbols.bias} is fixed at {figure(after[-1], digits)}")]))
    return rows


def _now(rule: PerceptronRule, visit: Visit) -> list[Span]:
    score = visit.score_after
    if class_of(score, rule.tie_class) != visit.label:
        result = "still wrong: not fixed yet"
    elif rule.band is not None and visit.y * score <= decimal(rule.band):
        result = "still in the band"
    else:
        result = "on its own side" if score else "right"
    return [Span(f"score {equals([score])} "), signed(figure(score), score), Span(f", {result}")]


def _honest_digits(visit: Visit) -> int:
    """The fewest digits with which the figures shown add up to the right side of 0."""
    if len(visit.x) > MOST_TERMS or equals((*visit.before, *visit.x)) == "=":
        return 4
    for digits in (4, 6, 9, 12):
        w, x = ([Fraction(rounded(v, digits)) for v in vs] for vs in (visit.before, visit.x))
        shown = sum((a * b for a, b in zip(w, x, strict=False)), w[-1])
        if (shown > 0, shown < 0) == (visit.score > 0, visit.score < 0):
            return digits
    return ALL_DIGITS


def _rounding_decided(rule: PerceptronRule, visit: Visit) -> bool:
    if isinstance(visit.score, Fraction):
        return False
    x = np.abs(np.array([*visit.x, rule.bias], float))
    size = (np.abs(np.array(visit.before, float)) + rule.rate * x) @ x
    return bool(0 < abs(visit.score) <= 1e-13 * size)
