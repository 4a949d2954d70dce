"""A rule: all that decides a run besides its points. Each learner adds fields of its own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any, Self

from core.arrays import Floats
from core.data.classes import Takes
from core.data.points import LARGEST, NO_CLASS, Points
from core.errors import InputError
from core.learners.common.setting import Scope, setting, settings_of
from core.randomness import MAX_SEED
from core.text.decimals import Value
from core.text.numbers import in_full
from core.text.typed import typed_numbers, typed_whole

MAX_PASSES = 1_000_000_000
LEAST_RATE = 1e-12


class Need(Enum):
    """What a tab or a tool needs of the run. `Run.offers` has those that are met."""

    LINE = auto()
    """The boundary is one straight line in the trained features."""
    TWO_CLASSES = auto()
    LOSS = auto()
    CLASS_SCORES = auto()
    """Each class has a score of its own."""
    KERNEL = auto()
    """What is trained is an α for each point."""
    LAYERS = auto()
    """There are hidden layers that learn."""
    MISTAKES = auto()
    """It visits one point at a time, and updates only where that is a mistake."""


@dataclass(frozen=True)
class Symbols:
    weights: str
    bias: str
    zero_one: bool = False
    """Whether labels are written 0 and 1."""
    threshold: bool = False
    """Whether the bias is written as a threshold, which is its negative."""

    def written[V: Value](self, weights: Sequence[V]) -> tuple[V, ...]:
        """Weights and bias as they are written; or, from that, as they are."""
        *slopes, bias = weights
        return (*slopes, 0 - bias if self.threshold else bias)  # type: ignore[arg-type]


def _listed(values: Sequence[float]) -> str:
    return ", ".join(map(in_full, values))


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule that makes no sense cannot be made."""

    rate: float = setting(1.0, "Rate", "rate {}", metavar="R")
    passes: int = setting(1000, "Passes", "{} passes", parse=typed_whole, help="the pass limit")
    start: tuple[float, ...] | None = setting(
        None,
        "Start weights",
        "given start",
        Scope.DATA,
        parse=lambda text: typed_numbers(text) or None,
        show=_listed,
        metavar="W1,W2,B",
        help="write --start=-1,0,0 for a minus",
    )
    seed: int = setting(0, "Seed", "seed {}", Scope.USER, parse=typed_whole, help="for chance")
    bias: bool = setting(True, "Bias", "no bias", Scope.USER)
    fixed_bias: bool = setting(
        False, "Fixed bias", "fixed bias", Scope.DATA, help="the bias keeps its start value"
    )

    def __post_init__(self) -> None:
        for name, each in settings_of(type(self)).items():
            if each.choices and getattr(self, name) not in each.choices:
                known = ", ".join(filter(None, each.choices))
                raise InputError(f"The {name} must be one of: {known}.")
        if not self.rate > 0:
            raise InputError("The rate must be above 0, or the weights would never improve.")
        if not LEAST_RATE <= self.rate <= 1e12:
            raise InputError("The rate must be between 1e-12 and 1e12.")
        if not 1 <= self.passes <= MAX_PASSES:
            raise InputError(f"The passes must be from 1 to {MAX_PASSES:,}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}.")
        if any(math.isnan(value) or abs(value) > LARGEST for value in self.start or ()):
            raise InputError(f"Start weights must be numbers no larger than {LARGEST:g}.")

    def offers_on(self, points: Points) -> frozenset[Need]:
        return frozenset()

    @property
    def takes(self) -> Takes:
        return Takes.TWO

    @property
    def symbols(self) -> Symbols:
        return Symbols("w", "b")

    @property
    def kind(self) -> object:
        """What it must share with a course to count as a form of that course."""
        return self.symbols

    @property
    def tie_class(self) -> int:
        """The class that a score of exactly 0 predicts."""
        return NO_CLASS

    @property
    def change_text(self) -> str:
        """What an update adds to the weights, to write beside its arrow."""
        return "update"

    @property
    def step_size(self) -> float:
        """What an update is multiplied by."""
        return self.rate

    @property
    def learns_bias(self) -> bool:
        return self.bias and not self.fixed_bias

    @property
    def shows_rounding(self) -> bool:
        """Whether float noise in its weights is there to be seen."""
        return False

    @property
    def loss_name(self) -> str:
        """Empty for a rule that follows no slope."""
        return ""

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        return ()

    @property
    def idle(self) -> frozenset[str]:
        """The fields that make no difference while the others are as they are."""
        return frozenset()

    @property
    def finds_any_line(self) -> bool:
        """Whether a run is sure to converge wherever a line exists."""
        return False

    @property
    def has_mistake_bound(self) -> bool:
        return False

    def start_weights(self, features: int) -> tuple[float, ...]:
        """The weights and the bias to start from. With the bias off, it may be left out."""
        start = self.start or (0.0,) * (features + 1)
        if not self.bias and len(start) == features:
            return (*start, 0.0)
        if len(start) != features + 1:
            raise InputError(
                f"Give {features + 1} start values (a weight for each feature, then the bias), "
                f"not {len(start)}."
            )
        if not self.bias and start[-1] != 0:
            raise InputError("With the bias off, the start bias must be 0.")
        return start

    def check_points(self, points: Points, features: int) -> None:
        """Refuse settings that do not fit these points, of which it sees so many features."""
        self.start_weights(features)

    def aiming_at(self, targets: Floats) -> Self | None:
        """With an output that can reach these numbers; None for a rule that needs classes."""
        return None

    def for_points(self, points: int) -> Self:
        """Without what an edit has made pointless, now that there are so many points."""
        return self

    def with_pick(self, step: int, point: int) -> Self:
        """With this point visited at this step, both from 0."""
        raise InputError("Under this rule the next point cannot be picked.")

    @property
    def caption(self) -> str:
        """What a figure must say of the rule, where the weights do not tell the boundary."""
        return ""

    def with_layers(self, sizes: Sequence[int]) -> Self:
        """With hidden layers of these sizes, and so with new start weights."""
        raise InputError("This rule has no hidden layers.")

    def changed(self, **values: Any) -> Self:
        """With these values in those of its fields that it has."""
        return replace(self, **{k: v for k, v in values.items() if k in settings_of(type(self))})

    def without(self, *names: str) -> Self:
        """With these fields at their defaults."""
        return self.changed(**{f.name: f.default for f in fields(self) if f.name in names})

    def in_scope(self, scope: Scope) -> list[str]:
        return [name for name, each in settings_of(type(self)).items() if each.scope is scope]

    def differences(self, other: Rule) -> dict[str, str]:
        """Each field that differs from that of another rule of this learner, in a few words."""
        return {
            name: each.brief.format(each.text(value) or "none")
            for name, each in settings_of(type(self)).items()
            if (value := getattr(self, name)) != getattr(other, name)
        }


@dataclass(frozen=True)
class Course:
    """A rule as some course or book has it: one choice in the Rule menu."""

    name: str
    about: str
    rule: Rule
    common: bool = False
    """Whether the menu offers it first, and not under More."""

    @property
    def title(self) -> str:
        return f"{self.about} ({self.name})" if self.about else self.name
