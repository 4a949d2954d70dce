"""Frames of the whole window: from moving the cursor until all is painted."""

import itertools
import sys
import time
from contextlib import contextmanager
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from benchmarks.measure import Row, noisy, side_by_side
from core.learners.perceptron import loops
from core.learners.perceptron.settings import PerceptronRule
from perceptron_gui.app import launch
from perceptron_gui.app.window import Window
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.jobs import Job

ROUNDS = 60


def settle(window):
    QApplication.processEvents()
    while any(job.busy for job in window.findChildren(Job)):
        time.sleep(0.001)
        QApplication.processEvents()
    QApplication.processEvents()


@contextmanager
def window_on(dataset, rule=None, transform=None):
    app = launch.application()
    if not app.styleSheet():
        app.setOrganizationName("perceptron-lab-benchmarks")
        theme.apply(app)
    sys.setswitchinterval(launch.SWITCH_INTERVAL)
    loops.compile_all()
    window = Window()
    window.plane.glides = False
    window.resize(1280, 720)
    window.show()
    window.state.model.open(dataset, rule, transform)
    window.document.mark(window.document.files)  # As after Open: nothing needs a crash copy.
    settle(window)
    try:
        yield window
    finally:
        for job in window.findChildren(Job):
            job.finish()
        window.recovery.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def painted():
    """The second round paints what the layouts of the first have moved."""
    QApplication.processEvents()
    QApplication.processEvents()


def play(window):
    """Every frame is an update, which is the most work."""
    model = window.state.model
    model.go(0 if model.moment.stop else model.run.next_update(model.moment.step))
    painted()


def playing(window):
    """Presses Play, at a speed so slow that the frames which this gives move the cursor."""
    window.state.player.set_speed(0)
    window.state.player.play()
    return partial(play, window)


def jump(window, random):
    window.state.model.go(int(random.integers(window.state.model.run.steps)))
    painted()


def pan(window, turns):
    turn = next(turns)
    if turn % 2:
        window.plane.pan(window.plane.frame, QPointF(9 if turn % 4 == 1 else -9, 0))
    else:
        window.plane.zoom(1.05 if turn % 4 else 1 / 1.05)
    painted()


@contextmanager
def matplotlib_line(points):
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasQTAgg(Figure())
    axes, slopes = canvas.figure.add_subplot(), itertools.cycle(np.linspace(-1, 1, 9))
    for label, marker in ((1, "o"), (-1, "s")):
        axes.scatter(*points.x[points.y == label].T, marker=marker)
    (line,) = axes.plot([-3, 3], [0, 0])
    canvas.resize(850, 520)
    canvas.show()

    def move():
        line.set_ydata(np.array([-3, 3]) * next(slopes))
        canvas.draw_idle()
        painted()

    yield move
    canvas.close()


def frames():
    rule = PerceptronRule(passes=30)
    with window_on(noisy(100), rule) as small:
        ours = playing(small)
        with matplotlib_line(small.state.model.dataset.points) as theirs:
            yield Row(
                "A played frame, 100 points",
                "Matplotlib",
                *side_by_side(ours, theirs, rounds=ROUNDS),
                faster=3,
            )
        with (
            window_on(noisy(53_046), rule) as large,
            matplotlib_line(large.state.model.dataset.points) as theirs,
        ):
            times = side_by_side(playing(large), theirs, rounds=ROUNDS // 3)
            yield Row("A played frame, 53,046 points", "Matplotlib", *times, faster=15)
        with window_on(noisy(1_000_000), rule) as huge:
            assert huge.state.model.run.updates > 10_000_000
            own = "our frame at 100 points"
            yield Row(
                "A played frame, 1,000,000 points",
                own,
                *side_by_side(playing(huge), ours, rounds=ROUNDS),
                longer=2,
            )
            huge.state.player.pause()
            times = side_by_side(partial(pan, huge, itertools.count()), ours, rounds=ROUNDS)
            yield Row("A frame of pan or zoom there", own, *times, longer=4)
            settle(huge)
            times = side_by_side(
                partial(jump, huge, np.random.default_rng(0)), partial(play, huge), rounds=ROUNDS
            )
            yield Row(
                "A jump in its 10,000,000 updates", "our played frame there", *times, longer=2
            )
