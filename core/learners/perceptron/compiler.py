"""The learning rule at full speed once numba has compiled it, and as it stands until then."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import numpy as np

from core.learners.perceptron.learning import learn

WORTH_COMPILING = 1_500_000
"""About as many multiplications as plain Python does in the time that numba takes to load."""

_lock = Lock()
_compiled: Callable[..., tuple[int, int]] | None = None


def is_compiled() -> bool:
    return _compiled is not None


def compile_rule() -> None:
    """Compile the rule, or load it from the cache. This takes up to a second or two, once."""
    global _compiled
    with _lock:
        if _compiled is None:
            from core.learners.perceptron import machine  # It imports numba, which takes a while.

            _compiled = machine.compiled()


def run_rule(w: Any, *arguments: Any) -> tuple[int, int]:
    """Call `learn` in the fastest way that is ready."""
    if _compiled and w.dtype != object:
        return _compiled(w, *arguments)
    return learn(*map(_plain, (w, *arguments)))


def _plain(value: Any) -> Any:
    # A memoryview hands out Python numbers, which are several times as fast as NumPy's scalars.
    return value.data if isinstance(value, np.ndarray) and value.dtype != object else value
