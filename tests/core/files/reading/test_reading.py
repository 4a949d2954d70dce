import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.files import limits
from core.files.choosing.choosing import choose
from core.files.reading import Format, read, read_text
from core.opening import is_plain

X = [[1.5, -2.25], [0.457, 40.0], [3.0, 4.5], [-7.5, 0.25]]
Y = [1, -1, -1, 1]
BODY = "1.5,-2.25,yes\n0.457,40,no\n3,4.5,no\n-7.5,0.25,yes\n"
HEADER = "a,b,kind\n"
CLEAN = HEADER + BODY


@pytest.fixture
def read_bytes(tmp_path):
    def run(content, form=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(path, form or Format(), **options)

    return run


def cells(table):
    return [[column.text(row) for column in table.columns] for row in range(len(table))]


FORMS = {
    "clean": CLEAN,
    "no header": BODY,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and a tab": BODY.replace(",y", "\ty").replace(",n", "\tn").replace(",", " "),
    "semicolons in a text": "tags," + HEADER + "".join(f"x;y,{row}\n" for row in BODY.split()),
    "padding": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", "  \t ").replace(".", ","),
    "quoted decimal commas": '"1,5","-2,25",yes\n"0,457",40,no\n3,"4,5",no\n"-7,5","0,25",yes',
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-le"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "title": "Results of 2024, spring\n\n" + CLEAN,
    "padded title": "Results,,\n,,\n" + CLEAN,
    "comments": "# by me, today, in the lab\n" + CLEAN + "# the end\n",
    "header as a comment": "# " + CLEAN,
    "units": HEADER + "cm,kg,\n" + BODY,
    "groups": "size,size,\n" + CLEAN,
    "header again": CLEAN.replace("3,4.5", "\nPart two\n" + HEADER + "3,4.5"),
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "index": "," + HEADER + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
    "row names": HEADER + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
    "odd spellings": HEADER + "+1.5,−2.25, YES \n.457,40%,No\n3.,45e-1,no\n-7.5,0.250,yes",
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_an_ordinary_form_gives_the_points_of_the_clean_file(read_bytes, content):
    dataset = choose(read_bytes(content).table)
    assert (dataset.points.x.tolist(), dataset.points.y.tolist(), dataset.skipped) == (X, Y, 0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_accents_survive_even_when_they_come_late(read_bytes, encoding):
    text = CLEAN + "1,2,no\n" * 10_000 + "1,2,größer\n"
    assert cells(read_bytes(text.encode(encoding)).table)[-1][2] == "größer"


@pytest.mark.parametrize("encoding", ["cp1251", "gbk", "big5"])
def test_text_that_is_not_utf_is_never_opened_unasked(read_bytes, encoding):
    name = "рост" if encoding == "cp1251" else "身高"
    content = CLEAN.replace("a,", f"{name},").encode(encoding)
    reading = read_bytes(content)
    assert (reading.assumed_encoding, is_plain(reading)) == (True, False)
    reading = read_bytes(content, Format(encoding=encoding))
    assert (reading.table.names[0], is_plain(reading)) == (name, True)


@given(
    st.text(st.characters(min_codepoint=160, categories=["L", "S", "N"]), min_size=1, max_size=5)
)
def test_utf8_is_never_taken_for_another_encoding(read_bytes, name):
    assert read_bytes(CLEAN.replace("kind", name)).table.names[2] == name


@pytest.mark.parametrize("rows", [3, 400])
def test_the_decimal_mark_is_judged_on_the_whole_file(rows):
    with pytest.raises(InputError, match=f"Line {rows + 2}: “1.234”"):
        read_text("a;b;c\n" + "0,25;0,5;0\n" * rows + "1.234;2.125;1\n0.5;1.25;0\n")
    late = read_text("a;b;c\n" + "1;2;0\n" * rows + "1,5;1 200;1\n")
    assert (cells(late.table)[-1], late.form.decimal) == (["1.5", "1200", "1"], ",")


def test_a_column_of_text_keeps_what_looks_like_a_number():
    notes = ["ok", "ok", "ok", "ok", "192.168.100.200", "555 123 456", "3,10"]
    table = read_text("a;note;c\n" + "".join(f"0,5;{note};1\n" for note in notes)).table
    assert table.columns[1].texts() == notes


@pytest.mark.parametrize("first", ["NA,2,yes", ",,yes", "1.5x,2,yes", "one,two,yes", "1,2,"])
def test_a_faulty_first_row_is_counted_and_not_taken_for_a_header(first):
    dataset = choose(read_text(f"{first}\n{BODY}").table)
    assert len(dataset.points) == 4
    assert [row.line for row in dataset.left_out()] == [1]


def test_the_column_numbers_of_pandas_are_a_header():
    reading = read_text("0,1,2\n" + "0.5,1.5,1\n2.5,0.5,0\n" * 4)
    assert (reading.table.names, len(reading.table), reading.sure) == (("0", "1", "2"), 8, False)


@pytest.mark.parametrize("first", ["0,1,NA", "0,1,yse", ",0,yes", "0,1,no"])
def test_a_first_row_that_starts_like_column_numbers_is_still_a_row(first):
    assert len(read_text(f"{first}\n{BODY * 2}").table) == 9


def test_the_user_has_the_last_word_on_the_header():
    assert len(read_text(BODY, Format(header=True)).table) == 3
    assert len(read_text(CLEAN, Format(header=False)).table) == 5


def test_rows_of_another_width_are_listed_by_line():
    table = read_text("1,2\n" + BODY + "\n1,2,3,yes\n5,no\n").table
    assert len(table) == 4
    assert [row.line for row in table.left_out] == [1, 7, 8]
    assert table.left_out[1].reason == "it has 4 cells, not 3"


def test_a_line_break_in_a_cell_does_not_shift_the_line_numbers():
    assert read_text(HEADER + '1,2,"two\nlines"\n3,4,no\n').table.lines.tolist() == [2, 4]


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        ("1,234;0.5;1\n12;1.5;0", [1234, 12]),
        ("1,234;0,5;1\n12;1,5;0", [1.234, 12]),
        ("1.234;0,5;1\n12;1,5;0", [1234, 12]),
        ("1 234,5;0,5;1\n12;1,5;0", [1234.5, 12]),
        ("1,234;5;1\n1,234,567;1;0", [1234, 1234567]),
    ],
)
def test_other_cells_tell_a_thousands_mark_from_a_decimal_mark(rows, numbers):
    assert read_text("a;b;c\n" + rows).table.columns[0].numbers.tolist() == numbers


def test_a_mark_that_nothing_explains_is_asked_about():
    text = 'a,b,c\n12,5,1\n"1,234",6,0\n'
    with pytest.raises(InputError, match=r"Line 3: “1,234” may be 1234 or 1\.234"):
        read_text(text)
    assert read_text(text, Format(decimal=".")).table.columns[0].numbers[1] == 1234
    assert read_text(text, Format(decimal=",")).table.columns[0].numbers[1] == 1.234


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (b"PK\x03\x04 cut short", "damaged"),
        (CLEAN + '1,"2,no\n3,4,yes\n', "Line 6 has a quote"),
        (CLEAN.encode() + b"1,2,\x81\n", "encoding"),
        ('"1,2,1"\n"3,4,0"\n', "whole line is in quotes"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        ("+1 1:3 2:1\n-1 2:2\n", "LIBSVM"),
        (b"\x93NUMPY\x01\0", "NumPy"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls"),
        (b"\0\0\x08\x03\0\0\xea\x60", "IDX"),
    ],
)
def test_what_is_not_a_table_is_refused_with_the_cause(read_bytes, content, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read gone\.csv"):
        read(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="not a file"):
        read(tmp_path)


@pytest.mark.parametrize("limit", ["BYTES", "ROWS", "COLUMNS", "CELLS"])
def test_a_file_past_a_limit_is_refused(read_bytes, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match=f"too many {limit.lower()}"):
        read_bytes(CLEAN)


@pytest.mark.parametrize(
    ("content", "plain"),
    [
        (CLEAN, True),
        (BODY, True),
        ("x1,x2,label\n", True),
        ("x1,x2,label\n1,0,-1\n", True),
        (CLEAN + "1,NA,no\n", False),
        (CLEAN + "1,2,maybe\n", False),
        (FORMS["index"], False),
    ],
)
def test_only_two_features_and_a_sound_label_are_plain(read_bytes, content, plain):
    assert is_plain(read_bytes(content)) == plain


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in rows.items() if isinstance(rows, dict) else ():
            sheet[place] = value
        for row in rows if isinstance(rows, list) else ():
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_opens_at_its_first_table_or_at_the_sheet_asked_for(read_bytes):
    first = [[], ["a", "b", "c"], [1.234, "2,5", True], [3, "0,5", False]]
    content = workbook(notes=[["Read me"]], first=first, second=[[7, 8, 1]])
    reading = read_bytes(content)
    assert (reading.sheets, reading.form.sheet) == (("notes", "first", "second"), "first")
    assert cells(reading.table) == [["1.234", "2.5", "True"], ["3", "0.5", "False"]]
    assert (reading.table.lines.tolist(), reading.rewritable) == ([3, 4], False)
    assert cells(read_bytes(content, Format(sheet="Second")).table) == [["7", "8", "1"]]
    with pytest.raises(InputError, match="no sheet “fourth”"):
        read_bytes(content, Format(sheet="fourth"))


def test_a_hidden_sheet_is_read_only_on_request(read_bytes):
    book = openpyxl.load_workbook(io.BytesIO(workbook(old=[[1, 2, 1]], new=[[7, 8, 1]])))
    book["old"].sheet_state, book.active = "hidden", 1
    book.save(file := io.BytesIO())
    reading = read_bytes(file.getvalue())
    assert (reading.form.sheet, reading.sure) == ("new", True)
    assert cells(read_bytes(file.getvalue(), Format(sheet="1")).table) == [["1", "2", "1"]]


def test_a_workbook_may_hold_points_in_cells_or_in_columns(read_bytes):
    content = workbook(cells=[["x", "y"], ["(3, 1)", 1], ["(0, 2.5)", 0]])
    assert cells(read_bytes(content).table) == [["3", "1", "1"], ["0", "2.5", "0"]]
    content = workbook(columns=[["a", 3, 0], ["b", 1, 2.5], ["y", 1, 0]])
    assert cells(read_bytes(content, Format(transpose=True)).table)[1] == ["0", "2.5", "0"]


def test_a_table_may_stand_away_from_the_corner_of_its_sheet(read_bytes):
    places = {"C4": "a", "D4": "b", "E4": "label", "C5": 1.5, "D5": 2, "E5": 1}
    table = read_bytes(workbook(only={"A1": "Title", **places})).table
    assert choose(table).points.x.tolist() == [[1.5, 2]]
    assert table.lines.tolist() == [5]


def test_a_workbook_that_would_fill_the_memory_is_refused(read_bytes, monkeypatch):
    with pytest.raises(InputError, match="span of a sheet"):
        read_bytes(workbook(far={"A1": 1, "Z1000000": 2}))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 20_000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacked"):
        read_bytes(file.getvalue())


def test_reading_stops_when_progress_raises(read_bytes):
    def cancel(share):
        raise KeyboardInterrupt

    for rows in (2000, 200_000):
        with pytest.raises(KeyboardInterrupt):
            read_bytes(HEADER + "1.5,2.5,no\n" * rows, progress=cancel)


PIECES = [
    *",,,;\t \n\n\n\r\"'#-.%01é\0()[]|&$\\=:",
    "1.5",
    "2,5",
    "1,234",
    "NA",
    "x",
    "yes",
    "1e999",
    "id",
]


@given(
    st.one_of(
        st.binary(max_size=100),
        st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode),
        st.tuples(
            st.sampled_from(list(FORMS.values())), st.integers(0, 60), st.sampled_from(PIECES)
        )
        .filter(lambda edit: isinstance(edit[0], str))
        .map(lambda edit: (edit[0][: edit[1]] + edit[2] + edit[0][edit[1] + 1 :]).encode()),
    ),
    st.sampled_from([None, True, False]),
)
def test_any_bytes_give_points_or_one_line_of_message(tmp_path, content, header):
    (path := tmp_path / "fuzz.csv").write_bytes(content)
    try:
        dataset = choose(read(path, Format(header=header)).table)
    except InputError as error:
        message = str(error)
    else:
        message = "read"
        assert np.isfinite(dataset.points.x).all()
        assert len(list(dataset.left_out())) == dataset.skipped
    assert len(message.splitlines()) == 1
