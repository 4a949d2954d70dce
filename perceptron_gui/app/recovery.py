"""Keeps a copy of unsaved work, and offers it back after a crash.

Each running app has a folder of its own and holds its lock. A folder whose lock can be taken
was left by an app that did not close.
"""

import shutil
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from core.data.dataset import Dataset
from core.errors import InputError
from core.files import draft
from core.progress import Progress
from core.teaching import lesson
from perceptron_gui.app.document import Document
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.open_lesson import OpenLesson
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.jobs import Job

POINTS, LESSON = "points.jsonl", "lesson.json"
DELAY = 400
"""Milliseconds from an edit to its copy."""


def _root() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(data) / "recovery"


def _lock(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # Stale only once its process is gone, however old.
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(
        self, state: AppState, open_lesson: OpenLesson, document: Document, window: QWidget
    ) -> None:
        super().__init__(window)
        self._state, self._open_lesson, self._document, self._window = (
            state,
            open_lesson,
            document,
            window,
        )
        self._folder = _root() / uuid.uuid4().hex
        self._lock: QLockFile | None = None
        self._kept: tuple[Dataset | None, lesson.Lesson | None] = (None, None)
        self._warned = False
        self.job = Job(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)
        document.changed.connect(self._soon)

    def _soon(self) -> None:
        if not self._timer.isActive():
            # A large table waits longer, so that copying it does not slow its training.
            table = self._state.model.dataset.table
            self._timer.start(DELAY + min(len(table) * len(table.columns) // 1000, 5000))

    def _keep(self) -> None:
        document, open_lesson = self._document, self._open_lesson
        unsaved = (
            next(iter(document.unsaved), None),
            open_lesson.lesson if open_lesson.modified else None,
        )
        if unsaved == self._kept or self.job.busy:
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock, self._kept = self._lock or _lock(self._folder), unsaved
        work = partial(_write, self._folder, document.title, *unsaved)
        self.job.start(work, lambda _: self._soon(), self._warn)

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            self._state.display.notice.emit(f"No copy is kept in case of a crash. {error}")

    def close(self) -> None:
        """The app closes as it should, so its copy is not needed."""
        self._timer.stop()
        self.job.finish()
        self._drop(self._folder, self._lock)

    def offer(self) -> None:
        """Ask about the work that other runs left behind, newest first."""
        copies = [path for name in (POINTS, LESSON) for path in _root().glob(f"*/{name}")]
        with suppress(OSError):
            copies.sort(key=lambda path: -path.stat().st_mtime)
        for folder in dict.fromkeys(path.parent for path in copies):
            if not (lock := _lock(folder)):
                continue
            text = "Perceptron Lab did not close properly, and there was unsaved work."
            answer = asking.choose(
                self._window, "Restore your work?", text, "Restore", "Discard", "Later"
            )
            if answer != "Discard":
                if answer == "Restore":
                    with asking.reporting(self._window, "Could not restore"):
                        self._restore(folder, lock)
                return
            self._drop(folder, lock)

    def _restore(self, folder: Path, lock: QLockFile) -> None:
        if (folder / LESSON).exists():
            self._open_lesson.open(lesson.load(folder / LESSON), saved=False)
        if (folder / POINTS).exists():
            title, dataset = asking.wait_for(
                self._window, "Restoring", partial(draft.read, folder / POINTS)
            )
            self._document.adopt(dataset, title, saved=False)
        # The folder becomes ours, so there is no moment without a copy.
        self.close()
        self._folder, self._lock, self._kept = folder, lock, (Dataset.empty(), None)
        self._soon()

    @staticmethod
    def _drop(folder: Path, lock: QLockFile | None) -> None:
        for name in (POINTS, LESSON):
            with suppress(OSError):
                (folder / name).unlink()
        if lock:
            lock.unlock()
        shutil.rmtree(folder, ignore_errors=True)


def _write(
    folder: Path,
    title: str,
    dataset: Dataset | None,
    taught: lesson.Lesson | None,
    progress: Progress,
) -> None:
    if dataset:
        draft.write(folder / POINTS, title, dataset, progress)
    if taught:
        lesson.save(folder / LESSON, taught)
    for name, kept in ((POINTS, dataset), (LESSON, taught)):
        if kept is None:
            with suppress(OSError):
                (folder / name).unlink()
