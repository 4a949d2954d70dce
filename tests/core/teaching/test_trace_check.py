from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.learners.perceptron.settings import PerceptronRule
from core.learners.perceptron.training import train
from core.samples import sample
from core.teaching.trace_check import check_trace, parse_trace

AND = sample("and")
RUN = train(AND.points, PerceptronRule())


def trace(rule, form="{} {} {}"):
    run = train(AND.points, rule)
    return "\n".join(form.format(*map(float, run.weights(k + 1))) for k in range(run.updates))


@pytest.mark.parametrize(
    "line",
    [
        "1.5 -2 0.5",
        "3. θ = (1.5, −2), θ₀ = 1/2",
        "w1=1.5, w2=-2, w0=.5",
        "step 4: [1.5,-2], b = 0.5",
        "w(3) = (1.5, - 2)  b(3) = 5e-1",
        "1,5\t-2\t0,5",
        "| 1.5 | -2 | 0.5 |",
    ],
)
def test_lines_as_students_write_them(line):
    (row,) = parse_trace("w1, w2, bias\n" + line, RUN)
    assert [typed.value for typed in row] == [1.5, -2, 0.5]


def test_a_right_trace_may_list_the_start_and_every_visit():
    rows = (f"{step} " + " ".join(map(str, RUN.at(step).weights)) for step in range(RUN.steps + 1))
    result = check_trace("\n".join(rows), AND, RUN)
    assert result.correct
    assert "18 updates" in result.text


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        ({"tie": "positive"}, "It ends there if a score of 0 counts as positive"),
        ({"rate": 2}, "steps are doubled"),
        ({"rate": 2, "tie": "negative"}, "counts as negative and steps are doubled"),
        ({"first_row": 4}, "This matches if training starts from point 4"),
    ],
)
def test_another_convention_is_recognised(theirs, words):
    marking = check_trace(trace(replace(PerceptronRule(), **theirs)), AND, RUN)
    assert any(words in each for each in marking.explanations)


def test_the_bias_written_first_is_recognised():
    assert (
        "bias is written first"
        in check_trace(trace(PerceptronRule(), "{2} {0} {1}"), AND, RUN).explanations[0]
    )


def test_a_slip_is_found_and_not_explained_away():
    marking = check_trace("0 0 -1\n1 1 0\n1 1 -1\n1 0 -3", AND, RUN)
    assert (marking.step, marking.explanations) == (6, ())
    assert "You have θ = (1, 0), θ₀ = −3; the rule gives θ = (1, 0), θ₀ = −2" in marking.text


def test_a_short_line_is_named():
    with pytest.raises(InputError, match="Line 2 has 2 numbers"):
        check_trace("0 0 -1\n1 1", AND, RUN)


@given(st.text(max_size=60) | st.text("0123456789.,-/e ()\n\tθ=:;", max_size=60))
def test_any_text_gives_a_marking_or_a_message(text):
    with suppress(InputError):
        assert check_trace(text, AND, RUN).text


@pytest.mark.parametrize("text", ["0,0\n0,1\n1,1\n1,1", "Pass 1\n0. 1.\n1. 1."])
def test_updates_that_change_nothing_may_be_listed_or_not(text):
    dataset = sample("or")
    assert check_trace(text, dataset, train(dataset.points, PerceptronRule(bias=False))).correct
