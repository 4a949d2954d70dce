"""A student who hovers over the diagram finds the figures that their book prints."""

import re
from argparse import ArgumentParser

import pytest
from PySide6.QtWidgets import QToolTip

from core.analysis.backpropagation.diagram import Part
from core.teaching.lesson import Lesson
from core.teaching.storage import lesson_file
from perceptron_gui.cli.scene_options import add_scene_options, scene_of
from tests.driver import move
from tests.gradient_examples import CASES, csv_text
from tests.perceptron_gui.panels.network.test_diagram import spot


def neurons(layer, count):
    return [Part(layer, k) for k in range(count)]


def weights(layer, count, sources):
    return [Part(layer, k, j) for k in range(count) for j in sources]


# For each of a book's figures: the parts, the line of their tip, the sign, and the update.
WHERE = {
    "mazur-2-2-2": {
        "net_h1": (neurons(0, 1), "sum", 1, 1),
        "hidden": (neurons(0, 2), "output", 1, 1),
        "outputs": (neurons(1, 2), "output", 1, 1),
        "loss": (neurons(1, 1), "loss", 1, 1),
        "dE_dw1": ([Part(0, 0, 0)], "slope", 1, 1),
        "W1_after_1": (weights(0, 2, (0, 1)), "after", 1, 1),
        "W2_after_1": (weights(1, 2, (0, 1)), "after", 1, 1),
        "loss_after_9999_updates": (neurons(1, 1), "loss", 1, 10_000),
    },
    "hagan-11-1-2-1": {
        "hidden": (neurons(0, 2), "output", 1, 1),
        "output": (neurons(1, 1), "output", 1, 1),
        "error": (neurons(1, 1), "error", -1, 1),
        "s2": (neurons(1, 1), "δ", 1, 1),
        "s1": (neurons(0, 2), "δ", 1, 1),
        "W2": (weights(1, 1, (0, 1)), "after", 1, 1),
        "b2": (weights(1, 1, (2,)), "after", 1, 1),
        "W1": (weights(0, 2, (0,)), "after", 1, 1),
        "b1": (weights(0, 2, (1,)), "after", 1, 1),
    },
    "negnevitsky-xor": {
        "hidden": (neurons(0, 2), "output", 1, 1),
        "output": (neurons(1, 1), "output", 1, 1),
        "minus_delta_out": (neurons(1, 1), "δ", -1, 1),
        "minus_delta_hidden": (neurons(0, 2), "δ", -1, 1),
        "W1_after_1": (weights(0, 2, (0, 1)), "after", 1, 1),
        "W2_after_1": (weights(1, 1, (0, 1)), "after", 1, 1),
        "thresholds_after_1": ([*weights(0, 2, (2,)), Part(1, 0, 2)], "after", -1, 1),
    },
    "hmkcode-linear-2-2-1": {
        "output": (neurons(1, 1), "output", 1, 1),
        "W1": (weights(0, 2, (0, 1)), "after", 1, 1),
        "W2": (weights(1, 1, (0, 1)), "after", 1, 1),
        "output_after_1": (neurons(1, 1), "output", 1, 2),
    },
    "trask-xor-3-4-1": {
        "mean_abs_error_after_0_10000_to_50000_updates": (
            neurons(1, 1),
            "mean |t − o|",
            1,
            *range(1, 50_002, 10_000),
        )
    },
}


@pytest.mark.parametrize("name", WHERE)
def test_every_figure_on_the_way_is_found_by_hovering(app, tmp_path, name):
    case, table, work = CASES[name], tmp_path / "case.csv", tmp_path / "case.json"
    table.write_text(csv_text(case), encoding="utf-8")
    add_scene_options(parser := ArgumentParser())
    passes = max(places[-1] for places in WHERE[name].values())
    options = parser.parse_args([str(table), *case["options"].split(), "--passes", str(passes)])
    lesson_file.save(work, Lesson(name, (scene_of(options, None),)))
    app.window.opener.open(work)
    app.settle()
    view = app.window.tabs.pages["step"].network.diagram

    def hover(part, line, update):
        app.state.player.go(update)
        move(view, spot(app, view, part))
        found = re.search(rf"{re.escape(line)} [=≈] ([^\s<]+)", QToolTip.text())
        return float(found[1].replace("−", "-"))

    for key, printed in case["on_the_way"].items():
        parts, line, sign, *updates = WHERE[name][key]
        seen = [sign * hover(part, line, update) for update in updates for part in parts]
        for value, text in zip(seen, printed, strict=True):
            assert value == pytest.approx(float(text), abs=10 ** -len(text.split(".")[1])), key
