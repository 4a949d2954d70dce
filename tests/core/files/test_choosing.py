import pytest

from core.errors import InputError
from core.files.choosing import choose, without_options
from core.files.proposing import propose
from core.files.reading import read_text

FLOWERS = """id,length,width,site,kind
1,5.1,3.5,north,setosa
2,4.9,3.0,south,setosa
3,7.0,3.2,north,versicolor
4,6.4,3.2,east,versicolor
5,6.3,3.3,south,virginica
6,5.8,2.7,east,virginica
"""


def chosen(text, **options):
    return choose(read_text(text).table, **options)


def labelled(*labels):
    return "a,b,c\n" + "".join(f"{i}.5,{i * i}.25,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    "pair",
    [
        ("1", "0"),
        ("1", "-1"),
        ("2", "1"),
        ("W", "L"),
        ("yes", "no"),
        ("True", "False"),
        ("+", "-"),
        ("spam", "not spam"),
        ("cat", "dog"),
    ],
)
def test_the_positive_class_does_not_depend_on_row_order(pair):
    assert chosen(labelled(*pair)).class_names == pair
    assert chosen(labelled(*reversed(pair))).class_names == pair


@pytest.mark.parametrize(("label", "sign"), [("1", 1), ("-1", -1), ("0", -1), ("no", -1), ("W", 1)])
def test_a_single_class_is_on_its_own_side(label, sign):
    assert chosen(labelled(label, label, label)).points.y.tolist() == [sign] * 3


def test_one_class_goes_against_the_rest_or_against_another():
    rest = chosen(FLOWERS, positive="SETOSA")
    assert [column.name for column in rest.features] == ["length", "width"]
    assert (rest.class_names, len(rest.points)) == (("setosa", "the rest"), 6)
    pair = chosen(FLOWERS, features=["3", "Length"], positive="virginica", negative="setosa")
    assert (pair.points.x[0].tolist(), pair.points.y.tolist()) == ([3.5, 5.1], [-1, -1, 1, 1])


def test_filters_can_leave_two_classes_of_three():
    dataset = chosen(FLOWERS, where=["kind=setosa", "kind=virginica", "site=south"])
    assert (dataset.points.rows.tolist(), dataset.choice.negative) == ([1, 4], "virginica")


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("n,p,q,c", ["p", "q"]),
        ("x1,x2,x3,c", ["x1", "x2", "x3"]),
        ("hours,userId,q,c", ["hours", "q"]),
    ],
)
def test_row_numbers_and_ids_are_not_features(header, features):
    text = header + "\n" + "".join(f"{i},{i * 7 % 5},{i}.5,{i % 2}\n" for i in range(10))
    assert [column.name for column in chosen(text).features] == features


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (FLOWERS, {}, "3 classes.*--positive"),
        (FLOWERS, {"label": "colour"}, "no column “colour” for --label"),
        (FLOWERS, {"features": ["9"]}, "no column “9” for --features"),
        (FLOWERS, {"positive": "rose"}, "no value “rose” for --positive"),
        (FLOWERS, {"positive": "setosa", "negative": "Setosa"}, "both"),
        (FLOWERS, {"positive": "setosa", "features": ["site"]}, "“north” on line 2.*--features"),
        (FLOWERS, {"label": "2", "features": ["2"]}, "is the label"),
        (FLOWERS, {"where": ["site"]}, "COLUMN=VALUE"),
        (FLOWERS, {"where": ["site=east", "kind=setosa"]}, "No row passes"),
        ("a,a,c\n1,2,1\n", {"features": ["a"]}, "--features 1 or 2"),
        (labelled(0.5, 1.5, 2.5), {}, "No column has two classes.*--label"),
        (labelled(1, 0) + "inf,1,1\n", {}, "“inf” on line 4"),
        (labelled(1, 0) + "1,-1e101,1\n", {}, "“-1e101” on line 4"),
        ("a,b,c\n1.5,$2,1\n2.5,$3,0\n", {}, "unit.*line 2"),
        (labelled(*["yes", "no"] * 3, "yse"), {}, "“yse” on line 8"),
        (labelled(*["yes", "no"] * 3, "yse"), {"positive": "yes"}, "“yse” on line 8"),
        ("a,b,c\n1,oops,1\n2,o,0\n3,4,1\n", {}, "mixes numbers and text.*line 2"),
        (labelled(1, 0, 1, 0, 11), {}, "“11” on line 6"),
        ("0,0,0\n0,1,0\n1,0,0\n1,1,l\n", {}, "“l” on line 4"),
        ("0,0,0\n0,1,0\n1,0,1\n1,1,11\n", {}, "3 classes"),
    ],
)
def test_a_choice_that_cannot_be_made_names_the_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        chosen(text, **options)


def test_a_dialog_gets_the_cause_without_the_options():
    with pytest.raises(InputError) as caught:
        chosen(labelled(1, 0) + "inf,1,1\n")
    assert without_options(caught.value).endswith("(“inf” on line 4).")


def test_a_proposal_is_made_where_the_command_line_would_ask():
    assert propose(read_text(FLOWERS).table).class_names == ("setosa", "the rest")
    scores = propose(read_text(labelled(*(i + 0.5 for i in range(20)))).table)
    assert (scores.class_names[0], scores.points.y.sum()) == ("c > 9.5", 0)


@pytest.mark.parametrize(
    ("text", "features", "label", "size"),
    [
        ("A,B,out/FALSE,FALSE,FALSE/FALSE,TRUE,FALSE/TRUE,TRUE,TRUE", "A B", "out", 3),
        ("color,a,b/#ff0000,2,2/#0000ff,4,2.5/#ff0000,3,7", "a b", "color", 3),
        ("name,a,b,label/#1,2,2,1/#2,4,2,0", "a b", "label", 2),
        ("output,A,B/0,0,0/0,0,1/0,1,0/1,1,1", "A B", "output", 4),
        ("x1,y,color/0,0,red/0,1,red/1,0,red/1,1,blue", "x1 y", "color", 4),
        ("h,w,kind/0,1,cat/1,0,cat/1,1,cat", "h w", "kind", 3),
        ("Point,x1,x2,y/1,2,3,1/2,1,1,-1/3,4,2,1", "x1 x2", "y", 3),
        ("student,hours,pass/1,2,0/2,9,1/3,4,0", "hours", "pass", 3),
        ("NO,CO,O3,label/14,2,3,1/9,1,1,0/30,4,2,1", "NO CO O3", "label", 3),
    ],
)
def test_small_files_as_homework_has_them(text, features, label, size):
    dataset = choose(read_text(text.replace("/", "\n")).table)
    assert [column.name for column in dataset.features] == features.split()
    assert (dataset.label.name, len(dataset.points)) == (label, size)


def test_a_table_of_words_is_refused_and_not_opened_as_empty():
    with pytest.raises(InputError, match="no column holds numbers"):
        read_text("sky,wind,play\nsunny,weak,yes\nrain,strong,no\n")
