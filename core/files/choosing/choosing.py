"""From what the user asks for, in words, to a checked choice of columns, classes and rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

import numpy as np

from core.data.classes import Takes, fitted, with_classes
from core.data.dataset import Choice, Dataset
from core.data.features import counts_rows, holds_numbers
from core.data.table import Column, Table
from core.data.targets import with_targets
from core.errors import InputError
from core.files.choosing import guessing
from core.files.choosing.checking import BROKEN, check
from core.files.choosing.finding import cite, find_column, find_features, find_filter, find_value
from core.files.choosing.sides import choose_sides
from core.text.cells import is_number, quote

UNCHOSEN = -1
"""The label of a choice that has features only."""

_AMOUNT = re.compile(r"[-(]?[$€£¥] ?-?[\d.,]+\)?|-?[\d.,]+ ?[$€£¥]|-?[\d.,]+( [^\W\d]{1,3}|,\d+)")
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
    filters = tuple(find_filter(table, text) for text in where)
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
        sides = choose_sides(table, target, passing, positive, negative, many)
        choice = replace(choice, positive=sides[0], negative=sides[1], classes=())
        choice = replace(choice, threshold=None, class_names=None)
    else:
        many = False
    kept = tuple(index for index in choice.features if index != target)
    features = given or kept or _features(table, target, bias)
    dataset = Dataset(table, replace(choice, features=features, label=target, where=filters))
    if listed:
        dataset = with_classes(dataset, (find_value(dataset.label, v, "--classes") for v in listed))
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
            example = cite(table, column, np.isnan(column.numbers) & ~column.missing)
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
    if mostly(BROKEN) or (measured < 2 and mostly(_FIGURES)):
        return "has numbers that cannot be read"
    fractions = all(is_number(value) or _FRACTION.fullmatch(value) for value in values)
    if (measured < 2 or fractions) and any(map(is_number, values)):
        return "mixes numbers and text"
    return ""
