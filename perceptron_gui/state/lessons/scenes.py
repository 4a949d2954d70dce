"""From the window to a scene, and back."""

import time
from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum

from PySide6.QtCore import QCoreApplication, QEventLoop

from core.analysis.backpropagation.diagram import Part
from core.teaching.lesson import Scene, View
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.predict import Standing
from perceptron_gui.widgets.jobs import Job

_SHOWN = (
    *("card", "tab", "my_line", "camera", "loss_axes", "phase"),
    *("picture_width", "drawing", "trace_to_check"),
)
"""The fields that a view and the display's options have alike."""


class Unsaved(IntEnum):
    """What is in no file."""

    NOTHING = 0
    SETTINGS = 1
    """Columns, filters, features or the rule. Quit does not ask about these."""
    CONTENT = 2
    """Cells or scenes."""


def difference(scene: Scene, saved: Scene) -> Unsaved:
    if scene.table is not saved.table:
        return Unsaved.CONTENT
    same = (scene.setup, scene.pins) == (saved.setup, saved.pins)
    return Unsaved.NOTHING if same else Unsaved.SETTINGS


def capture(state: AppState) -> Scene:
    model = state.model
    return Scene(
        model.dataset.table,
        model.dataset.choice,
        replace(model.rule, passes=model.run.rule.passes),  # Continue may have added passes.
        model.transform,
        model.wanted_step if model.training.busy else model.moment.step,
        view_of(state),
        pins=state.pinned.stored,
    )


def view_of(state: AppState) -> View:
    show = state.display.show
    return View(
        state.display.bounds,
        overlays=tuple(sorted(show.overlays)),
        chosen=tuple(each for each in show.chosen or () if each is not None),
        speed=state.player.level,
        predict=state.predict.on,
        live=state.model.live,
        **{name: getattr(show, name) for name in _SHOWN},
    )


def show(state: AppState, scene: Scene, title: str) -> None:
    view, state.model.live = scene.view, False  # Until the cursor is at the scene's step.
    if state.predict.on:
        state.predict.switch(False)
    state.model.open(scene.dataset, scene.rule, scene.transform, scene.step, title)
    state.model.live = view.live
    state.pinned.restore(scene.pins)
    show_view(state, view)
    if view.predict:
        state.predict.take_up(Standing(on=True))
    state.display.framed.emit(view.drawable_bounds)


def show_view(state: AppState, view: View) -> None:
    state.display.change(
        overlays=frozenset(view.overlays),
        chosen=Part(*view.chosen) if view.chosen else None,
        **{name: getattr(view, name) for name in _SHOWN},
    )
    if view.speed is not None:
        state.player.set_speed(view.speed)


def wait_for_analysis(state: AppState) -> None:
    """Until as much of it is done as the view draws, for a picture that nobody will repaint."""
    show, analysis = state.display.show, state.analysis
    _wait(state.pinned.findChildren(Job))
    if "blame" in show.overlays:
        analysis.update_counts()
    needs_all = show.overlays or show.tab == "verdict"
    _wait(analysis.findChildren(Job) if needs_all else [analysis.deriving])
    if show.tab == "verdict":
        analysis.find_growth()
        _wait(analysis.findChildren(Job))


def _wait(jobs: Iterable[Job]) -> None:
    for job in jobs:
        while job.busy:
            # With WaitForMoreEvents, Qt on Windows can deliver the result and then wait for ever.
            time.sleep(0.001)
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
