"""The learning rule, on a state that is the weights and then the bias."""

from typing import Any

import numpy as np

from core.learners.common.mistakes.loops import Loops
from core.learners.perceptron.learning_rule import Convention, is_mistake, learn, score, update


def _learn(state: Any, x: Any, y: int, rule: Convention) -> bool:
    bias, updated = learn(state, state[len(x)], x, y, rule)
    if updated:
        state[len(x)] = bias
    return updated


def _is_mistake(state: Any, x: Any, y: int, rule: Convention) -> Any:
    return is_mistake(y, score(state, state[len(x)], x), rule)


def _update(state: Any, x: Any, y: int, rule: Convention) -> None:
    state[len(x)] = update(state, state[len(x)], x, y, rule)


def _example(kind: type) -> tuple[Any, Convention]:
    return np.zeros((2, 2), kind), Convention(kind(1), kind(1), kind(0), 0)


LOOPS = Loops(
    _learn, _is_mistake, _update, (learn, score, is_mistake, update), _example, plane=True
)
compile_all = LOOPS.compile
