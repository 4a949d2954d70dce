"""Checking a trace done by hand against the run, and against other conventions."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, groupby, islice, pairwise, takewhile

import numpy as np

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.common.notation import weights_text
from core.learners.common.run import Run
from core.learners.registry import learner_of, train
from core.progress import Progress, unwatched
from core.text.decimals import Value
from core.text.numbers import counted
from core.text.sums import Sums
from core.text.typed import split_numbers, typed_number

MAX_CHARACTERS, MAX_LINES, MAX_LINE = 100_000, 1000, 5000
MAX_NUMBERS = 10_000

_COUNTER = re.compile(
    r"^\s*\d+\s*[:)]|\b(?:step|update|iteration|pass|epoch|round)\s*=?\s*\d+|^\s*[tk]\s*=\s*\d+",
    re.I,
)
_NAME = re.compile(r"(?<![\d.])[^\W\d]\w*(?:\^\(?\d+\)?|[(\[]\d+[)\]](?=\s*=))?")
_NOT_OF_A_LIST = re.compile(r"[^-\d.,;/eE\t()\[\]]|(?<![\d.])[eE]|(?<!\d)\.+(?!\d)|[-/](?![\d.])")


@dataclass(frozen=True)
class Typed:
    value: float
    slack: float
    """One in the last decimal, if it has so many decimals that it may be rounded."""

    def matches(self, value: Value) -> bool:
        return math.isclose(self.value, value, rel_tol=1e-9, abs_tol=self.slack + 1e-12)


type Row = tuple[Typed, ...]


@dataclass(frozen=True)
class TraceCheck:
    text: str
    correct: bool = False
    step: int | None = None
    """The step at which the traces part."""
    sums: Sums | None = None
    explanations: tuple[str, ...] = ()


def parse_row(line: str) -> Row:
    """The numbers on a line such as `3. θ = (1, −2), θ₀ = 1/2`."""
    line = _NAME.sub(" ", _COUNTER.sub("", re.sub(r"[-−–]\s*(?=[\d.])", "-", line)))
    line = _NOT_OF_A_LIST.sub(" ", re.sub(r"(?<=\de)\+", "", line))
    row = []
    for text in split_numbers(line):
        decimals = re.search(r"\.(\d{3,})", text)
        row.append(Typed(typed_number(text), 0.1 ** len(decimals[1]) if decimals else 0))
    return tuple(row)


def wanted_text(run: Run) -> str:
    """What a line must give."""
    rule, features = run.rule, len(run.weights(0)) - 1
    if run.weights_wanted:
        return run.weights_wanted
    if (neurons := len(run.biases)) > 1:
        numbers = counted(features + 1 - neurons * (not rule.learns_bias), "number")
        return f"{numbers}: each neuron’s weights" + " and bias" * rule.learns_bias + " in turn"
    last = "the threshold" if rule.symbols.threshold else "the bias"
    return counted(features, "weight") + f" and {last}" * rule.learns_bias


def parse_line(line: str, run: Run) -> Row:
    """The weights and the bias on one line."""
    return _as_weights(parse_row(line[:MAX_LINE]), run, "That")


def parse_trace(text: str, run: Run) -> list[Row]:
    """One row of weights and bias for each line that has numbers."""
    lines = text[: MAX_CHARACTERS + 1].splitlines()
    if (
        len(text) > MAX_CHARACTERS
        or len(lines) > MAX_LINES
        or any(len(each) > MAX_LINE for each in lines)
    ):
        raise InputError(
            f"A trace may have {MAX_LINES:,} lines of {MAX_LINE:,} characters, "
            f"and {MAX_CHARACTERS:,} characters in all."
        )
    rows: dict[int, Row] = {}
    for number, line in enumerate(lines, 1):
        try:
            rows |= {number: row} if (row := parse_row(line)) else {}
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from error
    if not rows:
        raise InputError("Paste the weights after each update, one update to a line.")
    numbered = all(b[0].value == a[0].value + 1 for a, b in pairwise(rows.values()))
    if numbered and all(len(row) == len(run.weights(0)) + 1 for row in rows.values()):
        rows = {number: row[1:] for number, row in rows.items()}
    whole = (_as_weights(row, run, f"Line {number}") for number, row in rows.items())
    # A line that changes nothing says nothing.
    return [next(same) for _, same in groupby(whole, key=lambda row: [t.value for t in row])]


def _as_weights(row: Row, run: Run, where: str) -> Row:
    """A bias that is not learned may be left out, and a threshold stands for its negative."""
    start = run.weights(0)
    if len(row) == len(start) - len(run.biases) and not run.rule.learns_bias:
        whole = list(row)
        for place in run.biases.tolist():
            whole.insert(place, Typed(float(start[place]), 0))
        return tuple(whole)
    if len(row) != len(start):
        raise InputError(f"{where} has {counted(len(row), 'number')}, not {wanted_text(run)}.")
    values = run.rule.symbols.written([typed.value for typed in row])
    return tuple(replace(typed, value=value) for typed, value in zip(row, values, strict=True))


def matches(row: Row, weights: tuple[Value, ...]) -> bool:
    return all(typed.matches(value) for typed, value in zip(row, weights, strict=True))


def neurons_off(row: Row, weights: tuple[Value, ...], run: Run) -> list[int]:
    """Those with a weight that was typed wrong, the furthest off first."""
    off = [k for k, each in enumerate(row) if not each.matches(weights[k])]
    off.sort(key=lambda k: -abs(row[k].value - float(weights[k])))
    return [*dict.fromkeys(np.searchsorted(run.biases, off).tolist())]


def largest_difference(row: Row, weights: tuple[Value, ...], run: Run) -> tuple[str, str]:
    """What was typed and what is right, in words. Of several neurons, the furthest off."""
    typed = tuple(each.value for each in row)
    if len(run.biases) == 1:
        return weights_text(run.rule, typed), weights_text(run.rule, weights)
    neuron = next(iter(neurons_off(row, weights, run)), 0)
    lines = ([*run.classifier(each).parts.items()] for each in (typed, weights))
    yours, ours = (
        f"{weights_text(run.rule, w)} for {name}" for name, w in (e[neuron] for e in lines)
    )
    return yours, ours


def check_trace(
    text: str, dataset: Dataset, run: Run, progress: Progress = unwatched
) -> TraceCheck:
    if not len(run.points) or run.features.x.size > MAX_NUMBERS:
        raise InputError(f"A trace can be checked on data of 1 to {MAX_NUMBERS:,} numbers.")
    pasted = parse_trace(text, run)
    rows, changes = _after_start(pasted, run), _changes(run, len(pasted) + 1)
    good = _agreement(rows, run, changes)
    if good == len(rows) == len(changes):
        return TraceCheck(f"Right: {counted(run.updates, 'update')}, to the end of the run.", True)
    if good == len(rows):
        made = changes[good - 1] if good else 0
        text = f"Right so far: {counted(made, 'update')}. But the run goes on."
        ends = tuple(_explanations(pasted, run, progress, whole=True))
        return TraceCheck(text, True, explanations=ends)
    explanations = tuple(_explanations(pasted, run, progress))
    if good == len(changes):
        yours, _ = largest_difference(rows[good], run.end.weights, run)
        text = f"The rule changes the weights no more, but you go on to {yours}."
        return TraceCheck(text, False, run.steps, None, explanations)
    moment = run.at(run.step_of(changes[good]))
    yours, ours = largest_difference(rows[good], moment.weights, run)
    text = (
        f"Update {moment.updates} is the first to differ. You have {yours}; the rule gives {ours}."
    )
    return TraceCheck(
        text, False, moment.step, learner_of(run.rule).explain(moment, dataset), explanations
    )


def _after_start(rows: list[Row], run: Run) -> list[Row]:
    return rows[1:] if matches(rows[0], run.weights(0)) else rows


def _changes(run: Run, most: int) -> list[int]:
    """The first updates that change the weights. With the bias off, one at the origin does not."""
    updates = range(1, run.updates + 1)[: most * len(run.points)]
    return list(islice((u for u in updates if run.weights(u) != run.weights(u - 1)), most))


def _agreement(rows: list[Row], run: Run, changes: list[int]) -> int:
    """How many rows agree with the run before one does not."""
    pairs = zip(rows, changes, strict=False)
    return sum(takewhile(bool, (matches(row, run.weights(update)) for row, update in pairs)))


def _explanations(
    pasted: list[Row], run: Run, progress: Progress, whole: bool = False
) -> Iterator[str]:
    """The simplest changes of convention under which the trace is right, or even `whole`."""
    # Each pass makes at least one update, so more passes than rows are never needed.
    rule = replace(run.rule, passes=len(pasted) + 1).without("picks", "variant")
    conventions = learner_of(rule).conventions(rule, len(run.points))
    others = [c for c in conventions if getattr(rule, c[1]) != c[2]]
    bias_first = [(*row[1:], row[0]) for row in pasted]
    readings = [(pasted, list[str]()), (bias_first, ["the bias is written first"])]
    for count in (1,) if whole else (0, 1, 2):
        found = []
        for changes in combinations(others, count):
            progress(count / 3)
            fields = {name: value for _, name, value in changes}
            try:
                other = train(run.points, replace(rule, **fields), run.space.transform, progress)
            except InputError:
                continue
            also = next((also for rows, also in readings if _fits(rows, other, whole)), None)
            if also is not None and len(fields) == count:
                reasons = " and ".join([words for words, _, _ in changes] + also)
                found.append(f"{'It ends there' if whole else 'This matches'} if {reasons}.")
        if found:
            yield from found[:3]
            return


def _fits(pasted: list[Row], run: Run, whole: bool) -> bool:
    rows = _after_start(pasted, run)
    changes = _changes(run, len(rows) + 1)
    ends_there = run.converged and len(changes) == len(rows)
    return _agreement(rows, run, changes) == len(rows) > 0 and (ends_there or not whole)
