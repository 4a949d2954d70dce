"""Choices to start from in a dialog, where the user sees a guess and can correct it."""

from dataclasses import replace

import numpy as np

from core.data.dataset import Choice, Dataset
from core.data.features import holds_numbers
from core.data.table import Table
from core.errors import InputError
from core.files import limits
from core.files.choosing import guessing


def possible_labels(table: Table) -> list[int]:
    """The columns with a few classes, or with numbers to set a threshold on."""
    return [
        index
        for index, column in enumerate(table.columns)
        if holds_numbers(column) or column.classes
    ]


def propose(table: Table, bias: bool = True) -> Dataset:
    """The best guess, even where the command line would ask."""
    label = guessing.guess_label(table)
    if label is None and (constant := guessing.constant_in_label_place(table)):
        label = table.columns.index(constant)
    if label is None:
        label = max(guessing.guess_features(table, None), default=0)
    features = guessing.guess_features(table, label, bias)
    if not features:
        raise InputError("There is no column to be a feature, beside a label.")
    start = Dataset(table, Choice(features[: limits.FEATURES], label))
    possible_labels(table)  # So that the columns know their kind before the window asks.
    return Dataset(table, relabelled(start, label))


def relabelled(dataset: Dataset, label: int, by_threshold: bool | None = None) -> Choice:
    """The choice with another label, and a guess at its two sides."""
    table, column = dataset.table, dataset.table.columns[label]
    features = tuple(index for index in dataset.choice.features if index != label)
    features = features or guessing.guess_features(table, label)[:2]
    choice = replace(dataset.choice, features=features, label=label, class_names=None, classes=())
    choice = replace(choice, targets=())
    classes = column.classes
    if by_threshold is None:
        by_threshold = column.numeric and (classes is None or len(classes) > 10)
    numbers = column.glance.numbers[np.isfinite(column.glance.numbers)]
    if by_threshold and len(numbers):
        lower = numbers[numbers < numbers.max()]
        middle = np.quantile(numbers, 0.5, method="lower")
        # Something must lie above the threshold.
        return replace(choice, threshold=float(min(middle, lower.max()) if len(lower) else middle))
    counts = classes or column.glance.values
    # With a lone third value, the two real classes are meant, and it is in neither.
    common = [value for value, count in counts.items() if count > 1]
    pair = list(counts) if len(counts) <= 2 else common
    if len(counts) <= 2 or len(pair) == 2:
        positive, negative = guessing.sides(pair)
        return replace(choice, positive=positive, negative=negative, threshold=None)
    return replace(choice, positive=next(iter(counts)), negative=None, threshold=None)
