"""All that a window holds, as one lesson file: the lesson's scenes, then the window's own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from core.errors import InputError
from core.learners.common.rule import Rule
from core.progress import Progress
from core.teaching.lesson import Lesson, Scene
from core.teaching.storage import lesson_file, migrations
from perceptron_gui.app.documents.document import NO_FILES, Document, Files
from perceptron_gui.app.documents.open_file import OpenFile
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.open_lesson import NO_LESSON
from perceptron_gui.state.lessons.scenes import Unsaved

POINTS_1, LESSON_1 = "points.jsonl", "lesson.json"
"""The two files of a crash copy of version 1."""


@dataclass(frozen=True)
class Status:
    """What the scenes do not say: the file's key `session`."""

    title: str
    files: Files = NO_FILES
    unsaved_work: Unsaved = Unsaved.NOTHING
    lesson_file: OpenFile | None = None
    unsaved_lesson: Unsaved = Unsaved.NOTHING
    built_in: bool = False
    index: int | None = None


@dataclass(frozen=True)
class Session:
    shown: Scene
    lesson: Lesson
    status: Status

    @classmethod
    def of(cls, document: Document) -> Session:
        open_lesson, files = document.open_lesson, document.files
        status = Status(
            document.state.model.title,
            replace(files, table=files.table.to_store() if files.table else None),
            document.unsaved_work,
            document.lesson_file,
            open_lesson.unsaved,
            open_lesson.built_in,
            open_lesson.index,
        )
        return cls(scenes.capture(document.state), open_lesson.edited, status)

    @property
    def unsaved(self) -> Unsaved:
        return max(self.status.unsaved_work, self.status.unsaved_lesson)

    @property
    def cells(self) -> int:
        tables = {scene.table for scene in (self.shown, *self.lesson.scenes)}
        return sum(len(table) * len(table.columns) for table in tables)

    def without_discarded(self) -> Session | None:
        """What is left to continue with, once the user has been asked about all that is unsaved."""
        status = self.status
        if status.unsaved_work is Unsaved.CONTENT:
            return None
        if status.unsaved_lesson is not Unsaved.CONTENT:
            return self
        return self._without_lesson() if status.index is None else None

    def unasked(self) -> Session | None:
        """What other data would take the place of with no question, if any of it is in no file."""
        status = self.status
        if status.built_in:
            return self if status.unsaved_lesson is Unsaved.SETTINGS else None
        if status.unsaved_work is not Unsaved.SETTINGS or status.files.work:
            return None
        return self._without_lesson()

    def _without_lesson(self) -> Session:
        status = self.status
        return Session(
            self.shown, NO_LESSON, Status(status.title, status.files, status.unsaved_work)
        )

    def restore(self, document: Document) -> None:
        status, open_lesson = self.status, document.open_lesson
        if self.lesson.scenes:
            document.lesson_file = status.lesson_file
            unsaved = _given_the_disk(status.unsaved_lesson, status.lesson_file)
            open_lesson.open(self.lesson, status.built_in, unsaved)
        if status.index is None:
            unsaved = _given_the_disk(status.unsaved_work, status.files.current)
            document.adopt_scene(self.shown, status.title, status.files, unsaved)
        else:
            open_lesson.enter(status.index, self.shown)

    def save(self, path: Path, progress: Progress) -> None:
        whole = replace(self.lesson, scenes=(*self.lesson.scenes, self.shown))
        lesson_file.save(path, whole, progress, msgspec.to_builtins(self.status, enc_hook=str))

    @classmethod
    def load(cls, path: Path, progress: Progress) -> Session:
        whole, stored = lesson_file.load_with_session(path, progress)
        try:
            status = msgspec.convert(stored, Status, dec_hook=_path)
            if status.index not in (None, *range(len(whole.scenes) - 1)):
                raise ValueError("It shows a scene that is not there.")
        except ValueError as error:
            raise InputError(f"The copy in {path} is damaged: {error}") from error
        return cls(whole.scenes[-1], replace(whole, scenes=whole.scenes[:-1]), status)

    @classmethod
    def load_version_1(cls, folder: Path, usual_rule: Rule, progress: Progress) -> Session:
        lesson, lost = NO_LESSON, Unsaved.CONTENT
        if (folder / LESSON_1).exists():
            lesson = lesson_file.load(folder / LESSON_1, progress)
        if not (folder / POINTS_1).exists():
            return cls(lesson.scenes[0], lesson, Status(lesson.title, unsaved_lesson=lost, index=0))
        title, scene = migrations.read_crash_copy_1(folder / POINTS_1, progress)
        status = Status(title, unsaved_work=lost, unsaved_lesson=lost)
        return cls(replace(scene, rule=usual_rule), lesson, status)


def _given_the_disk(unsaved: Unsaved, file: OpenFile | None) -> Unsaved:
    """If its file has changed or gone since, the copy is all that is left of what was saved."""
    return Unsaved.CONTENT if file and file.changed else unsaved


def _path(_: type, value: Any) -> Path:
    return Path(value)
