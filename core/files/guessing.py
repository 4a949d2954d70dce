"""Which columns are the label and the features, and which class is +1, when nobody has said."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from core.data.table import Column, Table
from core.text.cells import fold, is_number, parse_number

_LABEL_NAME = re.compile(
    r"(class ?)?(label|class|target|outcome)(e?s)?|species|diagnosis|result|survived|won|w/?l"
)
_ANSWER_NAME = re.compile(r"out(put)?|desired|expected|answer|truth|n?and|x?n?or")
_COUNTER_NAME = re.compile(
    r"[ikn]|n[or]\.?|num(ber)?|(data ?)?point|pt|sample|example|obs(ervation)?|case|item|pattern"
    r"|student|person|subject|patient|participant"
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|idx)|id[ _.-].*|index|unnamed: \d+|#|rk|row ?(names?|number)?)"
    r"|.*[a-z]I[dD]"
)
_YES = {"+", "w", "win", "won", "y", "yes", "t", "true", "pos", "positive", "pass", "passed"}
_YES |= {
    "spam",
    "on",
    "good",
    "success",
    "ja",
    "oui",
    "si",
    "sí",
    "sim",
    "wahr",
    "vrai",
    "verdadero",
}
_NO = {"-", "−", "l", "loss", "lose", "lost", "n", "no", "f", "false", "neg", "negative", "fail"}
_NO |= {"ham", "failed", "off", "bad", "failure", "nein", "non", "não", "falsch", "faux", "falso"}
_NEGATED = re.compile(r"(not?|non)[ _-]")


def guess_label(table: Table, taken: Collection[int] = (), value: str | None = None) -> int | None:
    """The likeliest label among the columns not `taken`, and that has `value` if any does.

    A column in the label's usual place wins even with a third value. That value may be a slip,
    which must lead to a message and not to learning another column.
    """
    free = (index for index in range(len(table.columns)) if index not in taken)
    ranks = {index: rank for index in free if (rank := _label_rank(table, index))}
    having = [i for i in ranks if value is not None and table.columns[i].matches(value).any()]
    return max(having or ranks, key=lambda index: (ranks[index], index), default=None)


def is_likely_label(table: Table, index: int) -> bool:
    return index in (0, len(table.columns) - 1) or _label_rank(table, index) > 1


def _label_rank(table: Table, index: int) -> int:
    """From 8 for a column that is named as a label, down to 0 for one that cannot be."""
    column, first, last = table.columns[index], index == 0, index == len(table.columns) - 1
    if (classes := column.classes) is None:
        return 0
    name, count = fold(column.name), len(classes)
    if _LABEL_NAME.fullmatch(name):
        return 8
    if not count or not all(parse_number(v).is_integer() for v in classes if is_number(v)):
        return 6 * (last and not len(table)) or 2 * (last and count == 2)
    repeats = count <= 3 or 2 * count <= sum(classes.values())
    of_three = len(table.columns) == 3
    if last and of_three and repeats and not column.numeric:
        return 7
    y_is_label = name == "y" and "x" not in map(fold, table.names)
    if count <= 3 and (y_is_label or _ANSWER_NAME.fullmatch(name)):
        return 6
    if last and (count in (2, 3) or set(classes) <= {"1", "0", "-1"}):
        return 5
    if last and count > 1 and repeats and not column.numeric:
        return 5
    if count == 2:
        return 4 if first else 3
    if first and count == 3 and min(classes.values()) == 1 < sorted(classes.values())[1]:
        return 4
    return int(repeats and (last or not column.numeric or (first and count == 1)))


def guess_features(table: Table, label: int | None) -> tuple[int, ...]:
    """Every column of numbers that is a measurement."""
    found = [
        index
        for index, column in enumerate(table.columns)
        if index != label and holds_numbers(column) and not _is_id(column)
    ]
    if len(found) > 1 and _counts_rows(table.columns[found[0]], spare=len(found) > 2):
        del found[0]
    return tuple(found)


def holds_numbers(column: Column) -> bool:
    """Whether the column could be a feature. In a table with no rows, any could."""
    return not len(column.numbers) or (column.numeric and not column.blank)


def _whole_numbers(column: Column) -> bool:
    numbers = column.glance.numbers
    return bool(np.all((numbers == np.round(numbers)) | np.isnan(numbers)))


def _is_id(column: Column) -> bool:
    return bool(_ID_NAME.fullmatch(column.name)) and _whole_numbers(column)


def _counts_rows(column: Column, spare: bool) -> bool:
    """Whether a column is a row number or a serial number. `spare`: two features remain anyway."""
    numbers, name = column.numbers[:1000], fold(column.name)
    if len(numbers) < 2 or re.fullmatch(r"x_?\d*", name) or not _whole_numbers(column):
        return False
    steps = np.diff(numbers)
    counting = bool(np.all(steps > 0) and np.mean(steps == 1) >= 0.8)
    if _COUNTER_NAME.fullmatch(name):
        return counting
    if name == "column 1":
        return spare and len(numbers) >= 8 and bool(counting or np.median(numbers) >= 1e5)
    return spare and counting and len(numbers) >= 20  # Hours from 1 to 10 are a measurement.


def sides(classes: Sequence[str]) -> tuple[str, str]:
    """The +1 class and the −1 class, from at most two values in any order."""
    if len(classes) == 2:
        positive, negative = sorted(classes, key=_precedence)
        return positive, negative
    if not classes:
        return "1", "-1"
    (only,) = classes
    if is_number(only):
        return (only, "-1") if parse_number(only) > 0 else ("1", only)
    opposite = {"yes": "no", "true": "false", "w": "L", "win": "loss", "+": "-"}
    opposite |= {no.lower(): yes for yes, no in opposite.items()}
    if _leaning(only) < 0:
        return opposite.get(fold(only), "1"), only
    return only, opposite.get(fold(only), f"not {only}")


def _leaning(word: str) -> int:
    word = fold(word)
    return (word in _YES) - (word in _NO or bool(_NEGATED.match(word)))


def _precedence(value: str) -> tuple[float, str]:
    """The larger number first; a yes before a no; otherwise from A to Z."""
    return -(parse_number(value) if is_number(value) else _leaning(value)), fold(value)
