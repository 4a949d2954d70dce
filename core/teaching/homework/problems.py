"""The search for problems that meet a request and can be done on paper."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from core.data.classes import Takes
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.table import Column, Table
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.common.run import Run, Visit
from core.learners.common.text.words import LongOrderError
from core.learners.registry import learner_of, train
from core.progress import Progress, unwatched
from core.teaching.homework.drafts import Drafter
from core.teaching.homework.request import Request
from core.text.numbers import counted

type Answer = tuple[float, ...]
DECIMALS = 4
"""To which a student works, where the sums are not exact."""
MOST_VARIED = 60
"""Moves of a point, before a draft is given up."""
ROUND, TRIES, TRIES_EACH = 2500, 15_000, 60
"""After each round of tries the search looks whether it can succeed within so many, and so many
more for each student. It counts and does not time, so that it ends alike on every machine."""


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    dataset: Dataset
    rule: Rule
    run: Run
    """As it goes on paper, where the rule itself may ask for floats."""


def find_problems(request: Request, progress: Progress = unwatched) -> list[Problem]:
    """One for each student. A larger class gets the same ones, and more."""
    request.check()
    found: dict[Answer, Run] = {}
    drafter = Drafter(request)
    tries = (
        _single_updates(request, drafter)
        if request.one_update
        else _whole_runs(request, drafter, found)
    )
    rounds_left, repeats = (TRIES + TRIES_EACH * request.students) // ROUND, 0
    while True:
        before, rounds_left = len(found), rounds_left - 1
        for run in islice(tries, ROUND):
            progress(len(found) / request.students)
            if run is None:
                continue
            repeats += found.setdefault(_answer(run), run) is not run
            if len(found) == request.students:
                digits = max(len(str(len(found))), 2)
                return [_problem(f"{n:0{digits}}", run) for n, run in enumerate(found.values(), 1)]
        # New answers only get scarcer, so this is hopeful.
        if len(found) + (len(found) - before) * rounds_left < request.students:
            raise InputError(_shortfall(request, len(found), repeats))


def _answer(run: Run) -> Answer:
    return tuple(round(float(weight), DECIMALS) for weight in run.end.weights)


def _on_paper(rule: Rule) -> Rule:
    return rule.changed(arithmetic="exact")


def _problem(name: str, run: Run) -> Problem:
    dataset = _dataset(run.points, run.points.classes > 2 or run.rule.takes is Takes.MANY)
    return Problem(name, dataset, run.rule, train(dataset.points, _on_paper(run.rule)))


def _dataset(points: Points, named: bool) -> Dataset:
    two = Dataset.of(points.x, points.y)
    if not named:
        return two
    names = "ABCD"[: points.classes]
    label = Column.of_text("class", [names[label] for label in points.labels])
    choice = replace(two.choice, positive=names[1], negative=names[0], classes=tuple(names))
    return Dataset(Table.of(*two.features, label), choice)


def _whole_runs(
    request: Request, drafter: Drafter, taken: Container[Answer]
) -> Iterator[Run | None]:
    """A try at a time: points are moved for as long as that brings the run no further off."""
    rule, most = request.paper_rule, request.most_steps
    passes = most // (request.example.pass_steps or request.points) + 1
    short = replace(_on_paper(rule), passes=min(rule.passes, passes))
    while True:
        yield None
        if (best := drafter.fresh()) is None:
            continue
        least = np.inf
        for tried in range(MOST_VARIED):
            if (draft := drafter.varied(best) if tried else best) is None:
                continue
            run = train(draft.points, short)
            off = abs(run.updates - request.updates) + (not run.converged or run.steps > most)
            if off <= least:
                best, least = draft, off
            if not off and _answer(run) not in taken:
                own = train(run.points, rule)
                yield own if _goes_alike(own, run) and _can_be_told(own, most) else None
                break
            yield None if off else run


def _can_be_told(run: Run, steps: int) -> bool:
    try:
        learner_of(run.rule).in_words(run, steps)
    except LongOrderError:
        return False
    return True


def _goes_alike(run: Run, on_paper: Run) -> bool:
    """Whether rounding, the program's or the student's, decides no step."""
    if run.steps != on_paper.steps:
        return False
    if run.exact:
        return True
    pairs = [(Visit(run, step), Visit(on_paper, step)) for step in range(1, run.steps + 1)]
    if not on_paper.exact and any(
        0 < abs(float(visit.score)) < 0.01 for visit, _ in pairs if visit.single
    ):
        return False
    return all(a.updated == b.updated and np.array_equal(a.points, b.points) for a, b in pairs)


def _single_updates(request: Request, drafter: Drafter) -> Iterator[Run | None]:
    rule = request.paper_rule
    while True:
        draft = drafter.fresh()
        run = draft and train(draft.points, replace(rule, start=rule.start or drafter.start()))
        yield run if run and _teaches(run) else None


def _teaches(run: Run) -> bool:
    """Whether most weights are seen to move, and no float's noise lies across a function's kink."""
    if run.updates != 1 or not (working := run.working(1)):
        return False
    sums = np.concatenate([layer.sums.ravel() for layer in working.layers])
    noise = np.abs(sums - sums.round())
    slopes = np.concatenate([layer.slopes.ravel() for layer in working.layers])
    moves = np.abs(np.subtract(*run.path([0, 1]))) > 1.01 * 10**-DECIMALS
    seen = np.count_nonzero(moves & (np.abs(slopes) > 0.00101))
    return bool(2 * seen > len(slopes)) and not ((noise > 0) & (noise < 1e-9)).any()


def _shortfall(request: Request, found: int, repeats: int) -> str:
    rule = request.rule
    ways = ["a larger reach"] * (request.reach < 9)
    if request.one_update:
        wanted = "an update that moves most of the weights"
        ways = ways * bool(found) + ["no start weights"] * bool(rule.start)
        ways += [] if repeats else ["a larger rate"]
    else:
        wanted = f"exactly {counted(request.updates, 'update')} in a run that fits the sheet"
        if repeats > found:
            ways += ["more updates"]
        else:
            few = request.updates <= request.classes
            ways += ["more updates", "fewer points"] if few else ["fewer updates", "more points"]
            ways += ["more passes"] * (rule.passes < request.most_steps)
        ways += ["no start weights"] * bool(rule.start)
        if not train(request.example.points, replace(_on_paper(rule), passes=1)).exact:
            wanted += ", with no score so near 0 that rounding could decide it"
            ways += ["settings whose sums are exact"]
    if not found:
        return f"No problem was found with {wanted}. Try {_either(ways)}."
    return (
        f"Too few problems have {wanted}, and an answer of their own: the search gave up at "
        f"{found:,} of {request.students:,}. Try {_either(['fewer students', *ways])}."
    )


def _either(ways: list[str]) -> str:
    *others, last = ways
    return f"{', '.join(others)} or {last}" if others else last
