"""What cannot be trained on, however it was chosen."""

import re

import numpy as np

from core.data.dataset import Dataset
from core.data.features import holds_numbers
from core.data.points import LARGEST, NO_CLASS
from core.errors import InputError
from core.files import limits
from core.files.choosing.finding import cite
from core.text.cells import quote

BROKEN = re.compile(r"(?=.*[][(){}$\\;])[][(){}$\\;,'\s]*+[-+−]?[\d.]*+[][(){}$\\;,'\s]*+")
"""A number with what is left of brackets or markup."""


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
            example = f" ({cite(table, column, words)})" if words.any() else ""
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
                    f"{LARGEST:g} ({cite(table, column, huge)}).",
                    f"Correct it, or choose other {option}.",
                )
