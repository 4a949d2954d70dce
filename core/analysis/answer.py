"""All that is said of a moment. Every view, export and command shows this, and works out nothing.

What Predict mode hides is decided here too.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.analysis.backpropagation.diagram import Diagram, Part
from core.analysis.backpropagation.hidden_space import HiddenSpace, hidden_space
from core.analysis.backpropagation.phases import UNDER_WAY, Phase
from core.analysis.backpropagation.sums import sums_of
from core.analysis.evaluation.evaluation import Evaluation
from core.analysis.plots.history import Curve
from core.analysis.plots.lift import Lift
from core.analysis.plots.losses import Surface
from core.analysis.separability.judge import Verdict
from core.analysis.verdict.growth import Growth
from core.analysis.verdict.kernel_space import gram_of
from core.analysis.verdict.verdict import has_verdict, verdict_of
from core.arrays import Floats, Ints, Labels
from core.data.dataset import Dataset
from core.learners.common.classifier import Classifier, Line
from core.learners.common.learner import Alternative, Variant
from core.learners.common.rule import Need
from core.learners.common.run import Cycle, Moment, Run, Visit
from core.learners.registry import learner_of, line_name
from core.progress import Progress, unwatched
from core.text.decimals import Value
from core.text.numbers import counted, figure
from core.text.sums import Listing, Sums


@dataclass(frozen=True, eq=False)
class Findings:
    """What takes time to work out about a whole run. Each is None until it is known."""

    verdict: Verdict | None = None
    variant: Variant | None = None
    curve: Curve | None = None
    variant_curve: Curve | None = None
    cycle: Cycle | None = None
    in_words: str = ""
    """What the finished line says of the data, where the app knows what the data means."""
    best: Evaluation | None = None
    """Of the line with the greatest margin."""
    surface: Surface | None = None
    growth: Growth | None = None


def best_line(dataset: Dataset, run: Run, verdict: Verdict | None) -> Evaluation | None:
    if verdict is None or verdict.best is None:
        return None
    line = Line(run.space, tuple(verdict.best.tolist()))
    return Evaluation("Best possible", line, dataset, run.space)


class Prediction(NamedTuple):
    whose: str
    """Empty where there is only one line to speak of."""
    score: float
    label: int


@dataclass(frozen=True, eq=False)
class Answer:
    dataset: Dataset
    moment: Moment
    findings: Findings
    predicting: bool = False
    """Whether the user is to foretell each step, so that nothing may give it away."""
    asking: bool = False
    """Whether such a question is open."""
    verdict_wanted: bool = True
    """Whether the user has seen the end of the run, or has asked for the verdict."""
    wanted_phase: Phase | None = None
    chosen: Part | None = None
    """In the diagram of a network."""

    @classmethod
    def at_end(cls, dataset: Dataset, run: Run, progress: Progress = unwatched) -> Answer:
        """With its verdict and its variant worked out on the spot."""
        verdict = verdict_of(run, progress) if has_verdict(run) else None
        variant = learner_of(run.rule).variant(run, progress)
        return cls(dataset, run.end, Findings(verdict, variant))

    @property
    def run(self) -> Run:
        return self.moment.run

    @property
    def reveals(self) -> bool:
        """Whether anything that tells of later steps may be shown, such as other runs."""
        return not self.predicting

    # Whose figures

    @cached_property
    def learned(self) -> Evaluation:
        """Of the run's own weights, which the sums are about."""
        name = line_name(self.run.rule)
        return self._evaluate(name, self.moment.classifier, self.moment)

    @cached_property
    def alternative(self) -> Alternative | None:
        variant = self.findings.variant
        return variant.at(self.moment.step) if variant and self.reveals else None

    @cached_property
    def variant(self) -> Evaluation | None:
        found = self.alternative
        return self._evaluate(found.name, found.classifier, found.moment) if found else None

    @property
    def shown(self) -> Evaluation:
        """The answer: at the end of a run the variant's, and on the way there the run's own."""
        return self.variant if self.moment.stop and self.variant else self.learned

    @property
    def whose(self) -> str:
        """The name of `shown`, where there is another that it could be taken for."""
        return self.shown.name if self.variant else ""

    @property
    def best(self) -> Evaluation | None:
        return self.findings.best if self.verdict else None

    def _evaluate(self, name: str, classifier: Classifier, at: Moment | None = None) -> Evaluation:
        return Evaluation(name, classifier, self.dataset, self.run.space, at)

    # The step

    @cached_property
    def question(self) -> Visit | None:
        """The step whose outcome is being asked for."""
        moment = self.moment
        open_ = self.asking and moment.step < self.run.steps
        return self.run.at(moment.step + 1).visit if open_ else None

    @property
    def visit(self) -> Visit | None:
        """The step whose outcome is on show."""
        return None if self.question or self.under_way else self.moment.visit

    @property
    def update(self) -> Visit | None:
        """The same, if it moved the line that is shown."""
        visit = self.visit
        return visit if visit and visit.updated and self.shown is self.learned else None

    @cached_property
    def sums(self) -> Sums:
        learner = learner_of(self.run.rule)
        if self.question:
            return learner.ask(self.question, self.dataset)
        diagram = self.diagram
        if diagram and diagram.visit and diagram.working and (self.phase or diagram.chosen):
            return sums_of(diagram, diagram.visit, diagram.working)
        sums = learner.explain(self.moment, self.dataset)
        if self.shown is self.learned:
            return sums
        other = f"These are the run’s own weights, not the {self.shown.name.lower()}’s."
        return replace(sums, note=f"{sums.note} {other}".strip())

    @property
    def listing(self) -> tuple[Listing, int]:
        """The algorithm, and the line that this moment is on."""
        listing, visit = learner_of(self.run.rule).listing(self.run), self.moment.visit
        if self.moment.stop and self.run.converged:
            return listing, len(listing.lines) - 1
        return listing, 0 if visit is None else listing.update if visit.updated else listing.test

    # A network

    @property
    def has_phases(self) -> bool:
        return Need.LAYERS in self.run.offers and self.reveals and self.run.steps > 0

    @cached_property
    def phase(self) -> Phase | None:
        """None while updates are taken whole."""
        phase, step = self.wanted_phase, self.moment.step
        exists = step < self.run.steps if phase in UNDER_WAY else step > 0
        return phase if exists and self.has_phases else None

    @cached_property
    def under_way(self) -> Visit | None:
        """The update after the cursor, while it is being taken in phases."""
        return self.run.at(self.moment.step + 1).visit if self.phase in UNDER_WAY else None

    @cached_property
    def diagram(self) -> Diagram | None:
        if len(self.moment.classifier.layers) < 2:
            return None
        visit, phase = self.under_way or self.visit, self.phase or "update"
        diagram = Diagram(self.dataset, self.moment, visit, phase, self.chosen, self.reveals)
        if diagram.chosen and not visit and self.has_phases:  # At the start: the first update.
            return replace(diagram, visit=self.run.at(1).visit, phase="backward")
        return diagram

    @cached_property
    def hidden_space(self) -> HiddenSpace | None:
        network = self.shading if self.run.classifies else None
        return hidden_space(network, self.run.points) if network else None

    # The status line

    def weights_text(self, room: int) -> str:
        """In the data's own units, in about so many characters."""
        shown = self.shown.classifier
        if self.moment.loss is not None and not shown.line:
            return self.loss_text  # The weights of several neurons are too many for a line.
        whose = "" if self.shown is self.learned else f"{self.whose}: "
        return whose + shown.text(self.run.rule, room - len(whose))

    @property
    def units_text(self) -> str:
        """Said where the sums and the trace have other weights: those in standardised units."""
        shown = self.shown.classifier
        converted = shown.line and shown.space.mean is not None and not self.run.dual
        return "in the data’s units" if converted and any(shown.weights) else ""

    @property
    def loss_text(self) -> str:
        loss = self.moment.loss
        return f"loss {figure(loss)}" if loss is not None and len(self.run.points) else ""

    def counters(self, dropped: int = 0) -> str:
        """Where room is short, the pass can be dropped, and then the updates."""
        moment, size = self.moment, len(self.run.points)
        # Where every step is an update, the loss says more than their count.
        by_loss = self.loss_text and self.shown.classifier.line and self.reveals
        parts = [self.units_text] * bool(self.units_text)
        parts += [f"pass {moment.passes:,}"] if moment.passes and dropped < 1 else []
        if by_loss or dropped < 2:
            parts.append(self.loss_text if by_loss else counted(moment.updates, "update"))
        if self.reveals and self.run.classifies:
            parts.append(f"{self.shown.wrong:,} of {size:,} wrong")
        return " · ".join(parts) if size else ""

    # On the plane

    @property
    def shading(self) -> Classifier | None:
        shown = self.shown.classifier
        return shown if self.reveals and any(shown.weights) else None

    def ringed(self, most: int) -> Ints:
        """The wrong points, unless they are more than so many or training has not begun."""
        begun = self.moment.step or any(self.moment.weights)
        if self.reveals and begun and self.shown.wrong <= most:
            return self.shown.wrong_points
        return np.empty(0, np.int64)

    @property
    def current_points(self) -> Ints:
        done = self.moment.stop and (self.run.converged or self.shown is not self.learned)
        worked = self.diagram.visit if self.diagram else self.visit
        visit = self.question or (None if done else worked)
        return visit.points if visit else np.empty(0, np.int64)

    def predict(self, x: Floats) -> Prediction | None:
        """For one spot; None while there is nothing to say."""
        if (shown := self.shading) is None:
            return None
        return Prediction(
            self.whose, float(shown.scores(x[None])[0]), int(shown.predict(x[None])[0])
        )

    def outputs(self, x: Floats) -> list[float]:
        """For one spot, where the targets are numbers; none while they are hidden."""
        layers = self.shown.classifier.outputs(x[None]) if self.reveals else []
        return (layers[-1][0] + 0.0).tolist() if layers and not self.run.classifies else []

    def predict_rows(self, rows: Ints) -> Labels | None:
        return None if self.shading is None else self.shown.predict_rows(rows)

    @property
    def asked_rows(self) -> dict[int, int]:
        """The prediction for each row whose label is question marks."""
        rows = self.dataset.to_predict.rows
        labels = self.predict_rows(rows) if len(rows) else None
        return {} if labels is None else dict(zip(rows.tolist(), labels.tolist(), strict=True))

    # In place of the plane

    @property
    def can_lift(self) -> bool:
        return self.run.space.width in (2, 3) and len(self.dataset.usable) > 0

    @property
    def lift(self) -> Lift:
        return Lift(self.dataset, self.run.space)

    # The whole run

    @property
    def verdict(self) -> Verdict | None:
        """No spoilers: it waits for the end of the run, or to be asked for."""
        due = self.moment.stop if self.predicting else self.verdict_wanted
        return self.findings.verdict if due else None

    @cached_property
    def gram(self) -> tuple[tuple[Value, ...], ...]:
        return gram_of(self.run)

    @property
    def mistake_bound(self) -> float | None:
        """Where the theorem holds."""
        verdict = self.findings.verdict
        return verdict.mistake_bound if verdict and self.run.rule.has_mistake_bound else None

    @property
    def growth(self) -> Growth | None:
        """The curves of the proof, which come with the verdict."""
        return self.findings.growth if self.verdict else None

    @property
    def curve(self) -> Curve | None:
        return self.findings.curve if self.reveals else None

    @property
    def shown_curve(self) -> Curve | None:
        """Of the line whose figures are shown: at the end of a run, that may be the variant's."""
        return self.curve if self.shown is self.learned else self.findings.variant_curve

    @property
    def surface(self) -> Surface | None:
        return self.findings.surface if self.reveals else None

    @property
    def cycle(self) -> Cycle | None:
        """The cycle, at the step that closes it."""
        cycle = self.findings.cycle
        return cycle if cycle and self.reveals and self.moment.step == cycle.last else None

    @cached_property
    def lone_class(self) -> int | None:
        """The label of all the points, if they have but one."""
        labels = self.dataset.points.labels
        alike = (
            len(labels)
            and self.run.classifies
            and all((part == labels[0]).all() for part in (labels[:100], labels))
        )
        return int(labels[0]) if alike else None
