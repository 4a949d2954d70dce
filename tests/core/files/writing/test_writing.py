import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import editing
from core.data.table import Column, Table
from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.reading import Format, read, read_text
from core.files.writing.csv_writer import as_text, write

NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
TEXTS = st.text("=+-@'\",;|\t\n #aé1.", max_size=6).filter(lambda t: not ("1" in t and "," in t))


@given(st.lists(st.tuples(NUMBERS, TEXTS, NUMBERS), max_size=8))
def test_a_saved_table_reads_back_bit_for_bit(tmp_path, rows):
    table = Table.of(
        Column.of_numbers("x", np.array([row[0] for row in rows]) + 0.0),
        Column.of_text("=note", [row[1] for row in rows]),
        Column.of_numbers("a, b", np.array([row[2] for row in rows]) + 0.0),
    )
    write(path := tmp_path / "saved.csv", table)
    reading = read(path)
    assert (reading.table.names, reading.rewritable) == (table.names, True)
    for ours, theirs in zip(table.columns, reading.table.columns, strict=True):
        assert [theirs.text(i) for i in range(len(rows))] == [
            ours.text(i) for i in range(len(rows))
        ]
    for index in (0, 2):
        assert (
            reading.table.columns[index].numbers.tobytes() == table.columns[index].numbers.tobytes()
        )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"a,b,c\n007,NA,1\n1.50,2,0\n", b"a,b,c\n007,NA,1\n1.50,0.25,0\n"),
        (b"a;b;c\r\n1,50;2;s\xed\r\n3;4;no\r\n", b"a;b;c\r\n1,50;2;s\xed\r\n3;0,25;no\r\n"),
        (b',b,c\n"x", 1.0 ,"p"\n\ny,2,q', b',b,c\n"x", 1.0 ,"p"\n\ny,0.25,q\n'),
        (b'a,b,c\n0.5,2,1\n"1,234.5",2,@x\n', b'a,b,c\n0.5,2,1\n"1,234.5",0.25,@x\n'),
        (b'1,2,"a\r\nb"\r\r\n3,4,c\r\r\n', b'1,2,"a\r\nb"\r\r\n3,0.25,c\r\r\n'),
        (b"\xef\xbb\xbf1\t2\t1\n3\t4\t0\n", b"\xef\xbb\xbf1\t2\t1\n3\t0.25\t0\n"),
    ],
)
def test_an_edit_changes_only_its_own_cell_of_a_rewritable_file(tmp_path, before, after):
    (path := tmp_path / "own.csv").write_bytes(before)
    reading = read(path)
    assert reading.rewritable
    write(path, reading.table.written(np.array([1]), {1: "0.25"}), reading.form)
    assert path.read_bytes() == after


def test_rows_that_were_not_edited_keep_their_bytes_wherever_they_go(tmp_path):
    notes = ["ok"] * 60 + ["3.10", "555 123 456", "192.168.100.200", "@bob"]
    rows = [f"{row},50; 0,5;{note};{row % 2}\n" for row, note in enumerate(notes)]
    (path := tmp_path / "own.csv").write_text("a;b;note;label\n" + "".join(rows))
    reading = read(path)
    dataset = editing.remove(choose(reading.table), np.array([0]))
    dataset, _ = editing.reorder(dataset, np.array([62]), 0)
    dataset = editing.add(dataset, np.array([[7.5, 8]]), 1)
    for _ in range(2):
        write(path, dataset.table, reading.form)
        assert path.read_text().splitlines(True)[1:] == [rows[-1], *rows[1:-1], "7,5;8;;1\n"]
    write(path, editing.add_feature(dataset).table, reading.form)
    assert path.read_text().splitlines()[:2] == ["a;b;x3;note;label", "63,50;0,5;0;@bob;1"]


def test_a_new_file_has_a_byte_order_mark_only_if_it_needs_one(tmp_path):
    for text, start in (("116-100", b"score"), ("116–100", b"\xef\xbb\xbfscore")):
        write(path := tmp_path / "new.csv", Table.of(Column.of_text("score", [text])))
        assert path.read_bytes().startswith(start)


ROWS = "1.5,2,1\n" * 400


@pytest.mark.parametrize(
    "text",
    [
        f"Title\na,b,c\n{ROWS}",
        f"a,b,c\ncm,kg,\n{ROWS}",
        f"a,b,c\n{ROWS}# a comment\n",
        f"a,b,c\n{ROWS}a,b,c\n{ROWS}",
        f"a,b,c\n{ROWS}1,2\n",
    ],
    ids=["title", "units", "comment", "header again", "short row"],
)
def test_a_file_that_saving_would_change_is_not_rewritable(tmp_path, text):
    (path := tmp_path / "theirs.csv").write_text(text)
    assert not read(path).rewritable


def test_text_cannot_run_as_a_formula_and_numbers_stay_numbers():
    table = Table.of(Column.of_text("@a", ["-1.5", "+2"]), Column.of_text("b", ["=1+1", "'-x"]))
    assert as_text(table) == "'@a\tb\n-1.5\t'=1+1\n+2\t''-x\n"
    assert as_text(read_text(as_text(table)).table) == as_text(table)


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "old.csv").write_text("old")
    with pytest.raises(InputError, match="cp1252 has no “θ”"):
        write(path, Table.of(Column.of_text("a", ["θ"])), Format(encoding="cp1252"))
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("old.csv", "old")]
