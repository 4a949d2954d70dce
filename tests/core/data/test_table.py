import numpy as np

from core.data.lazy import Lazy
from core.data.table import FEW, Column


def test_values_merge_spellings_and_leave_out_missing_cells():
    column = Column.of_text("c", ["b", " B ", "b", "NA", "1.0", "1", "a"])
    assert column.values == {"1": 2, "a": 1, "b": 3}
    assert np.flatnonzero(column.matches("B")).tolist() == [0, 1, 2]
    assert np.flatnonzero(column.missing).tolist() == [3]


def test_a_rare_class_is_found_in_a_long_column():
    numbers = np.ones(50_000)
    numbers[12_345] = 7
    assert Column.of_numbers("c", numbers).classes == {"1": 49_999, "7": 1}
    assert Column.of_numbers("c", np.arange(FEW + 1.0)).classes is None


def test_editing_and_searching_do_not_build_the_text_of_numbers():
    asked = []
    words = Lazy(5000, lambda row: asked.append(row) or f"{row}.0")
    column = Column("c", np.arange(5000.0), np.arange(5000, dtype=np.int32), words)
    for row in range(2000):
        column = column.written(np.array([row]), "NA")
    assert (column.missing.sum(), column.matches("4000").sum(), asked) == (2000, 1, [])
    assert (column.text(0), column.text(4999)) == ("NA", "4999.0")
