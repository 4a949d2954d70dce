"""Checks that all that the window and `train` say of a moment is what tests/naive.py finds."""

import contextlib
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from core.data.points import NEGATIVE, NO_CLASS, POSITIVE
from core.teaching.lesson import Lesson
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from perceptron_gui.plane.painting.hints import prediction_text
from perceptron_gui.state.lessons import scenes
from tests import naive


class Expected:
    """The answer at the window's step: the variant's at the end, and else the run's own."""

    def __init__(self, model):
        run, step, self.space = model.run, model.moment.step, model.run.space
        self.rule = rule = replace(run.rule, arithmetic="exact" if run.exact else "float")
        self.x = self.features(run.points.x)
        self.y = run.points.y.tolist()
        start = naive.numbers([*(rule.start or [0] * len(self.x[0])), 0], run.exact)
        steps, _ = naive.steps(self.x, self.y, rule)
        history = [tuple(start[: len(self.x[0]) + 1]), *(weights for _, _, weights in steps)]
        self.updates = sum(updated for _, updated, _ in steps[:step])
        history = (history + history[-1:] * step)[: step + 1]  # The average runs on.
        self.own = self.weights = history[-1]
        if model.moment.stop and rule.variant == "pocket":
            self.weights = min(dict.fromkeys(history), key=lambda w: len(self.wrong_under(w)))
        if model.moment.stop and rule.variant == "averaged" and step:
            self.weights = [sum(values) / step for values in zip(*history[1:], strict=True)]
        self.wrong = self.wrong_under(self.weights)

    def features(self, x):
        exact = self.rule.arithmetic == "exact"
        return [naive.numbers(row, exact) for row in self.space.features(x).tolist()]

    def wrong_under(self, weights):
        return naive.wrong_points(weights, self.x, self.y, self.rule.tie)

    def labels(self, x):
        outputs = (naive.output(self.weights, row, self.rule.tie) for row in self.features(x))
        return [{1: POSITIVE, -1: NEGATIVE, 0: NO_CLASS}[output] for output in outputs]

    @property
    def is_close_call(self):
        """Whether the rounding of a mean in floats could decide a point."""
        scores = [abs(naive.score(self.weights, row)) for row in self.x]
        return (
            self.rule.variant == "averaged"
            and self.rule.arithmetic == "float"
            and min(scores) < 1e-9
        )


def check_all_views(app, folder):
    expected, answer = Expected(app.model), app.state.answer
    if app.state.predict.on:
        assert "wrong" not in app.counters
        assert (answer.shading, answer.ringed(10**9).size, answer.curve) == (None, 0, None)
    elif not expected.is_close_call:
        _check_status_and_plane(app, expected)
        _check_tabs(app, expected)
        if app.model.moment.stop:
            _check_command(app, expected, folder)


def _check_status_and_plane(app, expected):
    answer, dataset = app.state.answer, app.model.dataset
    updates, wrong = re.search(r"([\d,]+) updates? · (\d+) of", app.counters).groups()
    assert (int(updates.replace(",", "")), int(wrong)) == (expected.updates, len(expected.wrong))
    assert app.weights in [answer.weights_text(room) for room in (56, 46, 36, 20)]
    weights = pytest.approx(np.array(expected.weights, float), abs=1e-9)
    assert np.array(answer.shown.classifier.weights, float) == weights
    if any(expected.weights):
        assert answer.ringed(10**9).tolist() == expected.wrong
        assert answer.shading is answer.shown.classifier
        said = answer.predict_rows(dataset.usable.rows).tolist()
        assert said == expected.labels(dataset.usable.x)
        assert answer.predict(dataset.usable.x[0]).label == said[0]
        assert ("neither" in prediction_text(answer, dataset.usable.x[0])) == (said[0] == NO_CLASS)


def _check_tabs(app, expected):
    display, pages, shown = app.state.display, app.window.tabs.pages, app.state.answer.shown
    was = display.show.tab
    display.change(tab="verdict")
    head, *rows = ([cell.text() for cell in cells] for cells in pages["verdict"].cells)
    table = {row[0]: dict(zip(head, row, strict=True)) for row in rows}
    assert int(table[shown.name]["wrong"]) == len(expected.wrong)
    assert int(table["Perceptron"]["wrong"]) == len(expected.wrong_under(expected.own))
    display.change(tab="compare")
    wrong, margin = (pages["compare"].table.item(0, column).text() for column in (2, 3))
    assert (int(wrong), margin) == (len(expected.wrong), table[shown.name]["margin"])
    display.change(tab=was)


def _check_command(app, expected, folder):
    lesson_file.save(folder / "work.json", Lesson("Work", (scenes.capture(app.state),)))
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(["train", str(folder / "work.json"), "--json"]) == 0
    facts, test = json.loads(output.getvalue()), app.model.dataset.test_points
    assert (facts["wrong"], facts["updates"]) == (len(expected.wrong), expected.updates)
    own = np.array(expected.space.own_units(tuple(expected.weights)), float)
    assert [*facts["weights"], facts["bias"]] == pytest.approx(own, abs=1e-9)
    assert facts["separable"] == app.state.analysis.findings.verdict.separable
    if facts["margin"]:
        assert facts["separable"]
    if len(test):
        wrong = np.count_nonzero(expected.labels(test.x) != test.labels)
        assert facts["test_wrong"] == app.state.answer.shown.test_wrong == wrong
