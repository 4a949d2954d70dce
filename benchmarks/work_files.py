"""Saving and opening a million rows, as work files, lessons and crash copies do."""

import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.frames import window_on
from benchmarks.measure import line, milliseconds, noisy
from benchmarks.session import longest_stall
from core.data.dataset import Dataset
from core.teaching.lesson import Lesson, Scene
from core.teaching.storage import lesson_file
from perceptron_gui.widgets import asking


def work_files():
    yield "\n| 1,000,000 rows | Processor time | Longest stall | File |\n|---|--:|--:|--:|"
    dataset = noisy(1_000_000)
    scene = Scene(dataset.table, dataset.choice)
    with window_on(Dataset.empty()) as window, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "work.json"
        for what, scenes in (("work", 1), ("five scenes on one table", 5)):
            save = partial(lesson_file.save, path, Lesson("", (scene,) * scenes))
            for verb, work in (("Save", save), ("Open", partial(lesson_file.load, path))):
                start = time.process_time()
                stall, _ = longest_stall(window, partial(asking.wait_for, window, verb, work))
                times = map(milliseconds, (time.process_time() - start, stall))
                yield line(f"{verb} {what}", *times, f"{path.stat().st_size / 1e6:.0f} MB")
