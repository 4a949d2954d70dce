"""A line drawn by hand through two spots."""

from core.analysis.evaluation.evaluation import Evaluation
from core.data.dataset import Dataset
from core.data.transform import Space
from core.learners.common.classifier import Line
from core.text.decimals import decimal

type Ends = tuple[float, float, float, float]


def line_through(ends: Ends, dataset: Dataset, space: Space, tie: int) -> Evaluation | None:
    """The line with its +1 side where it suits the points best."""
    x1, y1, x2, y2 = map(decimal, ends)
    if (x1, y1) == (x2, y2) or len(dataset.features) != 2:
        return None
    weights = (y1 - y2, x2 - x1, x1 * y2 - x2 * y1)
    sides = (Line.plain([sign * weight for weight in weights], tie) for sign in (1, -1))
    return min(
        (Evaluation("My line", line, dataset, space) for line in sides), key=lambda side: side.wrong
    )
