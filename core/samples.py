"""The data sets that come with the app."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core import letters, randomness
from core.arrays import Floats, Signs
from core.data.dataset import Dataset
from core.errors import InputError
from core.randomness import MAX_SEED

MAX_SIZE = 1_000_000
_STARTER: list[tuple[float, float, int]] = [
    (-4, 3, -1), (3, 1, 1), (2, -1, -1), (0, 3, 1), (4, 2, 1),
    (3, -3, -1), (-2, 1, -1), (4, 0, 1), (-2, 3, 1), (-4, -2, -1),
]  # fmt: skip
_UNLIKE_SCALES: list[tuple[float, float, int]] = [
    (200, 0.2, -1), (800, 0.2, -1), (200, 0.8, 1), (800, 0.8, 1),
]  # fmt: skip


@dataclass(frozen=True)
class Recipe:
    """How to generate a sample."""

    size: int = 100
    noise: float = 0.3
    """From 0 to 1."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MAX_SIZE:
            raise InputError(f"The size must be from 2 to {MAX_SIZE:,}.")
        if not 0 <= self.noise <= 1:
            raise InputError("The noise must be from 0 to 1.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}.")


@dataclass(frozen=True)
class RandomDraws:
    """The random numbers for each point of a generated sample."""

    y: Signs
    uniform: Floats
    """Between 0 and 1."""
    second: Floats
    """The same again."""
    normal: Floats
    """Two normal values."""


def _blobs(draws: RandomDraws, noise: float) -> Floats:
    return np.outer(draws.y, (2, 1.5)) + (0.5, 1) + draws.normal * (0.3 + 1.5 * noise)


def _thin_gap(draws: RandomDraws, noise: float) -> Floats:
    across = draws.y * (0.05 + np.abs(draws.normal[:, 0]) * (0.2 + 2 * noise)) + 1
    return np.outer(10 * draws.uniform - 5, (0.8, -0.6)) + np.outer(across, (0.6, 0.8))


def _overlap(draws: RandomDraws, noise: float) -> Floats:
    return np.outer(draws.y, (1, 0.7)) + draws.normal * (0.8 + 1.5 * noise)


def _moons(draws: RandomDraws, noise: float) -> Floats:
    arc = 3 * _around(draws.uniform / 2) - (1.5, 0.75)
    return draws.y[:, None] * arc + draws.normal * noise


def _circles(draws: RandomDraws, noise: float) -> Floats:
    return np.where(draws.y > 0, 1.5, 3.5)[:, None] * _around(draws.uniform) + draws.normal * noise


def _spirals(draws: RandomDraws, noise: float) -> Floats:
    turns = 0.15 + 1.35 * np.sqrt(draws.uniform)  # The root spreads the points along the arm.
    return (3 * draws.y * turns)[:, None] * _around(turns) + draws.normal * noise / 2


def _checker(draws: RandomDraws, noise: float) -> Floats:
    """Three squares by three. The class picks among every other square."""
    sides = 4 + (draws.y > 0)
    pick, across = np.divmod(draws.uniform * sides, 1)
    row, column = np.divmod(2 * pick + (draws.y < 0), 3)
    centres = 2.5 * (np.column_stack([column, row]) - 1)
    within = 2 * np.column_stack([across, draws.second]) - 1
    return np.asarray(centres + within + draws.normal * noise / 3)


def _around(turns: Floats) -> Floats:
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def _generate(shape: Callable[[RandomDraws, float], Floats], recipe: Recipe) -> Dataset:
    coin, uniform, radius, angle = randomness.uniform(recipe.seed, 4 * recipe.size).reshape(-1, 4).T
    y = np.where(coin < 0.5, 1, -1).astype(np.int8)
    y[1] = -y[0]
    normal = np.sqrt(-2 * np.log1p(-radius))[:, None] * _around(angle)
    places = 2 if recipe.size <= 10_000 else 3
    return Dataset.of(
        shape(RandomDraws(y, uniform, 2 * coin % 1, normal), recipe.noise).round(places), y
    )


def _listed(rows: list[tuple[float, float, int]], _: Recipe) -> Dataset:
    table = np.array(rows, float)
    return Dataset.of(table[:, :2], table[:, 2].astype(np.int8))


def _gate(*labels: int) -> Callable[[Recipe], Dataset]:
    return partial(_listed, [(row // 2, row % 2, label) for row, label in enumerate(labels)])


@dataclass(frozen=True)
class Sample:
    title: str
    group: str
    make: Callable[[Recipe], Dataset]
    suggested: Recipe = field(default_factory=Recipe)
    """What the window offers first: one that takes some learning."""
    picture_width: int | None = None

    @property
    def generated(self) -> bool:
        return self.group == "generated"


def _finals(team: str) -> Dataset:
    from core.nba import finals

    return finals(team)


SAMPLES = {
    "starter": Sample("Starter", "first", partial(_listed, _STARTER)),
    "and": Sample("AND", "gates", _gate(-1, -1, -1, 1)),
    "or": Sample("OR", "gates", _gate(-1, 1, 1, 1)),
    "nand": Sample("NAND", "gates", _gate(1, 1, 1, -1)),
    "xor": Sample("XOR", "gates", _gate(-1, 1, 1, -1)),
    "nba-boston": Sample("Boston, 2022 Finals", "nba", lambda _: _finals("BOS")),
    "nba-golden-state": Sample("Golden State, 2022 Finals", "nba", lambda _: _finals("GSW")),
    "unlike-scales": Sample("Unlike scales (MIT 6.036)", "slow", partial(_listed, _UNLIKE_SCALES)),
    "blobs": Sample("Blobs", "generated", partial(_generate, _blobs), Recipe(noise=0.4, seed=4)),
    "thin-gap": Sample("Thin gap", "generated", partial(_generate, _thin_gap)),
    "overlap": Sample("Overlap", "generated", partial(_generate, _overlap)),
    "moons": Sample("Moons", "generated", partial(_generate, _moons)),
    "circles": Sample("Circles", "generated", partial(_generate, _circles)),
    "spirals": Sample("Spirals", "generated", partial(_generate, _spirals), Recipe(size=300)),
    "checker": Sample("Checker", "generated", partial(_generate, _checker), Recipe(size=300)),
    "letters": Sample(
        "Letters",
        "generated",
        lambda recipe: letters.letters(**vars(recipe)),
        picture_width=letters.SIDE,
    ),
}


def sample(name: str, recipe: Recipe | None = None) -> Dataset:
    return SAMPLES[name].make(recipe or Recipe())
