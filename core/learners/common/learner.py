"""What a learner gives the app."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from core.arrays import Floats, Ints, Mask
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.transform import Transform
from core.learners.common.classifier import Classifier
from core.learners.common.rule import Course, Rule
from core.learners.common.run import Moment, Run, Visit
from core.learners.common.text.words import Paragraph
from core.progress import Progress
from core.text.sums import Listing, Sums


@dataclass(frozen=True)
class Alternative:
    """A variant's classifier at some step."""

    name: str
    classifier: Classifier
    moment: Moment | None = None
    """When the run itself had these weights, if it ever did."""
    note: str = ""
    facts: Mapping[str, object] = field(default_factory=dict)
    """Keys for `train --json`."""


class Variant(Protocol):
    """Another answer that is read from a run, such as its best weights."""

    def at(self, step: int) -> Alternative: ...


@dataclass(frozen=True)
class Remedy:
    """Settings that may help a run which went badly."""

    title: str
    rule: Rule


@dataclass(frozen=True, eq=False)
class ManyRuns:
    weights: Floats
    """Each run's last weights."""
    updates: Ints
    converged: Mask


@dataclass(frozen=True, kw_only=True)
class Learner:
    """`Any` stands for this learner's own kind of rule or run."""

    title: str
    named_by_course: bool = False
    """Whether its courses are different methods, so that a line goes by its course's name."""
    rule: type[Rule]
    courses: Mapping[str, Course]
    """By the name that `--rule` takes."""
    train: Callable[[Points, Any, Transform, Progress, float], Run]
    """The last argument is a time limit in seconds, after which the run so far is UNFINISHED."""
    prepare: Callable[[], None]
    """Compiles what `train` needs for large jobs."""
    explain: Callable[[Moment, Dataset], Sums]
    ask: Callable[[Visit, Dataset], Sums]
    """A visit without its outcome."""
    listing: Callable[[Any], Listing]
    trace_header: Callable[[Any, Sequence[str], bool], list[str]]
    """From the run, the features' names, and whether names must be plain for a spreadsheet."""
    trace_cells: Callable[[Visit, bool], list[str]]
    trace_weights: Callable[[Any], int]
    """How many of the last columns hold weights, where the names need not be plain."""
    script: Callable[[Dataset, Any], str]
    success: Callable[[Any], str]
    """The words for a run that converged."""
    in_words: Callable[[Any, int], Sequence[Paragraph]] = lambda run, steps: ()
    """The rule and its start, to follow on paper, with nothing of what the run finds. A random
    order is spelled out for so many steps."""
    train_orders: Callable[[Any, range, Progress], ManyRuns] | None = None
    """Repeats a run with its rows in the random orders that have these numbers."""
    variant: Callable[[Any, Progress], Variant | None] = lambda run, progress: None
    remedies: Callable[[Any, bool | None], Iterable[Remedy]] = lambda run, separable: ()
    conventions: Callable[[Any, int], Iterable[tuple[str, str, Any]]] = lambda rule, points: ()
    """Other courses' ways, which may explain a student's trace: words, a field and its value."""
    facts: Callable[[Any], Mapping[str, object]] = lambda run: {}
    """Keys of its own for `train --json`."""
