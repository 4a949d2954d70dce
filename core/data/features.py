"""Which columns can be features, which make poor ones, and how words become numbers."""

import re
from functools import lru_cache

import numpy as np

from core.arrays import Mask, Numbers
from core.data.table import Column, Table
from core.text.cells import TRUTHS, fold, is_number

MOST_WORDS = 50
"""In a column that can be a feature."""
_FEW_WORDS = 12
"""In a column that is a feature by default."""

_YES_NO = [("yes", "no"), ("y", "n"), ("t", "f"), ("ja", "nein"), ("oui", "non"), ("sim", "não")]
_YES_NO += [("sí", "no"), ("si", "no"), ("wahr", "falsch"), ("vrai", "faux")]
_COUNTER_NAME = re.compile(
    r"[gikn]|n[or]\.?|num(ber)?|s\.? ?no\.?|((data ?)?point|pt|sample|example|obs(ervation)?|case"
    r"|item|pattern|student|person|subject|patient|participant|instance|game|training example)"
    r"( ?(number|no\.?|nr\.?|#|[ikn]))?"
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|idx)|id[ _.-].*|index|unnamed: \d+|#|rk|row ?(names?|number)?)"
    r"|.*[a-z]I[dD]"
)
_DATE_NAME = re.compile(
    r"(?i:(.*[ _.-])?(date(time)?|timestamp|datum|fecha)([ _.-].*)?)|.*[a-z]Date"
)
_BIAS_NAME = re.compile(
    r"([xiuap]|input) ?_?0( ?[=(].*)?|(.*[ _(])?bias([ _)].*)?|const(ant)?|intercept|ones?|dummy"
)
_NUMBERED_NAME = re.compile(
    r"(?P<stem>(?!column )\D+?)[ _]?\d+|(?P<kind>label|class|target|out(put)?)[ _.-].+"
)
GATE_NAME = re.compile(r"n?and|x?n?or")


def holds_numbers(column: Column) -> bool:
    """In a table with no rows, any column may."""
    return not len(column.numbers) or (column.numeric and not column.blank)


def holds_words(column: Column) -> bool:
    """Whether a column has a few words and no number."""
    if not np.isnan(column.numbers[:1]).all():
        return False  # Quick, for it is asked of every column after each edit.
    classes = None if column.numeric else column.classes
    return bool(classes and len(classes) <= MOST_WORDS and not any(map(is_number, classes)))


def as_features(column: Column) -> tuple[Column, ...]:
    """Numbers as they are, yes and no as 1 and 0, and other words as a 0/1 feature each."""
    return _word_features(column) if holds_words(column) else (column,)


@lru_cache(maxsize=32)
def _word_features(column: Column) -> tuple[Column, ...]:
    def feature(name: str, ones: Mask) -> Column:
        return Column.of_numbers(name, np.where(column.missing, np.nan, ones))

    if yes := _yes(column):
        return (feature(column.name, column.matches(yes)),)
    return tuple(feature(f"{column.name} = {word}", column.matches(word)) for word in column.values)


def _yes(column: Column) -> str | None:
    """The word for yes, if the column says only yes and no."""
    words = set(map(fold, column.values))
    if words <= {"yes", "no"}:
        return "yes"
    return next((pair[0] for pair in _YES_NO if words == set(pair)), None)


def is_unit(numbers: Numbers) -> bool:
    """Whether all are 1, or all are −1, as the input of a bias is."""
    return bool(len(numbers) and abs(numbers[0]) == 1 and (numbers == numbers[0]).all())


def is_bias_input(column: Column) -> bool:
    named = _BIAS_NAME.fullmatch(fold(column.name))
    return bool(named) and is_unit(column.numbers[~column.missing])


def poor_features(table: Table, label: int | None, bias: bool = True) -> dict[int, str]:
    """The columns beside the label that are not features by default, each with the reason."""
    others = {index: column for index, column in enumerate(table.columns) if index != label}
    reasons = {index: reason for index, column in others.items() if (reason := _fault(column))}

    def left() -> list[int]:
        return [index for index in others if index not in reasons]

    def set_aside(indices: list[int], reason: str) -> None:
        if len(indices) < len(left()):
            reasons.update(dict.fromkeys(indices, reason))

    if bias:
        set_aside([i for i in left() if is_bias_input(others[i])], "the bias input")
    if label is not None:
        siblings = [i for i in left() if _is_sibling(others[i], table.columns[label])]
        set_aside(siblings, "another label")
    numbers = [index for index in left() if holds_numbers(others[index])]
    for index in numbers:
        # After the first column, only a name as plain as `Example` tells a row number.
        name = fold(others[index].name)
        likely = index == numbers[0] or (len(name) > 3 and _COUNTER_NAME.fullmatch(name))
        if likely and counts_rows(others[index], others=len(numbers) - 1):
            set_aside([index], "row numbers")
    if any(_is_measured(others[index]) for index in left()):
        words = [index for index in left() if holds_words(others[index])]
        set_aside(words, "words, in a table of measurements")
    return dict(sorted(reasons.items()))


def _fault(column: Column) -> str:
    if len(column.numbers) and column.blank:
        return "empty"
    if _ID_NAME.fullmatch(column.name) and _whole_numbers(column):
        return "IDs"
    if holds_numbers(column):
        dates = _DATE_NAME.fullmatch(column.name) and (column.glance.numbers > 10_000).any()
        return "dates" if dates else ""
    if not holds_words(column):
        mixed = not np.isnan(column.glance.numbers).all()
        return "numbers mixed with text" if mixed else "text"
    if len(column.values) > _FEW_WORDS:
        return "many different words"
    distinct = max(column.values.values()) == 1 and not _yes(column)
    return "names" if distinct else ""


def _is_measured(column: Column) -> bool:
    """Whether a column holds numbers, and not just TRUE and FALSE."""
    if not holds_numbers(column):
        return False
    filled = np.flatnonzero(~np.isnan(column.glance.numbers))[:1]
    return not any(fold(text) in TRUTHS for text in column.glance.take(filled).texts())


def _is_sibling(column: Column, label: Column) -> bool:
    """Whether a column is like the label, as t2 is like t1, and OR like AND."""
    if not _family(label.name) or _family(column.name) != _family(label.name):
        return False
    most = max(3, len(label.classes or ()))
    return label.classes is None or 0 < len(column.classes or ()) <= most


def _family(name: str) -> str:
    if GATE_NAME.fullmatch(fold(name)):
        return "and"
    found = _NUMBERED_NAME.fullmatch(fold(name))
    return (found["stem"] or found["kind"]) if found else ""


def _whole_numbers(column: Column) -> bool:
    numbers = column.glance.numbers
    return bool(np.all((numbers == np.round(numbers)) | np.isnan(numbers)))


def counts_rows(column: Column, others: int) -> bool:
    """Whether a column is a row number or a serial number, beside `others` of numbers."""
    numbers, name = column.numbers[:1000], fold(column.name)
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < 2 or re.fullmatch(r"x_?\d*", name) or not _whole_numbers(column):
        return False
    steps = np.diff(numbers)
    counting = bool(np.all(steps > 0) and np.mean(steps == 1) >= 0.8)
    if _COUNTER_NAME.fullmatch(name) or (name in ("day", "column 1") and not others):
        return counting
    if name == "column 1":
        return others > 1 and len(numbers) >= 8 and bool(counting or np.median(numbers) >= 1e5)
    return others > 1 and counting and len(numbers) >= 20  # Hours from 1 to 10 are a measurement.
