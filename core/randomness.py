"""Seeded randomness that is the same on every machine and in every NumPy version.

NumPy keeps the raw stream of PCG64 stable, but not the methods of `Generator`, so everything
here is built on the raw stream.
"""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints

MAX_SEED = 2**31 - 1
_ROW_BITS = np.uint64(24)


def stream(seed: int, start: int, count: int) -> NDArray[np.uint64]:
    """`count` random 64-bit numbers from position `start` of the seed's stream."""
    generator = np.random.PCG64(seed)
    generator.advance(start)
    return generator.random_raw(count)


def uniform(seed: int, count: int) -> Floats:
    """Numbers spread evenly between 0 and 1."""
    return (stream(seed, 0, count) >> np.uint64(11)) / 2.0**53


def shuffles(seed: int, size: int, first: int = 0, count: int = 1) -> Ints:
    """Shuffles number `first`, `first + 1`, … of `range(size)`, one to a row."""
    keys = stream(seed, first * size, count * size).reshape(count, size)
    # With the row in the low bits there are no ties, and a plain sort, which is several
    # times as fast as an argsort, carries the rows along.
    keys = keys >> _ROW_BITS << _ROW_BITS | np.arange(size, dtype=np.uint64)
    keys.sort(axis=1)
    return (keys & np.uint64(2 ** int(_ROW_BITS) - 1)).astype(np.int64)
