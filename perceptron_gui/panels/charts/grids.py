"""The confusion table and the Gram matrix, as grids for a tab or an export."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from core.analysis.answer import Answer
from core.analysis.evaluation.confusion import Confusion
from core.data.points import NO_CLASS
from core.learners.common.rule import Need
from core.text.decimals import Value
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import Canvas, printable
from perceptron_gui.drawing.plot import BarePlot, Plot
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.grid import Cell, Grid, Head, draw_grid, layout_of
from perceptron_gui.widgets.parts import Drawing, plain_tip, scale_of


def confusion_grid(answer: Answer, confusion: Confusion, colors: theme.Colors) -> Grid:
    counts = confusion.shown
    heads = [Head(printable(name), label) for label, name in enumerate(answer.dataset.classes)]
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    cells = {
        (row, column): Cell(
            f"{counts[row, column]:,}",
            colors.good if row == column else colors.wrong,
            shares[row, column] ** 0.5,
        )
        for row, column in np.argwhere(counts).tolist()
    }
    return Grid(tuple(heads), (*heads, Head("none", NO_CLASS))[: counts.shape[1]], cells)


def gram_grid(answer: Answer, colors: theme.Colors) -> Grid | None:
    """The row of the current point is marked: its score is that row, weighed by α·y."""
    if not (gram := answer.gram):
        return None
    labels = answer.run.points.labels.tolist()
    heads = tuple(Head(str(point + 1), label) for point, label in enumerate(labels))
    largest = max(abs(float(value)) for row in gram for value in row) or 1
    cells = {
        (i, j): Cell(_short(value), colors.faint, abs(float(value)) / largest)
        for i, row in enumerate(gram)
        for j, value in enumerate(row)
    }
    current = answer.current_points.tolist()
    return Grid(heads, heads, cells, current[0] if current else None)


def _short(value: Value) -> str:
    rounded = isinstance(value, float) and abs(value) < 1
    return f"{value:.2f}".replace("-", "−") if rounded else figure(value, 3)


def exported_grid(state: AppState, colors: theme.Colors) -> Plot | None:
    """What stands beside the plane in an export, while its tab is open."""
    answer, tab, grid = state.answer, state.display.show.tab, None
    if tab == "confusion" and Need.CLASS_SCORES in answer.run.offers:
        grid = confusion_grid(answer, answer.shown.confusion, colors)
    elif tab == "kernel":
        grid = gram_grid(answer, colors)
    if not (grid and answer.reveals):
        return None
    title = "Gram matrix" if tab == "kernel" else "Each class, and what it is taken for"

    def draw(canvas: Canvas) -> None:
        frame = canvas.frame
        canvas.text(QPointF(frame.width / 2, 14), title, colors.muted, 14)
        room = QRectF(12, 34, frame.width - 16, frame.height - 40)
        draw_grid(canvas.painter, grid, room, 1, colors)

    plot = BarePlot(title, colors)
    plot.add_layer(draw)
    return plot


class GridView(Drawing):
    def __init__(self, name: str, tip: Callable[[int, int], str]) -> None:
        """`tip` says what a row and a column stand for."""
        super().__init__(name)
        self.grid: Grid | None = None
        self._tip = tip

    def show_grid(self, grid: Grid | None) -> None:
        if grid != self.grid:
            self.grid = grid
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 110)

    def draw(self, painter: QPainter) -> None:
        if self.grid:
            draw_grid(painter, self.grid, self._room, scale_of(self), theme.colors())

    @property
    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 1, -2, -2)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (grid := self.grid):
            row, column = layout_of(grid, self._room, scale_of(self)).cell_at(QPointF(event.pos()))
            inside = 0 <= row < len(grid.rows) and 0 <= column < len(grid.columns)
            QToolTip.showText(
                event.globalPos(), plain_tip(self._tip(row, column)) if inside else ""
            )
            return True
        return super().event(event)
