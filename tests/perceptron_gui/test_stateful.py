"""Random use of the real window. Run it long with `--hypothesis-profile=long`."""

from dataclasses import replace

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.analysis.history import curve_of
from core.analysis.names import weights_text
from core.analysis.outcome import counters
from core.analysis.separability.verdict import judge
from core.learners.perceptron.rule import COURSES, ORDERS, VARIANTS
from core.learners.perceptron.run import Stop
from core.learners.perceptron.sums import sums_of
from core.learners.perceptron.training import train
from core.learners.perceptron.variants import variant_of
from core.samples import SAMPLES
from tests.driver import LEFT, PLAIN, RIGHT, drag

PIXELS = st.builds(
    QPoint, st.integers(1, 8).map((100).__mul__), st.integers(1, 4).map((100).__mul__)
)
NAMES = """
    play step next_update back previous_update run_to_end reset faster live predict undo redo
    positive negative brush erase my_line pick select_all flip delete clear standardize
    continue_from_line start_from_my_line margin best proof blame fit zoom_in forward backward
    next_scene new lesson_6 lesson_7
"""
ACTIONS = [*NAMES.split(), *(f"rule_{name}" for name in COURSES)]


def test_the_window_always_agrees_with_a_fresh_computation(new_app, qtbot):
    class User(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.app = new_app()
            self.app.always = "Discard"
            self.app.plane.glides = True
            self.model, self.state = self.app.model, self.app.state

        def teardown(self):
            self.app.close()

        @rule(at=PIXELS, button=st.sampled_from([LEFT, RIGHT]))
        def click(self, at, button):
            QTest.mouseClick(self.app.plane.viewport(), button, PLAIN, at)

        @rule(path=st.lists(PIXELS, min_size=2, max_size=3))
        def sweep(self, path):
            drag(self.app.plane.viewport(), path)

        @rule(names=st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=3))
        def command(self, names):
            for name in names:
                self.app.actions[name].trigger()

        @rule(name=st.sampled_from(list(SAMPLES)))
        def open(self, name):
            self.app.window.opener.open_sample(name, ask=False)

        @rule(name=st.sampled_from(["step", "data", "trace", "verdict", "weight-space", "compare"]))
        def look(self, name):
            self.app.actions[f"tab_{name}"].trigger()

        @rule(
            order=st.sampled_from(ORDERS),
            variant=st.sampled_from(VARIANTS),
            bias=st.booleans(),
            expand=st.sampled_from([None, "quadratic"]),
            passes=st.sampled_from([1, 30]),
        )
        def configure(self, expand, **fields):
            with self.state.noting_refusals():
                transform = replace(self.model.transform, expand=expand)
                self.model.configure(replace(self.model.rule, **fields), transform)

        @rule(button=st.sampled_from(["pin", "many", "hidden", "remove"]))
        def compare(self, button):
            self.look("compare")
            if (tab := self.app.window.tabs.pages.get("compare")) and len(
                self.model.run.points
            ) <= 10:
                getattr(tab, button).click()

        @rule(add=st.booleans())
        def change_features(self, add):
            self.look("data")
            menu = self.app.window.tabs.pages["data"].features.menu()
            menu.aboutToShow.emit()
            menu.actions()[0 if add else -1].trigger()

        @rule()
        def take_the_offer(self):
            self.app.window.transport.outcome.button.click()

        @rule()
        def wait(self):
            self.state.player.pause()
            self.state.pinned.clear_fan()
            self.app.settle()

        @invariant()
        def agrees(self):
            with qtbot.captureExceptions() as raised:
                QApplication.processEvents()
                self.app.window.repaint()
            assert raised == []
            model, analysis, run = self.model, self.state.analysis, self.model.run
            assert model.ready
            assert (replace(run.rule, passes=1), run.space.transform) == (
                replace(model.rule, passes=1),
                model.transform,
            )
            fresh = train(model.dataset.points, run.rule, model.transform)
            moment, predict = fresh.at(model.moment.step), self.state.predict
            assert moment.weights == model.moment.weights
            lengths = (weights_text(run.rule, moment.line.own, room) for room in (56, 46, 36, 20))
            assert self.app.weights in lengths
            if len(run.points):
                assert self.app.counters == counters(moment, with_wrong=not predict.on)
            finished = run.stop is not Stop.UNFINISHED
            if self.app.window.tabs.pages["step"].isVisible() and not predict.question and finished:
                assert self.app.sums == str(sums_of(moment, model.dataset))
            assert np.array_equal(self.app.plane.projection.points.x, model.dataset.usable.x)
            if analysis.verdict:
                assert analysis.verdict.separable == judge(fresh.features, run.rule.bias).separable
            if analysis.curve and finished:
                assert np.array_equal(analysis.curve.most, curve_of(fresh).most)
            if analysis.answer and fresh.updates < 5000:
                assert (
                    analysis.answer.line.weights == variant_of(fresh).at(moment.step).line.weights
                )

    quick = settings.default.max_examples < 100
    run_state_machine_as_test(
        User, settings=settings(max_examples=12 if quick else 400, stateful_step_count=30)
    )
