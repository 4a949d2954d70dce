"""The conventions in which courses teach the one learning rule."""

from __future__ import annotations

import math
from dataclasses import dataclass

from core.data.points import LARGEST
from core.errors import InputError

TIES = {"mistake": 0, "positive": 1, "negative": -1}
"""The class that a score of exactly 0 predicts. 0 matches neither label."""
ORDERS = ("cyclic", "shuffled", "first-wrong", "random-wrong")
ARITHMETICS = ("exact", "float")
VARIANTS = ("plain", "pocket", "averaged")
MAX_PASSES = 1_000_000_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Notation:
    weights: str
    bias: str
    zero_one: bool = False
    """Whether labels are written 0 and 1, and the update as rate·(target − output)·x."""


NOTATIONS = {
    "theta": Notation("θ", "θ₀"),
    "w-b": Notation("w", "b"),
    "w-w0": Notation("w", "w₀"),
    "sklearn": Notation("coef", "intercept"),
    "numpy": Notation("weights", "bias", zero_one=True),
    "hagan": Notation("w", "b", zero_one=True),
}


@dataclass(frozen=True)
class Rule:
    """All that decides a run, besides its points. A rule that makes no sense cannot be made."""

    tie: str = "mistake"
    rate: float = 1.0
    order: str = "cyclic"
    passes: int = 1000
    arithmetic: str = "exact"
    notation: str = "theta"
    bias: bool = True
    start: tuple[float, ...] | None = None
    """The weights, then the bias; None for zeros."""
    first_row: int = 1
    seed: int = 0
    picks: tuple[tuple[int, int], ...] = ()
    """Points chosen by hand: (step, point), both from 0. Each takes that step's turn."""
    variant: str = "plain"

    def __post_init__(self) -> None:
        for name, known in (
            ("tie", TIES),
            ("order", ORDERS),
            ("arithmetic", ARITHMETICS),
            ("notation", NOTATIONS),
            ("variant", VARIANTS),
        ):
            if getattr(self, name) not in known:
                raise InputError(f"The {name} must be one of: {', '.join(known)}.")
        if not self.rate > 0:
            raise InputError("The rate must be above 0, or the weights would never improve.")
        if not 1e-12 <= self.rate <= 1e12:
            raise InputError("The rate must be between 1e-12 and 1e12.")
        if not 1 <= self.passes <= MAX_PASSES:
            raise InputError(f"The passes must be from 1 to {MAX_PASSES:,}.")
        if self.first_row < 1:
            raise InputError("The first row must be 1 or more.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}.")
        if any(math.isnan(value) or abs(value) > LARGEST for value in self.start or ()):
            raise InputError(f"Start weights must be numbers no larger than {LARGEST:g}.")
        if any(step < 0 or point < 0 for step, point in self.picks):
            raise InputError("Picked steps and points count from 1.")

    @property
    def symbols(self) -> Notation:
        return NOTATIONS[self.notation]

    @property
    def has_passes(self) -> bool:
        """False for the orders in which every step is an update."""
        return self.order in ("cyclic", "shuffled")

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

    def check(self, points: int, features: int) -> None:
        """Refuse settings that do not fit data of this size."""
        self.start_weights(features)
        if self.first_row > max(points, 1):
            raise InputError(f"The first row is {self.first_row}, but there are {points} points.")
        if any(point >= points for _, point in self.picks):
            raise InputError(f"A picked point is past the last of the {points} points.")


@dataclass(frozen=True)
class Course:
    title: str
    rule: Rule


COURSES = {
    "mit": Course("±1 labels, 0 is a mistake (MIT)", Rule()),
    "numpy": Course(
        "0/1 labels, rate 0.1 (NumPy)",
        Rule(tie="positive", rate=0.1, passes=100, arithmetic="float", notation="numpy"),
    ),
    "hagan": Course("0/1 labels, rate 1 (Hagan)", Rule(tie="positive", notation="hagan")),
    "li-hang": Course("First wrong point (Li Hang)", Rule(order="first-wrong", notation="w-b")),
    "caltech": Course("Random wrong point (Caltech)", Rule(order="random-wrong", notation="w-w0")),
    "ntu": Course("±1 labels, 0 predicts −1 (NTU)", Rule(tie="negative", notation="w-w0")),
    "sklearn": Course("In floats (scikit-learn)", Rule(arithmetic="float", notation="sklearn")),
}
