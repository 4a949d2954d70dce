"""The cards that are tables: each is a function from the state to its cells."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent

from core.analysis.comparisons import Pin, current_pin
from core.analysis.evaluation.evaluation import Evaluation
from core.data.names import feature_names, pretty
from core.export.trace import Trace
from core.learners.common.notation import units_suffix
from core.text.numbers import figure
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.large_table import Cell, Cells, LargeTable

MOST_COLUMNS = 6
type MakeCells = Callable[[AppState, int], Cells]
"""Given the most rows that there is room for."""


class TableCard(LargeTable):
    def __init__(self, name: str, state: AppState, make: MakeCells) -> None:
        super().__init__(name)
        self._state, self._make = state, make
        self.follow(*state.answer_signals, state.pinned.changed)

    def refresh(self) -> None:
        self.show_cells(self._make(self._state, self.most_rows))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()


def _page(count: int, current: int, most: int) -> range:
    """The rows in view. They turn by whole pages, so that they hold still from step to step."""
    first = max(min(current // most * most, count - most), 0)
    return range(first, min(first + most, count))


def points_cells(state: AppState, most: int) -> Cells:
    answer, colors = state.answer, theme.colors()
    dataset, points = answer.dataset, answer.dataset.points
    current = int(answer.current_points[0]) if len(answer.current_points) == 1 else -1
    page, names = _page(len(points), max(current, 0), most), feature_names(dataset)
    more = ["…"] * (len(names) > MOST_COLUMNS)
    aims = [pretty(column.name) for column in dataset.targets] or ["class"]
    rows = []
    for point in page:
        row, label = int(points.rows[point]), int(points.labels[point])
        values = [figure(value) for value in points.x[point, :MOST_COLUMNS].tolist()]
        aimed = [Cell(column.text(row)) for column in dataset.targets]
        rows.append(
            [
                Cell(dataset.name(row) or str(point + 1), colors.muted),
                *map(Cell, values + more),
                *(aimed or [Cell(dataset.class_name(label), colors.of_class(label))]),
            ]
        )
    header = ["", *names[:MOST_COLUMNS], *more, *aims]
    return Cells(header, rows, page.index(current) if current in page else None)


def trace_cells(state: AppState, most: int) -> Cells:
    """The updates so far, each with the weights after it."""
    answer = state.answer
    trace, made = Trace(answer.dataset, answer.run, True), answer.moment.updates
    header = trace.header()
    weights, units = trace.weight_columns[:MOST_COLUMNS], units_suffix(answer.run.space)
    rows = []
    for update in range(max(made - most + bool(units), 0), made):
        cells = trace.cells(update)
        values = [figure(float(cells[column])) for column in weights]
        rows.append(
            [Cell(f"{update + 1:,}", theme.colors().muted), *map(Cell, [cells[2], *values])]
        )
    names = ["update", header[2], *(header[column].removesuffix(units) for column in weights)]
    note = "The weights are in standardised units." * bool(units and weights)
    return Cells(names, rows, len(rows) - 1 if rows else None, note)


def lines_cells(state: AppState, most: int) -> Cells:
    answer, colors = state.answer, theme.colors()
    lines: list[tuple[Evaluation | None, str]] = [
        (answer.learned, colors.text),
        (answer.variant, colors.warning),
        (state.display.my_line, colors.mine),
        (answer.best, colors.good),
    ]
    return _figures([(Pin.of(line.name, line), color) for line, color in lines if line][:most])


def pins_cells(state: AppState, most: int) -> Cells:
    colors, pins = theme.colors(), state.pinned.pins.items()
    runs = [(current_pin(state.answer, ""), colors.text)]
    runs += [(pin, colors.of_pin(letter)) for letter, pin in pins]
    names = (pin.caption(letter, state.model.title, state.model.dataset) for letter, pin in pins)
    return _figures(runs[:most], ["Now", *names])


def _figures(lines: list[tuple[Pin, str]], names: list[str] | None = None) -> Cells:
    """Only the figures that some line has."""
    columns = {
        "updates": [None if pin.updates is None else f"{pin.updates:,}" for pin, _ in lines],
        "wrong": [None if pin.wrong is None else f"{pin.wrong:,}" for pin, _ in lines],
        "margin": [None if pin.margin is None else figure(pin.margin, 2) for pin, _ in lines],
        "loss": [None if pin.loss is None else figure(pin.loss, 3) for pin, _ in lines],
    }
    known = {name: texts for name, texts in columns.items() if any(texts)}
    rows = [
        [
            Cell(names[place] if names else pin.name, color),
            *(Cell(texts[place] or "–") for texts in known.values()),
        ]
        for place, (pin, color) in enumerate(lines)
    ]
    return Cells(["", *known], rows)
