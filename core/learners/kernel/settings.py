"""The settings of the kernel perceptron."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from core.data.points import LARGEST, Points
from core.errors import InputError
from core.learners.common.mistakes.settings import MistakeRule, shared_conventions
from core.learners.common.mistakes.text.listing import times_rate
from core.learners.common.rule import Course, Need, Symbols
from core.learners.common.setting import setting
from core.text.numbers import figure, superscript
from core.text.typed import typed_whole

KERNELS = {"rbf": "RBF", "poly": "polynomial", "linear": "linear: the dual form"}
MAX_DEGREE = 20
MAX_POINTS, MAX_NUMBERS = 20_000, 4_000_000
"""An update looks at every point, so the work grows with the square of their number."""


@dataclass(frozen=True, kw_only=True)
class KernelRule(MistakeRule):
    kernel: str = setting("rbf", "Kernel", "{}", choices=KERNELS)
    gamma: float = setting(
        1.0, "γ", "γ {}", metavar="G", help="rbf is exp(−G·|x − z|²)", slider=(0.01, 100.0)
    )
    degree: int = setting(2, "Degree", "degree {}", parse=typed_whole, help="of poly")
    coef0: float = setting(
        1.0, "Constant", "constant {}", metavar="C", help="poly is (x·z + C)^degree"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1e-100 <= self.gamma <= LARGEST:
            raise InputError(f"γ must be from 1e-100 to {LARGEST:g}.")
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(f"The degree must be from 1 to {MAX_DEGREE}.")
        if not abs(self.coef0) <= LARGEST:
            raise InputError(f"The constant must be no larger than {LARGEST:g}.")

    def offers_on(self, points: Points) -> frozenset[Need]:
        return frozenset({Need.TWO_CLASSES, Need.MISTAKES, Need.KERNEL})

    @property
    def symbols(self) -> Symbols:
        return Symbols("α", "b")

    @property
    def change_text(self) -> str:
        return f"{times_rate(self)}y·x"

    @property
    def idle(self) -> frozenset[str]:
        used = {"rbf": {"gamma"}, "poly": {"degree", "coef0"}}.get(self.kernel, set())
        no_exact_form = {"arithmetic"} if self.kernel == "rbf" else set()
        return super().idle | no_exact_form | ({"gamma", "degree", "coef0"} - used)

    @property
    def finds_any_line(self) -> bool:
        return True

    @property
    def polynomial(self) -> tuple[int, float]:
        """The degree and the constant; rbf has the degree 0."""
        return {"poly": (self.degree, self.coef0), "linear": (1, 0.0)}.get(self.kernel, (0, 0.0))

    @property
    def formula(self) -> str:
        degree, constant = self.polynomial
        if not degree:
            return f"exp(−{f'{figure(self.gamma)}·' * (self.gamma != 1)}|x − z|²)"
        inner = "x·z" + f" {'+−'[constant < 0]} {figure(abs(constant))}" * bool(constant)
        return inner if degree == 1 else f"({inner}){superscript(degree)}"

    @property
    def caption(self) -> str:
        if self.kernel == "rbf":
            return f"RBF kernel, γ = {figure(self.gamma)}"
        return f"{'Polynomial' if self.kernel == 'poly' else 'Linear'} kernel {self.formula}"

    def start_alphas(self, points: int) -> tuple[float, ...]:
        """Each point's α, then the bias."""
        if self.start and len(self.start) not in (points + 1, points + self.bias):
            raise InputError(
                f"Give {points + 1} start values (an α for each point, then the bias), "
                f"not {len(self.start)}."
            )
        return self.start_weights(points)

    def check_points(self, points: Points, features: int) -> None:
        size = len(points)
        if size > MAX_POINTS or size * features > MAX_NUMBERS:
            raise InputError(
                f"A kernel takes up to {MAX_POINTS:,} points and {MAX_NUMBERS:,} numbers; "
                f"here are {size:,} points of {features:,} features."
            )
        self.start_alphas(size)
        self.check_rows(size)

    def for_points(self, points: int) -> Self:
        fits = len(self.start or ()) in (points + 1, points + self.bias) and points
        return replace(super().for_points(points), start=self.start if fits else None)


COURSES = {"kernel": Course("Kernel perceptron", "", KernelRule(), common=True)}


def other_conventions(rule: KernelRule, points: int) -> Iterator[tuple[str, str, Any]]:
    for name in KERNELS:
        yield f"the kernel is {name}", "kernel", name
    for constant in (0, 1):
        yield f"the kernel’s constant is {constant}", "coef0", constant
    yield from shared_conventions(rule, points)
