"""What is open: the work in the window, perhaps a lesson, their files, and what is unsaved."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.data.dataset import Dataset
from core.data.transform import Transform
from core.teaching.lesson import Scene
from perceptron_gui.app.documents.open_file import OpenFile
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.open_lesson import OpenLesson
from perceptron_gui.state.lessons.scenes import Unsaved
from perceptron_gui.widgets import asking


@dataclass(frozen=True)
class Files:
    """The files of the work in the window. A scene of a lesson has none of its own."""

    input: Path | None = None
    """Where its table was read from."""
    table: OpenFile | None = None
    work: OpenFile | None = None
    table_is_enough: bool = False
    """Whether the user knows what a CSV leaves out, and wants one all the same."""

    @property
    def current(self) -> OpenFile | None:
        """Where Save goes."""
        return self.work or self.table


NO_FILES = Files()


class Document(QObject):
    changed = Signal()

    def __init__(self, state: AppState, open_lesson: OpenLesson, window: QWidget) -> None:
        super().__init__(window)
        self.state, self.open_lesson, self.window = state, open_lesson, window
        self.files = NO_FILES
        self.lesson_file: OpenFile | None = None
        self._saved: object = scenes.capture(state).effort
        state.model.opened.connect(self._forget_files)
        signals = state.model.edited, state.model.retrained, state.pinned.changed
        for signal in (*signals, state.display.changed, open_lesson.changed):
            signal.connect(self.changed)
        asking.protect(window, lambda: self.paths_in_use)

    @property
    def file(self) -> OpenFile | None:
        """The file of what is on show."""
        return self.lesson_file if self.open_lesson.scene else self.files.current

    @property
    def paths_in_use(self) -> list[Path]:
        open_files = self.files.table, self.files.work, self.lesson_file
        return [path for path in (self.files.input, *(s.path for s in open_files if s)) if path]

    @property
    def title(self) -> str:
        if self.file:
            return self.file.path.name
        return self.open_lesson.lesson.title if self.open_lesson.scene else self.state.model.title

    @property
    def full_title(self) -> str:
        """With what tells it from other work on the same file."""
        choice = self.state.model.dataset.choice
        filters = ", ".join(value for _, value in choice.where if value not in self.title)
        return f"{self.title} ({filters})" if filters and not self.open_lesson.scene else self.title

    @property
    def stem(self) -> str:
        return self.file.path.stem if self.file else slug(self.title)

    @property
    def untouched(self) -> bool:
        """Whether all but the cursor and the view is as it was opened or saved."""
        return scenes.capture(self.state).effort == self._saved

    @property
    def unsaved_work(self) -> Unsaved:
        """Of the window, unless it shows a scene: that counts with its lesson."""
        model = self.state.model
        if self.open_lesson.scene:
            return Unsaved.NOTHING
        if model.modified and (self.files.current or len(model.dataset.table)):
            return Unsaved.CONTENT
        changed = not self.untouched and (self.files.work or len(model.dataset.table))
        return Unsaved.SETTINGS if changed else Unsaved.NOTHING

    @property
    def work_to_ask_about(self) -> Unsaved:
        """Settings count only where they have a file to go to."""
        unsaved = self.unsaved_work
        return unsaved if self.files.work or unsaved is Unsaved.CONTENT else Unsaved.NOTHING

    @property
    def unsaved(self) -> Unsaved:
        lesson = self.open_lesson.unsaved
        # Trying other settings is what the built-in lessons are for.
        if self.open_lesson.built_in and lesson is Unsaved.SETTINGS:
            lesson = Unsaved.NOTHING
        return max(self.work_to_ask_about, lesson)

    def adopt(
        self,
        dataset: Dataset,
        title: str,
        files: Files = NO_FILES,
        unsaved: Unsaved = Unsaved.NOTHING,
        transform: Transform | None = None,
    ) -> None:
        """Show a table from the start, under the usual rule."""
        self.open_lesson.leave()
        self.state.model.open(dataset, transform=transform, title=title)
        self.mark(files, unsaved)

    def adopt_scene(
        self, scene: Scene, title: str, files: Files, unsaved: Unsaved = Unsaved.NOTHING
    ) -> None:
        self.open_lesson.leave()
        scenes.show(self.state, scene, title)
        self.mark(files, unsaved)

    def mark(self, files: Files, unsaved: Unsaved = Unsaved.NOTHING) -> None:
        """The work in the window is in these files, but for what is unsaved."""
        self.files, scene = files, scenes.capture(self.state)
        self._saved = None if unsaved else scene.effort
        self.state.model.saved = None if unsaved is Unsaved.CONTENT else scene.table
        self.changed.emit()

    def attempt(self, headline: str, *steps: Callable[[], object]) -> bool:
        """Whether all the steps were done, and neither refused nor cancelled."""
        self.state.player.pause()
        self.window.setFocus()  # A cell that is being typed in is taken as it stands.
        with asking.reporting(self.window, headline):
            for step in steps:
                step()
            return True
        return False

    def _forget_files(self) -> None:
        self.files = NO_FILES
        self.changed.emit()


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "points"
