"""The loops around the learning rule. `state` is the weights, then the bias."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from core.learners.common.compiler import Loop
from core.learners.perceptron.learning import Convention, is_mistake, learn, score, update


def _visit_in_turn(
    xs: Any, ys: Any, state: Any, rule: Convention, log: Any, rows: Any, first: int, size: int
) -> tuple[int, int]:
    """Visit the points until they run out or the log is full. Gives the visits and updates made.

    They are the `rows` of `size` points, and `first` visits came before them.
    """
    weights, bias, visits, updates = state[:-1], state[-1], len(xs), 0
    for i in range(len(xs)):
        bias, updated = learn(weights, bias, xs[i], ys[i], rule)
        if updated:
            log[updates] = (first + i) * size + rows[i]
            updates += 1
            if updates == len(log):
                visits = i + 1
                break
    state[-1] = bias
    return visits, updates


def _visit_first_wrong(xs: Any, ys: Any, state: Any, rule: Convention, log: Any) -> int:
    """Update on the first mistake, again and again, until there is none or the log is full."""
    weights, i, updates = state[:-1], 0, 0
    while i < len(xs) and updates < len(log):
        state[-1], updated = learn(weights, state[-1], xs[i], ys[i], rule)
        log[updates] = i
        updates += updated
        i = 0 if updated else i + 1
    return updates


def _replay(xs: Any, ys: Any, state: Any, rule: Convention, path: Any) -> None:
    """Update on each of the points, and keep the states in `path` as far as it has room."""
    weights = state[:-1]
    for i in range(len(xs)):
        state[-1] = update(weights, state[-1], xs[i], ys[i], rule)
        if i < len(path):
            for j in range(len(state)):
                path[i, j] = state[j]


def _mark_mistakes(xs: Any, ys: Any, state: Any, rule: Convention, marks: Any) -> None:
    weights, bias = state[:-1], state[-1]
    for i in range(len(xs)):
        marks[i] = is_mistake(ys[i], score(weights, bias, xs[i]), rule)


def _loop(function: Callable[..., Any], rest: Callable[[type], Any], plane: bool = False) -> Loop:
    def examples() -> Iterator[tuple[Any, ...]]:
        for kind in (int, float):
            xs, rule = np.zeros((2, 2), kind), Convention(kind(1), kind(1), kind(0), 0)
            yield xs, np.ones(2, np.int8), xs[0], rule, *rest(kind)

    return Loop(function, (learn, score, is_mistake, update), examples, plane, allocates=False)


_INTS = np.zeros(2, np.int64)
visit_in_turn = _loop(_visit_in_turn, lambda _: (_INTS, _INTS, 0, 0), plane=True)
visit_first_wrong = _loop(_visit_first_wrong, lambda _: (_INTS,))
replay = _loop(_replay, lambda kind: (np.zeros((2, 2), kind),))
mark_mistakes = _loop(_mark_mistakes, lambda _: (np.zeros(2, bool),), plane=True)
LOOPS = visit_in_turn, mark_mistakes, replay, visit_first_wrong


def compile_all() -> None:
    for loop in LOOPS:
        loop.compile()
