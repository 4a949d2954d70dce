"""Side-by-side timing, and the data that is timed."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter

import numpy as np

from core.data.dataset import Dataset


def seconds(work, clock=perf_counter):
    start = clock()
    work()
    return clock() - start


def side_by_side(*works, rounds=5, clock=perf_counter):
    """The median time of each work. They take turns, so that noise falls on all alike."""
    for work in works:
        work()
    return [
        median(times)
        for times in zip(*([seconds(w, clock) for w in works] for _ in range(rounds)), strict=True)
    ]


def milliseconds(time):
    return f"{time * 1000:,.{1 if time < 0.1 else 0}f} ms"


def line(*cells):
    return f"| {' | '.join(cells)} |"


@dataclass
class Row:
    work: str
    yardstick: str
    ours: float
    theirs: float
    faster: float | None = None
    """The target: so many times as fast; or else `longer`, at most so many times as long."""
    longer: float | None = None

    def __str__(self):
        if self.faster:
            ratio, met = (
                f"{self.theirs / self.ours:.1f}× as fast",
                self.theirs >= self.faster * self.ours,
            )
        else:
            ratio, met = (
                f"{self.ours / self.theirs:.2f}× as long",
                self.ours <= self.longer * self.theirs,
            )
        target = _verdict(f"{self.faster or self.longer}×", met)
        ours, theirs = milliseconds(self.ours), milliseconds(self.theirs)
        return line(self.work, ours, self.yardstick, theirs, ratio, target)


@dataclass
class Limit:
    """A time that has no yardstick but a person's patience."""

    work: str
    ours: float
    most: float

    def __str__(self):
        target = _verdict(f"{self.most} s", self.ours <= self.most)
        return line(self.work, milliseconds(self.ours), "", "", "", target)


def _verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def noisy(size, features=2, noise=1.0, decimals=3):
    """Normal points, labelled by a slanted line plus noise. The seed differs with the size."""
    random = np.random.default_rng(size + features)
    x = random.normal(size=(size, features))
    x = x if decimals is None else x.round(decimals)
    score = x @ random.uniform(0.5, 1.5, features) / np.sqrt(features) + 0.2
    return Dataset.of(
        x, np.where(score + noise * random.normal(size=size) > 0, 1, -1).astype(np.int8)
    )
