"""Works out the findings of the current run, in the background where that takes time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.analysis.answer import Findings, best_line
from core.analysis.comparisons import curve_of_variant
from core.analysis.plots.history import curve_of
from core.analysis.plots.losses import surface_of
from core.analysis.separability.judge import Verdict
from core.analysis.verdict.growth import growth_of
from core.analysis.verdict.verdict import has_verdict, verdict_key, verdict_of
from core.arrays import Ints
from core.data.dataset import Dataset
from core.learners.common.learner import Variant
from core.learners.common.run import Run, Stop
from core.learners.registry import learner_of
from core.progress import Progress, unwatched
from perceptron_gui.state.model import Model
from perceptron_gui.widgets.jobs import Job

MOST_COUNTED = 150
_NOTHING_YET = Findings()


class Analysis(QObject):
    changed = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self._run, self._findings = model.run, _NOTHING_YET
        self._judged: object = None
        self._counts: tuple[object, dict[int, int]] = (None, {})
        self._judging, self._surveying, self._counting = Job(self), Job(self), Job(self)
        self._measuring, self._measured = Job(self), False
        self._following, self._followed = Job(self), False
        self._contouring = Job(self)
        self._contoured: tuple[int, int] | None = None
        self.deriving = Job(self, "Following the variant")
        model.retrained.connect(self._start)

    @property
    def findings(self) -> Findings:
        return self._findings if self._run is self._model.run else _NOTHING_YET

    def update_counts(self) -> dict[int, int]:
        """The updates so far of the points that caused most; empty while they are being counted."""
        model = self._model
        asked = model.run, model.moment.updates
        if self._counts[0] != asked and not self._counting.busy:
            size = len(model.run.points)
            small = (
                model.moment.updates * size // (model.run.pass_steps or size or 1) + size <= 300_000
            )

            def keep(counts: dict[int, int]) -> None:
                self._counts = asked, counts

            self._find(self._counting, small, partial(_most_updated, *asked), keep)
        return self._counts[1] if self._counts[0] == asked else {}

    def find_growth(self) -> None:
        """The curves of the proof are worked out only for a run whose curves are looked at."""
        run, verdict = self._run, self.findings.verdict
        if verdict and not self._measured:
            self._measured, small = True, run.updates * len(run.weights(0)) <= 3000
            self._find(self._measuring, small, partial(_measure, run, verdict), self._keep)

    def find_variant_curve(self) -> None:
        """So is the wrong count of the pocket or the average along the run."""
        variant, curve = self.findings.variant, self.findings.curve
        if variant and curve and not self._followed:
            self._followed = True
            work = partial(_follow, self._model.run_dataset, self._run, variant, curve.steps)
            self._find(self._following, False, work, self._keep)

    def find_surface(self, axes: tuple[int, int]) -> None:
        """So are the contours of the loss, over the two weights that are looked at."""
        if axes != self._contoured and len(self._run.points):
            self._contoured = axes
            self._find(self._contouring, False, partial(_contour, self._run, axes), self._keep)

    def _start(self) -> None:
        run = self._run = self._model.run
        size = run.features.x.size
        key = verdict_key(run) if size and has_verdict(run) else None
        known = self._findings
        self._findings = Findings(known.verdict, best=known.best)
        if key != self._judged:
            self._judged, self._findings = key, _NOTHING_YET
            self._judging.cancel()
            if key:
                small = size <= 400 and run.features.x.shape[1] <= 3
                self._find(
                    self._judging, small, partial(_judge, self._model.run_dataset, run), self._keep
                )
        self._counts, self._measured, self._followed = (None, {}), False, False
        self._contoured = None
        self._contouring.cancel()
        self._following.cancel()
        for job in (self._surveying, self._counting, self._measuring, self.deriving):
            job.cancel()
        if size:
            small = run.steps <= 2000 and run.updates <= 200 and run.updates * size <= 10_000
            self._find(
                self._surveying, small, partial(_survey, self._model.run_dataset, run), self._keep
            )
            if run.stop is not Stop.UNFINISHED:
                work = partial(_derive, self._model.run_dataset, run)
                self._find(self.deriving, small, work, self._keep)
        self.changed.emit()

    def _find[T](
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

    def _keep(self, found: dict[str, Any]) -> None:
        self._findings = replace(self._findings, **found)


def _most_updated(run: Run, updates: int, progress: Progress) -> dict[int, int]:
    counts = run.update_counts(updates, progress)
    most = np.argsort(-counts)[:MOST_COUNTED].tolist()
    return {point: int(counts[point]) for point in most if counts[point]}


def _judge(dataset: Dataset, run: Run, progress: Progress) -> dict[str, Any]:
    verdict = verdict_of(run, progress)
    return {"verdict": verdict, "best": best_line(dataset, run, verdict)}


def _measure(run: Run, verdict: Verdict, progress: Progress) -> dict[str, Any]:
    return {"growth": growth_of(run, verdict, progress)}


def _follow(
    dataset: Dataset, run: Run, variant: Variant, steps: Ints, progress: Progress
) -> dict[str, Any]:
    return {"variant_curve": curve_of_variant(dataset, run, variant, steps, progress)}


def _contour(run: Run, axes: tuple[int, int], progress: Progress) -> dict[str, Any]:
    return {"surface": surface_of(run, axes, progress)}


def _survey(dataset: Dataset, run: Run, progress: Progress) -> dict[str, Any]:
    return {"curve": curve_of(run, progress, dataset.test_points), "cycle": run.cycle(progress)}


def _derive(dataset: Dataset, run: Run, progress: Progress) -> dict[str, Any]:
    from core.analysis.games import games_in_words  # Not on the way to the first paint.

    variant = learner_of(run.rule).variant(run, progress)
    return {"variant": variant, "in_words": games_in_words(dataset, run, variant, progress)}
