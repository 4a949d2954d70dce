"""The changes that a lecturer makes to the open lesson, each of which can be undone."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QUndoCommand

from core.errors import InputError
from core.teaching.lesson import MAX_SCENES, Scene
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.open_lesson import Draft, OpenLesson, Slot


class LessonEdits:
    def __init__(self, state: AppState, open_lesson: OpenLesson) -> None:
        self._state, self.open_lesson = state, open_lesson

    def add_scene(self) -> None:
        """The window becomes the last scene. What was changed to set it up belongs to it alone."""
        end = len(self.open_lesson.lesson.scenes)
        self._splice("Add scene", end, end, scenes.capture(self._state), shown=True)

    def duplicate(self, index: int) -> None:
        self._splice("Duplicate scene", index + 1, index + 1, self.open_lesson.edited.scenes[index])

    def update(self, index: int) -> None:
        """The scene takes all that the window shows, and keeps its words."""
        scene = self.open_lesson.from_window(index)
        self._splice("Update scene", index, index + 1, scene, shown=True)
        self._state.display.confirmation.emit(f"Scene {index + 1} now opens as the window stands.")

    def stop_here(self, index: int) -> None:
        """The cursor then goes back, or saving would make the scene open at its end."""
        scene, step = self.open_lesson.lesson.scenes[index], self._state.model.moment.step
        if step < scene.step:
            raise InputError(f"This scene opens at step {scene.step:,}, and cannot stop before it.")
        self.set_stop(index, step)
        self._state.player.go(scene.step, scene.view.phase)
        self._state.display.confirmation.emit(f"This scene now stops at step {step:,}.")

    def set_stop(self, index: int, step: int | None) -> None:
        """A stop holds for one run, so the scene takes the points and settings that it has now."""
        table, choice, rule, transform = self.open_lesson.edited.scenes[index].setup
        setup = {"table": table, "choice": choice, "rule": rule, "transform": transform}
        self.revise("Set the stop", index, until=step, **setup)

    def revise(self, text: str, index: int, **values: Any) -> None:
        """Changes to one scene that begin with the same field, in a row, are undone together."""
        lesson, slots = self.open_lesson.draft
        changed = [*lesson.scenes]
        changed[index] = replace(changed[index], **values)
        subject = slots[index], next(iter(values))
        self._push(text, Draft(replace(lesson, scenes=tuple(changed)), slots), subject)

    def retitle(self, title: str) -> None:
        lesson, slots = self.open_lesson.draft
        self._push("Change the title", Draft(replace(lesson, title=title), slots), self)

    def swap(self, first: int, second: int) -> None:
        order = list(range(len(self.open_lesson.lesson.scenes)))
        order[first], order[second] = second, first
        self._keep_only("Move scene", order)

    def remove(self, index: int) -> None:
        count = len(self.open_lesson.lesson.scenes)
        self._keep_only("Delete scene", [each for each in range(count) if each != index])

    def _keep_only(self, text: str, order: list[int]) -> None:
        lesson, slots = self.open_lesson.draft
        kept = replace(lesson, scenes=tuple(lesson.scenes[each] for each in order))
        self._push(text, Draft(kept, tuple(slots[each] for each in order)))

    def _splice(self, text: str, start: int, end: int, scene: Scene, shown: bool = False) -> None:
        (lesson, slots), slot = self.open_lesson.draft, Slot(scene)
        changed = *lesson.scenes[:start], scene, *lesson.scenes[end:]
        if len(changed) > MAX_SCENES:
            raise InputError(f"A lesson holds up to {MAX_SCENES:,} scenes.")
        draft = Draft(replace(lesson, scenes=changed), (*slots[:start], slot, *slots[end:]))
        self._push(text, draft, shown=slot if shown else None)

    def _push(
        self, text: str, draft: Draft, subject: object = None, shown: Slot | None = None
    ) -> None:
        self.open_lesson.history.push(_Change(self.open_lesson, text, draft, subject, shown))


class _Change(QUndoCommand):
    def __init__(
        self, open_lesson: OpenLesson, text: str, after: Draft, subject: object, shown: Slot | None
    ) -> None:
        super().__init__(text)
        self.open_lesson, self.subject, self.shown = open_lesson, subject, shown
        self.before, self.after = open_lesson.draft, after

    def id(self) -> int:
        return -1 if self.subject is None else 0

    def mergeWith(self, other: QUndoCommand, /) -> bool:
        if isinstance(other, _Change) and other.subject == self.subject:
            self.after = other.after
            return True
        return False

    def redo(self) -> None:
        shown, self.shown = self.shown, None  # Only at first is that scene what the window shows.
        self.open_lesson.adopt(self.after, shown)

    def undo(self) -> None:
        self.open_lesson.adopt(self.before)
