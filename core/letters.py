"""Small pictures of letters, each a little out of place and speckled."""

import numpy as np

from core import randomness
from core.arrays import Floats
from core.data.dataset import Choice, Dataset
from core.data.table import Column, Table
from core.errors import InputError

SIDE, MOST = 12, 100_000
MOST_FLIPPED = 0.1
"""The share of the pixels that a noise of 1 flips."""
LETTERS = "EXOT"
_SHAPES = """
    ######  ##..##  .####.  ######
    ######  ##..##  ######  ######
    ##....  .####.  ##..##  ..##..
    #####.  ..##..  ##..##  ..##..
    #####.  ..##..  ##..##  ..##..
    ##....  .####.  ##..##  ..##..
    ######  ##..##  ######  ..##..
    ######  ##..##  .####.  ..##..
"""


def letter(name: str, right: int = 0, down: int = 0) -> Floats:
    """In the middle of its picture, or so many pixels from there."""
    rows = _SHAPES.split()[LETTERS.index(name) :: len(LETTERS)]
    ink = np.array([[mark == "#" for mark in row] for row in rows], float)
    return np.roll(np.pad(ink, [((SIDE - n) // 2,) for n in ink.shape]), (down, right), (0, 1))


def letters(size: int, noise: float, seed: int) -> Dataset:
    """The letters take turns, each up to one pixel from the middle. E is +1, and the rest −1."""
    if size > MOST:
        raise InputError(f"There can be up to {MOST:,} letters.")
    lots = randomness.uniform(seed, size * (SIDE**2 + 1)).reshape(size, -1)
    shifts = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)]
    clean = np.array([[letter(name, *shift).ravel() for shift in shifts] for name in LETTERS])
    which = np.arange(size) % len(LETTERS)
    pictures = clean[which, (lots[:, 0] * len(shifts)).astype(int)]
    pixels = np.abs(pictures - (lots[:, 1:] < noise * MOST_FLIPPED))
    columns = [Column.of_numbers(f"p{j + 1}", values) for j, values in enumerate(pixels.T.copy())]
    table = Table.of(*columns, Column.of_text("letter", [LETTERS[each] for each in which]))
    return Dataset(table, Choice(tuple(range(SIDE**2)), SIDE**2, LETTERS[0], None))
