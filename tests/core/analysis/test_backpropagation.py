import re
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.answer import Answer, Findings
from core.analysis.backpropagation.diagram import Part
from core.analysis.backpropagation.phases import PHASES
from core.analysis.backpropagation.sums import nudged_slope
from core.data.classes import ordered
from core.data.dataset import Choice, Dataset
from core.data.table import Column, Table
from core.data.transform import Transform
from core.learners.registry import COURSES, train
from core.samples import Recipe, sample

MOONS = sample("moons", Recipe(size=9))
THREE = Dataset(
    Table.of(*MOONS.features, Column.of_text("kind", [*"abcabcabc"])),
    Choice((0, 1), 2, classes=ordered("abc")),
)
CASES = {
    "cross-entropy": (MOONS, {}),
    "sigmoids": (MOONS, {"activation": "sigmoid", "loss": "squared"}),
    "two layers": (MOONS, {"layers": (3, 2), "activation": "bipolar"}),
    "relu": (MOONS, {"activation": "relu", "output": "linear", "rate": 0.01}),
    "hinge": (MOONS, {"output": "linear", "loss": "hinge", "rate": 0.01}),
    "mean of a batch, with decay": (MOONS, {"batch": 3, "l2": 0.5}),
    "sum of a batch": (MOONS, {"batch": 4, "reduce": "sum"}),
    "softmax": (THREE, {}),
}


def answer_of(dataset, settings, phase="backward", chosen=None, step=1, transform=None):
    rule = replace(COURSES["network"].rule, **{"layers": (2,), "passes": 2, **settings})
    moment = train(dataset.points, rule, transform).at(step)
    return Answer(dataset, moment, Findings(), wanted_phase=phase, chosen=chosen)


def value_of(text):
    """What a calculator makes of some working; None for symbols and for shortened sums."""
    for ours, python in {"−": "-", "×": "*", "÷": "/", "²": "**2", "≤": "<=", "½": "0.5*"}.items():
        text = text.replace(ours, python)
    text = re.sub(r"(\d)\(", r"\1*(", text.translate(str.maketrans("[]", "()")))
    names = {
        "ln": np.log,
        "exp": np.exp,
        "tanh": np.tanh,
        "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
        "bipolar": lambda z: np.tanh(z / 2),
        "relu": lambda z: max(z, 0),
    }
    try:
        return float(eval(re.sub(r"ln ([\d.e-]+)", r"ln(\1)", text.strip()), names))
    except (SyntaxError, NameError, TypeError):
        return None


def rows_of(sums):
    return {name: "".join(span.text for span in spans) for name, spans in sums.rows}


def assert_adds_up(text):
    *working, result = map(value_of, re.split("[=≈]", text))
    assert working[-1] == pytest.approx(result, rel=0.02, abs=3e-4), text


@pytest.mark.parametrize("case", CASES)
def test_every_weights_chain_adds_up_and_ends_at_the_weight_that_training_gives(case):
    answer = answer_of(*CASES[case])
    visit, diagram = answer.under_way, answer.diagram
    for place, part in enumerate(each for each in diagram.parts() if each.source is not None):
        rows = rows_of(replace(answer, chosen=part).sums)
        for name in (f"δ {diagram.names[part.layer + 1][part.neuron]}", "slope", "next"):
            assert_adds_up(rows[name])
        slope, after = (value_of(re.split("[=≈]", rows[name])[-1]) for name in ("slope", "next"))
        assert after == pytest.approx(visit.after[place], rel=1e-3)
        assert nudged_slope(visit, visit.working, place) == pytest.approx(slope, 1e-3, 1e-9)


@pytest.mark.parametrize("case", CASES)
def test_each_neurons_output_and_the_loss_add_up(case):
    answer = answer_of(*CASES[case], "forward")
    for part in (each for each in answer.diagram.parts() if each.source is None):
        for text in rows_of(replace(answer, chosen=part).sums).values():
            assert_adds_up(text)
    assert_adds_up(rows_of(replace(answer, wanted_phase="error").sums)["loss"])


def test_at_a_corner_the_nudge_gives_its_own_figure():
    start = (0.0, 0.0, 0.0, 1.0, 0.0)
    settings = {"layers": (1,), "activation": "relu", "start": start}
    answer = answer_of(MOONS, settings, chosen=Part(0, 0, 2), step=0)
    assert rows_of(answer.sums)["slope"].endswith(" 0")
    assert "0.25" in answer.sums.note


def test_each_phase_adds_its_own_numbers_and_only_the_last_moves_a_weight():
    shown = []
    for phase in PHASES:
        diagram = answer_of(MOONS, {}, phase, step=int(phase == "update")).diagram
        assert diagram.visit.step == 1
        moved = diagram.moment.weights != diagram.visit.before
        shown.append([diagram.deltas(1) is not None, diagram.deltas(0) is not None, moved])
    assert shown == np.tri(4, 3, -1, bool).tolist()


def test_a_weight_lights_every_path_from_it_to_the_outputs():
    lit = answer_of(MOONS, {"layers": (3, 2)}, chosen=Part(0, 1, 0)).diagram.lit
    assert [each.astype(int).tolist() for each in lit] == [
        [[0, 0], [1, 0], [0, 0]],
        [[0, 1, 0], [0, 1, 0]],
        [[1, 1]],
    ]


@pytest.mark.parametrize("chosen", [Part(2, 0), Part(0, 2), Part(1, 0, 3), Part(0, 0, 2)])
def test_a_part_that_the_network_lacks_is_not_chosen(chosen):
    assert answer_of(MOONS, {"bias": False}, chosen=chosen).diagram.chosen is None


def test_the_output_sees_points_that_its_line_scores_as_the_network_does():
    answer = answer_of(MOONS, {"layers": (3, 2)}, transform=Transform(standardize=True))
    space = answer.hidden_space
    scores = space.points @ space.lines[0, :2] + space.lines[0, 2]
    assert scores == pytest.approx(answer.moment.classifier.scores(MOONS.points.x))
    assert answer_of(MOONS, {"layers": (2, 3)}).hidden_space is None
