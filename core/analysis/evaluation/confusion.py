"""Which class is taken for which."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.data.points import NO_CLASS, Points
from core.learners.common.classifier import Classifier


@dataclass(frozen=True, eq=False)
class Confusion:
    counts: Ints
    """A row for each true class, and a column for each predicted one; the last is for none."""

    @classmethod
    def of(cls, classifier: Classifier, points: Points, wrong: Ints) -> "Confusion":
        """It agrees with `wrong`, which may come from a more exact arithmetic."""
        size, true = points.classes, points.labels[wrong].astype(np.int64)
        said = classifier.predict(points.x[wrong]).astype(np.int64)
        said[(said == NO_CLASS) | (said == true)] = size
        counts = np.bincount(true * (size + 1) + said, minlength=size * (size + 1))
        table = counts.reshape(size, size + 1)
        np.fill_diagonal(table, np.bincount(points.labels, minlength=size) - table.sum(axis=1))
        return cls(table)

    @property
    def shown(self) -> Ints:
        """Without the last column while it is empty."""
        return self.counts if self.counts[:, -1].any() else self.counts[:, :-1]

    @property
    def worst(self) -> tuple[int, int, int] | None:
        """The commonest mix-up: the true class, the predicted one, and how often."""
        others = self.counts[:, :-1] * (1 - np.eye(len(self.counts), dtype=np.int64))
        true, said = divmod(int(others.argmax()), len(others))
        return (true, said, int(others[true, said])) if others.any() else None
