"""Training in the dual form."""

import math

from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.mistakes.trainer import train_logged
from core.learners.kernel.arithmetic import arithmetics
from core.learners.kernel.run import KernelRun
from core.learners.kernel.settings import KernelRule
from core.progress import Progress, unwatched


def train(
    points: Points,
    rule: KernelRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> KernelRun:
    return train_logged(KernelRun, arithmetics, points, rule, transform, progress, time_limit)
