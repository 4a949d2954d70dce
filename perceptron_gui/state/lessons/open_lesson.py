"""The lesson that is open, or being built."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from core.analysis.comparisons import Pin
from core.teaching.lesson import Lesson, Scene
from core.teaching.pins import Pinned
from core.teaching.tasks import TASKS, Attempt
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.scenes import Unsaved

NO_LESSON = Lesson("My lesson", ())


@dataclass(eq=False)
class Slot:
    """Follows a scene through the lesson's edits, so that undoing one loses no points."""

    left: Scene
    """As the user last left it."""


class Draft(NamedTuple):
    lesson: Lesson
    slots: tuple[Slot, ...]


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
        self.history = QUndoStack(self)
        self.history.indexChanged.connect(self.changed)
        self._slots: tuple[Slot, ...] = ()
        self._unsaved = Unsaved.NOTHING
        self._bounds_on_entry: object = None
        self._own_pins: dict[str, Pin] = {}
        """The user's, set aside while scenes show theirs."""
        self._own_speed: int | None = None
        self._last_left: Slot | None = None
        self.rehearsed_step: int | None = None
        """Where the clicker has taken the scene on show."""

    @property
    def scene(self) -> Scene | None:
        return None if self.index is None else self.lesson.scenes[self.index]

    @property
    def edited(self) -> Lesson:
        """With the points and settings that the user gave each scene."""
        left = [slot.left for slot in self._slots]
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
        self.history.clear()
        self.lesson, self._slots = lesson, tuple(map(Slot, lesson.scenes))
        self.built_in, self._unsaved = built_in, unsaved
        self.changed.emit()

    def leave(self) -> None:
        """Show no scene. A lesson of the user's own stays, so that scenes can be added to it."""
        if self.scene:
            self._note_edits()
            self._state.display.change(tab="step", overlays=frozenset())
        if self._own_pins:
            self._state.pinned.put_back(self._own_pins)
            self._own_pins = {}
        if self._own_speed is not None:
            self._state.player.set_speed(self._own_speed)
            self._own_speed = None
        if self.built_in:
            self.lesson, self._slots, self.built_in = NO_LESSON, (), False
        self.index = None
        self.changed.emit()

    def enter(self, index: int, place: Scene | None = None) -> None:
        """Show a scene with the user's edits: where it opens, or else at `place`."""
        state, scene = self._state, self.lesson.scenes[index]
        self._note_edits()
        if self.index is None:
            self._own_pins = self._own_pins or state.pinned.pins
            self._own_speed = state.player.level
        follows, self.index = self.index == index - 1, None
        wanted = place or self.edited.scenes[index]
        if scene.keeps_zoom and index and not place:
            bounds = state.display.bounds if follows else self._zoom_of(index - 1)
            wanted = replace(wanted, view=replace(wanted.view, bounds=bounds))
        if wanted.table is not scene.table and wanted.setup[1:] == scene.setup[1:]:
            # Only points were changed, so Undo can bring back the scene's own.
            scenes.show(state, replace(wanted, table=scene.table), self.lesson.title)
            state.model.edit("Your changes", wanted.dataset)
            state.model.go(wanted.step)
        else:
            scenes.show(state, wanted, self.lesson.title)
        state.display.change(tool="my_line" if scene.task == "separate" else "add")
        self.index, self._bounds_on_entry = index, state.display.bounds
        self.rehearsed_step = None
        self.changed.emit()

    def _zoom_of(self, index: int) -> tuple[float, float, float, float]:
        """A scene that fits its points has no bounds until it is shown."""
        earlier = self.edited.scenes[index::-1]
        first = next((scene for scene in earlier if not scene.keeps_zoom), earlier[-1])
        scenes.show(self._state, replace(first, pins=()), self.lesson.title)
        return self._state.display.bounds

    def turn(self, way: int) -> None:
        if self.index is not None and 0 <= self.index + way < len(self.lesson.scenes):
            self.enter(self.index + way)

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

    def from_window(self, index: int) -> Scene:
        """A scene with its own words and pace, and all else as the window has it."""
        scene, shown = self.lesson.scenes[index], scenes.capture(self._state)
        zoomed = index != self.index or shown.view.bounds != self._bounds_on_entry
        scene = scene.with_setup(shown)
        view = shown.view if zoomed else replace(shown.view, bounds=scene.view.bounds)
        # A line drawn for the task is its answer, and not part of the question.
        if scene.task == "separate":
            view = replace(view, my_line=scene.view.my_line)
        stops_later = scene.until is not None and scene.until >= shown.step
        return replace(
            scene,
            step=shown.step,
            until=scene.until if stops_later else None,
            view=view,
            keeps_zoom=scene.keeps_zoom and not zoomed,
        )

    def as_shown(self) -> Lesson:
        """The edited lesson, in which the scene on show also has the window's step and view.

        Those that a rehearsal with the clicker has led to are no edit.
        """
        lesson, index = self.edited, self.index
        if index is None or self._is_rehearsed:
            return lesson
        before, scene = self.lesson.scenes[index], self.from_window(index)
        # An edit puts the cursor at the start, which is no wish that the scene should open there.
        if not scene.step and scene.setup != before.setup:
            scene = replace(scene, step=before.step)
        return replace(lesson, scenes=(*lesson.scenes[:index], scene, *lesson.scenes[index + 1 :]))

    @property
    def _is_rehearsed(self) -> bool:
        return self.rehearsed_step == self._state.model.moment.step

    def mark_saved(self, lesson: Lesson) -> None:
        self._note_edits()
        self.lesson, self.built_in, self._unsaved = lesson, False, Unsaved.NOTHING
        if self.scene and not self._is_rehearsed:
            self._state.model.go(self.scene.step)
        self.changed.emit()

    @property
    def draft(self) -> Draft:
        return Draft(self.lesson, self._slots)

    def adopt(self, draft: Draft, shown: Slot | None = None) -> None:
        """Take an edited lesson, in which `shown` is a scene just made from the window."""
        index, before = self.index, self.scene
        if shown:
            self._bounds_on_entry = self._state.display.bounds
            if index is None:
                self._take_along(shown.left.pins)
        else:
            self._note_edits()
            shown = None if index is None else self._slots[index]
        replaced = shown not in draft.slots and len(draft.slots) == len(self._slots)
        self.lesson, self._slots = draft
        self.index = self._slots.index(shown) if shown in self._slots else None
        self.built_in, self._unsaved = False, Unsaved.CONTENT
        if replaced and index is not None:
            self.enter(index)
        elif before and self.scene and before.view.card != self.scene.view.card:
            self._state.display.change(card=self.scene.view.card)
        self.changed.emit()

    def _note_edits(self) -> None:
        if self.index is not None:
            self._last_left = self._slots[self.index]
            self._last_left.left = scenes.capture(self._state)

    def _take_along(self, pins: tuple[Pinned, ...]) -> None:
        """Pins made in the last scene and carried to a new one are the new one's alone."""
        if (slot := self._last_left) and slot in self._slots:
            own = self.lesson.scenes[self._slots.index(slot)].pins
            carried = {pin.name for pin in pins} - {pin.name for pin in own}
            kept = tuple(pin for pin in slot.left.pins if pin.name not in carried)
            slot.left = replace(slot.left, pins=kept)
