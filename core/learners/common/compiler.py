"""Loops that run as plain Python until numba has compiled them."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Sequence
from threading import Lock
from typing import Any

import numpy as np

WORTH_COMPILING = 1_000_000
"""About as many multiplications as plain Python does in the time that numba takes to load."""

_lock = Lock()
_registered: set[Callable[..., Any]] = set()


class Loop:
    """A function whose first argument is the points, one to a row."""

    def __init__(
        self,
        function: Callable[..., Any],
        calls: Sequence[Callable[..., Any]],
        examples: Callable[[], Iterable[tuple[Any, ...]]],
        plane: bool = False,
        allocates: bool = True,
        as_lists: bool = True,
    ) -> None:
        """`calls` are the functions that it uses, and `examples` the arguments to compile for.

        With `plane`, it is compiled once more for two features, which makes that case faster.
        If nothing in it `allocates` an array, numba need not count references to each row.
        Without `as_lists`, plain Python gets the points as they are, to read as `points[i, j]`.
        """
        self._function, self._calls, self._examples = function, calls, examples
        self._plane, self._allocates, self._as_lists = plane, allocates, as_lists
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, points: Any, *arguments: Any) -> Any:
        if self.compiled and points.dtype != object:
            return self.compiled(points, arguments)
        rows = points.tolist() if self._as_lists else _plain(points)
        return self._function(rows, *map(_plain, arguments))

    def compile(self) -> None:
        """Compile, or load from the cache. This takes a second or two, once."""
        with _lock:
            self.compiled = self.compiled or self._compiled()

    def _compiled(self) -> Callable[..., Any]:
        import numba
        from numba.extending import register_jitable

        function, plane = self._function, self._plane
        for each in {function, *self._calls} - _registered:
            register_jitable(forceinline=True, _nrt=self._allocates)(each)
            _registered.add(each)
        # numba's cache watches only this file and the closure, so the text goes into that.
        text = "".join(map(inspect.getsource, (function, *self._calls)))

        def loop(points: Any, arguments: Any) -> Any:
            if plane and text and points.shape[1] == 2:
                return function(points.reshape(len(points), 2), *arguments)
            return function(points, *arguments)

        # This names the cache's file, which cannot be read once a module it mentions has moved.
        modules = zlib.crc32(" ".join(each.__module__ for each in self._calls).encode())
        loop.__qualname__ = f"{function.__module__}.{function.__name__}.{modules:08x}"
        types = [
            (numba.typeof(first), numba.typeof(tuple(rest))) for first, *rest in self._examples()
        ]
        try:
            compiled: Callable[..., Any] = numba.njit(types, nogil=True, cache=True)(loop)
        except (RuntimeError, OSError):  # There is nowhere to write the cache.
            compiled = numba.njit(types, nogil=True)(loop)
        return compiled


def _plain(value: Any) -> Any:
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_plain, value))
    # A memoryview hands out Python numbers, which are several times as fast as NumPy's scalars.
    return value.data if isinstance(value, np.ndarray) and value.dtype != object else value
