"""The lesson that is open, or being built."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from core.analysis.backpropagation.phases import phases_done
from core.errors import InputError
from core.learners.common.run import Stop
from core.teaching.lesson import MAX_SCENES, Lesson, Scene
from core.teaching.tasks import TASKS, Attempt
from perceptron_gui.state import scenes
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.model import END
from perceptron_gui.state.player import SPEEDS
from perceptron_gui.state.scenes import Unsaved

NO_LESSON = Lesson("My lesson", ())


class OpenLesson(QObject):
    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state.model)
        self._state = state
        self.lesson = NO_LESSON
        """Without the edits made in the window since it was saved: tasks are judged against it."""
        self.index: int | None = None
        """The scene on show."""
        self.built_in = False
        self._left: list[Scene] = []
        """Each scene as the user last left it."""
        self._unsaved = Unsaved.NOTHING
        self._bounds_on_entry: object = None

    @property
    def scene(self) -> Scene | None:
        return None if self.index is None else self.lesson.scenes[self.index]

    @property
    def edited(self) -> Lesson:
        """With the points and settings that the user gave each scene."""
        left = list(self._left)
        if self.index is not None:
            left[self.index] = scenes.capture(self._state)
        return replace(self.lesson, scenes=tuple(map(Scene.with_setup, self.lesson.scenes, left)))

    @property
    def unsaved(self) -> Unsaved:
        if not self.lesson.scenes:
            return Unsaved.NOTHING
        return max(self._unsaved, *map(scenes.difference, self.edited.scenes, self.lesson.scenes))

    def open(
        self, lesson: Lesson, built_in: bool = False, unsaved: Unsaved = Unsaved.NOTHING
    ) -> None:
        """Take this lesson in place of the last, and show none of its scenes yet."""
        self.leave()
        self.lesson, self._left = lesson, list(lesson.scenes)
        self.built_in, self._unsaved = built_in, unsaved
        self.changed.emit()

    def leave(self) -> None:
        """Show no scene. A lesson of the user's own stays, so that scenes can be added to it."""
        if self.scene:
            self._left = list(self.edited.scenes)
            self._state.display.change(tab="step", overlays=frozenset())
        if self.built_in:
            self.lesson, self._left, self.built_in = NO_LESSON, [], False
        self.index = None
        self.changed.emit()

    def enter(self, index: int, place: Scene | None = None) -> None:
        """Show a scene with the user's edits: where it opens, or else at `place`."""
        state, scene = self._state, self.lesson.scenes[index]
        self._left, self.index = list(self.edited.scenes), None
        wanted = place or self._left[index]
        if wanted.table is not scene.table and wanted.setup[1:] == scene.setup[1:]:
            # Only points were changed, so Undo can bring back the scene's own.
            scenes.show(state, replace(wanted, table=scene.table), self.lesson.title)
            state.model.edit("Your changes", wanted.dataset)
            state.model.go(wanted.step)
        else:
            scenes.show(state, wanted, self.lesson.title)
        state.display.change(tool="my_line" if scene.task == "separate" else "add")
        self.index, self._bounds_on_entry = index, state.display.bounds
        self.changed.emit()

    def turn(self, way: int) -> None:
        if self.index is not None and 0 <= self.index + way < len(self.lesson.scenes):
            self.enter(self.index + way)

    # A presenter's clicker

    def forward(self) -> None:
        state = self._state
        if self.scene and state.model.moment.step >= self._last_step() and not state.predict.asking:
            self.turn(1)
        elif state.predict.on:
            state.predict.advance()
        elif state.player.in_phases:
            state.player.turn_phase(1)
        elif self._plays:
            last = int(min(self._last_step(), END))
            (state.player.go if state.player.playing else state.player.play)(last)
        else:
            state.player.next_update()

    def backward(self) -> None:
        state, scene = self._state, self.scene
        first = phases_done(scene.step, scene.view.phase) if scene else 0
        if state.player.in_phases and state.player.phases_done > first:
            state.player.turn_phase(-1)
        elif scene and self._plays and state.model.moment.step > scene.step:
            state.player.go(scene.step)
        elif scene is None or state.model.moment.step > min(scene.step, state.model.run.steps):
            state.player.previous_update()
            if scene and state.model.moment.step < scene.step:
                state.player.go(scene.step)
        else:
            self.turn(-1)

    @property
    def _plays(self) -> bool:
        """A scene whose speed skips updates has too many to click through, so a click plays it."""
        speed = self.scene.view.speed if self.scene else None
        return speed is not None and SPEEDS[speed].share > 0

    def _last_step(self) -> float:
        """A scene ends with its run, or where the weights start to repeat."""
        run, cycle, scene = self._state.model.run, self._state.analysis.findings.cycle, self.scene
        if scene and scene.until is not None and scenes.capture(self._state).setup == scene.setup:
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
        verdict, task = state.analysis.findings.verdict, TASKS[scene.task]
        attempt = Attempt(
            scene.dataset.points,
            state.model.moment,
            state.display.my_line,
            verdict.separable if verdict else None,
        )
        return task.text, task.done(attempt)

    # Building

    def as_shown(self) -> Lesson:
        """The edited lesson, in which the scene on show also has the window's step and view."""
        lesson, index = self.edited, self.index
        if index is None:
            return lesson
        scene, shown = lesson.scenes[index], scenes.capture(self._state)
        zoomed = shown.view.bounds != self._bounds_on_entry
        view = shown.view if zoomed else replace(shown.view, bounds=scene.view.bounds)
        # A line drawn for the task is its answer, and not part of the question.
        if scene.task == "separate":
            view = replace(view, my_line=scene.view.my_line)
        # An edit puts the cursor at the start, which is no wish that the scene should open there.
        reset_by_edit = not shown.step and scene is not self.scene
        scene = replace(scene, step=scene.step if reset_by_edit else shown.step, view=view)
        return replace(lesson, scenes=(*lesson.scenes[:index], scene, *lesson.scenes[index + 1 :]))

    def mark_saved(self, lesson: Lesson) -> None:
        self.lesson, self._left = lesson, list(lesson.scenes)
        self.built_in, self._unsaved = False, Unsaved.NOTHING
        if self.scene:
            self._state.model.go(self.scene.step)
        self.changed.emit()

    def add_scene(self) -> None:
        """The window becomes the last scene. What was changed to set it up belongs to it alone."""
        if len(self._left) >= MAX_SCENES:
            raise InputError(f"A lesson holds up to {MAX_SCENES:,} scenes.")
        scene = scenes.capture(self._state)
        self._left.append(scene)
        self._bounds_on_entry = scene.view.bounds
        self._set([*self.lesson.scenes, scene], len(self.lesson.scenes))

    def revise(self, index: int, scene: Scene) -> None:
        before = self.lesson.scenes
        self._set([*before[:index], scene, *before[index + 1 :]], self.index)

    def retitle(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title)
        self._set(list(self.lesson.scenes), self.index)

    def swap(self, first: int, second: int) -> None:
        order = list(range(len(self._left)))
        order[first], order[second] = second, first
        self._keep_only(order)

    def remove(self, index: int) -> None:
        self._keep_only([each for each in range(len(self._left)) if each != index])

    def _keep_only(self, order: list[int]) -> None:
        self._left = [self._left[each] for each in order]
        index = order.index(self.index) if self.index in order else None
        self._set([self.lesson.scenes[each] for each in order], index)

    def _set(self, changed: list[Scene], index: int | None) -> None:
        self.lesson, self.index = replace(self.lesson, scenes=tuple(changed)), index
        self.built_in, self._unsaved = False, Unsaved.CONTENT
        self.changed.emit()
