"""Training the perceptron: point by point as any such learner, or a whole pass at once."""

import math

from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.mistakes.trainer import OutgrownError, Trainer, train_logged
from core.learners.common.run import Stop
from core.learners.perceptron.arithmetic import arithmetics
from core.learners.perceptron.run import PerceptronRun, batch_update
from core.learners.perceptron.settings import PerceptronRule
from core.progress import Progress, unwatched


def train(
    points: Points,
    rule: PerceptronRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> PerceptronRun:
    job = points, rule, transform, progress, time_limit
    return train_logged(PerceptronRun, arithmetics, *job, trainer_for(rule))


def trainer_for(rule: PerceptronRule) -> type[Trainer]:
    return BatchTrainer if rule.batch else Trainer


class BatchTrainer(Trainer):
    def _in_passes(self) -> tuple[int, Stop]:
        limit, cost = min(self.rule.passes, self.most_updates), self.size * self.width
        self.interval = max(self.interval // self.size, 1)
        while self.updates < limit:
            self._compile_for(cost)
            if self.arithmetic.could_wrap(self.state, self.size):
                raise OutgrownError
            if not batch_update(self.arithmetic, self.state):
                return self._passes_shown(self.updates + 1, limit), Stop.CONVERGED
            self.log[self.updates] = self.updates * self.size
            self._count(1)
            self.work += cost
            if self.updates < limit and self._out_of_time(self.updates / limit):
                return self.updates, Stop.UNFINISHED
        return limit, Stop.PASSES if limit == self.rule.passes else Stop.UPDATES
