"""The tables of a homework problem: empty for the student, or worked for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.data.dataset import Dataset
from core.data.names import feature_names
from core.export.trace import Trace
from core.learners.common.layers import Working, neuron_names
from core.learners.common.notation import class_text
from core.learners.common.rule import Need
from core.learners.common.run import Run, Visit
from core.learners.common.text.sums import RESULT
from core.text.cells import is_number
from core.text.decimals import Value
from core.text.numbers import ALL_DIGITS, figure

MOST_COLUMNS = 14
"""A wider table leaves out what the list of points and the output say already."""


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    updates: frozenset[int] = frozenset()
    """The rows that make an update."""


def short(value: Value, decimals: int | None) -> str:
    return figure(value if decimals is None else round(float(value), decimals), ALL_DIGITS)


def points_grid(dataset: Dataset, run: Run) -> Grid:
    """A column for each point."""
    points, rule = run.points, run.rule
    name = "target" if rule.symbols.zero_one or Need.LOSS in run.offers else "y"
    labels = [class_text(dataset, rule, label) for label in points.labels.tolist()]
    features = zip(feature_names(dataset), points.x.T.tolist(), strict=True)
    return Grid(
        ["point", *(str(point + 1) for point in range(len(points)))],
        [
            *([feature, *map(figure, values)] for feature, values in features),
            ["class" if dataset.choice.classes else name, *labels],
        ],
    )


def run_grid(trace: Trace, decimals: int, blank_rows: int | None = None) -> Grid:
    """The start, then the trace or else so many blank rows."""
    header, run = trace.header(), trace.run
    places = None if run.exact else decimals
    rows = [[_cell(text, places) for text in trace.cells(row)] for row in range(len(trace))]
    used = [k for k in range(len(header)) if any(row[k] for row in rows)]
    if len(used) > MOST_COLUMNS:
        used = [k for k in used if k not in trace.point_columns and header[k] != RESULT]
    if not Visit(run, 1).single:
        header, rows = _batch_rows(run, header, rows, places)
        used = list(range(len(header)))
    weights = [short(value, places) for value in run.rule.symbols.written(run.weights(0))]
    start = ["start", *[""] * (len(header) - len(weights) - 1), *weights]
    header, start, *rows = ([row[k] for k in used] for row in (header, start, *rows))
    if blank_rows is not None:
        return Grid(header, [start, *[[""] * len(used)] * blank_rows])
    steps = map(run.step_of, range(1, run.updates + 1))
    updates = () if trace.updates_only else steps
    return Grid(header, [start, *rows], frozenset(updates))


def _batch_rows(
    run: Run, header: list[str], rows: list[list[str]], places: int | None
) -> tuple[list[str], list[list[str]]]:
    """A trace has only the outcome of a batch. On paper each point's score is worked."""
    points, weights = range(len(run.points)), len(run.weights(0))
    return (
        [
            "pass",
            *(f"score {point + 1}" for point in points),
            "update on points",
            *header[-weights:],
        ],
        [
            [
                str(step),
                *(short(run.score(run.updates_by(step - 1), point), places) for point in points),
                " ".join(str(point + 1) for point in run.visited(step)) or "none",
                *row[-weights:],
            ]
            for step, row in enumerate(rows, 1)
        ],
    )


def _cell(text: str, decimals: int | None) -> str:
    if not is_number(text):
        return text
    return text.replace("-", "−") if decimals is None else short(float(text), decimals)


def update_grids(
    dataset: Dataset, run: Run, working: Working, decimals: int, blank: bool
) -> list[Grid]:
    """One for the way forward and back, and one for the weights."""
    names = neuron_names([len(layer.before.table) for layer in working.layers])

    def worked(*values: float) -> list[str]:
        return ["" if blank else short(float(value), decimals) for value in values]

    neurons = Grid(
        ["point", "neuron", "score z", "output", "δ"],
        [
            [
                str(point + 1),
                name,
                *worked(*(of[row, k] for of in (layer.sums, layer.outputs, layer.deltas))),
            ]
            for row, point in enumerate(working.points)
            for layer, own in zip(working.layers, names, strict=True)
            for k, name in enumerate(own)
        ],
    )
    inputs = [feature_names(dataset), *names]
    weights = Grid(
        ["neuron", "weight of", "start", "slope", "new"],
        [
            [
                name,
                source,
                short(float(layer.before.table[k, j]), None),
                *worked(layer.slopes[k, j], layer.after.table[k, j]),
            ]
            for layer, own, sources in zip(working.layers, names, inputs, strict=False)
            for k, name in enumerate(own)
            for j, source in enumerate([*sources, *["bias"] * run.rule.bias])
        ],
    )
    return [neurons, weights]


def answer_text(run: Run, decimals: int, blank: bool) -> str:
    """The last line of the page."""
    gap = "_" * 14
    if working := run.working(1):
        name = f"{'Mean' if working.mean else 'Total'} loss" if working.batch > 1 else "Loss"
        return f"{name} before the update: {gap if blank else short(working.loss, decimals)}"
    if blank:
        return f"Updates: {gap}      Final weights: {gap * 4}"
    weights = tuple(each if run.exact else round(float(each), decimals) for each in run.end.weights)
    final = run.classifier(weights).text(run.rule, 100_000)
    return f"Updates: {run.updates}      Final weights: {final}"
