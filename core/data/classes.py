"""From two classes to many and back, on the same table."""

import string
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from itertools import islice

import numpy as np

from core.data.dataset import Dataset
from core.data.table import FEW
from core.errors import InputError
from core.text.cells import fold, is_missing, is_number, parse_number, quote, spell

CLASS_COUNTS = range(2, FEW + 1)


class Takes(Enum):
    """How many classes a rule tells apart."""

    TWO = auto()
    ANY = auto()
    """As many as the data's choice has, or else its numeric targets."""
    MANY = auto()
    """All that the label has."""


def _place(name: str) -> tuple[bool, float, str]:
    return (False, parse_number(name), "") if is_number(name) else (True, 0, fold(name))


def ordered(names: Iterable[str]) -> tuple[str, ...]:
    """Each class once: numbers rising, then words from A to Z."""
    return tuple(name for _, name in sorted({_place(name): name for name in names}.items()))


def on_offer(dataset: Dataset) -> tuple[str, ...]:
    """The label's values in the rows that pass the filters; none if they are too many."""
    label = dataset.label
    if dataset.choice.where:
        label = label.take(np.flatnonzero(dataset.passing))
    return tuple(label.classes or ())


def in_the_rest(dataset: Dataset) -> tuple[str, ...]:
    """Where one class stands against the rest, the classes that make up the rest."""
    choice = dataset.choice
    if choice.negative is not None or choice.classes or dataset.threshold is not None:
        return ()
    names = ordered(on_offer(dataset) or islice(dataset.label.values, FEW))
    return tuple(name for name in names if _place(name) != _place(choice.positive))


def with_classes(dataset: Dataset, names: Iterable[str]) -> Dataset:
    classes, choice = ordered(names), dataset.choice
    if len(classes) not in CLASS_COUNTS:
        raise InputError(f"There must be from 2 to {FEW} classes, not {len(classes)}.")
    if classes == (choice.negative, choice.positive) and len(on_offer(dataset)) <= 2:
        classes = ()  # The two sides say as much, and may have names.
    return Dataset(dataset.table, replace(choice, classes=classes, threshold=None, targets=()))


def fitted(dataset: Dataset, takes: Takes) -> Dataset:
    """With the classes that such a rule tells apart. The way back finds the same two sides."""
    if dataset.choice.targets:
        if takes is Takes.ANY:
            return dataset
        halves = replace(dataset.choice, targets=(), threshold=dataset.threshold)
        return Dataset(dataset.table, halves)
    choice = dataset.choice
    if takes is Takes.TWO and choice.classes:
        if not len(dataset.table):
            return Dataset(dataset.table, replace(choice, classes=()))
        if label_of(dataset, choice.positive) is None:  # The classes never were two.
            choice = replace(choice, negative=choice.classes[0], positive=choice.classes[1])
        return Dataset(dataset.table, replace(choice, classes=()))
    if takes is not Takes.MANY or choice.classes or choice.threshold is not None:
        return dataset
    if not len(dataset.table) and dataset.classes == ("-1", "1"):
        return with_classes(dataset, "ABC")
    names = on_offer(dataset)
    if len(names) < 2 and choice.negative is not None:
        names = (*names, choice.negative, choice.positive)
    listed = with_classes(dataset, names) if len(names) > 1 else dataset
    return listed if listed.choice.classes else dataset


def with_new_class(dataset: Dataset, name: str) -> Dataset:
    """With one more class, which has no point yet unless the table has rows of that name."""
    choice, name = dataset.choice, name.strip()
    if dataset.threshold is not None:
        raise InputError(f"The classes follow from {dataset.label.name}, so they are two.")
    if is_missing(name):
        raise InputError(f"{quote(name)} cannot be the name of a class.")
    known = choice.classes or (
        on_offer(dataset) if choice.negative is None else (choice.negative, choice.positive)
    )
    return with_classes(dataset, (spell(parse_number(name)) if is_number(name) else name, *known))


def label_of(dataset: Dataset, name: str) -> int | None:
    """The class of this name, however it is spelled."""
    places = [*map(_place, dataset.classes)]
    return places.index(_place(name)) if _place(name) in places else None


def next_name(dataset: Dataset) -> str | None:
    """What follows the last class, if the classes are numbers or letters."""
    names = ordered(dataset.classes)
    if all(map(is_number, names)):
        return spell(np.floor(parse_number(names[-1])) + 1)
    letters = all(len(name) == 1 for name in names) and names[-1] in string.ascii_letters
    return chr(ord(names[-1]) + 1) if letters and names[-1] not in "zZ" else None
