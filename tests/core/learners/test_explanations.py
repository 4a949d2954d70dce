import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.answer import Answer, Findings
from core.data.dataset import Dataset
from core.data.points import NEGATIVE, NO_CLASS, POSITIVE
from core.data.transform import Transform
from core.errors import InputError
from core.geometry.halfplanes import intersect, rectangle
from core.learners.common.classifier import class_of
from core.learners.perceptron.settings import COURSES, PerceptronRule
from core.learners.perceptron.text.sums import sums_of
from core.learners.perceptron.training import train
from core.samples import sample
from core.text.numbers import figure, in_full
from core.text.typed import typed_number, typed_whole


def sums(dataset, step, rule=None, transform=None):
    return str(
        sums_of(train(dataset.points, rule or PerceptronRule(), transform).at(step), dataset)
    )


def test_an_update_is_worked_in_full():
    lines = sums(sample("starter"), 6).replace("−", "-").splitlines()
    assert [[int(n) for n in re.findall(r"-?[0-9]+", line)] for line in lines] == [
        [6],
        [3, -3, -1],
        [2, 3, 1, -3, -1, 2],
        [-2, 0],
        [2, 1, -3, 3, -1, 4],
        [-1, -1, -2],
        [-17],
        [4],
    ]


def test_an_update_that_does_not_fix_its_point_says_so():
    assert "still wrong" in sums(sample("or"), 5)


def test_the_zero_one_form_has_targets_and_outputs():
    text = sums(sample("and"), 1, COURSES["numpy"].rule)
    assert "target = 0" in text
    assert "score ≥ 0, so the output is 1: wrong" in text
    assert "bias = 0 + 0.1 × (−1) = −0.1" in text


def test_where_rounding_decides_the_figures_show_it():
    text = sums(sample("and"), 15, COURSES["numpy"].rule)
    assert "(−0.20000000000000004) ≈ −2.776e−17" in text
    assert "rounding decided" in text


def test_a_score_of_zero_matches_neither_label_under_the_mit_rule():
    assert [class_of(0, COURSES[name].rule.tie_class) for name in ("mit", "hagan", "ntu")] == [
        NO_CLASS,
        POSITIVE,
        NEGATIVE,
    ]


@given(
    st.lists(
        st.tuples(st.integers(-9, 9), st.integers(-9, 9), st.sampled_from([1, -1])),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(list(COURSES)),
    st.booleans(),
)
def test_the_figures_shown_never_contradict_the_decision(rows, course, standardize):
    table = np.array(rows)
    dataset = Dataset.of(table[:, :2] / 10, table[:, 2].astype(np.int8))
    rule = replace(COURSES[course].rule, passes=5)
    run = train(dataset.points, rule, Transform(standardize=standardize))
    for step in range(1, run.steps + 1):
        moment = run.at(step)
        terms, result = sums_of(moment, dataset).rows[1][1]
        shown = float(result.text.replace("−", "-"))
        assert (class_of(shown, rule.tie_class) != moment.visit.label) == moment.visit.updated
        if abs(shown) > 1e-14:
            products = (
                terms.text[:-3].replace("−", "-").replace("(", "").replace(")", "").split(" + ")
            )
            assert sum(np.prod([Fraction(f) for f in p.split("×")]) for p in products) * shown > 0


@pytest.mark.parametrize("name", COURSES)
def test_the_lit_line_follows_the_visit(name):
    rule = COURSES[name].rule
    dataset = sample("and")
    run = train(dataset.points, rule)
    assert Answer(dataset, run.at(0), Findings()).listing[1] == 0
    listing, lit = Answer(dataset, run.at(run.step_of(1)), Findings()).listing
    assert "+=" in listing.lines[lit]
    assert rule.symbols.weights in listing.lines[listing.test]


def test_figures():
    assert [in_full(v) for v in (Fraction(-3, 10), Fraction(200), 0.1 + 0.2, -0.0)] == [
        "-0.3",
        "200",
        "0.30000000000000004",
        "0",
    ]
    assert [figure(v) for v in (Fraction(2000068, 10), -1 / 3, 1234567.891)] == [
        "200006.8",
        "−0.3333",
        "1234568",
    ]
    assert (typed_number("0,5"), typed_whole("1,000"), typed_whole("1e3")) == (0.5, 1000, 1000)
    with pytest.raises(InputError, match="thousands or decimals"):
        typed_number("1,234")


def test_half_planes_that_only_touch_have_no_room():
    box = rectangle(-9, 9, -9, 9)
    triangle = intersect(box, np.array([[1.0, 0, 0], [0, 1, 0], [-1, -1, 1]]))
    assert sorted(np.round(triangle, 9).tolist()) == [[0, 0], [0, 1], [1, 0]]
    assert intersect(box, np.array([[1.0, 1, 0], [-1, -1, 0]])) == []
