"""Played frames of the views that take the plane's place or stand beside it."""

import itertools
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.frames import ROUNDS, painted, play, playing, settle, window_on
from benchmarks.measure import Row, noisy, side_by_side
from core.data.classes import with_classes
from core.data.dataset import Dataset
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import COURSES
from core.samples import Recipe, sample
from core.teaching.lesson import Camera


def turn(window, azimuths):
    window.state.display.change(camera=Camera(next(azimuths)))
    painted()


def digits():
    from sklearn.datasets import load_digits

    x, y = load_digits(return_X_y=True)
    return with_classes(Dataset.of(x, y), map(str, range(10)))


def large_digits():
    """The same, enlarged to 28 × 28 and repeated."""
    small = digits().points
    rows, lines = np.arange(10_000) % len(small), np.arange(28) * 8 // 28
    x = small.x.reshape(-1, 8, 8)[np.ix_(rows, lines, lines)].reshape(len(rows), -1)
    return with_classes(Dataset.of(x, small.labels[rows]), map(str, range(10)))


def views():
    many = COURSES["multiclass"].rule
    rule, letters = PerceptronRule(passes=30), sample("letters", Recipe(noise=1))
    tilted, drawn = {"camera": Camera()}, tuple(letters.points.x[0].tolist())
    turning = partial(turn, azimuths=itertools.cycle(range(-180, 180, 3)))
    cases = [
        ("The proof's curves, in Verdict", sample("thin-gap"), rule, {"tab": "verdict"}, play),
        ("The third dimension, 100 points", noisy(100), rule, tilted, play),
        ("The same, three features", noisy(100, 3), rule, tilted, play),
        ("The same, 1,000,000 points", noisy(1_000_000, 3), rule, tilted, play),
        ("Turning it, 100 points", noisy(100), rule, tilted, turning),
        ("Turning it, 1,000,000 points", noisy(1_000_000, 3), rule, tilted, turning),
        ("Pictures, 100 letters", letters, rule, {"picture_width": 12, "drawing": drawn}, play),
        (
            "Pictures, 10,000 × 784",
            noisy(10_000, 784, decimals=1),
            rule,
            {"picture_width": 28},
            play,
        ),
        ("Pictures, 10 classes of digits", digits(), many, {"picture_width": 8}, play),
        (
            "Pictures, 10 classes of 10,000 × 784",
            large_digits(),
            replace(many, passes=2),
            {"picture_width": 28},
            play,
        ),
    ]
    with window_on(noisy(100), rule) as plain:
        for name, dataset, its_rule, shown, frame in cases:
            with window_on(dataset, its_rule) as window:
                window.state.display.change(**shown)
                settle(window)
                times = side_by_side(
                    playing(window) if frame is play else partial(frame, window),
                    playing(plain),
                    rounds=ROUNDS // 2,
                )
                yield Row(name, "our frame at 100 points", *times, longer=2.5)
