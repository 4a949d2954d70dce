"""The loops around a learning rule. `state` is all that the rule changes, in one row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from core.learners.common.compiler import Loop

_INTS = np.zeros(2, np.int64)


class Loops:
    """`learn`, `is_mistake` and `update` each take the state, a point, its label and the rule."""

    def __init__(
        self,
        learn: Callable[..., bool],
        is_mistake: Callable[..., bool],
        update: Callable[..., object],
        calls: Sequence[Callable[..., Any]],
        example: Callable[[type], tuple[Any, Any]],
        plane: bool = False,
    ) -> None:
        """`example` gives some points and a rule, in whole numbers or in floats."""

        def visit_in_turn(
            xs: Any, ys: Any, state: Any, rule: Any, log: Any, rows: Any, first: int, size: int
        ) -> tuple[int, int]:
            """Visit the points until they run out or the log is full. Gives visits and updates.

            They are the `rows` of `size` points, and `first` visits came before them.
            """
            updates = 0
            for i in range(len(xs)):
                if learn(state, xs[i], ys[i], rule):
                    log[updates] = (first + i) * size + rows[i]
                    updates += 1
                    if updates == len(log):
                        return i + 1, updates
            return len(xs), updates

        def visit_first_wrong(xs: Any, ys: Any, state: Any, rule: Any, log: Any) -> int:
            """Update on the first mistake, again and again, until none is left or the log fills."""
            i = updates = 0
            while i < len(xs) and updates < len(log):
                updated = learn(state, xs[i], ys[i], rule)
                log[updates] = i
                updates += updated
                i = 0 if updated else i + 1
            return updates

        def replay(xs: Any, ys: Any, state: Any, rule: Any, path: Any) -> None:
            """Update on each of the points, and keep the states in `path` as far as it has room."""
            for i in range(len(xs)):
                update(state, xs[i], ys[i], rule)
                if i < len(path):
                    for j in range(len(state)):
                        path[i, j] = state[j]

        def mark_mistakes(xs: Any, ys: Any, state: Any, rule: Any, marks: Any) -> None:
            for i in range(len(xs)):
                marks[i] = is_mistake(state, xs[i], ys[i], rule)

        def loop(function: Any, rest: Callable[[type], Iterable[Any]], plane: bool = False) -> Loop:
            def examples() -> Iterator[tuple[Any, ...]]:
                for kind in (int, float):
                    xs, rule = example(kind)
                    yield xs, np.ones(2, np.int8), np.zeros(2, kind), rule, *rest(kind)

            function.__module__ = learn.__module__  # Each learner's loops have their own cache.
            uses = (learn, is_mistake, update, *calls)
            return Loop(function, uses, examples, plane, allocates=False)

        self.visit_in_turn = loop(visit_in_turn, lambda _: (_INTS, _INTS, 0, 0), plane)
        self.mark_mistakes = loop(mark_mistakes, lambda _: (np.zeros(2, bool),), plane)
        self.replay = loop(replay, lambda kind: (np.zeros((2, 2), kind),))
        self.visit_first_wrong = loop(visit_first_wrong, lambda _: (_INTS,))

    def __iter__(self) -> Iterator[Loop]:
        return iter((self.visit_in_turn, self.mark_mistakes, self.replay, self.visit_first_wrong))

    @property
    def compiled(self) -> bool:
        return bool(self.visit_first_wrong.compiled)

    def compile(self) -> None:
        for loop in self:
            loop.compile()
