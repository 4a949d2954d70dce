"""Work that is longer than a frame: it runs in the background, and the latest request wins."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from core.errors import InputError
from core.progress import Progress


@dataclass(eq=False)
class _Request:
    """All that the worker thread shares with the window."""

    cancelled: Event
    share: float = 0.0

    def progress(self, share: float) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.share = share


class _Results(QObject):
    """Carries results to the window's thread. It outlives every job, whose owner may be gone."""

    arrived = Signal(object, object, object)


_results = _Results()


def _work(work: Callable[[Progress], object], request: _Request) -> None:
    try:
        request.progress(0.0)
        result, error = work(request.progress), None
    except CancelledError:
        return
    except Exception as raised:
        result, error = None, raised
    if not request.cancelled.is_set():
        _results.arrived.emit(request, result, error)


def _stop(requests: list[_Request], *_: object) -> None:
    while requests:
        requests.pop().cancelled.set()


class Job(QObject):
    """One slot for background work. Starting anew cancels the old work and drops its result."""

    busy_changed = Signal()

    def __init__(self, parent: QObject, title: str = "") -> None:
        super().__init__(parent)
        self.title = title
        """What the window says beside the progress bar; a job without a title is not shown."""
        self._thread = ThreadPoolExecutor(1)
        self._current: list[_Request] = []
        self._done: Callable[[Any], object] | None = None
        self._failed: Callable[[InputError], object] | None = None
        _results.arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(_stop, self._current))
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return bool(self._current)

    @property
    def share(self) -> float:
        """How much is done, from 0 to 1."""
        return self._current[0].share if self._current else 0.0

    def start[T](
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        """Run `work`, which must not touch Qt, then `done` or `failed` on the window's thread."""
        _stop(self._current)
        self._current.append(_Request(Event()))
        self._done, self._failed = done, failed
        self._thread.submit(_work, work, self._current[0])
        self.busy_changed.emit()

    def cancel(self) -> None:
        if self._current:
            _stop(self._current)
            self._done = self._failed = None
            self.busy_changed.emit()

    def finish(self) -> None:
        """Cancel, and wait until the work has really stopped."""
        self.cancel()
        self._thread.submit(bool).result()

    def _receive(self, request: _Request, result: object, error: Exception | None) -> None:
        if request not in self._current:
            return
        done, failed = self._done, self._failed
        self._current.clear()
        self._done = self._failed = None
        try:
            if error is None and done:
                done(result)
            elif isinstance(error, InputError) and failed:
                failed(error)
            elif error:
                raise error
        finally:
            self.busy_changed.emit()
