"""A table, and the choice that turns it into points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_

import numpy as np

from core import randomness
from core.arrays import Floats, Labels, Mask, Signs
from core.data.features import as_features, is_unit, poor_features
from core.data.points import NO_CLASS, Points
from core.data.table import Column, LeftOut, Table
from core.text.cells import TRUTHS, fold, is_missing, spell


@dataclass(frozen=True)
class Choice:
    """Which columns and rows to use. Columns count from 0."""

    features: tuple[int, ...]
    label: int
    positive: str = "1"
    negative: str | None = "-1"
    """None for all the other classes."""
    threshold: float | None = None
    """If given, a label above it is +1 and any other number is −1."""
    where: tuple[tuple[int, str], ...] = ()
    """Filters. A row must match one of the values given for each column named."""
    test_share: float = 0.0
    test_seed: int = 0
    class_names: tuple[str, str] | None = None
    """What to call +1 and −1, where the labels themselves do not say."""
    captions: tuple[int, ...] = ()
    """The first of these columns names a point; the others are shown on hover."""
    classes: tuple[str, ...] = ()
    """If given, the classes to tell apart, in order. The two sides then wait unused."""
    targets: tuple[int, ...] = ()
    """If given, the columns of numbers to aim at in place of classes. `label` is the first."""

    @property
    def aims(self) -> tuple[int, ...]:
        """The columns that hold what is to be learned."""
        return self.targets or (self.label,)


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    choice: Choice

    @classmethod
    def of(cls, x: Floats, y: Signs) -> Dataset:
        """Points under the plain names x1, x2, … and label."""
        features = [Column.of_numbers(f"x{j + 1}", values) for j, values in enumerate(x.T)]
        table = Table.of(*features, Column.of_numbers("label", y.astype(np.float64)))
        return cls(table, Choice(tuple(range(len(features))), len(features)))

    @classmethod
    def empty(cls) -> Dataset:
        return cls.of(np.empty((0, 2)), np.empty(0, np.int8))

    @cached_property
    def features(self) -> tuple[Column, ...]:
        """Columns of numbers. A chosen column of words may give several."""
        return tuple(feature for _, feature in self._features)

    @cached_property
    def _features(self) -> list[tuple[int, Column]]:
        columns = self.table.columns
        return [(i, feature) for i in self.choice.features for feature in as_features(columns[i])]

    @cached_property
    def unused(self) -> dict[str, str]:
        """The name of each column that is neither a feature nor the label, and the reason."""
        choice, names = self.choice, self.table.names
        used = {*choice.features, *choice.aims}
        if len(used) == len(names):
            return {}
        reasons = poor_features(self.table, choice.label)
        reasons |= {index: "a filter" for index, _ in choice.where}
        counts = Counter(names)
        return {
            name + f" (column {i + 1})" * (counts[name] > 1): reasons.get(i, "not chosen")
            for i, name in enumerate(names)
            if i not in used
        }

    @cached_property
    def bias_inputs(self) -> dict[int, str]:
        """The chosen columns that are 1 for every point, or −1, by index. Each acts as a bias."""
        return {
            index: feature.name
            for index, feature in self._features
            if feature.largest == 1 < len(rows := self.points.rows)
            and is_unit(feature.numbers[rows])
        }

    @property
    def label(self) -> Column:
        return self.table.columns[self.choice.label]

    @property
    def targets(self) -> list[Column]:
        return [self.table.columns[index] for index in self.choice.targets]

    @cached_property
    def target_range(self) -> tuple[float, float]:
        """The least and the most of the first target."""
        numbers = self.label.numbers[self.passing]
        numbers = numbers[np.isfinite(numbers)]
        return (float(numbers.min()), float(numbers.max())) if len(numbers) else (0.0, 0.0)

    @property
    def threshold(self) -> float | None:
        """The label's number that parts the two sides. Targets are parted midway."""
        if self.choice.targets:
            return float(f"{sum(self.target_range) / 2:.12g}")
        return self.choice.threshold

    @property
    def class_names(self) -> tuple[str, str]:
        """What +1 and −1 stand for."""
        choice = self.choice
        if choice.class_names:
            return choice.class_names
        if self.threshold is not None:
            name, limit = self.label.name, spell(self.threshold)
            return f"{name} > {limit}", f"{name} ≤ {limit}"
        sides = choice.positive, choice.negative
        if (
            len(self.table)
            and fold(self.label.text(0)) in TRUTHS
            and sides in (("1", "0"), ("0", "1"))
        ):
            return ("True", "False") if sides[0] == "1" else ("False", "True")
        return choice.positive, "the rest" if choice.negative is None else choice.negative

    @property
    def classes(self) -> tuple[str, ...]:
        """What each label stands for."""
        return self.choice.classes or self.class_names[::-1]

    def class_name(self, label: int) -> str:
        return self.classes[label]

    @cached_property
    def labels(self) -> Labels:
        """Each row's class, or NO_CLASS."""
        choice, label = self.choice, self.label
        if choice.classes:
            labels = np.full(len(self.table), NO_CLASS, np.int8)
            for index, name in enumerate(choice.classes):
                labels[label.matches(name)] = index
            return labels
        if (threshold := self.threshold) is not None:
            numbers = label.numbers
            for target in self.targets[1:]:
                numbers = np.where(np.isnan(target.numbers), np.nan, numbers)
            positive, negative = numbers > threshold, numbers <= threshold
        else:
            positive = label.matches(choice.positive)
            negative = ~label.missing if choice.negative is None else label.matches(choice.negative)
        return np.where(positive | negative, positive, np.int8(NO_CLASS))

    @cached_property
    def passing(self) -> Mask:
        """The rows that pass the filters."""
        allowed: dict[int, Mask] = {}
        for index, value in self.choice.where:
            allowed[index] = self.table.columns[index].matches(value) | allowed.get(index, False)
        return reduce(and_, allowed.values(), np.ones(len(self.table), bool))

    @cached_property
    def complete(self) -> Mask:
        """The rows that have every feature."""
        numbered = (~np.isnan(column.numbers) for column in self.features)
        return reduce(and_, numbered, np.ones(len(self.table), bool))

    @cached_property
    def usable(self) -> Points:
        """Every row that gives a point, for training or for the test."""
        rows = np.flatnonzero(self.passing & self.complete & (self.labels != NO_CLASS))
        which = slice(None) if len(rows) == len(self.table) else rows
        x = np.column_stack([column.numbers[which] for column in self.features])
        points = Points(x, self.labels[which], rows, len(self.classes), names=self.classes)
        if not self.targets:
            return points
        targets = np.column_stack([column.numbers[which] for column in self.targets])
        return replace(points, targets=targets, target_range=self.target_range)

    @cached_property
    def held_out(self) -> Mask:
        """Which of the usable points are kept for the test."""
        size = len(self.usable)
        held = np.zeros(size, bool)
        if count := min(round(size * self.choice.test_share), max(size - 1, 0)):
            # Each row keeps its lot, so that an edit leaves the other rows on their side.
            ids = self.table.ids[self.usable.rows]
            lots = randomness.stream(self.choice.test_seed, 0, int(ids.max()) + 1)[ids]
            held[np.argpartition(lots, count)[:count]] = True
        return held

    @cached_property
    def points(self) -> Points:
        """The points to train on, in training order."""
        return self.usable.take(~self.held_out) if self.held_out.any() else self.usable

    @cached_property
    def test_points(self) -> Points:
        return self.usable.take(self.held_out)

    @cached_property
    def to_predict(self) -> Points:
        """The rows that have question marks for a label."""
        asked = self.label.says(lambda word: set(word.strip()) == {"?"})
        rows = np.flatnonzero(asked & self.passing & self.complete)
        x = np.column_stack([column.numbers[rows] for column in self.features])
        return Points(x, np.full(len(rows), NO_CLASS, np.int8), rows, len(self.classes))

    @cached_property
    def _faulty(self) -> Mask:
        """The rows that were asked for and cannot be used."""
        by_number = self.threshold is not None
        unlabelled = self.labels == NO_CLASS if by_number else self.label.missing
        # A single question mark is also how many files write a missing cell.
        wanted = (self.labels != NO_CLASS) | self.label.says(
            lambda word: "??" in word and is_missing(word)
        )
        return self.passing & np.where(wanted, ~self.complete, unlabelled)

    @property
    def skipped(self) -> int:
        """How many rows could not be used. Rows that the choice excludes do not count."""
        return len(self.table.left_out) + int(np.count_nonzero(self._faulty))

    def left_out(self) -> Iterator[LeftOut]:
        """Each skipped row, with the reason."""
        yield from self.table.left_out
        for row in np.flatnonzero(self._faulty).tolist():
            numbered = (*self.features, *self.targets)
            culprit = next((c for c in numbered if np.isnan(c.numbers[row])), self.label)
            fault = "missing" if culprit.missing[row] else f"not a number: {culprit.text(row)}"
            if culprit is self.label and culprit.text(row).strip() == "?":
                fault = "a question mark, so the row is only predicted"
            yield LeftOut(int(self.table.lines[row]), f"{culprit.name} is {fault}")

    def point_of(self, row: int) -> int | None:
        """A row's place in the training order, if it is trained on."""
        rows = self.points.rows
        place = int(np.searchsorted(rows, row))
        return place if row in rows[place : place + 1] else None

    def name(self, row: int) -> str:
        """What a row is called: its caption, with the next where others share it; else nothing."""
        texts = [self.table.columns[index].text(row) for index in self.choice.captions[:2]]
        return ", ".join(texts if texts and texts[0] in self._shared_names else texts[:1])

    @cached_property
    def _shared_names(self) -> set[str]:
        names = self.table.columns[self.choice.captions[0]].take(self.usable.rows).texts()
        return {name for name, count in Counter(names).items() if count > 1}
