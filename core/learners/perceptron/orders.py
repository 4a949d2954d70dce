"""The same points and the same rule, in many random orders."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from core import randomness
from core.arrays import Floats, Ints
from core.learners.common.learner import ManyRuns
from core.learners.common.mistakes.trainer import OutgrownError
from core.learners.common.run import Stop
from core.learners.common.schedule import Schedule
from core.learners.perceptron.loops import compile_all
from core.learners.perceptron.run import PerceptronRun
from core.learners.perceptron.training import train, trainer_for
from core.progress import Progress

WORTH_THREADS = 20_000
"""Steps in a run. Shorter runs spend their time in Python, where threads only queue."""


def train_orders(run: PerceptronRun, numbers: range, progress: Progress) -> ManyRuns:
    """The orders are drawn from the rule's seed."""
    compile_all()
    rule, size = replace(run.rule, picks=(), first_row=1, variant="plain"), len(run.points)
    at_once = max(1, min(100_000 // size, 25))
    results: list[tuple[Floats, int, Stop]] = []

    def watch(_: float) -> None:
        progress(len(results) / len(numbers))

    def one(order: Ints) -> tuple[Floats, int, Stop]:
        schedule = Schedule(order, rule.order == "shuffled", rule.seed)
        trainer = trainer_for(rule)(run.arithmetic, rule, schedule, watch)
        if not run.converged:  # Then the other orders are likely to last as long.
            trainer.first_work = run.steps * trainer.width
        try:
            stop = trainer.run()[1]
        except OutgrownError:
            alone = train(run.features.take(order), rule, progress=watch)
            return alone.path([alone.updates])[0], alone.updates, alone.stop
        return trainer.state * run.arithmetic.units, trainer.updates, stop

    def some(first: int) -> list[tuple[Floats, int, Stop]]:
        watch(0)
        count = min(at_once, numbers.stop - first)
        return [*map(one, randomness.shuffles(rule.seed, size, first, count))]

    threads = min(os.cpu_count() or 1, 4) if run.steps > WORTH_THREADS else 1
    with ThreadPoolExecutor(threads) as pool:
        for done in pool.map(some, numbers[::at_once]):
            results += done
    weights, updates, stops = zip(*results, strict=True)
    converged = np.array([stop is Stop.CONVERGED for stop in stops])
    return ManyRuns(np.array(weights, float), np.array(updates), converged)
