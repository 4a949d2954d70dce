"""Many classes and kernels: training, memory, and the frames of their views."""

import itertools
import tracemalloc
from functools import partial

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron

from benchmarks.frames import ROUNDS, painted, play, playing, settle, window_on
from benchmarks.measure import Row, line, milliseconds, noisy, seconds, side_by_side
from core.data.classes import with_classes
from core.data.dataset import Dataset
from core.learners.kernel.settings import KernelRule
from core.learners.multiclass.settings import MulticlassRule
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import learner_of, train
from core.samples import Recipe, sample

MULTICLASS, KERNEL = MulticlassRule(passes=30), KernelRule(passes=30)


def in_classes(x, labels):
    return with_classes(Dataset.of(x, labels), map(str, np.unique(labels)))


def clusters(size, classes):
    labels = np.arange(size) % classes
    around = np.random.default_rng(size).normal(0, 0.5, (size, 2))
    return in_classes((2 * np.column_stack([labels % 6, labels // 6]) + around).round(2), labels)


def drag(window, gammas):
    window.state.model.drag("gamma", next(gammas))
    painted()


def classes():
    for rule in (MULTICLASS, KERNEL):
        learner_of(rule).prepare()
    x, labels = load_digits(return_X_y=True)
    digits = in_classes(x, labels)
    ours = partial(train, digits.points, MULTICLASS)
    assert ours().end.passes == 30, "a run that stops early would not be the same work"
    theirs = Perceptron(shuffle=False, tol=None, max_iter=30)
    times = side_by_side(ours, partial(theirs.fit, x, labels), rounds=9)
    yield Row("30 passes, ten classes of digits", "scikit-learn", *times, faster=3)

    moons = sample("moons", Recipe(noise=0.7))
    dragging = partial(drag, gammas=itertools.cycle(np.geomspace(0.3, 100, 40).tolist()))
    cases = [
        ("Regions, 3 classes, 100 points", clusters(100, 3), MULTICLASS, "step", play),
        ("Regions, 30 classes, 300 points", clusters(300, 30), MULTICLASS, "step", play),
        ("Confusion, 10 classes, 100 points", clusters(100, 10), MULTICLASS, "confusion", play),
        ("Lanes and confusion, the digits", digits, MULTICLASS, "confusion", play),
        ("RBF, 100 points", noisy(100), KERNEL, "step", play),
        ("RBF, 5,000 points", noisy(5000), KERNEL.changed(passes=3), "step", play),
        ("Gram matrix, 10 points", sample("starter"), KERNEL, "kernel", play),
        ("Dragging γ, 100 points", moons, KERNEL, "kernel", dragging),
    ]
    with window_on(noisy(100), PerceptronRule(passes=30)) as plain:
        for name, dataset, rule, tab, frame in cases:
            with window_on(dataset, rule) as window:
                window.state.display.change(tab=tab)
                window.state.model.set_live(frame is dragging)
                window.state.model.go(window.state.model.run.steps // 2)
                settle(window)
                ours = playing(window) if frame is play else partial(frame, window)
                times = side_by_side(ours, playing(plain), rounds=ROUNDS // 2)
                yield Row(name, "our frame at 100 points", *times, longer=2.5)


def kernel_runs():
    learner_of(KERNEL).prepare()
    yield line("Points", "Updates", "Ends", "Time", "Peak memory")
    yield "|---|--:|---|--:|--:|"
    jobs = [("5,000 in `moons`", sample("moons", Recipe(size=5000)))]
    jobs += [(f"{size:,} noisy", noisy(size)) for size in (2500, 5000, 20_000)]
    for name, dataset in jobs:
        runs = []
        tracemalloc.start()
        time = seconds(lambda: runs.append(train(dataset.points, KernelRule())))  # noqa: B023
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        cells = f"{runs[0].updates:,}", runs[0].stop.name.lower(), milliseconds(time)
        yield line(name, *cells, f"{peak / 1e6:.0f} MB")
