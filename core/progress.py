"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

type Progress = Callable[[float], None]
"""Called now and then with the share done, from 0 to 1. It cancels the work by raising."""


def unwatched(share: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """For a stage of the work, which takes the whole from `start` to `stop`."""
    return lambda share: progress(start + (stop - start) * share)
