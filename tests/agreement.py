"""Checks that all that the window and `train` say of a moment is what tests/naive.py finds."""

import contextlib
import io
import json
import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from core.data.points import NEGATIVE, NO_CLASS, POSITIVE
from core.export.report import report_json
from core.learners.common.rule import Need
from core.learners.gradient.settings import GradientRule, outputs_for
from core.learners.perceptron.settings import PerceptronRule
from core.teaching.lesson import Lesson
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from perceptron_gui.plane.painting.hints import prediction_text
from perceptron_gui.state.lessons import scenes
from tests import naive

NAIVE_WORK = 20_000
"""The most steps × points that are worked out again."""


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
    model, answer = app.model, app.state.answer
    if app.state.predict.on:
        assert "wrong" not in app.counters
        assert (answer.shading, answer.ringed(10**9).size, answer.curve) == (None, 0, None)
        return
    _check_views_with_each_other(app)
    facts = _train_json(app, folder) if model.moment.stop else None
    if facts:
        _check_command_with_window(app, facts)
    if model.run.steps * len(model.run.points) > NAIVE_WORK:
        return
    if isinstance(model.rule, PerceptronRule):
        if not (expected := Expected(model)).is_close_call:
            _check_status_and_plane(app, expected)
            _check_tabs(app, expected)
            if facts:
                _check_command(app, expected, facts)
    elif isinstance(model.rule, GradientRule):
        _check_network(app)
    else:
        _check_classes_or_kernel(app)


def _check_views_with_each_other(app):
    answer, points = app.state.answer, app.model.dataset.points
    whole = app.window.transport.status.counters.toolTip() or app.counters
    assert whole == answer.counters()
    assert app.counters in map(answer.counters, range(3))
    assert app.weights in [answer.weights_text(room) for room in (56, 46, 36, 20)]
    if not answer.run.classifies:
        assert "wrong" not in app.counters
        return
    wrong = answer.shown.wrong
    assert f"{wrong:,} of {len(points):,} wrong" in app.counters
    assert len(answer.shown.wrong_points) == wrong
    if answer.shading:
        assert len(answer.ringed(10**9)) == wrong
        assert np.count_nonzero(answer.predict_rows(points.rows) != points.labels) == wrong
    if Need.CLASS_SCORES in answer.run.offers:
        counts = answer.shown.confusion.shown
        assert (counts.sum(), counts.trace()) == (len(points), len(points) - wrong)


def _check_command_with_window(app, facts):
    answer = app.state.answer
    said = json.loads(json.dumps(report_json(answer), allow_nan=False))
    # The window looks for a verdict only where a view could show it.
    late = {"separable", "max_margin", "mistake_bound"} if answer.verdict is None else set()
    assert {key: facts[key] for key in facts.keys() - late} == {
        key: said[key] for key in said.keys() - late
    }


def _check_classes_or_kernel(app):
    run, moment = app.model.run, app.model.moment
    rule, points, x = run.rule, run.points, run.space.features(run.points.x).tolist()
    if not (run.exact and moment.step and rule.order in ("cyclic", "first-wrong")) or rule.picks:
        return
    if run.dual:
        rule = replace(rule, start=rule.start_alphas(len(x)))
        steps = naive.kernel_steps(x, points.y.tolist(), rule)
    else:
        rule = replace(rule, start=rule.start_lines(len(x[0]), points.classes))
        steps = naive.multiclass_steps(x, points.labels.tolist(), points.classes, rule)
    if moment.step * len(x) ** (2 if run.dual else 1) < NAIVE_WORK / 10:
        *_, (point, updated, weights, _) = islice(steps, moment.step)
        assert (moment.visit.point, moment.visit.updated) == (point, updated)
        assert moment.weights == weights


def _check_network(app):
    run, moment = app.model.run, app.model.moment
    rule, points = run.rule, run.points
    sizes = *rule.layers, outputs_for(points)
    sums = naive.output_sums(run.space.features(points.x), moment.weights, sizes, rule.activation)
    outputs = naive.ACTIVATIONS[rule.output](sums)
    if not run.classifies:
        if share := {"half-squared": 0.5, "squared": 1}.get(rule.loss_name):
            loss = share * ((outputs - points.targets) ** 2).sum(axis=1).mean()
            assert moment.loss == pytest.approx(loss, abs=1e-12)
    elif rule.output != "relu":
        scores = np.column_stack([-sums, sums]) if sizes[-1] == 1 else sums
        if (np.diff(np.sort(scores))[:, -1] > 1e-9 * (1 + abs(scores).max())).all():
            wrong = np.flatnonzero(scores.argmax(axis=1) != points.labels)
            assert app.state.answer.shown.wrong_points.tolist() == wrong.tolist()


def _check_status_and_plane(app, expected):
    answer, dataset = app.state.answer, app.model.dataset
    updates, wrong = re.search(r"([\d,]+) updates? · (\d+) of", app.counters).groups()
    assert (int(updates.replace(",", "")), int(wrong)) == (expected.updates, len(expected.wrong))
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
    if display.show.presenting:
        return
    was = {"tab": display.show.tab, "card": display.show.card}
    display.change(tab="verdict")
    head, *rows = ([cell.text() for cell in cells] for cells in pages["verdict"].cells)
    table = {row[0]: dict(zip(head, row, strict=True)) for row in rows}
    assert int(table[shown.name]["wrong"]) == len(expected.wrong)
    assert int(table["Perceptron"]["wrong"]) == len(expected.wrong_under(expected.own))
    display.change(tab="compare")
    app.settle()
    wrong, margin = (pages["compare"].table.item(0, column).text() for column in (2, 3))
    assert (int(wrong), margin) == (len(expected.wrong), table[shown.name]["margin"])
    display.change(**was)


def _train_json(app, folder):
    lesson_file.save(folder / "agreement.json", Lesson("Work", (scenes.capture(app.state),)))
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(["train", str(folder / "agreement.json"), "--json"]) == 0
    return json.loads(output.getvalue())


def _check_command(app, expected, facts):
    test = app.model.dataset.test_points
    assert (facts["wrong"], facts["updates"]) == (len(expected.wrong), expected.updates)
    own = np.array(expected.space.own_units(tuple(expected.weights)), float)
    assert [*facts["weights"], facts["bias"]] == pytest.approx(own, abs=1e-9)
    assert facts["separable"] == app.state.analysis.findings.verdict.separable
    if facts["margin"]:
        assert facts["separable"]
    if len(test):
        wrong = np.count_nonzero(expected.labels(test.x) != test.labels)
        assert facts["test_wrong"] == app.state.answer.shown.test_wrong == wrong
