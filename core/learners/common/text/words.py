"""The parts of a rule in words that are alike for several learners."""

from collections.abc import Sequence
from typing import NamedTuple

from core.learners.common.run import Run
from core.learners.common.schedule import Schedule
from core.text.numbers import ALL_DIGITS, counted, figure

_GROUP = 5


class LongOrderError(Exception):
    """The run goes past the end of the random order that is spelled out."""


class Paragraph(NamedTuple):
    title: str
    text: str


def rate_times(run: Run) -> str:
    """To write before what the rate multiplies."""
    return f"{figure(run.rule.rate, ALL_DIGITS)}·" * (run.rule.rate != 1)


def order_in_words(run: Run, order: str, schedule: Schedule, steps: int) -> Paragraph:
    """A random order is spelled out for so many steps, whether the run takes them or not."""
    size = len(run.points)
    first = int(schedule.in_turn[0]) + 1 if size else 1
    in_turn = "in turn" + f", from point {first} on and round to point {first - 1}" * (first > 1)
    if order == "cyclic":
        text = f"Visit the points {in_turn}. Once through them all is a pass."
    elif order == "first-wrong":
        text = (
            f"Try the points {in_turn}, and update on the first that calls for it. That is one "
            "step. Begin each search afresh."
        )
    elif order == "shuffled":
        passes = schedule.passes(0, -(-steps // size)).reshape(-1, size) if steps else ()
        text = "Each pass visits every point once, in an order of its own."
        if steps:
            listed = (f"({n})\xa0{_numbered(rows.tolist())}" for n, rows in enumerate(passes, 1))
            text += f" Use as many of these as you need:  {'   '.join(listed)}"
    elif steps:
        draws = _draws(run, schedule, steps)
        groups = (_numbered(draws[k : k + _GROUP]) for k in range(0, len(draws), _GROUP))
        text = (
            "Try the points in the order of this list, and update on each that calls for it. Each "
            f"update is one step. Go on from where you are in the list:  {'   '.join(groups)}"
        )
    else:
        text = "Each step draws one of the points that call for an update, at random."
    if schedule.picks:
        text += f" At {counted(len(schedule.picks), 'step')} the point is picked by hand."
    return Paragraph("Order", text)


def stop_in_words(run: Run) -> Paragraph:
    if run.pass_steps is None:
        return Paragraph("Stop", "Stop when no point calls for an update.")
    return Paragraph("Stop", "Stop after a whole pass with no update.")


def _numbered(points: Sequence[int]) -> str:
    return "\xa0".join(str(point + 1) for point in points)


def _draws(run: Run, schedule: Schedule, steps: int) -> list[int]:
    draws: list[int] = schedule.draws(0, _GROUP * steps).tolist()
    rest = iter(draws)
    if not all(run.visited(step)[0] in rest for step in range(1, run.steps + 1)):
        raise LongOrderError
    return draws
