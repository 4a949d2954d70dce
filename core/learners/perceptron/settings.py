"""The settings of the perceptron: the conventions in which courses teach it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from core.data.points import LARGEST, NEGATIVE, NO_CLASS, POSITIVE, Points
from core.errors import InputError
from core.learners.common.mistakes.settings import MistakeRule, shared_conventions
from core.learners.common.mistakes.text.listing import times_rate
from core.learners.common.rule import Course, Need, Symbols
from core.learners.common.setting import Scope, setting
from core.text.typed import typed_number

TIES = {
    "mistake": "is a mistake",
    "positive": "predicts the positive class",
    "negative": "predicts the negative class",
}
VARIANTS = {name: name for name in ("plain", "pocket", "averaged")}
BATCHES = {None: "at each wrong point", "all": "once a pass, for all wrong points"}
SYMBOLS = {
    "theta": Symbols("θ", "θ₀"),
    "w-b": Symbols("w", "b"),
    "w-w0": Symbols("w", "w₀"),
    "sklearn": Symbols("coef", "intercept"),
    "numpy": Symbols("weights", "bias", zero_one=True),
    "hagan": Symbols("w", "b", zero_one=True),
    "threshold": Symbols("w", "θ", threshold=True),
}
NOTATIONS = {
    name: f"{'0/1' if each.zero_one else '±1'}, {each.weights} and {each.bias}"
    for name, each in SYMBOLS.items()
} | {"threshold": "w and a threshold θ"}


def _band(text: str) -> float | None:
    return typed_number(text) if text.strip() else None


@dataclass(frozen=True, kw_only=True)
class PerceptronRule(MistakeRule):
    band: float | None = setting(
        None,
        "Band",
        "band {}",
        Scope.DATA,
        parse=_band,
        metavar="M",
        help="update while y·score ≤ M",
    )
    tie: str = setting("mistake", "A score of 0", "0 is {}", choices=TIES, help="a score of 0")
    batch: str | None = setting(None, "Update", "batch", Scope.DATA, choices=BATCHES)
    notation: str = setting("theta", "Notation", "{} notation", choices=NOTATIONS, cosmetic=True)
    variant: str = setting("plain", "Variant", "{}", Scope.DATA, choices=VARIANTS, cosmetic=True)
    doubled: bool = setting(
        False, "Doubled steps", "doubled", help="step by rate·(target − output)·x with ±1 outputs"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.band is not None and not 0 <= self.band <= LARGEST:
            raise InputError(f"The band must be from 0 to {LARGEST:g}.")
        if self.batch and (self.picks or not self.has_passes):
            raise InputError(
                "A batch takes all the wrong points at once, so no point can be picked or sought."
            )

    def offers_on(self, points: Points) -> frozenset[Need]:
        return frozenset({Need.LINE, Need.TWO_CLASSES, *([] if self.batch else [Need.MISTAKES])})

    @property
    def symbols(self) -> Symbols:
        symbols = SYMBOLS[self.notation]
        if self.doubled:
            return replace(symbols, zero_one=False)
        # Books that give a tie to one side of a threshold write the outputs as 0 and 1.
        if symbols.threshold and self.tie != "mistake" and self.band is None:
            return replace(symbols, zero_one=True)
        return symbols

    @property
    def tie_class(self) -> int:
        return {"mistake": NO_CLASS, "positive": POSITIVE, "negative": NEGATIVE}[self.tie]

    @property
    def change_text(self) -> str:
        change = "(target − output)·x" if self.symbols.zero_one or self.doubled else "y·x"
        return times_rate(self) + "Σ " * bool(self.batch) + change

    @property
    def steps_by_error(self) -> bool:
        """Whether an update is written with target − output, and not with y."""
        has_error = self.symbols.zero_one or self.doubled
        return has_error and self.tie != "mistake" and self.band is None

    @property
    def stops_when_clean(self) -> bool:
        # The average goes on moving for as long as the passes last.
        return self.variant != "averaged"

    @property
    def step_size(self) -> float:
        """What y·x is multiplied by."""
        return self.rate * (1 + self.doubled)

    @property
    def finds_any_line(self) -> bool:
        # A fixed bias sets the size of the weights, and the steps may be too large to find it.
        return not (self.fixed_bias and self.bias and self.start and self.start[-1])

    @property
    def has_mistake_bound(self) -> bool:
        return not (any(self.start or ()) or self.band or self.batch)


_ZERO_ONE = PerceptronRule(tie="positive", notation="hagan")
COURSES = {
    "mit": Course("MIT", "±1 labels, 0 is a mistake", PerceptronRule(), common=True),
    "hagan": Course("Hagan", "0/1 labels, on paper", _ZERO_ONE, common=True),
    "numpy": Course(
        "NumPy",
        "The tutorial’s program, 0/1 in floats",
        replace(_ZERO_ONE, rate=0.1, passes=100, arithmetic="float", notation="numpy"),
    ),
    "li-hang": Course(
        "Li Hang", "First wrong point", PerceptronRule(order="first-wrong", notation="w-b")
    ),
    "caltech": Course(
        "Caltech", "Random wrong point", PerceptronRule(order="random-wrong", notation="w-w0")
    ),
    "ntu": Course(
        "NTU", "±1 labels, 0 predicts −1", PerceptronRule(tie="negative", notation="w-w0")
    ),
    "signum": Course(
        "signum",
        "±1 outputs, target − output",
        PerceptronRule(tie="positive", doubled=True, notation="w-b"),
    ),
    "sklearn": Course(
        "scikit-learn", "In floats", PerceptronRule(arithmetic="float", notation="sklearn")
    ),
}


def other_conventions(rule: PerceptronRule, points: int) -> Iterator[tuple[str, str, Any]]:
    yield "a score of 0 counts as positive", "tie", "positive"
    yield "a score of 0 counts as negative", "tie", "negative"
    yield "a score of 0 counts as a mistake", "tie", "mistake"
    yield "steps are doubled, as target − output does with ±1 labels", "doubled", True
    yield "steps are not doubled", "doubled", False
    yield "all the wrong points of a pass make one update", "batch", "all"
    yield "each wrong point makes its own update", "batch", None
    yield "there is no band", "band", None
    yield from shared_conventions(rule, points)
