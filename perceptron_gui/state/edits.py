"""The steps of Undo and Redo."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from PySide6.QtGui import QUndoCommand

from core.arrays import Ints
from core.data.dataset import Dataset
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.rule import Rule


@dataclass(frozen=True)
class Place:
    """Where the user is, apart from the data."""

    rule: Rule
    transform: Transform
    passes: int | None
    step: int


class Editable(Protocol):
    """What an edit needs of the model."""

    dataset: Dataset
    selection: Ints
    rule: Rule

    @property
    def place(self) -> Place: ...
    def restore(self, dataset: Dataset, selection: Ints, place: Place | None = None) -> None: ...
    def configure(self, rule: Rule) -> None: ...
    def go(self, step: int) -> None: ...


class DataEdit(QUndoCommand):
    """Data sets are immutable and share their unchanged columns, so an edit just keeps both."""

    def __init__(
        self, model: Editable, text: str, dataset: Dataset, selection: Ints, gesture: object
    ) -> None:
        super().__init__(text)
        self.model, self.gesture = model, gesture
        self.before = model.dataset.table, model.dataset.choice, model.selection
        self.after = dataset.table, dataset.choice, selection
        self.place = self.left_at = model.place

    def id(self) -> int:
        return -1 if self.gesture is None else 0

    def mergeWith(self, other: QUndoCommand, /) -> bool:
        if isinstance(other, DataEdit) and other.gesture is self.gesture:
            self.after = other.after
            return True
        return False

    def redo(self) -> None:
        self.model.restore(Dataset(*self.after[:2]), self.after[2])
        self.left_at = self.model.place

    def undo(self) -> None:
        """Back to the place in the run too, unless the settings were changed since."""
        now, then = self.model.place, self.left_at
        same = (now.rule, now.transform) == (then.rule, then.transform)
        self.model.restore(Dataset(*self.before[:2]), self.before[2], self.place if same else None)


class NetworkEdit(QUndoCommand):
    """Of the layers or the start weights, and already made. Settings changed since then stay."""

    def __init__(self, model: Editable, text: str, before: Place) -> None:
        super().__init__(text)
        self.model, self.before, self.after = model, before, model.rule

    def redo(self) -> None:
        if self.model.rule != self.after:
            self._shape_like(self.after)

    def undo(self) -> None:
        self._shape_like(self.before.rule)
        if self.model.rule == self.before.rule:
            self.model.go(self.before.step)

    def _shape_like(self, wanted: Rule) -> None:
        model = self.model
        rule = (model.rule if model.rule.hidden_sizes else wanted).without("start")
        with suppress(InputError):  # The start weights may be for other features.
            model.configure(rule.with_layers(wanted.hidden_sizes))
            model.configure(replace(model.rule, start=wanted.start))
