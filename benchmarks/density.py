"""Frames on a screen of double density. Qt fixes the density at its start, so each is a process."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from statistics import median
from time import process_time

from benchmarks.frames import ROUNDS, painted, playing, window_on
from benchmarks.measure import Row, noisy
from core.learners.perceptron.settings import PerceptronRule

LAPTOP = 1728, 1000
"""A window that fills a 16-inch MacBook."""


@contextmanager
def frames_at(ratio, points):
    """Gives a function that has another process play one frame, and returns its processor time."""
    with subprocess.Popen(
        [sys.executable, "-m", __name__, str(points)],
        env=os.environ | {"QT_SCALE_FACTOR": str(ratio)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as window:
        yield partial(ask_for_frame, window)


def ask_for_frame(window):
    print(file=window.stdin, flush=True)
    return float(window.stdout.readline())


def density():
    for points in (100, 3_000, 53_046):
        with frames_at(2, points) as double, frames_at(1, points) as single:
            turns = [(double(), single()) for _ in range(2 * ROUNDS)]
        times = map(median, zip(*turns, strict=True))
        work = f"A played frame at 2× density, {points:,} points"
        yield Row(work, "our frame at 1×", *times, longer=2)


def play_when_asked(points):
    with window_on(noisy(points), PerceptronRule(passes=30)) as window:
        window.resize(*LAPTOP)
        frame = playing(window)
        painted()
        for _ in sys.stdin:
            start = process_time()
            frame()
            print(process_time() - start, flush=True)


if __name__ == "__main__":
    play_when_asked(int(sys.argv[1]))
