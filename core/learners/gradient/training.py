"""Training: carries the start forward, and keeps a bounded number of checkpoints."""

import math
from dataclasses import replace
from time import perf_counter

from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.compiler import WORTH_COMPILING
from core.learners.common.run import Stop
from core.learners.gradient import loops
from core.learners.gradient.descent import Descent, State
from core.learners.gradient.run import GradientRun
from core.learners.gradient.settings import GradientRule
from core.progress import Progress, unwatched

MOST_CHECKPOINTS, HISTORY_BYTES = 4096, 64_000_000
MAX_REPLAY = 50_000_000
"""The most multiplications between two checkpoints. A run that needs more is ended."""
STRIDE, PLAIN_STRIDE = 400_000, 2000
"""Multiplications between two looks at the clock, compiled and not."""
MOST_AT_ONCE, PLAIN_MOST_AT_ONCE = 20_000_000, 200_000
"""A caller with a time limit gets no update that takes more multiplications than this."""


def train(
    points: Points,
    rule: GradientRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> GradientRun:
    """A caller with a time limit never waits for the compiler."""
    space = (transform or Transform()).fit(points.x)
    features = replace(points, x=space.features(points.x))
    descent = Descent(features, rule)
    history = History(descent)
    steps, stop = _descend(descent, history, rule.passes * descent.pass_steps, progress, time_limit)
    return GradientRun(
        points=points,
        space=space,
        features=features,
        rule=rule,
        steps=steps,
        stop=stop,
        descent=descent,
        checkpoints=history.states,
        interval=history.interval,
    )


class History:
    """States at even gaps. When they are too many, every other one goes."""

    def __init__(self, descent: Descent) -> None:
        self.states, self.interval = [descent.start], 1
        self._most = min(MOST_CHECKPOINTS, HISTORY_BYTES // descent.start.weights.nbytes)

    @property
    def due(self) -> int:
        """The update whose state is the next to keep."""
        return len(self.states) * self.interval

    def keep(self, state: State) -> None:
        if state.updates == self.due:
            self.states.append(state)
        if len(self.states) > self._most:
            self.widen()

    def widen(self) -> None:
        self.states, self.interval = self.states[::2], 2 * self.interval


def _descend(
    descent: Descent, history: History, limit: int, progress: Progress, time_limit: float
) -> tuple[int, Stop]:
    if not descent.size:
        return 0, Stop.EMPTY
    work, hurried = descent.step_work, time_limit < math.inf
    if not hurried and limit * work > WORTH_COMPILING // 4:
        loops.descend.compile()
    compiled = loops.descend.compiled is not None
    if hurried and work > (MOST_AT_ONCE if compiled else PLAIN_MOST_AT_ONCE):
        return 0, Stop.UNFINISHED
    while 2 * history.interval * work <= (STRIDE if compiled else PLAIN_STRIDE):
        history.widen()
    state, deadline = descent.start, perf_counter() + time_limit
    while True:
        state, result = descent.advance(state, min(history.due, limit) - state.updates)
        if result == loops.BLOWN:
            return state.updates, Stop.BLOWN
        history.keep(state)
        if result == loops.MET or state.updates == limit:
            return state.updates, Stop.CONVERGED if result == loops.MET else Stop.PASSES
        if (history.interval - 1) * work > MAX_REPLAY:
            return state.updates, Stop.WORK
        progress(state.updates / limit)
        if perf_counter() > deadline:
            return state.updates, Stop.UNFINISHED
