import pytest

from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.choosing.proposing import propose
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
    assert (
        chosen(labelled(label, label, label).replace("c", "label")).points.y.tolist() == [sign] * 3
    )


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
        ("a,b,c\n1,x,1\n2,y,0\n3,4,0", {"features": ["b"]}, "“x” on line 2.*--features"),
        (FLOWERS, {"features": ["3-2"]}, "backwards"),
        (FLOWERS, {"features": ["2-9"]}, "no column “9”"),
        (labelled(1, 1, 1), {}, "“c” is the same in every row.*--label"),
        ("0,0,1\n0,1,1\n1,0,1", {}, "same in every row"),
        (labelled("1]", "-1]"), {}, "cannot be read.*--positive"),
        ("n,x,y\n1,3&1,1\n2,0&2,0\n3,4&0,1", {}, "“x”.*--features"),
        ("n,x,y\n1,one,1\n2,two,0\n3,six,1", {}, "“n”.*numbers the rows"),
        ("a,b,c,y\n1,2,3),1\n2,5,4),0", {}, "“c”.*cannot be read"),
        ("a,b,c,y\n1,2,1/2,1\n2,5,3/4,0\n3,3,1,0", {}, "“c”.*“1/2”"),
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
    assert caught.value.cause.endswith("(“inf” on line 4).")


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


def names(dataset):
    return [column.name for column in dataset.features]


TENNIS = "Day,Sky,Windy,Play\n1,sun,no,yes\n2,rain,yes,no\n3,Cloud,no,yes\n4,sun,?,no\n"


def test_words_are_the_features_of_a_table_without_measurements():
    dataset = chosen(TENNIS)
    assert names(dataset) == ["Sky = Cloud", "Sky = rain", "Sky = sun", "Windy"]
    assert dataset.points.x.tolist() == [[0, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 0]]
    assert (list(dataset.unused), dataset.skipped) == (["Day"], 1)


@pytest.mark.parametrize("above", ["", "Patients,,\n", "signs,signs,\n", "Week 3\n\n"])
def test_a_table_of_words_has_its_header_under_any_title(above):
    dataset = chosen(above + "fever,cough,ill\nyes,yes,yes\nyes,no,no\nno,yes,no\nno,no,no\n")
    assert (names(dataset), dataset.points.y.tolist()) == (["fever", "cough"], [1, -1, -1, -1])


def test_a_table_of_words_needs_no_header():
    assert chosen("y,y,a\nn,y,b\ny,n,b\nn,n,b").points.y.tolist() == [1, -1, -1, -1]


def test_words_beside_measurements_are_features_only_on_request():
    assert list(chosen(FLOWERS, positive="setosa").unused) == ["id", "site"]
    dataset = chosen(FLOWERS, positive="setosa", features=["site", "width"])
    assert names(dataset) == ["site = east", "site = north", "site = south", "width"]
    assert dataset.unused["length"] != dataset.unused["id"]


@pytest.mark.parametrize(
    ("header", "options", "features", "biases"),
    [
        ("x0,x1,x2,d", {}, ["x1", "x2"], []),
        ("Bias,x1,x2,d", {"bias": False}, ["Bias", "x1", "x2"], ["Bias"]),
        ("x0,x1,x2,d", {"features": ["1-3"]}, ["x0", "x1", "x2"], ["x0"]),
        ("shape,x1,x2,d", {}, ["shape", "x1", "x2"], ["shape"]),
    ],
)
def test_a_constant_column_is_the_bias_input_only_by_name(header, options, features, biases):
    dataset = chosen(f"{header}\n-1,2,1,1\n-1,1,3,-1\n", **options)
    assert (names(dataset), list(dataset.bias_inputs.values())) == (features, biases)


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        ("A,B,AND,OR/0,0,0,0/0,1,0,1/1,1,1,1", "AND", "A B"),
        ("a,class_x,class_y/1,0,1/2,1,0", "class_x", "a"),
        ("x1,x2,x3/0,0,0/0,1,1", "x3", "x1 x2"),
        ("age,v1,v2/9,.5,0/8,.6,1/7,.7,0/5,.8,1", "v2", "age v1"),
        ("a,b,Example,y/1,2,1,1/3,1,2,0/3,3,,0/4,1,3,1", "y", "a b"),
        ("Date,a,b,y/45123,1,2,1/45125,3,1,0", "y", "a b"),
        ("x1,x2,d,bias/3,1,1,1/0,2,-1,1", None, "x1 x2"),
    ],
)
def test_other_labels_and_dates_are_not_features(text, label, features):
    assert names(chosen(text.replace("/", "\n"), label=label)) == features.split()


@pytest.mark.parametrize("corner", [0, 200])
def test_images_have_their_label_first(corner):
    rows = [
        [row % 7, *(255 * (row == j) for j in range(9)), corner * (row == 3)] for row in range(9)
    ]
    dataset = chosen("\n".join(",".join(map(str, row)) for row in rows), positive="0")
    assert (dataset.choice.label, len(dataset.features)) == (0, 10)


def test_a_range_stands_for_columns_unless_one_has_that_name():
    text = "a,b,c,1-2,y\n1.5,2.5,3.5,4.5,1\n5.5,6.5,7.5,8.5,0\n"
    assert names(chosen(text, features=["2-3", "a"])) == ["b", "c", "a"]
    assert names(chosen(text, features=["a-c"])) == ["a", "b", "c"]
    assert names(chosen(text, features=["1-2"])) == ["1-2"]


def test_a_result_with_its_score_is_a_class_and_keeps_its_text():
    results = ["W 104-98", "L 98–104 (OT)", "W (+7)", "L, 90-99"]
    dataset = chosen(labelled(*(f'"{result}"' for result in results)))
    assert (dataset.class_names, dataset.points.y.tolist()) == (("W", "L"), [1, -1, 1, -1])
    assert dataset.label.texts() == results


def test_question_marks_ask_for_a_prediction():
    dataset = chosen(labelled(1, "???", 0, "?"))
    assert dataset.to_predict.x.tolist() == [[1.5, 1.25], [3.5, 9.25]]
    assert (dataset.points.rows.tolist(), dataset.skipped) == ([0, 2], 1)


def test_a_request_changes_only_its_part_of_an_earlier_choice():
    first = chosen(FLOWERS, features=["width"], positive="virginica", where=["site=east"])
    other = choose(first.table, first.choice, features=["length"], where=["site=south"])
    assert (other.points.x.tolist(), other.points.y.tolist()) == ([[6.3]], [1])
    assert choose(first.table, first.choice, positive="versicolor").points.x.tolist() == [
        [3.2],
        [2.7],
    ]
