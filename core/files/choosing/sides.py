"""Which values of the label are the +1 and the −1 class."""

import difflib

import numpy as np

from core.arrays import Mask
from core.data.table import Column, Table
from core.errors import InputError
from core.files.choosing import guessing
from core.files.choosing.checking import BROKEN
from core.files.choosing.finding import cite, find_value, listed_values
from core.text.cells import fold, is_number, quote


def choose_sides(
    table: Table,
    index: int,
    passing: Mask | None,
    positive: str | None,
    negative: str | None,
    many: bool,
) -> tuple[str, str | None]:
    column = table.columns[index]
    positive = None if positive is None else find_value(column, positive, "--positive")
    negative = None if negative is None else find_value(column, negative, "--negative")
    if positive is not None and positive == negative:
        raise InputError(f"--positive and --negative are both {quote(positive)}.")
    classes = column.classes
    if passing is not None and (classes is None or len(classes) > 2):
        classes = column.take(np.flatnonzero(passing)).classes
    if classes is not None:
        _refuse_slips(table, column, classes, {positive, negative})
        if positive is None and (broken := next(filter(BROKEN.fullmatch, classes), None)):
            raise InputError(
                f"The label {quote(column.name)} has a number that cannot be read: "
                f"{cite(table, column, column.matches(broken))}.",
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
        what = f"{len(classes)} classes ({listed_values(classes)})"
        if classes[rarest] < max(classes.values()):
            what += f", of which the rarest is {cite(table, column, column.matches(rarest))}"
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
                f"{cite(table, column, column.matches(value))}.",
                "Correct it, or name it with --positive or --negative.",
            )
