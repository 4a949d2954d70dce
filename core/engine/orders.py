"""The same points and the same rule, in many random orders."""

from dataclasses import dataclass, replace

import numpy as np

from core import chance
from core.arrays import Floats, Ints, Mask
from core.engine import compiler
from core.engine.run import Run, Stop
from core.engine.schedule import Schedule
from core.engine.training import OutgrownError, Trainer, train
from core.progress import Progress

ORDERS = 1000


@dataclass(frozen=True, eq=False)
class ManyRuns:
    weights: Floats
    """Each run's last weights and bias."""
    updates: Ints
    converged: Mask


def train_orders(run: Run, progress: Progress, count: int = ORDERS) -> ManyRuns:
    """Repeat `run` with its rows shuffled in `count` ways, drawn from the rule's seed."""
    compiler.compile_rule()
    rule, size = replace(run.rule, picks=(), first_row=1, variant="plain"), len(run.points)
    unit, batch = float(run.arithmetic.w_unit or 1), max(1, 100_000 // size)
    weights, updates, stops = [], [], list[Stop]()

    def watch(share: float) -> None:
        progress((len(stops) + share) / count)

    for first in range(0, count, batch):
        for order in chance.shuffles(rule.seed, size, first, min(batch, count - first)):
            watch(0)
            trainer = Trainer(run.arithmetic, rule, Schedule(rule, size, order), watch)
            try:
                stops.append(trainer.run()[1])
                weights.append(trainer.w * unit)
                updates.append(trainer.updates)
            except OutgrownError:
                alone = train(run.features.take(order), rule, progress=watch)
                stops.append(alone.stop)
                weights.append(np.array(alone.end.weights, float))
                updates.append(alone.updates)
    converged = np.array([stop is Stop.CONVERGED for stop in stops])
    return ManyRuns(np.array(weights, float), np.array(updates), converged)
