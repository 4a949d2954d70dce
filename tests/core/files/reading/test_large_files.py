"""A file reads the same whatever its size, and as the csv module alone would read it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.reading import csv_reader, read

BODY = "1.5,-2.25,yes\n0.457,40,no\n3,4.5,no\n-7.5,0.25,yes\n"
HEADER = "a,b,kind\n"
ODD_ROWS = [
    "007,1.50,yes",
    "NA,,no",
    "1,?,no",
    "NA,NA,NA",
    "nan,-inf,no",
    "1.2x,45%,",
    "True,1,no",
    "0.1234567890123456789,9007199254740993,'=1",
    "99999999999999999999999,1e999,no",
    '"1","2","a, ""b"""',
    '1,2,"two\nlines"',
    "1,2",
    "1,2,no,4",
    "",
    ",,",
    "#1,2,no",
    HEADER.strip(),
    ",0,1",
    '1, "2", "no"',
    " 1, NA, no",
    "Part two",
    "# a note, with, commas",
    "   ",
    '"a,b",2',
    '1,2,5" nail',
    '1,2,"open',
    'shut",2,no',
    "1,2,no\r3,4,no",
    "1,2,n\0",
    "1,2,sí",
    "#N/A,−2,no",
    '"","2"," no"',
    '"1"2,",no',
    "  1,   2,no ",
]


def all_odd(lines, separator, width):
    return np.ones(lines.count(b"\n"), bool), csv_reader._line_starts(lines)


def outcome(path):
    """All that a reading holds, or its message."""
    try:
        reading = read(path)
    except InputError as error:
        return str(error)
    table = reading.table
    columns = [
        (
            column.name,
            [column.text(row) for row in range(len(table))],
            [repr(number + 0.0) for number in column.numbers.tolist()],
            column.values,
            column.missing.tolist(),
        )
        for column in table.columns
    ]
    rows = table.lines.tolist(), table.ids.tolist(), table.left_out
    return columns, rows, reading.form, reading.sure, reading.rewritable


@given(
    header=st.sampled_from([HEADER, ",0,1\n", "", f"A title\n\n{HEADER}"]),
    first=st.sampled_from(["", "NA,1,no\n", "1,,no\n"]),
    lead=st.sampled_from([5, 76]),  # The odd rows fall among the first 300, or after them.
    rest=st.lists(st.sampled_from([*ODD_ROWS, *[BODY.strip()] * 10]), max_size=8),
    separator=st.sampled_from(",;\t "),
    end=st.sampled_from(["\n", "\r\n", ",\n"]),
    order=st.sampled_from([1, -1]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    block=st.sampled_from([40, 1000, 10_000]),
)
def test_cutting_at_separators_reads_as_the_csv_module_does(
    tmp_path, header, first, lead, rest, separator, end, order, encoding, block
):
    text = header + first + BODY * lead + "".join(f"{row}\n" for row in rest)
    text = "".join(",".join(line.split(",")[::order]) + end for line in text[:-1].split("\n"))
    text = text.replace(",", separator).replace(".", "," if separator == ";" else ".")
    (path := tmp_path / "large.csv").write_bytes(text.encode(encoding, "replace"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_reader, "_BLOCK", block)
        cut = outcome(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_reader, "_odd_lines", all_odd)
        patch.setattr(csv_reader._Block, "integers", lambda *_: None)
        assert outcome(path) == cut


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_odd_lines_of_a_large_file_are_found_by_line(tmp_path, encoding):
    odd = ["\n", "1,2\n", HEADER, "#1,2,no\n", "Total\n"]
    path = tmp_path / "large.csv"
    path.write_text(HEADER + "".join(BODY * 10_000 + line for line in odd), encoding)
    shares = []
    reading = read(path, progress=shares.append)
    assert [row.line for row in reading.table.left_out] == [80_003, 160_005, 200_006]
    assert (len(choose(reading.table).points), reading.form.encoding) == (200_000, encoding)
    assert shares == sorted(shares)


def test_many_short_cells_keep_their_own_text(tmp_path):
    texts = [f"{number:.4f}" for number in np.random.default_rng(0).normal(size=100_000)]
    (path := tmp_path / "short.csv").write_text("".join(f"{text},1\n" for text in texts))
    assert read(path).table.columns[0].texts() == texts


def test_a_column_of_many_names_keeps_each_name_and_number(tmp_path):
    names = [f"point {row}" for row in range(200_000)]
    names[150_000:150_003] = "007", "'=1", "NA"
    path = tmp_path / "named.csv"
    path.write_text("name,a,b,y\n" + "".join(f"{n},1.5,2,{len(n) % 2}\n" for n in names))
    column = read(path).table.columns[0]
    names[150_001] = "=1"
    assert [column.text(row) for row in range(len(names))] == names
    assert np.flatnonzero(column.matches("7")).tolist() == [150_000]
    assert np.flatnonzero(column.missing).tolist() == [150_002]
    assert np.flatnonzero(column.matches("Point 199999")).tolist() == [199_999]


def test_a_column_with_many_rare_values_is_not_the_label(tmp_path):
    notes = [f"rare {row}" if row % 1000 == 7 else "pqrst"[row % 5] for row in range(200_000)]
    path = tmp_path / "notes.csv"
    rows = (f"{row % 2},1.5,2.5,{note}\n" for row, note in enumerate(notes))
    path.write_text("sold,a,b,note\n" + "".join(rows))
    assert choose(read(path).table).label.name == "sold"
