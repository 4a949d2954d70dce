"""What is worked out about a run, apart from training it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.analysis.history import Curve, Cycle, curve_of, cycle_of
from core.analysis.separability.verdict import Verdict, judge
from core.data.transform import Line
from core.learners.perceptron.run import Moment, Run, Stop
from core.learners.perceptron.variants import Answer, Average, Pocket, variant_of
from core.progress import Progress, unwatched
from perceptron_gui.state.model import Model
from perceptron_gui.widgets.jobs import Job

T = TypeVar("T")
MOST_BLAMED = 150


class Analysis(QObject):
    """Each finding is None until it is known for the current run."""

    changed = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self.verdict: Verdict | None = None
        self.best: Line | None = None
        self.curve: Curve | None = None
        self.cycle: Cycle | None = None
        self.variant: Pocket | Average | None = None
        self._judged: object = None
        self._answer: tuple[Moment, Answer] | None = None
        self._blame: tuple[object, dict[int, int]] = (None, {})
        self._judging, self._surveying, self._blaming = Job(self), Job(self), Job(self)
        self.deriving = Job(self, "Following the variant")
        model.retrained.connect(self._start)

    @property
    def separable(self) -> bool | None:
        return self.verdict.separable if self.verdict else None

    @property
    def answer(self) -> Answer | None:
        """The variant's line at the cursor."""
        moment = self._model.moment
        if self.variant is None:
            return None
        if self._answer is None or self._answer[0] is not moment:
            self._answer = moment, self.variant.at(moment.step)
        return self._answer[1]

    def blame(self) -> dict[int, int]:
        """The updates so far of the points that caused most; empty while they are being counted."""
        model = self._model
        asked = model.run, model.moment.updates
        if self._blame[0] != asked and not self._blaming.busy:
            small = model.moment.updates + len(model.run.points) <= 300_000
            self._find(
                self._blaming,
                small,
                partial(_most_blamed, *asked),
                partial(self._keep_blame, asked),
            )
        return self._blame[1] if self._blame[0] == asked else {}

    def _keep_blame(self, asked: object, counts: dict[int, int]) -> None:
        self._blame = asked, counts

    def _start(self) -> None:
        run = self._model.run
        size = run.features.x.size
        question = run.points, run.space.transform, run.rule.bias
        if question != self._judged:
            self._judged, self.verdict, self.best = question, None, None
            self._judging.cancel()
            if size:
                small = size <= 400 and run.features.x.shape[1] <= 3
                work = partial(judge, run.features, run.rule.bias)
                self._find(self._judging, small, work, self._keep_verdict)

        self.curve = self.cycle = self.variant = self._answer = None
        self._blame = None, {}
        for job in (self._surveying, self._blaming, self.deriving):
            job.cancel()
        if size:
            small = run.steps <= 2000 and run.updates <= 200 and run.updates * size <= 10_000
            self._find(self._surveying, small, partial(_survey, run), self._keep_survey)
            if run.rule.variant != "plain" and run.stop is not Stop.UNFINISHED:
                self._find(self.deriving, small, partial(variant_of, run), self._keep_variant)
        self.changed.emit()

    def _find(
        self, job: Job, small: bool, work: Callable[[Progress], T], keep: Callable[[T], None]
    ) -> None:
        """Small work is done on the spot, so that nothing flickers while a point is dragged."""

        def arrived(result: T) -> None:
            keep(result)
            self.changed.emit()

        if small:
            keep(work(unwatched))
        else:
            job.start(work, arrived)

    def _keep_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.best = None if verdict.best is None else self._model.run.line(verdict.best)

    def _keep_survey(self, survey: tuple[Curve, Cycle | None]) -> None:
        self.curve, self.cycle = survey

    def _keep_variant(self, variant: Pocket | Average | None) -> None:
        self.variant = variant


def _most_blamed(run: Run, updates: int, progress: Progress) -> dict[int, int]:
    counts = run.blame(updates, progress)
    worst = np.argsort(-counts)[:MOST_BLAMED].tolist()
    return {point: int(counts[point]) for point in worst if counts[point]}


def _survey(run: Run, progress: Progress) -> tuple[Curve, Cycle | None]:
    return curve_of(run, progress), cycle_of(run, progress)
