"""A run of gradient descent: its state now and then, from which any other is replayed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.learners.common.layers import LayerWorking, Working, neuron_names
from core.learners.common.rule import Need
from core.learners.common.run import Run, Stop
from core.learners.gradient.descent import Descent, State
from core.learners.gradient.functions import ACTIVATIONS, LOSSES
from core.learners.gradient.network import Network, classes_of
from core.learners.gradient.settings import GradientRule, is_bias
from core.text.decimals import Value

MOST_WORKED = 8
"""The points of a batch that are worked one by one."""


@dataclass(frozen=True, eq=False, kw_only=True)
class GradientRun(Run):
    """Every step is an update."""

    rule: GradientRule
    descent: Descent
    checkpoints: Sequence[State]
    interval: int
    """The updates from one checkpoint to the next."""
    _recent: list[State] = field(default_factory=list)
    """The last states asked for, so that stepping and playing replay next to nothing."""
    _summed: list[tuple[int, Floats]] = field(default_factory=list)
    _end_losses: dict[int, float] = field(default_factory=dict)
    """At the start and the end, which the outcome asks for again and again."""

    def state(self, updates: int) -> State:
        kept = self.checkpoints[min(updates // self.interval, len(self.checkpoints) - 1)]
        known = [each for each in self._recent[:] if kept.updates < each.updates <= updates]
        state = max(known, key=lambda each: each.updates, default=kept)
        # By way of the state before, which the sums of a step ask for next.
        for stop in (updates - 1, updates):
            if state.updates < stop:
                state = self.descent.advance(state, stop - state.updates)[0]
                self._recent[:] = [*self._recent[-5:], state]
        return state

    def updates_by(self, step: int) -> int:
        return min(max(step, 0), self.steps)

    def step_of(self, update: int) -> int:
        return update

    def visited(self, step: int) -> Ints:
        return self.descent.points_of(step)

    def weights(self, updates: int) -> tuple[float, ...]:
        return tuple((self.state(updates).weights + 0.0).tolist())  # No −0.0.

    def classifier(self, weights: Iterable[Value]) -> Network:
        return Network(self.space, tuple(weights), self.descent.shape)

    @property
    def pass_steps(self) -> int:
        return self.descent.pass_steps

    @property
    def count_cost(self) -> int:
        return self.descent.step_work * self.pass_steps

    @cached_property
    def biases(self) -> Ints:
        return np.flatnonzero(is_bias(self.descent.shape.sizes))

    @cached_property
    def neurons(self) -> list[str]:
        return [name for layer in neuron_names(self.descent.shape.sizes[1:]) for name in layer]

    @property
    def zero_loss_score(self) -> float | None:
        hinged = (self.descent.shape.loss, self.rule.output) == ("hinge", "linear")
        return 1.0 if hinged and Need.TWO_CLASSES in self.offers else None

    @cached_property
    def overshot(self) -> bool:
        # A decay may raise the loss by design.
        rose = not self.rule.l2 and self.loss(self.updates) > 1.05 * self.loss(0) + 1e-12
        return rose or self.stop is Stop.BLOWN

    def score(self, updates: int, point: int) -> float:
        network = self.classifier(self.weights(updates))
        return float(network.last_sums(self.descent.x[point : point + 1]).max())

    def wrong_points(self, updates: int) -> Ints:
        if not self.classifies:
            return np.empty(0, np.int64)
        return np.flatnonzero(classes_of(self._sums(updates)) != self.points.labels)

    def loss(self, updates: int) -> float:
        if updates in self._end_losses:
            return self._end_losses[updates]
        descent = self.descent
        losses = descent.shape.losses(self._sums(updates), descent.targets)
        loss = float(losses.mean()) if descent.size else 0.0
        if updates in (0, self.updates):
            self._end_losses[updates] = loss
        return loss

    def loss_of_scores(self, scores: Floats) -> Floats:
        return self.descent.shape.losses(scores[:, None], np.ones((len(scores), 1)))

    def _sums(self, updates: int) -> Floats:
        """The outputs' sums at all the points. The wrong count and the loss share them."""
        for known, sums in self._summed[:]:
            if known == updates:
                return sums
        sums = self.classifier(self.weights(updates)).last_sums(self.descent.x)
        self._summed[:] = [(updates, sums)]
        return sums

    def working(self, step: int) -> Working:
        descent, shape, rule = self.descent, self.descent.shape, self.rule
        before, points = self.state(step - 1).weights, self.visited(step)
        worked, whole = points[:MOST_WORKED], descent.worked(before, points)
        nets = (
            [descent.worked(before, one) for one in worked[:, None]] if points[1:].size else [whole]
        )
        z, a, delta = (
            np.split(np.array(values) + 0.0, whole.first[1:-1], axis=1)
            for values in zip(*((net.z, net.a, net.delta) for net in nets), strict=True)
        )
        share = 1 / len(points) if descent.method.mean else 1.0
        slopes = [*shape.tables(share * whole.slope + 0.0)]
        layers, after = shape.layers(before), shape.layers(whole.w + 0.0)
        texts = [ACTIVATIONS[layer.activation].slope_text for layer in layers]
        if shape.loss == "cross-entropy":
            texts[-1] = ""

        x, targets = descent.x.take(points, axis=0), descent.targets.take(points, axis=0)

        def loss_at(weights: Sequence[float]) -> float:
            sums = self.classifier(weights).last_sums(x)
            return share * float(shape.losses(sums, targets).sum())

        # A batch that is worked in full needs no second way through the network.
        sums = z[-1] if len(worked) == len(points) else self.classifier(before).last_sums(x)
        losses = shape.losses(sums, targets) + 0.0
        errors = np.abs(targets.T - layers[-1].of(sums.T))
        parts = zip(layers, a, z[1:], a[1:], delta[1:], slopes, after, texts, strict=False)
        return Working(
            points=worked,
            batch=len(points),
            mean=descent.method.mean,
            targets=descent.targets[worked],
            losses=losses[:MOST_WORKED],
            loss=share * float(losses.sum()),
            mean_error=float(errors.mean()),
            layers=tuple(LayerWorking(*each) for each in parts),
            rate=rule.rate,
            l2=rule.l2,
            loss_text="−{t} × ln {o}" if shape.output == "softmax" else LOSSES[shape.loss].text,
            loss_slope_text=LOSSES[shape.loss].slope_text,
            loss_at=loss_at,
        )
