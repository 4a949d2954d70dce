"""Pinned runs, and the fan of many runs."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.analysis.comparisons import Pin, Setup, describe
from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.perceptron.orders import ManyRuns, train_orders
from core.learners.perceptron.training import train
from core.progress import Progress
from perceptron_gui.state.model import END, Model
from perceptron_gui.widgets.jobs import Job

LETTERS = "ABCDEFGH"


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
        self._fanned: object = None
        self._earlier: set[Pin] = set()
        model.retrained.connect(self._drop_stale_fan)
        model.opened.connect(self._age)

    def _age(self) -> None:
        self._earlier = set(self.pins.values())

    def is_recent(self, pin: Pin) -> bool:
        """Whether it was pinned since the data on show was opened."""
        return pin not in self._earlier

    def hidden_lines(self, letters: str) -> tuple[tuple[float, ...], ...]:
        lines = [self.pins[letter].line for letter in letters]
        if len(lines) < 2 or not all(line.space.straight and line.exists for line in lines):
            raise InputError("Pin two or more straight lines first: runs, or lines of your own.")
        return tuple(tuple(map(float, line.own)) for line in lines)

    def add(self, pin: Pin) -> None:
        letter = next((letter for letter in LETTERS if letter not in self.pins), None)
        if letter is None:
            self.refused.emit(f"Up to {len(LETTERS)} lines can be pinned. Remove one first.")
        else:
            self.pins = dict(sorted({**self.pins, letter: pin}.items()))
            self.changed.emit()

    def remove(self, letters: str = LETTERS) -> None:
        self.pins = {letter: pin for letter, pin in self.pins.items() if letter not in letters}
        self.changed.emit()

    def pin_run(self, settings: Setup | None = None, until_found: bool = False) -> None:
        """Pin the current run, or the run of other settings on the current points."""
        model = self._model
        settings = settings or (model.run.rule, model.transform)
        work = partial(_pin, describe(model.title, *settings), model.dataset, settings, until_found)
        self.pinning.start(work, self.add, self._refuse)

    def compare(self, first: Setup, second: Setup) -> None:
        self._model.configure(*second)
        self._model.go(END)
        self.pin_run(first, until_found=True)

    def train_many(self) -> None:
        self._fanned = self._question()
        self.shuffling.start(partial(train_orders, self._model.run), self._keep_fan, self._refuse)

    def clear_fan(self) -> None:
        self.shuffling.cancel()
        if self.many:
            self._keep_fan(None)

    def _question(self) -> object:
        run = self._model.run
        return run.points, run.space.transform, replace(run.rule, variant="plain", notation="theta")

    def _drop_stale_fan(self) -> None:
        if self._fanned != self._question():
            self.clear_fan()

    def _keep_fan(self, many: ManyRuns | None) -> None:
        self.many = many
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.refused.emit(str(error))


def _pin(
    name: str, dataset: Dataset, settings: Setup, until_found: bool, progress: Progress
) -> Pin:
    points, (rule, transform) = dataset.points, settings
    if until_found and rule.variant == "plain":
        # A comparison of updates is no use if the slower run is cut short.
        longer = replace(rule, passes=max(rule.passes, 2_000_000 // len(points)))
        if (run := train(points, longer, transform, progress)).converged:
            return Pin.of(name, dataset, run, progress)
    return Pin.of(name, dataset, train(points, rule, transform, progress), progress)
