"""Whole processes, from their start."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, side_by_side

ROOT = Path(__file__).resolve().parents[1]

# Both windows leave as soon as their plot has been painted once.
LEAVE_ON_PAINT = """
import os
import PySide6.QtWidgets
import pyqtgraph as pg
paint = pg.GraphicsView.paintEvent
pg.GraphicsView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
"""
# Each imports its libraries in the order of an ordinary start, since the order changes the time.
BARE = (
    "import numpy"
    + LEAVE_ON_PAINT
    + "app = pg.mkQApp(); plot = pg.PlotWidget(); plot.resize(1280, 720); plot.show(); app.exec()"
)
OURS = f"""
from perceptron_gui.cli import main
from perceptron_gui.app import launch
application = launch.application
launch.application = lambda: (application(), exec({LEAVE_ON_PAINT!r}, {{}}))[0]
main([])
"""
FIT_OR = """
from sklearn.linear_model import Perceptron
x, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, 1]
print(Perceptron(shuffle=False, tol=None).fit(x, y).coef_)
"""


def python(*words):
    return partial(
        subprocess.run, [sys.executable, *words], cwd=ROOT, check=True, capture_output=True
    )


def processes():
    times = side_by_side(python("-c", OURS), python("-c", BARE), rounds=9)
    yield Row("First paint", "a bare pyqtgraph window", *times, longer=1.5)
    times = side_by_side(python("main.py", "train", "--sample", "or"), python("-c", FIT_OR))
    yield Row("`train --sample or`", "importing scikit-learn and fitting OR", *times, faster=2)
