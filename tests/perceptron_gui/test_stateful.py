"""Random use of the real window. Run it long with `--hypothesis-profile=long`."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.data.transform import Transform
from core.learners.common.mistakes.settings import ORDERS
from core.learners.common.run import Stop
from core.learners.perceptron.settings import COURSES, VARIANTS, PerceptronRule
from core.learners.perceptron.training import train
from core.samples import SAMPLES, Recipe, sample
from perceptron_gui.state.model import END
from tests.agreement import check_all_views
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
TRANSFORMS = [
    Transform(),
    Transform(standardize=True),
    Transform("quadratic"),
    Transform("product", standardize=True),
    Transform(hidden=((2, 2, -1), (-3, -2, 4))),
]
ACTIONS = [*NAMES.split(), *(f"rule_{name}" for name in COURSES)]


def test_the_window_always_agrees_with_a_fresh_computation(new_app, qtbot, tmp_path):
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
            order=st.sampled_from(list(ORDERS)),
            variant=st.sampled_from(list(VARIANTS)),
            bias=st.booleans(),
            fixed_bias=st.booleans(),
            band=st.sampled_from([None, None, 1]),
            batch=st.sampled_from([None, None, "all"]),
            passes=st.sampled_from([1, 30]),
            transform=st.sampled_from(TRANSFORMS),
        )
        def configure(self, transform, **fields):
            with self.state.noting_refusals():
                self.model.configure(replace(self.model.rule, **fields), transform)

        @rule(share=st.sampled_from([0, 0.3]))
        def hold_out(self, share):
            dataset = self.model.dataset
            choice = replace(dataset.choice, test_share=share)
            self.model.edit("Choose", replace(dataset, choice=choice))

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
            self.app.window.transport.outcome.buttons[0].click()

        @rule()
        def wait(self):
            self.state.player.pause()
            self.state.pinned.clear_many()
            self.app.settle()

        @invariant()
        def agrees(self):
            with qtbot.captureExceptions() as raised:
                QApplication.processEvents()
                self.app.window.repaint()
            assert raised == []
            model, run = self.model, self.model.run
            assert model.ready
            assert (replace(run.rule, passes=1), run.space.transform) == (
                replace(model.rule, passes=1),
                model.transform,
            )
            fresh = train(model.dataset.points, run.rule, model.transform)
            assert fresh.at(model.moment.step).weights == model.moment.weights
            assert np.array_equal(self.app.plane.projection.points.x, model.dataset.usable.x)
            if run.stop is not Stop.UNFINISHED and 0 < run.steps * len(run.points) < 40_000:
                self.state.player.pause()
                self.state.pinned.clear_many()
                self.app.settle()
                check_all_views(self.app, tmp_path)

    quick = settings.default.max_examples < 100
    run_state_machine_as_test(
        User, settings=settings(max_examples=12 if quick else 400, stateful_step_count=30)
    )


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_all_views_agree_under_each_variant_and_transform(app, tmp_path, variant, transform):
    dataset = sample("overlap", Recipe(size=16, seed=1))
    dataset = replace(dataset, choice=replace(dataset.choice, test_share=0.25))
    rule = PerceptronRule(variant=variant, passes=7)
    for step in (20, END):
        app.model.open(dataset, rule, transform, step)
        app.settle()
        check_all_views(app, tmp_path)
