"""One visit, worked as on paper."""

from fractions import Fraction

import numpy as np

from core.analysis.names import label_of_sign, label_text, point_name, weights_text
from core.data.dataset import Dataset
from core.learners.perceptron.rule import TIES, Rule
from core.learners.perceptron.run import Moment, Visit
from core.text.decimals import Value, decimal
from core.text.numbers import ALL_DIGITS, counted, equals, factor, figure, rounded, vector
from core.text.sums import Span, Sums

MOST_TERMS = 5
MOST_COMPARED = 5000
"""In a larger set, nobody follows which points an update broke."""


def output(rule: Rule, score: Value) -> int:
    """The class that a score predicts: +1, −1, or 0 for neither."""
    return 1 if score > 0 else -1 if score < 0 else TIES[rule.tie]


def sums_of(moment: Moment, dataset: Dataset) -> Sums:
    rule, visit = moment.run.rule, moment.visit
    if not len(moment.run.points):
        return Sums("Nothing to learn from yet", note="The sums of each step will appear here.")
    if visit is None:
        return _start(moment, dataset)
    digits, score = _honest_digits(visit), visit.score
    rows = [
        ("point", _point(rule, visit.x, visit.y, digits)),
        ("score", _score(rule, visit, digits)),
        ("test", _test(rule, visit)),
    ]
    notes = []
    if _rounding_decided(rule, visit):
        notes.append("The score is 0 but for float rounding, so rounding decided this tie.")
    elif score == 0 and not visit.updated:
        notes.append(
            f"A score of 0 predicts {label_text(rule, label_of_sign(visit.y))} under this rule."
        )
    if visit.updated:
        rows += _update(rule, visit, digits)
        if broken := _broken(moment):
            notes.append(f"The update made {counted(broken, 'other point')} wrong.")
    if moment.stop and moment.run.converged:
        why = "A whole pass made no update" if rule.has_passes else "No point is wrong"
        notes.append(f"{why}, so the run is over.")
    if moment.run.space.mean is not None:
        notes.append("These sums are in standardised units.")
    return Sums(_headline(rule, visit, point_name(dataset, visit.point)), rows, " ".join(notes))


def question_of(moment: Moment, dataset: Dataset) -> Sums:
    """The next visit, without its outcome."""
    rule, visit = moment.run.rule, moment.run.at(moment.step + 1).visit
    assert visit is not None
    rows = [
        ("point", _point(rule, visit.x, visit.y, 6)),
        ("now", [Span(weights_text(rule, moment.weights, 60))]),
        ("rate", [Span(figure(rule.rate, ALL_DIGITS))]),
    ]
    note = (
        ""
        if moment.run.space.mean is None
        else "Answer in these standardised units, to three decimals."
    )
    return Sums(f"{point_name(dataset, visit.point)} is next", rows, note)


def _start(moment: Moment, dataset: Dataset) -> Sums:
    rule = moment.run.rule
    rows = [("start", [Span(weights_text(rule, moment.weights), "strong")])]
    if first := moment.run.at(1).visit:
        rows.append(("first", [Span(point_name(dataset, first.point))]))
    if any(moment.weights):
        return Sums("Ready to start from the given weights", rows)
    note = "With all weights at 0 every point scores 0, so there is no line yet."
    return Sums("Ready: press Step or Play", rows, note)


def _headline(rule: Rule, visit: Visit, name: str) -> str:
    weights = rule.symbols.weights
    moves = "the weights move" if weights == "weights" else f"{weights} moves"
    if not any(visit.x):
        moves = f"{rule.symbols.bias} moves" if rule.bias else "0 is added"
    if visit.score == 0:
        where = "was on the line" if any(visit.before[:-1]) else "scored 0"
        return f"{name} {where}, " + (
            f"a mistake, so {moves}" if visit.updated else "which is right"
        )
    if visit.updated:
        return f"{name} was on the wrong side, so {moves}"
    return f"{name} is on its own side, so nothing changes"


def _signed(text: str, sign: Value) -> Span:
    return Span(text, "positive" if sign > 0 else "negative" if sign < 0 else "strong")


def _point(rule: Rule, x: tuple[Value, ...], y: int, digits: int) -> list[Span]:
    name = "target" if rule.symbols.zero_one else "y"
    given = f"x {equals(x, digits)} {vector(x, digits, MOST_TERMS)}, {name} = "
    return [Span(given), _signed(label_text(rule, label_of_sign(y)), y)]


def _score(rule: Rule, visit: Visit, digits: int) -> list[Span]:
    pairs = list(zip(visit.before, visit.x, strict=False))
    shown = pairs if len(pairs) <= MOST_TERMS else pairs[:2]
    terms = [f"{factor(w, digits)}·{factor(x, digits)}" for w, x in shown]
    terms += ["…"] * (shown != pairs) + [factor(visit.before[-1], digits)] * rule.bias
    sign = "≈" if "≈" in (equals((*visit.before, *visit.x), digits), equals([visit.score])) else "="
    return [Span(f"{' + '.join(terms)} {sign} "), _signed(figure(visit.score), visit.score)]


def _test(rule: Rule, visit: Visit) -> list[Span]:
    outcome = Span("wrong" if visit.updated else "right", "strong")
    if rule.tie == "mistake":
        product = visit.y * visit.score
        sign = "≤" if visit.updated else ">"
        name = "±score" if rule.symbols.zero_one else "y·score"
        return [Span(f"{name} {equals([product])} {figure(product)} {sign} 0: "), outcome]
    predicted = output(rule, visit.score)
    signs = {1: "≥", -1: "<"} if rule.tie == "positive" else {1: ">", -1: "≤"}
    said = _signed(label_text(rule, label_of_sign(predicted)), predicted)
    return [Span(f"score {signs[predicted]} 0, so the output is "), said, Span(": "), outcome]


def _update(rule: Rule, visit: Visit, digits: int) -> list[tuple[str, list[Span]]]:
    before, after, times = visit.before, visit.after, ""
    if rule.rate != 1:
        times = f"{figure(decimal(rule.rate))}·"
    pull = [visit.y * value + 0 for value in visit.x]
    towards = vector(pull, digits, MOST_TERMS) if len(pull) > 1 else factor(pull[0], digits)

    def row(symbol: str, part: slice, change: str) -> list[Span]:
        return [
            Span(f"{symbol} = {vector(before[part], digits, MOST_TERMS)} + "),
            Span(times + change, "change"),
            Span(f" {equals((*before[part], *after[part]), digits)} "),
            Span(vector(after[part], digits, MOST_TERMS), "strong"),
        ]

    rows = [("update", row(rule.symbols.weights, slice(-1), towards))]
    if rule.bias:
        rows.append(("", row(rule.symbols.bias, slice(-1, None), factor(visit.y))))
    score = visit.score_after
    result = "right" if output(rule, score) == visit.y else "still wrong: not fixed yet"
    if score and result == "right":
        result = "on its own side"
    now = [Span(f"score {equals([score])} "), _signed(figure(score), score), Span(f", {result}")]
    return [*rows, ("now", now)]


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


def _rounding_decided(rule: Rule, visit: Visit) -> bool:
    if isinstance(visit.score, Fraction):
        return False
    x = np.abs(np.array([*visit.x, rule.bias], float))
    size = (np.abs(np.array(visit.before, float)) + rule.rate * x) @ x
    return bool(0 < abs(visit.score) <= 1e-13 * size)


def _broken(moment: Moment) -> int:
    """How many points were right before this update and are wrong after it."""
    run = moment.run
    if len(run.points) > MOST_COMPARED:
        return 0
    earlier = run.wrong_points(moment.updates - 1)
    return len(set(moment.wrong_points.tolist()).difference(earlier.tolist()))
