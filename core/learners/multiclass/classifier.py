"""A line for each class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Labels
from core.data.points import NO_CLASS
from core.learners.common.classifier import Classifier, Line
from core.learners.common.rule import Rule
from core.text.decimals import Value
from core.text.numbers import equals, vector

MOST_WRITTEN = 12
NOISE = 2e-15
"""The share of a score's terms that may be mere rounding."""


@dataclass(frozen=True, eq=False)
class ClassLines(Classifier):
    names: tuple[str, ...]
    first_wins: bool
    """Otherwise no class wins a tie."""
    exact: bool

    @property
    def classes(self) -> int:
        return len(self.names)

    @property
    def parts(self) -> dict[str, tuple[Value, ...]]:
        return {name: line.weights for name, line in zip(self.names, self.lines, strict=True)}

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        width = len(self.weights) // self.classes
        return tuple(
            Line(self.space, self.weights[first : first + width], exact=self.exact)
            for first in range(0, len(self.weights), width)
        )

    @cached_property
    def _table(self) -> Floats:
        return np.array(self.weights, float).reshape(self.classes, -1)

    @property
    def exists(self) -> bool:
        return bool((self._table[:, :-1] != self._table[0, :-1]).any())

    @cached_property
    def by_class(self) -> bool:
        return True

    def class_scores(self, x: Floats) -> Floats:
        return self.space.features(x) @ self._table[:, :-1].T + self._table[:, -1]

    def scores(self, x: Floats) -> Floats:
        highest: Floats = self.class_scores(x).max(axis=1)
        return highest

    def predict(self, x: Floats) -> Labels:
        scores, sizes = self.class_scores(x), np.abs(self._table).max(axis=0)
        slack = (np.abs(self.space.features(x)) @ sizes[:-1] + sizes[-1]) * NOISE * self.exact
        best = scores >= (scores.max(axis=1) - slack)[:, None]
        alone = self.first_wins or best.sum(axis=1) == 1
        return np.where(alone, best.argmax(axis=1), NO_CLASS).astype(np.int8)

    def text(self, rule: Rule, room: int) -> str:
        """As trained: each class's weights with its bias, as far as there is room."""
        name, parts, shown = "(w, b)" if rule.bias else "w", list[str](), list[Value]()
        most = min(max(room // 10, 4), MOST_WRITTEN)
        for line in self.lines:
            values = line.weights[: None if rule.bias else -1]
            part = vector(values, most=most)
            if parts and len(f"{name} = {', '.join([*parts, part])}") > room:
                parts.append("…")
                break
            parts.append(part)
            shown += values[: most if len(values) <= most else 2]
        return f"{name} {equals(shown)} {', '.join(parts)}"
