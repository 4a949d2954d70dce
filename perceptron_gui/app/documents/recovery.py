"""Keeps a copy of the session: against a crash, and to continue with at the next start.

Each running app has a folder of its own and holds its lock. A folder whose lock can be taken
was left by an app that did not close.
"""

import shutil
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, QTimer, Signal

from core.errors import InputError
from core.progress import Progress, unwatched
from core.teaching.lesson import View
from perceptron_gui.app.documents import copies, earlier
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.protector import Protector
from perceptron_gui.app.documents.session import LESSON_1, POINTS_1, Session
from perceptron_gui.state.lessons.scenes import Unsaved
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.jobs import Job

UNSAVED, LAST = "unsaved.json", "last.json"
"""A copy with cells or scenes that are in no other file, and a copy without."""
LAST_TITLE = "last_title"
"""The key of the last session's title, for as long as no other file or window has its settings."""
DELAY, LONGEST_DELAY = 400, 2000
"""Milliseconds from a change to its copy. A large table waits longer, for its training's sake."""
LARGE, LARGE_INTERVAL = 200_000, 20
"""With more cells than this, the cursor and view alone get a copy only every so many seconds."""


class Recovery(QObject):
    changed = Signal()

    def __init__(self, document: Document, protector: Protector) -> None:
        super().__init__(document)
        self._document, self._protector, self._window = document, protector, document.window
        self._folder = copies.root() / uuid.uuid4().hex
        self._lock: QLockFile | None = None
        self._kept: Session | None = None
        self._kept_at = 0.0
        self._warned = self._closed = False
        self.can_continue = _modified(copies.root() / LAST) > 0
        self.job = Job(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)
        for signal in (document.changed, document.state.model.moved):
            signal.connect(self._soon)

    # Keeping

    def _soon(self) -> None:
        if not (self._timer.isActive() or self._closed):
            table = self._document.state.model.dataset.table
            self._timer.start(min(DELAY + len(table) * len(table.columns) // 1000, LONGEST_DELAY))

    def _wanted(self) -> Session | None:
        session = Session.of(self._document)
        return session if session.unsaved or 0 < session.cells <= LARGE else None

    def _keep(self) -> None:
        session = self._wanted()
        if session == self._kept:
            return
        if self.job.busy or (session and self._can_wait(session)):
            self._soon()
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self._folder)
        self._kept, self._kept_at = session, time.monotonic()
        self.job.start(partial(_write, self._folder, session), lambda _: None, self._warn)

    def _can_wait(self, session: Session) -> bool:
        if self._kept is None or _without_place(session) != _without_place(self._kept):
            return False
        busy = session.cells > LARGE or self._document.state.player.playing
        return busy and time.monotonic() - self._kept_at < LARGE_INTERVAL

    def _warn(self, error: InputError) -> None:
        if not self._warned and self._document.unsaved:
            self._warned = True
            self._document.state.display.notice.emit(f"No copy is kept in case of a crash. {error}")

    def keep_for_next_start(self) -> None:
        session = Session.of(self._document).without_discarded()
        if session and session.cells:
            self.job.finish()
            with suppress(OSError, InputError, asking.CancelError):
                _set_last_aside()
                save = partial(session.save, copies.made() / LAST)
                asking.wait_for(self._window, "Keeping your place", save)
                title = self._document.full_title if session.unsaved else ""
                QSettings().setValue(LAST_TITLE, title)

    def close(self) -> None:
        """The app closes as it should, so its crash copy is not needed."""
        self._closed = True
        self._timer.stop()
        self.job.finish()
        _drop(self._folder, self._lock)

    # Giving back

    def continue_last(self) -> None:
        if self._go_back(copies.root() / LAST):
            QSettings().remove(LAST_TITLE)

    def take_up(self, work: earlier.Earlier) -> None:
        if self._go_back(work.path):
            earlier.forget(work)

    def _go_back(self, copy: Path) -> bool:
        def restore() -> None:
            session = asking.wait_for(self._window, "Restoring", partial(Session.load, copy))
            if session.lesson.scenes and not self._document.open_lesson.built_in:
                self._protector.before_closing_lesson()
            session.restore(self._document)

        return self._protector.replace_data("Could not continue", restore)

    def offer(self) -> None:
        """Ask about the unsaved work that other runs left behind, newest first."""
        asked = False
        for folder in sorted(copies.root().glob("*/"), key=_modified, reverse=True):
            if not (lock := _lock(folder)):
                continue
            if not any((folder / name).exists() for name in (UNSAVED, POINTS_1, LESSON_1)):
                self._take_as_last(folder / LAST)
                _drop(folder, lock)
            elif not asked:
                asked = self._ask_about(folder, lock)

    def _take_as_last(self, copy: Path) -> None:
        if _modified(copy) > _modified(copies.root() / LAST):
            with suppress(OSError):
                _set_last_aside()
                copy.replace(copies.root() / LAST)
                QSettings().setValue(LAST_TITLE, "Work before a crash")
                self.can_continue = True
                self.changed.emit()

    def _ask_about(self, folder: Path, lock: QLockFile) -> bool:
        """Whether the copy was wanted, now or later."""
        text = "Perceptron Lab did not close properly, and there was unsaved work."
        try:
            wanted = asking.confirm(
                self._window, "Restore your work?", text, "Restore", "Discard", "Later"
            )
        except asking.CancelError:
            return True
        if not wanted:
            _drop(folder, lock)
        else:
            load = partial(Session.load, folder / UNSAVED)
            if not (folder / UNSAVED).exists():
                load = partial(
                    Session.load_version_1, folder, self._document.state.model.usual_rule
                )
            if self._document.attempt("Could not restore", partial(self._restore, load)):
                # The folder becomes ours, so there is no moment without a copy.
                self.job.finish()
                _drop(self._folder, self._lock)
                self._folder, self._lock, self._kept = folder, lock, None
        return wanted

    def _restore(self, load: Callable[[Progress], Session]) -> None:
        asking.wait_for(self._window, "Restoring", load).restore(self._document)


def _set_last_aside() -> None:
    """Settings that were not continued with go under Open recent, before others replace them."""
    last, title = copies.root() / LAST, str(QSettings().value(LAST_TITLE, "", type=str))
    if title and last.exists():
        work = earlier.Earlier.at(last.stat().st_mtime_ns)
        last.replace(work.path)
        earlier.add(work, title)


def _without_place(session: Session) -> Session:
    return replace(session, shown=replace(session.shown, step=0, view=View()))


def _write(folder: Path, session: Session | None, progress: Progress) -> None:
    name = session and (UNSAVED if session.unsaved is Unsaved.CONTENT else LAST)
    if session and name:
        session.save(folder / name, progress)
    for other in {UNSAVED, LAST, POINTS_1, LESSON_1} - {name}:
        with suppress(OSError):
            (folder / str(other)).unlink()


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0


def _lock(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # Stale only once its process is gone, however old.
    return lock if lock.tryLock(0) else None


def _drop(folder: Path, lock: QLockFile | None) -> None:
    _write(folder, None, unwatched)  # First, so that no app that starts now offers the copy.
    if lock:
        lock.unlock()
    shutil.rmtree(folder, ignore_errors=True)
