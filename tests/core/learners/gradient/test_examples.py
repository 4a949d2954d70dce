"""The books' examples, through the command line."""

import csv
import json
import re

import pytest

from perceptron_gui.cli import main
from tests.gradient_examples import CASES, csv_text, flat
from tests.paths import ROOT


@pytest.fixture
def train(tmp_path, capsys):
    """Gives the JSON, or with `trace` the rows of the trace."""

    def run(name, *more, trace=False):
        (data := tmp_path / "data.csv").write_text(csv_text(CASES[name]))
        words = ["train", str(data), *CASES[name]["options"].split(), "--json", *more]
        assert main(words + ["--trace", str(tmp_path / "trace.csv")] * trace) == 0
        facts = json.loads(capsys.readouterr().out)
        if not trace:
            return facts
        return list(csv.DictReader((tmp_path / "trace.csv").read_text("utf-8").splitlines()))

    return run


def assert_printed(values, figures):
    """Within one in the last printed digit, since books work on with rounded figures."""
    assert len(values) == len(figures)
    for value, text in zip(values, figures, strict=True):
        places = len(text.partition(".")[2])
        slack = 10.0**-places if places else 0.001
        assert float(value) == pytest.approx(float(text), abs=max(slack, 1e-14))


@pytest.mark.parametrize("name", CASES)
def test_it_ends_with_the_books_weights(train, name):
    facts, expected = train(name), CASES[name]["expected"]
    assert [[*map(len, layer)] for layer in facts["layers"]] == [
        [*map(len, layer)] for layer in expected["layers"]
    ]
    assert flat(facts["layers"]) == pytest.approx(flat(expected["layers"]), rel=1e-9, abs=1e-12)
    assert facts["passes"] == expected["passes"]
    assert facts["converged"] == (name == "fausett-xor-binary")
    assert [facts[key] for key in ("wrong", "accuracy", "positives", "separable")] == [None] * 4
    if len(flat(facts["layers"])) == len(facts["features"]) + 1:
        assert [*facts["weights"], facts["bias"]] == flat(facts["layers"])
    else:
        assert (facts["weights"], facts["bias"]) == (None, None)


HIDDEN, TO_OUTPUT = "x1>h1,x2>h1,x1>h2,x2>h2", "h1>o,h2>o"
IN_THE_TRACE = {
    "mazur-2-2-2": {
        "net_h1": "1:score h1",
        "hidden": "1:h1,h2",
        "outputs": "1:o1,o2",
        "loss": "1:loss",
        "dE_dw1": "1:slope x1>h1",
        "W1_after_1": f"1:{HIDDEN}",
        "W2_after_1": "1:h1>o1,h2>o1,h1>o2,h2>o2",
    },
    "hagan-11-1-2-1": {
        "hidden": "1:h1,h2",
        "output": "1:o",
        "s2": "1:delta o",
        "s1": "1:delta h1,delta h2",
        "W2": f"1:{TO_OUTPUT}",
        "b2": "1:b>o",
        "W1": "1:x1>h1,x1>h2",
        "b1": "1:b>h1,b>h2",
    },
    "negnevitsky-xor": {
        "hidden": "1:h1,h2",
        "output": "1:o",
        "minus_delta_out": "1:-delta o",
        "minus_delta_hidden": "1:-delta h1,-delta h2",
        "W1_after_1": f"1:{HIDDEN}",
        "W2_after_1": f"1:{TO_OUTPUT}",
        "thresholds_after_1": "1:-b>h1,-b>h2,-b>o",
    },
    "hmkcode-linear-2-2-1": {
        "output": "1:o",
        "W1": f"1:{HIDDEN}",
        "W2": f"1:{TO_OUTPUT}",
        "output_after_1": "2:o",
    },
    "grokking-streetlights-lms": {
        "outputs_epoch_1": "1,2,3,4,5,6:output",
        "running_sse_epochs_1_2_40": "6,12,240:pass error",
    },
    "hagan-10-apple-orange": {
        "W_after_1": "1:w1,w2,w3",
        "W_after_2": "2:w1,w2,w3",
        "W_after_3": "3:w1,w2,w3",
        "W_limit": "200:w1,w2,w3",
    },
    "cs221-least-squares": {
        "grad_b_w_1": "1:slope bias,slope w1",
        "b_w_after_1": "1:bias,w1",
        "grad_b_w_2": "2:slope bias,slope w1",
        "b_w_after_2": "2:bias,w1",
        "b_w_after_200": "200:bias,w1",
    },
    "zurada-delta-rule": {"nets": "1,2,3:score", "W_after_1": "1:w1,w2,w3,w4"},
    "nielsen-3-easy": {"output_after_0_and_300": "1,301:output"},
    "jurafsky-martin-logistic": {
        "grad_w1_w2_b": "1:slope w1,slope w2,slope bias",
        "w1_w2_b": "1:w1,w2,bias",
    },
    "mit-pegasos-step": {"w1_w2_b": "1:w1,w2,bias"},
}
"""Where each figure stands: its steps, and its columns. A minus marks the book's other sign."""


@pytest.mark.parametrize("name", IN_THE_TRACE)
def test_the_trace_has_the_books_figures(train, name):
    rows = train(name, "--passes", "301", trace=True)
    for key, place in IN_THE_TRACE[name].items():
        steps, columns = (part.split(",") for part in place.split(":"))
        found = [
            float(rows[int(step) - 1][column.lstrip("-")]) * (-1 if column[0] == "-" else 1)
            for step in steps
            for column in columns
        ]
        assert_printed(found, CASES[name]["on_the_way"][key])


def test_mazurs_loss_after_9999_updates(train):
    figures = CASES["mazur-2-2-2"]["on_the_way"]["loss_after_9999_updates"]
    assert_printed([train("mazur-2-2-2", "--passes", "9999")["loss"]], figures)


def test_hagans_error_is_the_target_less_the_output(train):
    (row,) = train("hagan-11-1-2-1", trace=True)
    error = float(row["t1"]) - float(row["o"])
    assert_printed([error], CASES["hagan-11-1-2-1"]["on_the_way"]["error"])


def test_the_manuals_example_is_mazurs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/gradient-descent.md").read_text("utf-8")
    table, command = re.search(r"```csv\n(.*?)```\s+```sh\n(.*?)```", page, re.S).groups()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mazur.csv").write_text(table)
    assert main([*command.replace("\\", "").split()[1:], "--json"]) == 0
    layers = json.loads(capsys.readouterr().out)["layers"]
    assert flat(layers) == pytest.approx(flat(CASES["mazur-2-2-2"]["expected"]["layers"]))
