"""Reading and saving large tables."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Row, noisy, side_by_side
from core.files.choosing.choosing import choose
from core.files.reading import read


def _tables(size=1_000_000):
    points, random = noisy(size, decimals=None).points, np.random.default_rng(size)
    exact = pd.DataFrame({"x1": points.x[:, 0], "x2": points.x[:, 1], "label": points.y})
    short = exact.round(3)
    yield "3 decimals", short
    yield "17 digits", exact
    yield "single digits", exact.assign(**{x: random.integers(10, size=size) for x in ("x1", "x2")})
    yield "labels in words", short.assign(label=np.where(points.y > 0, "cat", "dog"))
    yield "labels in long words", short.assign(label=np.where(points.y > 0, "versicolor", "setosa"))
    yield "a tenth of x1 missing", short.assign(x1=short.x1.mask(random.random(size) < 0.1))
    yield (
        "10 features",
        short.assign(**{f"x{j}": random.normal(size=size).round(3) for j in range(3, 11)}),
    )
    yield "a name for each", short.assign(name=[f"point {row}" for row in range(size)])
    yield "5,000 names", short.assign(name=[f"town {n}" for n in random.integers(5000, size=size)])


def reading():
    for name, table in _tables():
        with tempfile.TemporaryDirectory() as folder:
            table.to_csv(path := Path(folder) / "points.csv", index=False)
            times = side_by_side(
                lambda p=path: choose(read(p).table),
                partial(pd.read_csv, path, dtype=str),
                rounds=3,
            )
        yield Row(
            f"Reading 1,000,000 rows, {name}", "`pandas.read_csv(dtype=str)`", *times, longer=1.5
        )
