"""Pinned runs, and the runs of many random orders."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from core.analysis.comparisons import Pin, Setup, more_orders, pin_run
from core.errors import InputError
from core.learners.common.learner import ManyRuns
from core.learners.common.rule import Rule
from core.progress import Progress
from core.teaching.pins import Pinned
from perceptron_gui.state.model import END, Model
from perceptron_gui.widgets.jobs import Job

LETTERS = "ABCDEFGH"
_LIMIT = f"Up to {len(LETTERS)} lines can be pinned."


class PinnedRuns(QObject):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self.pins: dict[str, Pin] = {}
        """By letter. They outlast the data, so that lines from several sets can be combined."""
        self.many: ManyRuns | None = None
        self.pinning, self.shuffling = Job(self, "Pinning"), Job(self, "Training many orders")
        self._shuffled: object = None
        self._earlier: set[Pin] = set()
        self._results = WeakKeyDictionary[Pin, Pinned]()
        self._coming: tuple[Pinned, ...] = ()
        self._restoring = Job(self, "Pinning")
        model.retrained.connect(self._drop_stale_many)
        model.opened.connect(self._age)

    def _age(self) -> None:
        self._restoring.cancel()
        self._earlier = set(self.pins.values())

    @property
    def stored(self) -> tuple[Pinned, ...]:
        """As a scene holds them."""
        if self._restoring.busy:
            return self._coming
        pins = self.pins.values()
        return tuple(replace(self._stored(pin), drawn=self.is_recent(pin)) for pin in pins)

    def _stored(self, pin: Pin) -> Pinned:
        if pin.is_of(self._model.dataset):
            return Pinned.on_its_points(pin)
        if pin not in self._results:
            self._results[pin] = Pinned.as_result(pin)
        return self._results[pin]

    def restore(self, pins: tuple[Pinned, ...]) -> None:
        """These in place of all others."""
        self._restoring.cancel()
        self.remove()
        self._coming, dataset = pins, self._model.dataset

        def work(progress: Progress) -> list[Pin]:
            return [pin.pin(dataset, progress) for pin in pins]

        def keep(made: list[Pin]) -> None:
            pairs = dict(zip(made, pins, strict=True))
            self._earlier = {each for each, pin in pairs.items() if not pin.drawn}
            self._results |= {each: pin for each, pin in pairs.items() if pin.result}
            self.pins = dict(zip(LETTERS, made, strict=False))
            self.changed.emit()

        if pins:
            self._restoring.start(work, keep, self._refuse)

    def put_back(self, pins: dict[str, Pin]) -> None:
        """Pins that were set aside take their letters again, and the others those that are left."""
        others = [pin for pin in self.pins.values() if pin not in pins.values()]
        free = [letter for letter in LETTERS if letter not in pins]
        self._restoring.cancel()
        self.pins = dict(sorted([*pins.items(), *zip(free, others, strict=False)]))
        self._earlier |= set(pins.values())
        self.changed.emit()

    def is_recent(self, pin: Pin) -> bool:
        """Whether it was pinned since the data on show was opened."""
        return pin not in self._earlier

    def hidden_lines(self, letters: str) -> tuple[tuple[float, ...], ...]:
        found = [self.pins[letter].classifier.line for letter in letters]
        lines = [line for line in found if line and line.space.straight and line.exists]
        if len(lines) < max(len(found), 2):
            raise InputError("Pin two or more straight lines first: runs, or lines of your own.")
        return tuple(tuple(map(float, line.own)) for line in lines)

    def add(self, pin: Pin) -> None:
        letter = next((letter for letter in LETTERS if letter not in self.pins), None)
        if letter is None:
            self.refused.emit(f"{_LIMIT} Select one in the table to remove first.")
        else:
            self.pins = dict(sorted({**self.pins, letter: pin}.items()))
            self.changed.emit()

    def remove(self, letters: str = LETTERS) -> None:
        self.pins = {letter: pin for letter, pin in self.pins.items() if letter not in letters}
        self.changed.emit()

    def pin_run(self) -> None:
        self._pin([(self._model.run.rule, self._model.transform)], beside=None)

    def compare(self, *setups: Setup) -> None:
        """Run the last of these, and pin the runs of the others on the current points."""
        if (too_many := len(self.pins) + len(setups) - 1 - len(LETTERS)) > 0:
            raise InputError(f"{_LIMIT} Select {too_many} in the table to remove first.")
        self._model.configure(*setups[-1])
        self._model.go(END)
        self._pin(setups[:-1], beside=setups[-1][0])

    def _pin(self, setups: Sequence[Setup], beside: Rule | None) -> None:
        one = partial(pin_run, self._model.title, self._model.dataset)

        def work(progress: Progress) -> list[Pin]:
            return [one(setup, beside, progress) for setup in setups]

        self.pinning.start(work, lambda pins: [*map(self.add, pins)], self._refuse)

    def train_many(self) -> None:
        self._shuffled = self._question()
        work = partial(more_orders, self._model.run, self.many)
        self.shuffling.start(work, self._keep_many, self._refuse)

    def clear_many(self) -> None:
        self.shuffling.cancel()
        if self.many:
            self._keep_many(None)

    def _question(self) -> object:
        run = self._model.run
        return run.points, run.space.transform, run.rule.without("variant", "notation")

    def _drop_stale_many(self) -> None:
        if self._shuffled != self._question():
            self.clear_many()

    def _keep_many(self, many: ManyRuns | None) -> None:
        self.many = many
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.refused.emit(str(error))
