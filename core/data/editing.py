"""Edits. Each takes a data set and gives a new one; rows are rows of its table."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints
from core.data.classes import in_the_rest, label_of, with_new_class
from core.data.dataset import Dataset
from core.data.features import holds_numbers, holds_words
from core.data.points import LARGEST, NEGATIVE, POSITIVE
from core.data.table import Column
from core.data.targets import with_targets
from core.data.transform import MAX_FEATURES
from core.errors import InputError
from core.text.cells import is_missing, is_number, parse_number, spell, without_score
from core.text.typed import typed_number


def add(dataset: Dataset, x: Floats, label: int, rest: str | None = None) -> Dataset:
    """New points at the end. They take the values of the filters, so that they are not hidden.

    `rest` is the class to write where the label stands for several.
    """
    table = dataset.table
    if dataset.choice.targets and x.shape[1] == len(dataset.features):
        raise InputError("The targets are numbers. Add the point in the Data tab, and type them.")
    rows = np.arange(len(table), len(table) + len(x))
    values = {**_new_cells(dataset, label, rest), **_coordinates(dataset, x)}
    return replace(dataset, table=table.padded(len(x)).written(rows, values))


def add_row(dataset: Dataset, label: int, rest: str | None = None) -> Dataset:
    """A new row to type into: numbers are 0, and words are the first of their column."""
    table, choice = dataset.table, dataset.choice
    others = in_the_rest(dataset)
    cells = _new_cells(dataset, label, rest if rest in others else next(iter(others), None))
    for index in choice.features:
        column = table.columns[index]
        cells[index] = next(iter(column.values)) if holds_words(column) else "0"
    return replace(dataset, table=table.padded(1).written(np.array([len(table)]), cells))


def _new_cells(dataset: Dataset, label: int, rest: str | None) -> dict[int, str]:
    choice = dataset.choice
    zeros = dict.fromkeys(choice.targets, "0")
    return dict(choice.where) | (zeros or {choice.label: _label_text(dataset, label, rest)})


def move(dataset: Dataset, rows: Ints, x: Floats) -> Dataset:
    return replace(dataset, table=dataset.table.written(rows, _coordinates(dataset, x)))


def flip(dataset: Dataset, rows: Ints) -> Dataset:
    """Refused where the app would have to make up a value in place of a real one."""
    if dataset.choice.targets:
        raise InputError("A target is a number. Change it in the Data tab.")
    if dataset.choice.classes:
        return _in_next_class(dataset, rows)
    table, was_positive, name = dataset.table, dataset.labels[rows] == POSITIVE, dataset.label.name
    if dataset.choice.threshold is not None:
        raise InputError(f"The class follows from {name}. Change that value in the Data tab.")
    if dataset.choice.negative is None and was_positive.any():
        raise InputError(f"“The rest” is several classes. Type the new {name} in the Data tab.")
    for label, which in ((NEGATIVE, rows[was_positive]), (POSITIVE, rows[~was_positive])):
        if len(which):
            table = table.written(which, {dataset.choice.label: _label_text(dataset, label)})
    return replace(dataset, table=table)


def _in_next_class(dataset: Dataset, rows: Ints) -> Dataset:
    table, labels = dataset.table, (dataset.labels[rows] + 1) % len(dataset.classes)
    for label in np.unique(labels).tolist():
        text = _label_text(dataset, label)
        table = table.written(rows[labels == label], {dataset.choice.label: text})
    return replace(dataset, table=table)


def remove(dataset: Dataset, rows: Ints) -> Dataset:
    kept = np.delete(np.arange(len(dataset.table)), rows)
    return replace(dataset, table=dataset.table.take(kept))


def clear(dataset: Dataset) -> Dataset:
    """Without its points. Rows that a filter or the choice of classes hides stay."""
    return remove(dataset, dataset.usable.rows)


def reorder(dataset: Dataset, rows: Ints, before: int) -> tuple[Dataset, Ints]:
    """With `rows` moved in front of row `before`; and where they now are."""
    others = np.delete(np.arange(len(dataset.table)), rows)
    place = int(np.searchsorted(others, before))
    table = dataset.table.take(np.insert(others, place, rows))
    return replace(dataset, table=table), np.arange(place, place + len(rows))


def type_in(dataset: Dataset, row: int, column: int, text: str, many: bool = False) -> Dataset:
    """With one cell as the user typed it. With `many`, a new label is a new class."""
    choice, text = dataset.choice, text.strip()
    measured = column in choice.features and not holds_words(dataset.table.columns[column])
    if measured or (column in choice.aims and dataset.threshold is not None):
        text = spell(_bounded(np.array([typed_number(text)]))[0])
    elif column == choice.label and (choice.classes or (many and label_of(dataset, text) is None)):
        dataset = with_new_class(dataset, text)
        text = _label_text(dataset, label_of(dataset, text) or 0)
    elif column == choice.label:
        dataset = _with_negative_spelled(dataset, text)
        text = _typed_label(dataset, text)
    elif column in choice.features and (is_number(text) or is_missing(text)):
        raise InputError(f"{dataset.table.names[column]} holds words. Type a word.")
    return replace(dataset, table=dataset.table.written(np.array([row]), {column: text}))


def add_feature(dataset: Dataset) -> Dataset:
    """With a new feature of zeros, after the last one."""
    table, choice = dataset.table, dataset.choice
    if len(choice.features) >= MAX_FEATURES:
        raise InputError(f"The limit is {MAX_FEATURES:,} features.")
    name = _free_name(dataset, "x", len(choice.features) + 1)
    place, new = max(choice.features) + 1, Column.of_numbers(name, np.zeros(len(table)))
    moved = _with_columns(dataset, (*table.columns[:place], new, *table.columns[place:]))
    return replace(moved, choice=replace(moved.choice, features=(*moved.choice.features, place)))


def add_target(dataset: Dataset) -> Dataset:
    """With a last column of zeros to aim at. A label of numbers becomes the first target."""
    table = dataset.table
    kept = dataset.choice.aims if holds_numbers(dataset.label) or not len(table) else ()
    name = _free_name(dataset, "t", len(kept) + 1)
    columns = (*table.columns, Column.of_numbers(name, np.zeros(len(table))))
    choice = with_targets(dataset.choice, (*kept, len(table.columns)))
    return Dataset(replace(table, columns=columns), choice)


def _free_name(dataset: Dataset, letter: str, number: int) -> str:
    while f"{letter}{number}" in dataset.table.names:
        number += 1
    return f"{letter}{number}"


def remove_column(dataset: Dataset, column: int) -> Dataset:
    """Without a feature, or a target other than the first."""
    if dataset.choice.features == (column,):
        raise InputError("The last feature cannot be removed.")
    columns = dataset.table.columns
    return _with_columns(dataset, columns[:column] + columns[column + 1 :])


def _with_columns(dataset: Dataset, columns: tuple[Column, ...]) -> Dataset:
    """With other columns; the choice follows those that stay."""
    old, choice = dataset.table.columns, dataset.choice
    place = {old.index(column): new for new, column in enumerate(columns) if column in old}
    choice = replace(
        choice,
        features=tuple(place[index] for index in choice.features if index in place),
        label=place[choice.label],
        targets=tuple(place[index] for index in choice.targets if index in place),
        where=tuple((place[index], value) for index, value in choice.where if index in place),
        captions=tuple(place[index] for index in choice.captions if index in place),
    )
    return Dataset(replace(dataset.table, columns=columns), choice)


def _bounded(x: Floats) -> Floats:
    if not np.all(np.abs(x) <= LARGEST):
        raise InputError(f"A value must not be larger than {LARGEST:g}, or scores could overflow.")
    return x


def _coordinates(dataset: Dataset, x: Floats) -> dict[int, str | Floats]:
    for column in (dataset.table.columns[index] for index in dataset.choice.features):
        if holds_words(column):
            raise InputError(f"{column.name} holds words. Change them in the Data tab.")
    # A further column of `x` is the first target.
    columns = (*dataset.choice.features, *dataset.choice.targets)[: x.shape[1]]
    return dict(zip(columns, _bounded(x).T, strict=True))


def _label_text(dataset: Dataset, label: int, rest: str | None = None) -> str:
    """What the label column must say to put a row in this class."""
    choice = dataset.choice
    if choice.threshold is not None:
        return spell(choice.threshold + (label == POSITIVE) * max(1, abs(choice.threshold) / 1000))
    value = choice.positive if label == POSITIVE else choice.negative
    if choice.classes:
        value = choice.classes[label]
    if value is None:
        value = _one_of_the_rest(dataset, rest)
    like = dataset.label.matches(value)  # As the table spells it: TRUE, 1.0 or +1.
    return without_score(dataset.label.text(int(like.argmax()))) if like.any() else value


def _one_of_the_rest(dataset: Dataset, wanted: str | None) -> str:
    """A name is made up only for a table that has no other class."""
    others = in_the_rest(dataset)
    if wanted in others:
        return wanted
    if len(others) > 1:
        raise InputError("“The rest” is several classes. Choose one with ▾, by the class buttons.")
    return others[0] if others else f"not {dataset.choice.positive}"


def _with_negative_spelled(dataset: Dataset, text: str) -> Dataset:
    """With 0 for −1 or the other way round, as typed, unless a file spells that class itself."""
    table, choice, typed = dataset.table, dataset.choice, spell(parse_number(text))
    rows = np.flatnonzero(dataset.labels == NEGATIVE)
    if (
        (choice.positive, {choice.negative, typed}) != ("1", {"0", "-1"})
        or dataset.class_names != (choice.positive, choice.negative)
        or dataset.label.matches(typed).any()
        or table.lines[rows].any()
        or choice.label in dict(choice.where)
    ):
        return dataset
    return Dataset(table.written(rows, {choice.label: typed}), replace(choice, negative=typed))


def _typed_label(dataset: Dataset, text: str) -> str:
    """A class of this table, by its own word, by its name, or as 1 and −1 (or 0)."""
    number, names = parse_number(text), [name.casefold() for name in dataset.class_names]
    if not is_missing(text) and dataset.label.matches(text).any():
        return text if np.isnan(number) else spell(number)
    if len(others := in_the_rest(dataset)) > 1 and number != 1:
        raise InputError(
            f"The label must be a class, such as {dataset.choice.positive} or {others[0]}."
        )
    if text.casefold() in names:
        return _label_text(dataset, POSITIVE if text.casefold() == names[0] else NEGATIVE)
    if number in (1, 0, -1):
        return _label_text(dataset, POSITIVE if number > 0 else NEGATIVE)
    raise InputError("The label must be {} or {}.".format(*dataset.class_names))
