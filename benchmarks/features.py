"""Each other feature at a usual size and at ten times that, to see how it grows."""

import itertools
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from benchmarks.frames import painted, pan, play, settle, window_on
from benchmarks.measure import line, milliseconds, noisy, side_by_side
from core.data import editing
from core.data.transform import Transform
from core.export.trace import Trace
from core.files.writing import csv_writer
from core.learners.perceptron.orders import train_orders
from core.learners.perceptron.settings import PerceptronRule
from core.learners.perceptron.variants import Average, Pocket
from core.progress import unwatched
from perceptron_gui.export import formats
from perceptron_gui.widgets import theme

SIZES = (1000, 10_000)


def works(window, folder):
    state, model = window.state, window.state.model
    dataset, run = model.dataset, model.run

    def export(suffix):
        kind = formats.KINDS[suffix]
        request = formats.Request(state, QSize(*kind.size), None, theme.LIGHT)
        formats.write(folder / f"out{suffix}", kind.prepare(request, unwatched), unwatched)

    def edit_and_undo(edited):
        for act in (partial(model.edit, "Edit", edited), model.history.undo):
            act()
            painted()

    def drag(random):
        model.edit(
            "Move", editing.move(model.dataset, np.array([0]), random.normal(size=(1, 2)).round(1))
        )
        painted()

    yield "Pocket (updates × points: 100 times the work)", partial(Pocket.of, run)
    yield "Average", lambda: Average.of(run).at(run.steps)
    yield "1,000 orders", partial(train_orders, run, range(1000), unwatched)
    yield "Save", partial(csv_writer.write, folder / "out.csv", dataset.table)
    yield "Trace as CSV", partial(Trace(dataset, run).save, folder / "trace.csv")
    for suffix, kind in formats.KINDS.items():
        yield f"Export: {kind.title}", partial(export, suffix)
    for name, title in window.tabs.titles.items():
        state.display.change(tab=name)
        yield f"A frame, {title} tab", partial(play, window)
    state.pinned.train_many()
    settle(window)
    yield "A frame of a pan, under the fan of 1,000 lines", partial(pan, window, itertools.count())
    state.pinned.clear_many()
    state.display.change(tab="data")
    yield (
        "An edit and its undo, Data tab",
        partial(edit_and_undo, editing.flip(dataset, np.array([0]))),
    )
    filtered = replace(dataset, choice=replace(dataset.choice, where=((2, "1"),)))
    yield "A filter and its undo, Data tab", partial(edit_and_undo, filtered)
    state.display.change(tab="step")
    for name, transform in (
        ("curved boundary", Transform("quadratic")),
        ("hidden layer", Transform(hidden=((1, 1, 0), (1, -1, 1)))),
    ):
        model.configure(transform=transform)
        settle(window)
        yield f"A frame, {name}", partial(play, window)
    model.configure(transform=Transform())
    model.set_live(True)
    yield "A frame of dragging under Live", partial(drag, np.random.default_rng(0))


def features():
    times = {}
    for size in SIZES:
        with (
            window_on(noisy(size), PerceptronRule(passes=10)) as window,
            tempfile.TemporaryDirectory() as folder,
        ):
            for name, work in works(window, Path(folder)):
                times.setdefault(name, []).extend(
                    side_by_side(work, rounds=15 if "frame" in name else 1)
                )
    yield "\n| Work, with 10 passes | 1,000 points | 10,000 points | Growth |\n|---|--:|--:|--:|"
    for name, (usual, tenfold) in times.items():
        yield line(name, milliseconds(usual), milliseconds(tenfold), f"{tenfold / usual:.1f}×")
