"""Which columns are the label and the features, and which class is +1, when nobody has said."""

import re
import string
from collections.abc import Collection, Sequence

from core.data.features import GATE_NAME, counts_rows, is_bias_input, poor_features
from core.data.table import Column, Table
from core.text.cells import fold, is_number, parse_number

_LABEL_NAME = re.compile(
    r"(class ?)?(label|class|target|outcome)(e?s)?|species|diagnosis|result|survived|won|w/?l"
)
_ANSWER_NAME = re.compile(r"out(put)?|desired|expected|answer|truth|" + GATE_NAME.pattern)
_KIND_NAME = re.compile(r"[td]|kind|type|category|group|(true|desired|target|expected) .*|y_?i")
_ROW_LABEL_NAME = re.compile(r"[ytd]([_^]?\(?[ijkn]\)?)?|.*\b(label|class|target|output)s?\b.*")
_USUAL_LABELS = {"1", "0", "-1"}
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


def guess_label(
    table: Table, taken: Collection[int] = (), value: str | None = None, many: bool = False
) -> int | None:
    """The likeliest label among the columns not `taken`, and that has `value` if any does.

    A column in the label's usual place wins even with a third value. That value may be a slip,
    which must lead to a message and not to learning another column. Where `many` classes are
    welcome, that column has no reason to yield to one that happens to have two values.
    """
    free = (index for index in range(len(table.columns)) if index not in taken)
    ranks = {index: rank for index in free if (rank := _label_rank(table, index))}
    if many and ranks.get(_last(table)) == 1:
        ranks[_last(table)] = 5
    having = [i for i in ranks if value is not None and table.columns[i].matches(value).any()]
    return max(having or ranks, key=lambda index: (ranks[index], index), default=None)


def is_likely_label(table: Table, index: int) -> bool:
    return index in (0, _last(table)) or _label_rank(table, index) > 1


def is_named_as_label(table: Table, index: int) -> bool:
    name = fold(table.columns[index].name)
    return bool(_LABEL_NAME.fullmatch(name) or _KIND_NAME.fullmatch(name)) or _answers(table, name)


def _answers(table: Table, name: str) -> bool:
    y_is_label = name == "y" and "x" not in map(fold, table.names)
    return y_is_label or bool(_ANSWER_NAME.fullmatch(name))


def _last(table: Table) -> int:
    """The label's usual place."""
    last = len(table.columns) - 1
    while last > 1 and len(table) and table.columns[last].blank:
        last -= 1
    return last - is_bias_input(table.columns[last])


def constant_in_label_place(table: Table) -> Column | None:
    """The last column, if it may be the label of one class but is not named as a label."""
    index = _last(table)
    column = table.columns[index]
    if len(column.classes or ()) != 1 or is_named_as_label(table, index):
        return None
    likely = set(column.values) <= _USUAL_LABELS if column.numeric else len(table.columns) == 3
    return column if likely else None


def _label_rank(table: Table, index: int) -> int:
    """From 8 for a column that is named as a label, down to 0 for one that cannot be."""
    column = table.columns[index]
    if (classes := column.classes) is None:
        return 0
    name, count = fold(column.name), len(classes)
    if _LABEL_NAME.fullmatch(name):
        return 8
    if (count == 1 and not is_named_as_label(table, index)) or (not count and len(table)):
        return 0
    first, last = index == 0, index == _last(table)  # Only now: `_last` walks the blank columns.
    if not count or not all(parse_number(v).is_integer() for v in classes if is_number(v)):
        return 6 * (last and not len(table)) or 2 * (last and count == 2)
    repeats = count <= 3 or 2 * count <= sum(classes.values())
    of_three = len(table.columns) == 3
    if last and of_three and repeats and not column.numeric:
        return 7
    if (count <= 3 and _answers(table, name)) or (first and _precedes_pixels(table)):
        return 6
    if column.numeric and constant_in_label_place(table):
        # It may as well be a feature of 0s and 1s, in a table of one class.
        return 4 * (count == 2 and not re.fullmatch(r"column \d+|[a-z]_?\d*", name))
    if last and (count in (2, 3) or set(classes) <= _USUAL_LABELS):
        return 5
    if last and count > 1 and repeats and not column.numeric:
        return 5
    if count == 2 and (first or column.largest < 10):
        return 4 if first else 3
    if first and count == 3 and min(classes.values()) == 1 < sorted(classes.values())[1]:
        return 4
    return int(repeats and (last or not column.numeric or (first and count == 1)))


def _precedes_pixels(table: Table) -> bool:
    """Whether the first column has the classes of images, whose last pixel is mostly blank."""
    first, last = table.columns[0], table.columns[-1]
    if len(table.columns) < 5 or not last.numeric or is_named_as_label(table, _last(table)):
        return False
    blank = last.largest == 0 or (last.largest > 9 and 2 * last.values.get("0", 0) >= len(table))
    return blank and first.largest < 100 and not counts_rows(first, others=0)


def guess_features(table: Table, label: int | None, bias: bool = True) -> tuple[int, ...]:
    """Every measurement; or, in a table that has none, every column of a few words."""
    poor = poor_features(table, label, bias)
    return tuple(
        index for index in range(len(table.columns)) if index not in poor and index != label
    )


def has_points_in_columns(table: Table) -> bool:
    """Whether the last row looks more like the labels than the last column does."""
    if not 2 <= len(table) <= 100 or len(table.columns) < 4:
        return False
    first, last = table.columns[0], table.columns[-1]
    rows = [[column.text(row) for column in table.columns] for row in range(len(table))]
    if (
        not first.numeric
        and not _is_lettered(first)
        and _ROW_LABEL_NAME.fullmatch(fold(rows[-1][0]))
    ):
        rest = Column.of_text("", rows[-1][1:])
        if len(rest.values) == 2:
            return not is_named_as_label(table, len(table.columns) - 1)
    if len(table) >= len(table.columns) or not last.name.startswith("column "):
        return False
    labels = Column.of_text("", rows[-1]).values
    as_labels = _is_usual_pair(labels) or (len(labels) == 2 and not any(map(is_number, labels)))
    return as_labels and not _is_usual_pair(last.values) and not _precedes_pixels(table)


def _is_lettered(column: Column) -> bool:
    """Whether a column names points by the alphabet, which may end with a d, a t or a y."""
    names = "".join(map(fold, column.texts()))
    return len(names) > 2 and names in string.ascii_lowercase


def _is_usual_pair(values: Collection[str]) -> bool:
    return set(values) in ({"1", "0"}, {"1", "-1"})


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
