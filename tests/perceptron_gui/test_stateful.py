"""Random use of the real window. Run it long with `--hypothesis-profile=long`."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import settings
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFileDialog, QLabel, QTableView, QWidget

from core.learners.common.run import Stop
from core.learners.perceptron.settings import VARIANTS, PerceptronRule
from core.learners.registry import train
from core.samples import Recipe, sample
from perceptron_gui.state.model import END
from tests.agreement import check_all_views
from tests.random_input import NOT_FINITE, RULES
from tests.random_user import TRANSFORMS, RandomUser

LONG = settings.default.max_examples > 100
SESSIONS, STEPS = (200, 50) if LONG else (len(RULES), 25)


@pytest.fixture
def painted(monkeypatch):
    """The texts that the app's own code has painted."""
    texts, draw = set(), QPainter.drawText

    def noting(painter, *arguments):
        texts.update(each for each in arguments if isinstance(each, str))
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", noting)
    return texts


def texts_of(window):
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        yield from (widget.accessibleDescription(), widget.toolTip())
        if isinstance(widget, QLabel):
            yield widget.text()
        if isinstance(widget, QTableView) and (table := widget.model()):
            shape = min(table.rowCount(), 6), min(table.columnCount(), 12)
            yield from (str(table.index(*cell).data()) for cell in np.ndindex(shape))


def check(app, folder):
    model, run = app.model, app.model.run
    if model.problem:
        return
    assert model.ready
    assert replace(run.rule, passes=1) == replace(model.rule, passes=1)
    assert run.space.transform == model.transform
    assert np.array_equal(app.plane.projection.points.x, model.dataset.usable.x)
    if run.stop is not Stop.UNFINISHED and 0 < run.steps < 20_000:
        fresh = train(model.dataset.points, run.rule, model.transform)
        assert fresh.at(model.moment.step).weights == model.moment.weights
        check_all_views(app, folder)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(SESSIONS))
def test_whatever_the_user_does_all_views_agree(
    seed, new_app, qtbot, tmp_path, painted, monkeypatch
):
    user = RandomUser(new_app, tmp_path, Random(seed))
    # Qt's own file dialogs are slow to build, and the tests of documents go through them.
    monkeypatch.setattr(QFileDialog, "getOpenFileName", user.file_to_open)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", user.file_to_save)
    try:
        for step in range(STEPS):
            with qtbot.captureExceptions() as raised:
                user.act() if step else user.begin(RULES[seed % len(RULES)])
                user.wait()
                user.app.window.repaint()
                if not raised:
                    check(user.app, tmp_path)
            if raised:
                raise raised[0][1]
            assert not [*filter(NOT_FINITE.search, {*texts_of(user.app.window), *painted})]
        assert painted
    finally:
        user.leave()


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
