"""Exercises as textbooks, course pages and students write them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.reading import Format, read_text
from tests.paths import ROOT

X, Y = [[3, 1], [0, 2], [4, 0], [1, 3]], [1, -1, 1, -1]
AS_ROWS = {
    "under a sentence": "Take this set:\n(3, 1), +1\n(0, 2), -1\n(4, 0), +1\n(1, 3), -1",
    "a title": "Train a perceptron on these points\n3 1 1\n0 2 -1\n4 0 1\n1 3 -1",
    "fractions": "(6/2, 1), +1\n(0, 2), -1\n(4, 0), +1\n(2/2, 3), -1",
    "full width": "（3，1），+1\n（0，2），-1\n（4，0），+1\n（１，３），-1",
    "fenced": "```\n(3, 1) 1\n(0, 2) -1\n(4, 0) 1\n(1, 3) -1\n```",
    "nested": "((3, 1), +1)\n((0, 2), -1)\n((4, 0), +1)\n((1, 3), -1)",
    "a set": "D = {((3,1),+1), ((0,2),−1), ((4,0),+1), ((1,3),−1)}",
    "JSON rows": "[[3,1,1],[0,2,-1],[4,0,1],[1,3,-1]]",
    "Python": """
data = [
    [3, 1, 1],  # first
    [0, 2, -1],
    [4, 0, 1],
    [1, 3, -1],
]
""",
    "NumPy X and y": """
import numpy as np
X = np.array([[3, 1], [0, 2],
              [4, 0], [1, 3]], dtype=float)
y = np.array([1, -1, 1, -1])
""",
    "printed array": "[[ 3.  1.  1.]\n [ 0.  2. -1.]\n [ 4.  0.  1.]\n [ 1.  3. -1.]]",
    "MATLAB": "A = [3 1 1; 0 2 -1; 4 0 1; 1 3 -1];",
    "MATLAB X and y": "X = [3 1\n     0 2\n     4 0\n     1 3];\ny = [1; -1; 1; -1];",
    "named": """
x1 = (3, 1), y1 = +1
x2 = (0, 2), y2 = -1
x3 = (4, 0), y3 = +1
x4 = (1, 3), y4 = -1
""",
    "Hagan": """
{p1 = [3 1]', t1 = 1} {p2 = [0 2]', t2 = 0} {p3 = [4 0]', t3 = 1} {p4 = [1 3]', t4 = 0}
""",
    "numbered list": """
Exercise 2. Start from w = (0, 0), b = 0.
1. (3, 1) -> +1
2. (0, 2) -> -1
3. (4, 0) -> +1
4. (1, 3) -> -1
""",
    "bullets": "- (3, 1): yes\n- (0, 2): no\n- (4, 0): yes\n- (1, 3): no",
    "lettered": "A (3, 1) +1\nB (0, 2) -1\nC (4, 0) +1\nD (1, 3) -1",
    "lettered with equals": "A = (3, 1), +1\nB = (0, 2), -1\nC = (4, 0), +1\nD = (1, 3), -1",
    "numbered": "1 (3, 1) +1\n2 (0, 2) -1\n3 (4, 0) +1\n4 (1, 3) -1",
    "pairs": "[([3, 1], 'spam'), ([0, 2], 'ham'), ([4, 0], 'spam'), ([1, 3], 'ham')]",
    "header": "n,x,y\n1,(3, 1),1\n2,(0, 2),-1\n3,(4, 0),1\n4,(1, 3),-1",
    "quoted cell": 'point,label\n"(3, 1)",1\n"(0, 2)",-1\n"(4, 0)",1\n"(1, 3)",-1',
    "in words": """
(3, 1) with label +1
(0, 2) with label -1
(4, 0) with label +1
(1, 3) with label -1
""",
    "one line": "(3,1), +1; (0,2), -1; (4,0), +1; (1,3), -1",
    "inline maths": """
$x^{(1)} = (3, 1)$, $y^{(1)} = +1$
$x^{(2)} = (0, 2)$, $y^{(2)} = -1$
$x^{(3)} = (4, 0)$, $y^{(3)} = +1$
$x^{(4)} = (1, 3)$, $y^{(4)} = -1$
""",
    "Markdown": r"""Consider these 4 points:

| $i$ | $\mathbf{x}_i$ | $y_i$ |
|:-:|:-:|:-:|
| 1 | $(3, 1)$ | **+1** |
| 2 | $(0, 2)$ | **−1** |
| 3 | $[4, 0]^T$ | **+1** |
| 4 | $(1, 3)$ | **−1** |

Run the perceptron for 2 passes.
""",
    "Markdown without borders": """
a | b | y
--- | --- | ---
3 | 1 | +
0 | 2 | -
4 | 0 | +
1 | 3 | -
""",
    "LaTeX array": r"""$$\begin{array}{c|c|c} x_1 & x_2 & y \\ \hline
3 & 1 & 1 \\ 0 & 2 & -1 \\ 4 & 0 & 1 \\ 1 & 3 & -1 \end{array}$$
""",
    "LaTeX rows": r"""3 & 1 & 1 \\
0 & 2 & -1 \\
4 & 0 & 1 \\
1 & 3 & -1
""",
}
BY_CLASS = {
    "by sign": "Positive: (3, 1), (4, 0)\nNegative: (0, 2), (1, 3)",
    "by number": "Class 1: {(3, 1), (4, 0)}\nClass 2: {(0, 2), (1, 3)}",
    "in a sentence": "Class +1: (3, 1) and (4, 0).\nClass -1: (0, 2) and (1, 3).",
}
AS_COLUMNS = {
    "named rows": "x1 3 0 4 1\nx2 1 2 0 3\ny 1 -1 1 -1",
    "Markdown": """
| Point | 1 | 2 | 3 | 4 |
|---|---|---|---|---|
| $x_1$ | 3 | 0 | 4 | 1 |
| $x_2$ | 1 | 2 | 0 | 3 |
| label | + | - | + | - |
""",
    "a list for each feature": "x1 = [3, 0, 4, 1]\nx2 = [1, 2, 0, 3]\ny = [1, -1, 1, -1]",
    "labels in letters": "3 0 4 1\n1 2 0 3\nA B A B",
    "a matrix and labels": "X = [[3,0,4,1],[1,2,0,3]]\ny = [1,-1,1,-1]",
}
BOOKTABS = r"""\begin{table}[h!]
\centering
\caption{Data for problem 3}
\begin{tabular}{@{}rrr@{}} \toprule
\multicolumn{2}{c}{Input} & Target \\ \cmidrule(lr){1-2}
$x_{1}$ & $x_{2}$ & \textbf{y} \\ \midrule
$\frac{1}{2}$ & \phantom{-}1 & $+1$ \\[2pt] % easy
0 & $-\frac{3}{4}$ & $-$1 \\
4 & 0 & $+1$ \\
1 & 3 & --1 \\ \bottomrule
\end{tabular}
\label{tab:1}
\end{table}
"""


def points(text, form=None):
    dataset = choose(read_text(text, form or Format()).table)
    assert dataset.skipped == 0
    return dataset.points.x.tolist(), dataset.points.y.tolist()


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("text", AS_ROWS.values(), ids=AS_ROWS)
def test_every_way_to_write_the_points_gives_the_same_points(text, end):
    assert points(text.replace("\n", end)) == (X, Y)


@pytest.mark.parametrize("text", BY_CLASS.values(), ids=BY_CLASS)
def test_points_may_be_listed_class_by_class(text):
    assert points(text) == (X[::2] + X[1::2], [1, 1, -1, -1])


@pytest.mark.parametrize("text", AS_COLUMNS.values(), ids=AS_COLUMNS)
def test_points_in_columns_are_read_on_request_and_never_by_guess(text):
    assert points(text, Format(transpose=True)) == (X, Y)
    with pytest.raises(InputError, match="--transpose"):
        points(text)


def test_latex_gives_its_names_fractions_and_lines():
    table = read_text(BOOKTABS).table
    assert (table.names, table.lines.tolist()) == (("x_1", "x_2", "y"), [7, 8, 9, 10])
    assert points(BOOKTABS) == ([[0.5, 1], [0, -0.75], [4, 0], [1, 3]], Y)


def test_semicolons_between_coordinates_make_commas_decimal_marks():
    assert points("(3,5; 1) +1\n(0; 2,5) -1") == ([[3.5, 1], [0, 2.5]], [1, -1])


@pytest.mark.parametrize("faulty", ["(7, 7)", "(7, 7, 7), +1", "P: 7, 7", "(7, x), +1"])
@pytest.mark.parametrize("line", [1, 3])
def test_a_faulty_point_is_listed_by_its_line(faulty, line):
    lines = ["(3, 1), +1", "(0, 2), -1", "(4, 0), +1", "(1, 3), -1"]
    lines.insert(line - 1, faulty)
    dataset = choose(read_text("\n".join(lines)).table)
    assert (dataset.points.x.tolist(), [row.line for row in dataset.left_out()]) == (X, [line])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(3,5, 1,5), +1\n(0,5, 2,5), -1", "decimal marks"),
        ("(3, 1, +1)\n(0, 2, -1\n(4, 0, +1)", "line 2"),
        ("train = [[1,2],[3,4]]\ntest = [[1,5],[3,7]]", "lines 1 and 2"),
        ("X = [[1,2],[3,4],[5,6]]\ny = [1, 0, 1, 0]", "lines 1 and 2"),
        ("[" * 500 + "1, 2" + "]" * 500, "brackets"),
    ],
)
def test_what_cannot_be_understood_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        points(text)


def test_a_table_of_measurements_keeps_a_column_of_places_as_text():
    table = read_text('id,place,a,b,label\n1,"(3.5, 1.2)",1,2,1\n2,"(3.1, 1.3)",5,1,0\n').table
    assert table.columns[1].text(0) == "(3.5, 1.2)"


@given(
    st.sampled_from([*AS_ROWS.values(), *BY_CLASS.values(), *AS_COLUMNS.values(), BOOKTABS]),
    st.lists(
        st.tuples(st.integers(0, 150), st.sampled_from([*"()[]{}|&$=:;,\n\\\"' 1x", ""])),
        max_size=3,
    ),
    st.booleans(),
)
def test_any_slip_gives_points_or_a_message(text, slips, transpose):
    for place, mark in slips:
        text = text[:place] + mark + text[place + 1 :]
    try:
        dataset = choose(read_text(text, Format(transpose=transpose)).table)
    except InputError as error:
        message = str(error)
    else:
        message = "read"
        assert dataset.points.x.shape[1] == len(dataset.features)
    assert len(message.splitlines()) == 1


def test_the_examples_in_the_manual():
    section = (ROOT / "docs" / "files.md").read_text("utf-8").split("## Exercises")[1]
    examples = re.findall(r"(?m)^\|.*?\| `(.*)` \|$", section.split("\n## ")[0])
    assert len(examples) == 10
    for example in examples:
        assert points(example.replace(" ⏎ ", "\n").replace("\\|", "|")) == (X[:2], Y[:2]), example
