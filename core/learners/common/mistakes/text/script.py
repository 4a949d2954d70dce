"""A run as a short program that stands alone. A learner gives the part that is its own."""

from collections.abc import Iterable

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.common.mistakes.run import LoggedRun
from core.learners.common.mistakes.settings import MistakeRule
from core.learners.common.run import Stop
from core.learners.common.text.script import MAX_NUMBERS, TOO_LARGE, data_fields
from core.text.decimals import Value
from core.text.numbers import in_full

ORDERS = {
    "cyclic": "in_turn",
    "first-wrong": "in_turn",
    "shuffled": "[in_turn[i] for i in np.argsort(chance.random_raw(len(X)) >> 24, kind='stable')]",
    "random-wrong": "(in_turn[chance.random_raw() % len(X)] for _ in iter(int, 1))",
}

_PROGRAM = """\
\"\"\"{title}, with its data. Exported from Perceptron Lab; it needs only NumPy.\"\"\"
{imports}
import numpy as np

# One row a point: {names}, then the label.
DATA = \"\"\"
{rows}
\"\"\"


def number(text):
{number}


def numbers(text):
    return np.array([number(value) for value in text.split()], dtype={dtype})


def dot(rows, x):
    return np.cumsum(rows * x, axis=1)[:, -1]  # From left to right, as on paper.


table = np.array([numbers(line) for line in DATA.strip().splitlines()])
X, Y = table[:, :-1], table[:, -1].astype(int).tolist()
{standardize}rate, bias_rate = number("{rate}"), number("{bias_rate}")
{rule}

def train():
    in_turn = np.roll(np.arange(len(X)), -{first}).tolist()
    picks = {picks}  # step: point, both from 0
{chance}{loop}

train()
{result}"""
_PASSES = """\
    updates = 0
    for done in range(0, {passes} * len(X), len(X)):
        before, order = updates, {order}
        for step, point in enumerate(order, done):
            if updates < {most} and is_mistake(point := picks.get(step, point)):
                update(point)
                updates += 1
        if updates == before and done > max(picks, default=-1):
            return
"""
_SEARCH = """\
    for step in range({most}):
        if not any(map(is_mistake, in_turn)):
            return
        order = {order}
        update(picks[step] if step in picks else next(filter(is_mistake, order)))
"""
_EXACT = "    return Fraction(text) if '.' in text or 'e' in text else int(text)  # As on paper."


def program(
    title: str, dataset: Dataset, run: LoggedRun, labels: Iterable[int], rule: str, result: str
) -> str:
    """`rule` is code that defines `is_mistake(point)` and `update(point)`; `result` prints."""
    settings = run.rule
    loop = _PASSES if settings.has_passes else _SEARCH
    return _PROGRAM.format(
        title=title,
        imports="\nfrom fractions import Fraction\n" * run.exact,
        **data_of(dataset, run, labels),
        number=_EXACT if run.exact else "    return float(text)",
        dtype="object" if run.exact else "float",
        rate=in_full(settings.rate),
        bias_rate=in_full(settings.rate * settings.learns_bias),
        rule=rule,
        first=settings.first_row - 1,
        picks=dict(settings.picks),
        chance=chance(settings) and f"    {chance(settings)}",
        loop=loop.format(
            passes=settings.passes, order=ORDERS[settings.order], most=update_limit(run)
        ),
        result=result,
    )


def data_of(dataset: Dataset, run: LoggedRun, labels: Iterable[int]) -> dict[str, str]:
    if run.features.x.size > MAX_NUMBERS or run.stop is Stop.UPDATES:
        raise InputError(TOO_LARGE)
    x: Iterable[Iterable[Value]] = run.space.expanded(run.points.x).tolist()
    if run.exact:
        x = map(run.features_of, range(len(run.points)))
    return data_fields(dataset, run.space, ([*row, y] for row, y in zip(x, labels, strict=True)))


def update_limit(run: LoggedRun) -> int:
    """A program counts no work, so it is told where the run met the limit of that."""
    return run.updates if run.stop is Stop.WORK else run.rule.passes * len(run.points)


def chance(rule: MistakeRule) -> str:
    return f"chance = np.random.PCG64({rule.seed})\n" * (ORDERS[rule.order] != "in_turn")
