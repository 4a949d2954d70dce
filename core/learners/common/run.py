"""A run, and any moment of it. This is all that views and exports know of training."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.data.points import Points
from core.data.transform import Space
from core.learners.common.classifier import Classifier
from core.learners.common.layers import Working
from core.learners.common.rule import Need, Rule
from core.progress import Progress, unwatched
from core.text.decimals import Value


class Stop(Enum):
    """Why a run ended."""

    CONVERGED = auto()
    PASSES = auto()
    UPDATES = auto()
    WORK = auto()
    BLOWN = auto()
    """The weights grew out of bounds."""
    UNFINISHED = auto()
    EMPTY = auto()


@dataclass(frozen=True)
class Cycle:
    """After step `last` the weights are as after step `first`, and so it goes on for ever."""

    first: int
    last: int


@dataclass(frozen=True)
class Dual:
    """The kernel of a run in the dual form."""

    formula: str
    degree: int
    """Of (x·z + constant)^degree; 0 for rbf."""
    constant: float
    value: Callable[[int, int], Value]
    """K of two training points."""

    @property
    def is_linear(self) -> bool:
        return (self.degree, self.constant) == (1, 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Run(ABC):
    """Steps and updates count from 1, and 0 is the start."""

    points: Points
    space: Space
    features: Points
    """The points as the rule sees them."""
    rule: Rule
    steps: int
    stop: Stop

    @abstractmethod
    def updates_by(self, step: int) -> int:
        """How many updates the first `step` steps made."""

    @abstractmethod
    def step_of(self, update: int) -> int:
        """The step that made this update."""

    @abstractmethod
    def visited(self, step: int) -> Ints:
        """The points that this step looked at: one, or those of a batch."""

    @abstractmethod
    def weights(self, updates: int) -> tuple[Value, ...]:
        """All that is trained, after so many updates."""

    @abstractmethod
    def classifier(self, weights: Iterable[Value]) -> Classifier:
        """What any weights would predict in this run's space."""

    @property
    @abstractmethod
    def pass_steps(self) -> int | None:
        """How many steps make a pass; None for an order that has no passes."""

    # A learner overrides the rest where it has more to say, or a quicker or more exact way.

    @property
    def exact(self) -> bool:
        return False

    @property
    def why_floats(self) -> str:
        """Why floats ran where exact arithmetic was asked for."""
        return ""

    @property
    def count_cost(self) -> int:
        """About how many compiled multiplications it takes to count the wrong points."""
        return self.features.x.size

    @property
    def biases(self) -> Ints:
        """The places of the biases among the weights."""
        return np.array([len(self.weights(0)) - 1])

    @property
    def weights_wanted(self) -> str:
        """What to type for the weights, if they are not those of neurons."""
        return ""

    @property
    def dual(self) -> Dual | None:
        return None

    def features_of(self, point: int) -> tuple[Value, ...]:
        return tuple(self.features.x[point].tolist())

    def score(self, updates: int, point: int) -> Value:
        classifier = self.classifier(self.weights(updates))
        return float(classifier.scores(self.points.x[point : point + 1])[0])

    def wrong_points(self, updates: int) -> Ints:
        return self.classifier(self.weights(updates)).wrong_points(self.points)

    def wrong(self, updates: int) -> int:
        return len(self.wrong_points(updates))

    def loss(self, updates: int) -> float | None:
        return None

    def loss_of_scores(self, scores: Floats) -> Floats:
        """Of a positive point with each of these scores, for two classes and a loss."""
        raise NotImplementedError

    @property
    def zero_loss_score(self) -> float | None:
        """The size of score from which a point on its own side has no loss, if there is one."""
        return None

    @property
    def overshot(self) -> bool:
        """Whether its steps were too large, so that it ended worse than it began."""
        return False

    def working(self, step: int) -> Working | None:
        """Every number of this step, where it follows a slope."""
        return None

    def path(self, updates: Iterable[int]) -> Floats:
        """The weights after each of these counts of updates, as floats to draw."""
        return np.array([self.weights(made) for made in updates], np.float64)

    def update_counts(self, updates: int, progress: Progress = unwatched) -> Ints:
        """How many of the first so many updates each point took part in."""
        counts = np.zeros(len(self.points), np.int64)
        for update in range(1, updates + 1):
            progress(update / updates)
            counts[self.visited(self.step_of(update))] += 1
        return counts

    def cycle(self, progress: Progress = unwatched) -> Cycle | None:
        return None

    # What follows from those

    @cached_property
    def offers(self) -> frozenset[Need]:
        return self.rule.offers_on(self.points)

    @cached_property
    def updates(self) -> int:
        return self.updates_by(self.steps)

    @property
    def classifies(self) -> bool:
        """Whether it aims at classes, so that a point can be wrong; and not at numbers."""
        return self.points.targets is None

    @property
    def converged(self) -> bool:
        return self.stop is Stop.CONVERGED

    @property
    def end(self) -> Moment:
        return self.at(self.steps)

    def at(self, step: int) -> Moment:
        return Moment(self, min(max(step, 0), self.steps))

    def next_update(self, step: int) -> int:
        """The first step after this one that makes an update, or else the last step."""
        made = self.updates_by(step)
        return self.step_of(made + 1) if made < self.updates else self.steps


@dataclass(frozen=True)
class Visit:
    """One step: a point or a batch, met by the weights of the time."""

    run: Run
    step: int

    @cached_property
    def earlier(self) -> int:
        """How many updates came before it."""
        return self.run.updates_by(self.step - 1)

    @cached_property
    def updated(self) -> bool:
        return self.run.updates_by(self.step) > self.earlier

    @cached_property
    def points(self) -> Ints:
        return self.run.visited(self.step)

    @property
    def single(self) -> bool:
        """Whether the run's steps are of one point each. What follows `after` is for those."""
        return self.run.pass_steps in (None, len(self.run.points)) and len(self.points) == 1

    @cached_property
    def before(self) -> tuple[Value, ...]:
        return self.run.weights(self.earlier)

    @cached_property
    def after(self) -> tuple[Value, ...]:
        return self.run.weights(self.earlier + self.updated)

    @cached_property
    def working(self) -> Working | None:
        return self.run.working(self.step)

    @property
    def point(self) -> int:
        return int(self.points[0])

    @property
    def label(self) -> int:
        return int(self.run.points.labels[self.point])

    @property
    def y(self) -> int:
        return int(self.run.points.y[self.point])

    @cached_property
    def x(self) -> tuple[Value, ...]:
        return self.run.features_of(self.point)

    @cached_property
    def score(self) -> Value:
        return self.run.score(self.earlier, self.point)

    @cached_property
    def score_after(self) -> Value:
        return self.run.score(self.earlier + self.updated, self.point)


@dataclass(frozen=True)
class Moment:
    """A run after some steps."""

    run: Run
    step: int

    @cached_property
    def updates(self) -> int:
        return self.run.updates_by(self.step)

    @cached_property
    def weights(self) -> tuple[Value, ...]:
        return self.run.weights(self.updates)

    @cached_property
    def classifier(self) -> Classifier:
        return self.run.classifier(self.weights)

    @cached_property
    def visit(self) -> Visit | None:
        """What the last step did; None at the start."""
        return Visit(self.run, self.step) if self.step else None

    @property
    def passes(self) -> int | None:
        """The pass under way, from 1; None for the orders that have no passes."""
        steps = self.run.pass_steps
        return None if steps is None else -(-self.step // max(steps, 1))

    @property
    def updates_in_pass(self) -> int:
        first = max((self.passes or 0) - 1, 0) * (self.run.pass_steps or 0)
        return self.updates - self.run.updates_by(first)

    @cached_property
    def wrong(self) -> int:
        return self.run.wrong(self.updates)

    @cached_property
    def wrong_points(self) -> Ints:
        return self.run.wrong_points(self.updates)

    @cached_property
    def loss(self) -> float | None:
        return self.run.loss(self.updates)

    @property
    def stop(self) -> Stop | None:
        """Why the run ends here; None if it goes on."""
        ended = self.step == self.run.steps and self.run.stop is not Stop.UNFINISHED
        return self.run.stop if ended else None
