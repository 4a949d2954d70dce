"""How the window holds up: its longest stalls on a million points, and a long time of play."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks.frames import settle, window_on
from benchmarks.measure import line, milliseconds, noisy
from core.data.dataset import Dataset
from core.data.transform import Transform

MINUTES = 30


def longest_stall(window, act):
    """The longest gap between the ticks of a 1 ms timer, until the background is quiet again."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    act()
    settle(window)
    timer.stop()
    return np.diff([*ticks, time.perf_counter()]).max(), time.perf_counter() - ticks[0]


def acts(window, path):
    state, model, actions = window.state, window.state.model, window.commands.actions
    plane = window.plane.viewport()
    yield "Open the file", partial(window.opener.open, path)
    for name in ("step", "run_to_end"):
        yield actions[name].text(), actions[name].trigger
    yield "Hover", partial(QTest.mouseMove, plane, plane.rect().center())
    yield "Zoom", actions["zoom_in"].trigger
    for name, title in reversed(window.tabs.titles.items()):
        yield f"Open the {title} tab", partial(state.display.change, tab=name)
    for name in ("proof", "blame"):
        yield actions[name].text(), actions[name].trigger
        actions[name].trigger()
    yield "Draw my line", partial(state.display.change, my_line=(0, 1, 1, 0))
    state.display.change(my_line=None)
    yield "Pin the run", state.pinned.pin_run
    yield "Add a point", partial(QTest.mouseClick, plane, Qt.MouseButton.RightButton)
    for name in ("save", "undo", "select_all", "flip", "standardize"):
        yield actions[name].text(), actions[name].trigger
    yield (
        "Quadratic features",
        partial(model.configure, replace(model.rule, passes=5), Transform("quadratic")),
    )
    yield "Pocket", partial(model.configure, replace(model.rule, variant="pocket"))
    yield "Copy the plane", actions["copy_plane"].trigger


def stalls():
    yield "\n| On 1,000,000 points | Longest stall | Until all is done |\n|---|--:|--:|"
    points = noisy(1_000_000).points
    with window_on(Dataset.empty()) as window, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        pd.DataFrame({"x1": points.x[:, 0], "x2": points.x[:, 1], "label": points.y}).to_csv(
            path, index=False
        )
        for name, act in acts(window, path):
            yield line(name, *map(milliseconds, longest_stall(window, act)))


def _wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()


def _megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def endurance():
    """Linux only, for its way of reading the memory in use."""
    with window_on(noisy(100)) as window:
        _wait(1)
        before = time.process_time()
        _wait(10)
        yield f"\nIdle for 10 s: {milliseconds(time.process_time() - before)} of processor time"
        player, tabs = window.state.player, list(window.tabs.titles)
        player.set_speed(7)
        for minute in range(MINUTES):
            window.state.display.change(tab=tabs[minute % len(tabs)])
            if not player.playing:
                player.toggle()
            _wait(60)
            if minute % len(tabs) == len(tabs) - 1:
                yield f"After {minute + 1} minutes of play: {_megabytes():.1f} MB"
