"""All that there is to say of a finished run, for answer keys and scripts."""

from dataclasses import dataclass

import numpy as np

from core.analysis import outcome
from core.analysis.margins import margin
from core.analysis.names import class_text, weights_text
from core.analysis.proof import mistake_bound
from core.analysis.separability.verdict import Verdict, judge
from core.data.dataset import Dataset
from core.learners.perceptron.run import Run
from core.learners.perceptron.variants import Answer, Average, Pocket, variant_of
from core.text.numbers import counted, figure


@dataclass(frozen=True)
class Report:
    dataset: Dataset
    run: Run
    verdict: Verdict
    variant: Pocket | Average | None
    answer: Answer

    @classmethod
    def of(cls, dataset: Dataset, run: Run) -> "Report":
        variant, end = variant_of(run), run.end
        answer = variant.at(run.steps) if variant else Answer(end.line, end.wrong)
        return cls(dataset, run, judge(run.features, run.rule.bias), variant, answer)

    @property
    def margin(self) -> float | None:
        """None unless the line separates the points."""
        found = margin(self.run.features, np.array(self.answer.line.weights, float))
        return max(found[0], 0.0) if found and not self.answer.wrong else None

    def as_json(self) -> dict[str, object]:
        dataset, run, line = self.dataset, self.run, self.answer.line
        facts: dict[str, object] = {
            "points": len(run.points),
            "positives": int(np.count_nonzero(run.points.y > 0)),
            "skipped": dataset.skipped,
            "features": run.space.transform.names([column.name for column in dataset.features]),
            "positive_class": dataset.class_names[0],
            "weights": [float(weight) for weight in line.own[:-1]],
            "bias": float(line.own[-1]),
            "updates": run.updates,
            "passes": run.end.passes,
            "converged": run.converged,
            "wrong": self.answer.wrong,
            "arithmetic": run.arithmetic.name,
            "separable": self.verdict.separable,
            "margin": self.margin,
            "max_margin": self.verdict.max_margin,
            "mistake_bound": mistake_bound(run, self.verdict),
        }
        if isinstance(self.variant, Pocket):
            facts |= {"pocket_update": self.answer.update, "pocket_checked": self.variant.checked}
        if len(test := dataset.test_points):
            facts |= {"test_points": len(test), "test_wrong": line.count_wrong(test, run.rule.tie)}
        return facts

    def as_text(self) -> str:
        dataset, run, rule, verdict = self.dataset, self.run, self.run.rule, self.verdict
        names = run.space.transform.names([column.name for column in dataset.features])
        positives = np.count_nonzero(run.points.y > 0)
        lines = [
            f"{counted(len(run.points), 'point')}, {positives:,} in class "
            f"{class_text(dataset, rule, 1)}; features {', '.join(names)}",
            weights_text(rule, self.answer.line.own, room=100_000),
            f"{outcome.ending(run)}; {counted(run.updates, 'update')}, "
            f"{run.end.wrong:,} wrong; {outcome.arithmetic_text(run)}",
            outcome.verdict_text(run, verdict.separable, at_limit=not run.converged),
        ]
        if self.variant:
            lines.insert(2, outcome.variant_text(self.variant, self.answer))
        if len(test := dataset.test_points):
            lines.append(
                f"Test: {self.answer.line.count_wrong(test, rule.tie):,} of {len(test):,} wrong"
            )
        figures = {
            "Margin": self.margin,
            "Best possible margin": verdict.max_margin,
            "Mistake bound": mistake_bound(run, verdict),
        }
        lines += [
            f"{name}: {figure(value)}" for name, value in figures.items() if value is not None
        ]
        return "\n".join(lines)
