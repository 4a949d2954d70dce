"""Training a line for each class."""

import math

from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.mistakes.trainer import train_logged
from core.learners.multiclass.arithmetic import arithmetics
from core.learners.multiclass.run import MulticlassRun
from core.learners.multiclass.settings import MulticlassRule
from core.progress import Progress, unwatched


def train(
    points: Points,
    rule: MulticlassRule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> MulticlassRun:
    return train_logged(MulticlassRun, arithmetics, points, rule, transform, progress, time_limit)
