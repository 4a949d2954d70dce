"""What a finished run says of NBA games."""

import numpy as np

from core.data.dataset import Dataset
from core.learners.common.learner import Variant
from core.learners.common.run import Run
from core.learners.registry import train
from core.nba.games import is_games
from core.nba.words import describe
from core.progress import Progress

MOST_STEPS = 2_000_000
"""A longer run is not trained again in another order."""


def games_in_words(dataset: Dataset, run: Run, variant: Variant | None, progress: Progress) -> str:
    """Nothing for other data, or where the last weights are no answer to speak of."""
    line = (variant.at(run.steps) if variant else run.end).classifier.line
    if not (is_games(dataset.table) and (run.converged or variant) and line and run.space.straight):
        return ""
    other = None if variant or run.steps > MOST_STEPS else _reordered(dataset, run, progress)
    *weights, bias = map(float, line.own)
    return " ".join(describe(dataset, weights, bias, other))


def _reordered(dataset: Dataset, run: Run, progress: Progress) -> list[float] | None:
    """The weights from the same games in date order, or else reversed."""
    date = dataset.table.columns[dataset.table.names.index("date")]
    order = np.argsort([date.text(row) for row in run.points.rows], kind="stable")
    order = order[::-1] if np.all(np.diff(order) > 0) else order
    rule = run.rule.without("first_row", "picks")
    again = train(run.points.take(order), rule, run.space.transform, progress)
    line = again.end.classifier.line
    return [float(weight) for weight in line.own[:-1]] if line and again.converged else None
