"""The same points and the same rule, in many random orders."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from core import randomness
from core.arrays import Floats, Ints, Mask
from core.learners.perceptron import compiler
from core.learners.perceptron.run import Run, Stop
from core.learners.perceptron.training import OutgrownError, Trainer, train
from core.learners.schedule import Schedule
from core.progress import Progress

ORDER_COUNT = 1000
WORTH_THREADS = 20_000
"""Steps in a run. Shorter runs spend their time in Python, where threads only queue."""


@dataclass(frozen=True, eq=False)
class ManyRuns:
    weights: Floats
    """Each run's last weights and bias."""
    updates: Ints
    converged: Mask


def train_orders(run: Run, progress: Progress, count: int = ORDER_COUNT) -> ManyRuns:
    """Repeat `run` with its rows shuffled in `count` ways, drawn from the rule's seed."""
    compiler.compile_rule()
    rule, size = replace(run.rule, picks=(), first_row=1, variant="plain"), len(run.points)
    unit, batch = float(run.arithmetic.w_unit or 1), max(1, min(100_000 // size, 25))
    results: list[tuple[Floats, int, Stop]] = []

    def watch(_: float) -> None:
        progress(len(results) / count)

    def one(order: Ints) -> tuple[Floats, int, Stop]:
        trainer = Trainer(run.arithmetic, rule, Schedule(rule, size, order), watch)
        if not run.converged:  # Then the other orders are likely to last as long.
            trainer.first_batch = run.steps * trainer.width
        try:
            stop = trainer.run()[1]
        except OutgrownError:
            alone = train(run.features.take(order), rule, progress=watch)
            return alone.path([alone.updates])[0], alone.updates, alone.stop
        return trainer.w * unit, trainer.updates, stop

    def some(first: int) -> list[tuple[Floats, int, Stop]]:
        watch(0)
        return [*map(one, randomness.shuffles(rule.seed, size, first, min(batch, count - first)))]

    threads = min(os.cpu_count() or 1, 4) if run.steps > WORTH_THREADS else 1
    with ThreadPoolExecutor(threads) as pool:
        for done in pool.map(some, range(0, count, batch)):
            results += done
    weights, updates, stops = zip(*results, strict=True)
    converged = np.array([stop is Stop.CONVERGED for stop in stops])
    return ManyRuns(np.array(weights, float), np.array(updates), converged)
