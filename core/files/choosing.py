"""From what the user asks for, in words, to a checked choice of columns, classes and rows."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

import numpy as np

from core.arrays import Mask
from core.data.classes import Takes, fitted, with_classes
from core.data.dataset import Choice, Dataset
from core.data.features import counts_rows, holds_numbers
from core.data.points import LARGEST, NO_CLASS
from core.data.table import Column, Table
from core.data.targets import with_targets
from core.errors import InputError
from core.files import guessing, limits
from core.text.cells import fold, is_number, quote

UNCHOSEN = -1
"""The label of a choice that has features only."""

_AMOUNT = re.compile(r"[-(]?[$€£¥] ?-?[\d.,]+\)?|-?[\d.,]+ ?[$€£¥]|-?[\d.,]+( [^\W\d]{1,3}|,\d+)")
_BROKEN = re.compile(r"(?=.*[][(){}$\\;])[][(){}$\\;,'\s]*+[-+−]?[\d.]*+[][(){}$\\;,'\s]*+")
"""A number with what is left of brackets or markup."""
_FIGURES = re.compile(
    r"[(\[{].*\d.*|.*\d[)\]}]|\w+ ?= ?[-+−]?[\d.]+|[-+−]?[\d.]+([ ,;&]+[-+−]?[\d.]+)+|-?\d/\d\d?"
)
"""Several numbers in one cell, or one that is written out."""
_FRACTION = re.compile(r"[-+−]?\d+/\d+")


class Request(TypedDict, total=False):
    """What the user asks for, in the words of the options."""

    features: Sequence[str] | None
    label: str | None
    positive: str | None
    negative: str | None
    where: Sequence[str]
    classes: Sequence[str]
    targets: Sequence[str]
    many: bool
    """Whether the rule takes more than two classes, so that a label with more needs no sides."""


def choose(
    table: Table, base: Choice | None = None, bias: bool = True, **request: Unpack[Request]
) -> Dataset:
    """What is not asked for is as in `base`, or else is guessed."""
    label, positive, negative = (
        request.get("label"),
        request.get("positive"),
        request.get("negative"),
    )
    where, listed = request.get("where", ()), request.get("classes", ())
    if listed and (positive or negative):
        raise InputError("Give either --classes, or --positive and --negative.")
    many = bool(listed or request.get("many")) and not (positive or negative)
    filters = tuple(_filter(table, text) for text in where)
    if base:
        filters = (*(each for each in base.where if each[0] not in dict(filters)), *filters)
    passing = Dataset(table, Choice((), 0, where=filters)).passing if filters else None
    if passing is not None and where and not passing.any():
        raise InputError(f"No row passes all of --where {' --where '.join(map(quote, where))}.")
    given = find_features(table, request.get("features") or ())
    if aims := find_features(table, request.get("targets", ()), "--targets"):
        if label or positive or negative or listed:
            raise InputError("--targets takes the place of a label and its classes.")
        start = base or Choice((), aims[0])
        return _aiming(table, replace(start, where=filters), given, aims, bias)
    if base and base.targets:
        if not (label or positive or negative or listed):
            return _aiming(table, replace(base, where=filters), given, base.targets, bias)
        base = replace(base, label=UNCHOSEN, targets=())
    target = base.label if base else UNCHOSEN
    if label is not None or target == UNCHOSEN:
        target = _label(table, label, given, positive or negative, many)
    if target in given:
        raise InputError(f"{quote(table.names[target])} is the label, so not one of --features.")
    choice = base or Choice((), target)
    if not base or target != base.label or positive or negative:
        sides = _classes(table, target, passing, positive, negative, many)
        choice = replace(choice, positive=sides[0], negative=sides[1], classes=())
        choice = replace(choice, threshold=None, class_names=None)
    else:
        many = False
    kept = tuple(index for index in choice.features if index != target)
    features = given or kept or _features(table, target, bias)
    dataset = Dataset(table, replace(choice, features=features, label=target, where=filters))
    if listed:
        dataset = with_classes(dataset, (_value(dataset.label, v, "--classes") for v in listed))
    elif many and dataset.choice.negative is None:
        dataset = fitted(dataset, Takes.MANY)
    check(dataset)
    return dataset


def _aiming(
    table: Table, base: Choice, given: tuple[int, ...], targets: tuple[int, ...], bias: bool
) -> Dataset:
    if both := set(given) & set(targets):
        name = quote(table.names[min(both)])
        raise InputError(f"{name} is one of --targets, so not one of --features.")
    choice = with_targets(replace(base, features=given or base.features), targets)
    if not choice.features:
        choice = with_targets(replace(choice, features=_features(table, targets[0], bias)), targets)
    check(dataset := Dataset(table, choice))
    return dataset


def is_plain(table: Table, bias: bool = True, many: bool = False) -> bool:
    """Whether the table is two features and a label, and all its rows give points."""
    if len(table.columns) != 3 or table.left_out:
        return False
    try:
        dataset = choose(table, bias=bias, many=many)
    except InputError:
        return False
    return len(dataset.choice.features) == len(dataset.features) == 2 and not dataset.skipped


def check(dataset: Dataset) -> None:
    """Refuse features and targets that cannot be trained on."""
    table = dataset.table
    if not dataset.choice.features:
        raise InputError("At least one feature is needed.")
    if len(dataset.features) > limits.FEATURES:
        raise InputError(
            f"There are {len(dataset.features):,} features, and the limit is {limits.FEATURES:,}.",
            "Choose fewer with --features.",
        )
    for column in (*dataset.features, *dataset.targets):
        option = "--targets" if column in dataset.targets else "--features"
        if not holds_numbers(column):
            words = np.isnan(column.numbers) & ~column.missing
            example = f" ({_cite(table, column, words)})" if words.any() else ""
            raise InputError(
                f"{quote(column.name)} is not a column of numbers{example}.",
                f"Choose others with {option}.",
            )
        if column.largest > LARGEST:
            huge = (
                (np.abs(column.numbers) > LARGEST) & dataset.passing & (dataset.labels != NO_CLASS)
            )
            if huge.any():
                raise InputError(
                    f"{quote(column.name)} has a value that is infinite or larger than "
                    f"{LARGEST:g} ({_cite(table, column, huge)}).",
                    f"Correct it, or choose other {option}.",
                )


def _cite(table: Table, column: Column, rows: Mask) -> str:
    """The first of some cells, and where it is."""
    row = int(np.argmax(rows))
    place = f"line {table.lines[row]}" if table.lines[row] else f"row {row + 1}"
    return f"{quote(column.text(row))} on {place}"


def _listed(values: Iterable[str], most: int = 12) -> str:
    values = list(values)
    return ", ".join(map(quote, values[:most])) + (", …" if len(values) > most else "")


def find_column(table: Table, wanted: str, option: str) -> int:
    """A column by its name, or else by its number."""
    names = table.names
    found = [i for i, name in enumerate(names) if name == wanted.strip()]
    found = found or [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
    numbers = table.aliases or {str(i + 1): name for i, name in enumerate(names)}
    if len(found) > 1:
        places = " or ".join(str(i + 1) for i in found)
        raise InputError(f"Several columns are named {quote(wanted)}. Give {option} {places}.")
    if not found and fold(wanted) in numbers:
        found = [names.index(numbers[fold(wanted)]) if table.aliases else int(wanted) - 1]
    if not found:
        raise InputError(
            f"There is no column {quote(wanted)} for {option}. "
            f"The {len(names)} columns are {_listed(names, 30)}."
        )
    return found[0]


def find_features(
    table: Table, wanted: Iterable[str], option: str = "--features"
) -> tuple[int, ...]:
    """Columns by name, by number, or by a range of either, such as 1-63."""
    found: list[int] = []
    for text in wanted:
        ends = re.split(r"[-–:]|\.\.", text)
        if (
            len(ends) != 2
            or fold(text) in map(fold, table.names)
            or not all(
                end.strip().isdecimal() or fold(end) in map(fold, table.names) for end in ends
            )
        ):
            found.append(find_column(table, text, option))
            continue
        first, last = (find_column(table, end, option) for end in ends)
        if first > last:
            raise InputError(f"The range {quote(text)} runs backwards.")
        found += range(first, last + 1)
    return tuple(dict.fromkeys(found))


def _value(column: Column, wanted: str, option: str) -> str:
    """`wanted` as the column spells it."""
    if not (rows := column.matches(wanted)).any():
        raise InputError(
            f"{quote(column.name)} has no value {quote(wanted)} for {option}. "
            f"It has {_listed(column.classes or column.glance.values)}."
        )
    return next(iter(column.take(np.flatnonzero(rows)).values), wanted)


def _filter(table: Table, text: str) -> tuple[int, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--where takes COLUMN=VALUE, not {quote(text)}.")
    index = find_column(table, name, "--where")
    return index, _value(table.columns[index], value, "--where")


def _label(
    table: Table, label: str | None, features: Sequence[int], value: str | None, many: bool
) -> int:
    if label is not None:
        return find_column(table, label, "--label")
    if not len(table) and (len(table.columns) < 2 or table.left_out):
        raise InputError("This is not a table of points: it has no rows.")
    if not features and guessing.has_points_in_columns(table):
        raise InputError(
            "The points seem to stand in columns, with their labels in the last row.",
            "Add --transpose, or name the column of labels with --label.",
        )
    guess = guessing.guess_label(table, features, value, many)
    if guess is None and (constant := guessing.constant_in_label_place(table)):
        if value is not None and constant.matches(value).any():
            return table.columns.index(constant)
        raise InputError(
            f"{quote(constant.name)} is the same in every row, so it may not be the label.",
            "Name the label with --label.",
        )
    # With no hint, a column of many names in the middle of the table is not the label.
    if guess is None or (value is None and not guessing.is_likely_label(table, guess)):
        raise InputError(
            "No column has two classes.",
            "Name the label with --label, and its +1 class with --positive; "
            "or numbers to aim at with --targets; "
            "or open the file in the window and set a threshold.",
        )
    return guess


def _features(table: Table, label: int, bias: bool) -> tuple[int, ...]:
    found = guessing.guess_features(table, label, bias)
    measured = [index for index in found if holds_numbers(table.columns[index])]
    for index, column in enumerate(table.columns):
        # Leaving such a column out would quietly train on less than the user meant.
        if index != label and not column.numeric and (doubt := _doubt(column, len(measured))):
            example = _cite(table, column, np.isnan(column.numbers) & ~column.missing)
            raise InputError(
                f"{quote(column.name)} {doubt} ({example}).",
                "Correct it, or name the features with --features.",
            )
    only = table.columns[found[0]] if len(found) == 1 < len(table.columns) - 1 else None
    if only and counts_rows(only, others=0):
        raise InputError(
            f"Only {quote(only.name)} could be a feature, and it numbers the rows.",
            "Name the features with --features.",
        )
    if not found:
        raise InputError("No column is left to be a feature.", "Name one with --features.")
    return found


def _doubt(column: Column, measured: int) -> str:
    """Why a column of text may be meant as numbers, beside `measured` columns that are."""
    values = column.glance.values

    def mostly(pattern: re.Pattern[str]) -> bool:
        return 2 * sum(bool(pattern.fullmatch(value)) for value in values) > len(values)

    if mostly(_AMOUNT):
        return "has numbers with a unit or an odd mark"
    if mostly(_BROKEN) or (measured < 2 and mostly(_FIGURES)):
        return "has numbers that cannot be read"
    fractions = all(is_number(value) or _FRACTION.fullmatch(value) for value in values)
    if (measured < 2 or fractions) and any(map(is_number, values)):
        return "mixes numbers and text"
    return ""


def _classes(
    table: Table,
    index: int,
    passing: Mask | None,
    positive: str | None,
    negative: str | None,
    many: bool,
) -> tuple[str, str | None]:
    column = table.columns[index]
    positive = None if positive is None else _value(column, positive, "--positive")
    negative = None if negative is None else _value(column, negative, "--negative")
    if positive is not None and positive == negative:
        raise InputError(f"--positive and --negative are both {quote(positive)}.")
    classes = column.classes
    if passing is not None and (classes is None or len(classes) > 2):
        classes = column.take(np.flatnonzero(passing)).classes
    if classes is not None:
        _refuse_slips(table, column, classes, {positive, negative})
        if positive is None and (broken := next(filter(_BROKEN.fullmatch, classes), None)):
            raise InputError(
                f"The label {quote(column.name)} has a number that cannot be read: "
                f"{_cite(table, column, column.matches(broken))}.",
                "Correct it, or name the +1 class with --positive.",
            )
        others = [value for value in classes if value not in (positive, negative)]
        if positive is None and negative is None and len(others) <= 2:
            if len(table) and not others:
                raise InputError(f"{quote(column.name)} is empty.", "Choose another --label.")
            return guessing.sides(others)
        if many:
            return others[0], None
        if len(others) == 1 and (positive is None or negative is None):
            return positive or others[0], negative or others[0]
        if not others and positive is not None and negative is None:
            return positive, next(side for side in guessing.sides([positive]) if side != positive)
    if positive is not None:
        return positive, negative
    if classes is None:
        what = "too many values to be classes"
    else:
        rarest = min(classes, key=classes.__getitem__)
        what = f"{len(classes)} classes ({_listed(classes)})"
        if classes[rarest] < max(classes.values()):
            what += f", of which the rarest is {_cite(table, column, column.matches(rarest))}"
    raise InputError(
        f"The label {quote(column.name)} has {what}.",
        "Choose the +1 class with --positive, or another column with --label."
        + " --rule multiclass takes them all." * (classes is not None),
    )


def _refuse_slips(
    table: Table, column: Column, classes: dict[str, int], asked: set[str | None]
) -> None:
    """A lone label that is all but another one must not become a class, or part of the rest."""
    lone = [value for value, count in classes.items() if count == 1 and value not in asked]
    common = [fold(value) for value, count in classes.items() if count >= 3]
    numbered = sum(count for value, count in classes.items() if is_number(value))
    for value in lone if len(lone) <= 2 else ():
        if is_number(value):
            continue
        if numbered >= 2 or difflib.get_close_matches(fold(value), common, cutoff=0.65):
            raise InputError(
                f"The label {quote(column.name)} has what looks like a slip: "
                f"{_cite(table, column, column.matches(value))}.",
                "Correct it, or name it with --positive or --negative.",
            )
