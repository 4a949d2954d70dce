"""Opening a table: the general reader, and the kinds of file that the app knows more about."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from core.data.dataset import Choice, Dataset
from core.data.table import Table
from core.errors import InputError
from core.files.choosing import choosing, proposing
from core.files.choosing.choosing import Request
from core.files.form import USUAL, Format
from core.files.reading import Reading, read, read_text
from core.nba import formats, games
from core.progress import Progress, unwatched


@dataclass(frozen=True)
class Kind:
    """A kind of table whose columns the app understands."""

    reshape: Callable[[Table], Table | None]
    """A downloaded table as one of this kind; None for any other table."""
    includes: Callable[[Table], bool]
    features: Callable[[Table], tuple[int, ...]]
    """The default ones."""
    restate: Callable[[Table, Request], Request]
    """From the words of the downloaded file to those of the table."""
    name: Callable[[Dataset], Dataset]
    """With the titles of its columns, and the names of its classes and points."""


NBA = Kind(
    formats.normalise, games.is_games, games.default_features, games.restated, games.with_names
)
KINDS = (NBA,)


def kind_of(table: Table) -> Kind | None:
    return next((kind for kind in KINDS if kind.includes(table)), None)


def open_table(origin: Path | str, form: Format = USUAL, progress: Progress = unwatched) -> Reading:
    """The table in a file, or in pasted text."""
    if isinstance(origin, Path):
        reading = read(origin, form, progress)
    else:
        reading = read_text(origin, form, progress)
    for kind in KINDS:
        if (table := kind.reshape(reading.table)) is not None:
            form = replace(reading.form, source=None)
            return replace(reading, table=table, form=form, sure=True, rewritable=False)
    return reading


def choose(
    table: Table, base: Choice | None = None, bias: bool = True, **request: Unpack[Request]
) -> Dataset:
    """What is not asked for is as in `base`, or else is guessed."""
    if (kind := kind_of(table)) is None:
        return choosing.choose(table, base, bias, **request)
    base = base or Choice(kind.features(table), label=choosing.UNCHOSEN)
    return kind.name(choosing.choose(table, base, bias, **kind.restate(table, request)))


def named(dataset: Dataset) -> Dataset:
    """With the titles and names that its kind gives it."""
    return kind.name(dataset) if (kind := kind_of(dataset.table)) else dataset


def is_plain(reading: Reading, bias: bool = True, many: bool = False) -> bool:
    """Whether there is nothing to ask the user."""
    table = reading.table
    return reading.sure and (bool(kind_of(table)) or choosing.is_plain(table, bias, many))


def default_dataset(table: Table, bias: bool = True, many: bool = False) -> Dataset:
    """The choice that the window makes or proposes for a table, knowing nothing but its cells."""
    if kind := kind_of(table):
        proposal = proposing.propose(table).choice
        return kind.name(Dataset(table, replace(proposal, features=kind.features(table))))
    with suppress(InputError):
        if many and (dataset := choose(table, bias=bias, many=True)).choice.classes:
            return dataset
    plain = choosing.is_plain(table, bias)
    return choose(table, bias=bias) if plain else proposing.propose(table, bias)
