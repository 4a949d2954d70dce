"""The parts of an exported program that are alike for all learners."""

from collections.abc import Iterable

from core.data.dataset import Dataset
from core.data.transform import Space
from core.text.decimals import Value
from core.text.numbers import in_full

MAX_NUMBERS = 500_000
TOO_LARGE = f"This run is too large for a script, which holds {MAX_NUMBERS:,} numbers."


def data_fields(dataset: Dataset, space: Space, rows: Iterable[Iterable[Value]]) -> dict[str, str]:
    """For a program's template: the features' `names`, the `rows`, and code to `standardize`."""
    standardize = ""
    if space.mean is not None and space.deviation is not None:
        standardize = (
            f"mean = np.array({space.mean.tolist()})\n"
            f"deviation = np.array({space.deviation.tolist()})\n"
            "X = (X - mean) / deviation\n"
        )
    names = space.transform.names([column.name for column in dataset.features])
    return {
        # Written as Python literals, no name can break out of its comment.
        "names": ", ".join(map(repr, names)),
        "rows": "\n".join(map(spaced, rows)),
        "standardize": standardize,
    }


def spaced(values: Iterable[Value]) -> str:
    return " ".join(map(in_full, values))
