import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.data.table import FEW, Column
from core.text.cells import parse_number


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


PARTS = [*'-+−–.,_[]"eE% \t\n\u00a0x١017', "000", "inf", "Infinity", "TRUE", "false", "nan", "null"]
CELLS = st.one_of(
    st.lists(st.sampled_from(PARTS), max_size=4).map("".join),
    st.floats().map(repr),
    st.from_regex(r"-?[1-9][0-9]{0,24}(\.[0-9]{1,24})?(e-?[0-9]{1,3})?", fullmatch=True),
)


@given(
    st.lists(CELLS, max_size=6), st.sampled_from(["{}.5", "name {}"]), st.sampled_from([0, 2000])
)
def test_many_cells_are_read_as_each_would_be(cells, pattern, size):
    for some in (cells, *([cell] for cell in cells)):
        texts = [*map(pattern.format, range(size)), *some]
        column = Column.of_text("c", texts)
        assert column.texts() == texts
        np.testing.assert_array_equal(column.numbers, [parse_number(text) for text in texts])


def test_texts_spell_numbers_and_keep_words():
    column = Column.of_text("c", ["007", "NA", "x"]).padded(2)
    assert column.written(np.array([2, 3]), np.array([2.0, 0.1])).texts() == [
        *("007", "NA", "2", "0.1", "")
    ]
