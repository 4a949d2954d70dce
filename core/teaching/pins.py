"""Pins as a scene holds them, and the way back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from core.analysis.comparisons import Pin, pin_run
from core.analysis.evaluation.evaluation import Evaluation
from core.analysis.plots.history import Curve
from core.data.classes import CLASS_COUNTS
from core.data.dataset import Dataset
from core.data.points import LARGEST, Points
from core.data.transform import MAX_FEATURES, Space, Transform
from core.errors import InputError
from core.learners.common.classifier import Classifier, Line
from core.learners.common.rule import Rule
from core.learners.registry import DEFAULT_RULE, train
from core.progress import Progress

type Numbers = tuple[float, ...]
LEAST_DEVIATION = 1e-170
"""Below any whose square a float can hold."""


@dataclass(frozen=True)
class Result:
    """What a run on other points came to, without those points."""

    inputs: int
    weights: Numbers
    scaling: tuple[Numbers, Numbers] | None = None
    """The means and deviations of standardised features."""
    classes: int = 2
    targets: tuple[int, float, float] | None = None
    """How many columns of numbers it aimed at, and the range of the first."""
    centres: tuple[Numbers, ...] = ()
    """A kernel's boundary is made of the points with an α: their trained features, then y."""
    updates: int | None = None
    wrong: int | None = None
    margin: float | None = None
    loss: float | None = None
    steps: tuple[int, ...] = ()
    curves: tuple[tuple[str, Numbers, Numbers], ...] = ()
    """Each quantity, with its least and its most in the stretch from each step."""

    @classmethod
    def of(cls, pin: Pin, points: Points, classifier: Classifier) -> Result:
        space, weights, centres = classifier.space, np.array(classifier.weights, float), []
        if (alphas := classifier.alphas) is not None:
            used = points.take(alphas != 0)
            weights = np.append(alphas[alphas != 0], weights[-1])
            centres = np.column_stack([space.features(used.x), used.y]).tolist()
        curves = (pin.curve, *pin.curve.others.values()) if pin.curve else ()
        aims, (low, high) = points.targets, points.target_range
        return cls(
            space.inputs,
            _numbers(weights),
            None if space.mean is None else (_numbers(space.mean), _numbers(space.deviation)),
            points.classes,
            None if aims is None else (aims.shape[1], float(low), float(high)),
            tuple(map(tuple, centres)),
            pin.updates,
            pin.wrong,
            pin.margin,
            pin.loss,
            tuple(pin.curve.steps.tolist()) if pin.curve else (),
            tuple((c.quantity, _numbers(c.least), _numbers(c.most)) for c in curves),
        )

    def classifier(self, rule: Rule, transform: Transform) -> Classifier:
        """Raises InputError where the parts do not fit each other."""
        count, least, most = self.targets or (0, 0.0, 0.0)
        if not (0 < self.inputs <= MAX_FEATURES and 0 <= count <= MAX_FEATURES):
            raise InputError("A pin’s result has too many or too few features or targets.")
        width = transform.width(self.inputs)
        fits = (
            self.classes in CLASS_COUNTS
            and all(len(row) == width + 1 for row in self.centres)
            and all(len(row) == width for row in self.scaling or ())
            and min(self.scaling[1] if self.scaling else [1]) > LEAST_DEVIATION
            and all(len(self.steps) == len(low) == len(top) > 0 for _, low, top in self.curves)
            and all(0 <= step < 2**62 for step in self.steps)
            and all(abs(value) <= LARGEST for row in self.centres for value in row)
        )
        if not fits:
            raise InputError("The parts of a pin’s result do not fit each other.")
        centres = np.array(self.centres).reshape(-1, width + 1)
        points = replace(
            Points.of(centres[:, :-1], centres[:, -1]),
            classes=self.classes,
            names=tuple(map(str, range(self.classes))),
            targets=np.zeros((len(centres), count)) if count else None,
            target_range=(least, most),
        )
        # A run that is given no time only lends its shape.
        run = train(points, rule, time_limit=0)
        if len(run.weights(0)) != len(self.weights):
            raise InputError(f"A pin’s result needs {len(run.weights(0)):,} weights.")
        space = Space(transform, self.inputs, *map(np.array, self.scaling or ()))
        return replace(run.classifier(self.weights), space=space)

    def curve(self, rule: Rule) -> Curve | None:
        steps = np.array(self.steps)
        curves = [
            Curve(steps, np.array(low), np.array(top), name) for name, low, top in self.curves
        ]
        if not curves:
            return None
        others = {each.quantity: each for each in curves[1:]}
        return replace(curves[0], others=others, kind=rule.loss_name)


def _numbers(values: object) -> Numbers:
    return tuple(np.nan_to_num(np.asarray(values, float)).tolist())


@dataclass(frozen=True)
class Pinned:
    """Where another run on the scene's points ends; or a given line; or a finished result."""

    name: str
    rule: Rule = DEFAULT_RULE
    transform: Transform = field(default_factory=Transform)
    line: Numbers | None = None
    """Weights and bias in the data's own units. With them, nothing is trained."""
    drawn: bool = True
    """Whether it is on the plane even while the comparison is not on show."""
    result: Result | None = None
    """Of the rule and the transform, on other points."""

    @classmethod
    def on_its_points(cls, pin: Pin) -> Pinned:
        if pin.setup:
            return cls(pin.name, *pin.setup)
        assert pin.classifier.line
        return cls(pin.name, line=_numbers(pin.classifier.line.own))

    @classmethod
    def as_result(cls, pin: Pin) -> Pinned:
        assert pin.dataset
        classifier, rule = pin.classifier, pin.setup[0] if pin.setup else DEFAULT_RULE
        if classifier.line and not classifier.layers:
            classifier, rule = classifier.line, DEFAULT_RULE
        result = Result.of(pin, pin.dataset.points, classifier)
        rule = rule.without("start").for_points(0)
        return cls(pin.name, rule, classifier.space.transform, result=result)

    def check(self, features: int) -> None:
        if self.result:
            self.result.classifier(self.rule, self.transform)
        elif self.line is not None and len(self.line) != features + 1:
            raise InputError("A pinned line has a weight for each feature, and then a bias.")

    def pin(self, dataset: Dataset, progress: Progress) -> Pin:
        if result := self.result:
            classifier, curve = (
                result.classifier(self.rule, self.transform),
                result.curve(self.rule),
            )
            figures = result.wrong, result.margin, result.updates
            return Pin(self.name, None, classifier, *figures, curve, result.loss)
        if self.line:
            space = Transform().fit(dataset.points.x)
            return Pin.of(self.name, Evaluation(self.name, Line(space, self.line), dataset, space))
        trained = pin_run("", dataset, (self.rule, self.transform), None, progress)
        return replace(trained, name=self.name)
