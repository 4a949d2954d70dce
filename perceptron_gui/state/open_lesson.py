"""The lesson that is open, or being built."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from core.data.dataset import Dataset
from core.data.table import Table
from core.learners.perceptron.run import Stop
from core.teaching.lesson import Data, Lesson, Scene, View
from core.teaching.tasks import TASKS, Attempt
from perceptron_gui.state.app_state import AppState

NO_LESSON = Lesson("My lesson", ())


class OpenLesson(QObject):
    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state.model)
        self._state = state
        self.lesson = self.saved = NO_LESSON
        self.index: int | None = None
        """The scene on show."""
        self.set_aside: dict[int, Dataset] = {}
        """Unsaved points from other scenes, by the id of the scene's data."""
        self._given: Table | None = None
        self._built_in = False

    @property
    def scene(self) -> Scene | None:
        return None if self.index is None else self.lesson.scenes[self.index]

    @property
    def modified(self) -> bool:
        return bool(self.lesson.scenes) and self.lesson is not self.saved

    def open(self, lesson: Lesson, saved: bool = True, built_in: bool = False) -> None:
        self.leave()
        self.lesson, self.saved = lesson, lesson if saved else NO_LESSON
        self._built_in = built_in
        if lesson.scenes:
            self.enter(0)
        self.changed.emit()

    def leave(self) -> None:
        """Show no scene. A lesson of the user's own stays, so that scenes can be added to it."""
        if self.scene:
            self._state.display.change(tab="step", overlays=frozenset())
        if self._built_in and not self.modified:
            self.lesson = self.saved = NO_LESSON
        self.index, self.set_aside = None, {}
        self.changed.emit()

    def enter(self, index: int) -> None:
        """Show a scene just as its caption describes it, but for points that the user changed."""
        state, model, scene = self._state, self._state.model, self.lesson.scenes[index]
        if self.scene and self._edited and model.modified:
            self.set_aside[id(self.scene.data)] = model.dataset
        view, self.index, model.live = scene.view, index, False
        if state.predict.on:
            state.predict.switch(False)
        model.open(scene.data.dataset, scene.rule, scene.transform, scene.step, self.lesson.title)
        self._given = model.dataset.table
        if changed := self.set_aside.pop(id(scene.data), None):
            model.edit("Your changes", changed)
        tool = "my_line" if scene.task == "separate" else "add"
        overlays = frozenset(view.overlays)
        state.display.change(tab=view.tab, overlays=overlays, my_line=view.my_line, tool=tool)
        state.display.framed.emit(view.bounds)
        self.changed.emit()

    @property
    def _edited(self) -> bool:
        """Whether the window holds any rows that the scene does not."""
        dataset = self._state.model.dataset
        return dataset.table is not self._given or bool(dataset.choice.where)

    def turn(self, way: int) -> None:
        if self.index is not None and 0 <= self.index + way < len(self.lesson.scenes):
            self.enter(self.index + way)

    # A presenter's clicker

    def forward(self) -> None:
        state = self._state
        if (
            self.scene
            and state.model.moment.step >= self._last_step()
            and not state.predict.question
        ):
            self.turn(1)
        elif state.predict.on:
            state.predict.advance()
        else:
            state.player.next_update()

    def backward(self) -> None:
        state, scene = self._state, self.scene
        if scene is None or state.model.moment.step > min(scene.step, state.model.run.steps):
            state.player.previous_update()
            if scene and state.model.moment.step < scene.step:
                state.player.go(scene.step)
        else:
            self.turn(-1)

    def _last_step(self) -> float:
        """A scene ends with its run, or where the weights start to repeat."""
        run, cycle, scene = self._state.model.run, self._state.analysis.cycle, self.scene
        if scene and scene.until is not None and not self._edited:
            return min(scene.until, run.steps)
        if run.stop is Stop.UNFINISHED:
            return float("inf")
        return cycle.last if cycle else run.steps

    @property
    def task(self) -> tuple[str, bool]:
        """The scene's task in words, and whether it is done."""
        scene, state = self.scene, self._state
        if scene is None or scene.task is None:
            return "", False
        drawn, task = state.display.my_line, TASKS[scene.task]
        attempt = Attempt(
            scene.data.dataset.points,
            state.model.moment,
            drawn.line if drawn else None,
            state.analysis.separable,
        )
        return task.text, task.done(attempt)

    # Building

    def add_scene(self, data: Data) -> None:
        """The window as it stands, with this copy of its data, becomes the last scene."""
        model, display = self._state.model, self._state.display
        show = display.show
        view = View(display.bounds, show.tab, tuple(sorted(show.overlays)), show.my_line)
        scene = Scene(
            "",
            data,
            model.run.rule,
            model.transform,
            model.moment.step,
            view=view,
        )
        self._given = model.dataset.table
        self._set((*self.lesson.scenes, scene), len(self.lesson.scenes))

    def revise(self, index: int, scene: Scene) -> None:
        scenes = self.lesson.scenes
        self._set((*scenes[:index], scene, *scenes[index + 1 :]), self.index)

    def retitle(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title)
        self.changed.emit()

    def swap(self, first: int, second: int) -> None:
        scenes = list(self.lesson.scenes)
        scenes[first], scenes[second] = scenes[second], scenes[first]
        moved: dict[int | None, int] = {first: second, second: first}
        self._set(tuple(scenes), moved.get(self.index, self.index))

    def remove(self, index: int) -> None:
        scenes = self.lesson.scenes
        self._set(scenes[:index] + scenes[index + 1 :], None)

    def _set(self, scenes: tuple[Scene, ...], index: int | None) -> None:
        self.lesson, self.index = replace(self.lesson, scenes=scenes), index
        self.changed.emit()
