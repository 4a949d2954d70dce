"""A table of figures with tinted cells, drawn to fit its room."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from perceptron_gui.widgets import theme

LARGEST_CELL, SMALLEST_TYPE = 64, 8
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Head:
    text: str
    label: int
    """The class whose marker it has; below 0 for none."""


@dataclass(frozen=True)
class Cell:
    text: str
    color: str
    strength: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Grid:
    rows: tuple[Head, ...]
    columns: tuple[Head, ...]
    cells: dict[tuple[int, int], Cell]
    """By row and column. One that is left out is blank."""
    marked_row: int | None = None


@dataclass(frozen=True)
class GridLayout:
    corner: QPointF
    """Of the first cell."""
    width: float
    height: float
    named: bool
    """Whether the heads have room for their texts."""

    def box(self, row: int, column: int) -> QRectF:
        left, top = self.corner.x() + column * self.width, self.corner.y() + row * self.height
        return QRectF(left, top, self.width, self.height)

    def cell_at(self, at: QPointF) -> tuple[int, int]:
        at = at - self.corner
        return int(at.y() // self.height), int(at.x() // self.width)


def layout_of(grid: Grid, room: QRectF, scale: float) -> GridLayout:
    metrics = QFontMetricsF(theme.font(12 * scale))
    longest = max(metrics.horizontalAdvance(head.text) for head in grid.rows)
    named = (room.height() - 36 * scale) / len(grid.rows) >= 13 * scale
    side = min(longest + 6 * scale, 0.3 * room.width()) * named + 18 * scale
    top = (36 if named else 18) * scale
    width = min((room.width() - side) / len(grid.columns), 1.4 * LARGEST_CELL * scale)
    height = min((room.height() - top) / len(grid.rows), LARGEST_CELL * scale, 1.2 * width)
    spare = room.width() - side - width * len(grid.columns)
    return GridLayout(room.topLeft() + QPointF(side + spare / 2, top), width, height, named)


def draw_grid(
    painter: QPainter, grid: Grid, room: QRectF, scale: float, colors: theme.Colors
) -> None:
    layout = layout_of(grid, room, scale)
    whole = layout.box(0, 0) | layout.box(len(grid.rows) - 1, len(grid.columns) - 1)
    gap = min(layout.width, layout.height) / 30
    painter.fillRect(whole, QColor(colors.window))
    for (row, column), cell in grid.cells.items():
        tint = QColor(theme.wash(cell.color, 0.1 + 0.4 * cell.strength))
        painter.fillRect(layout.box(row, column).adjusted(gap, gap, -gap, -gap), tint)
    longest = max((len(cell.text) for cell in grid.cells.values()), default=1)
    size = min(14 * scale, 0.8 * layout.height, 1.55 * layout.width / longest)
    if size >= SMALLEST_TYPE:
        painter.setFont(theme.font(size))
        painter.setPen(QColor(colors.text))
        for place, cell in grid.cells.items():
            painter.drawText(layout.box(*place), _CENTRE | Qt.TextFlag.TextDontClip, cell.text)
    _draw_heads(painter, grid, layout, room, scale, colors)
    if grid.marked_row is not None:
        painter.setPen(QPen(QColor(colors.current), 2 * scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        row = grid.marked_row
        painter.drawRect(layout.box(row, 0) | layout.box(row, len(grid.columns) - 1))


def _draw_heads(
    painter: QPainter, grid: Grid, layout: GridLayout, room: QRectF, scale: float, c: theme.Colors
) -> None:
    radius = min(5.5 * scale, 0.4 * layout.height, 0.4 * layout.width)
    painter.setFont(font := theme.font(12 * scale))
    metrics = QFontMetricsF(font)

    def head(each: Head, marker: QPointF, box: QRectF, align: Qt.AlignmentFlag) -> None:
        if each.label >= 0:
            theme.draw_marker(painter, marker, each.label, radius, c)
        text = metrics.elidedText(each.text, Qt.TextElideMode.ElideMiddle, box.width() + 1)
        if layout.named and (text == each.text or len(text) > 3):
            painter.setPen(QColor(c.muted))
            painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)

    for row, each in enumerate(grid.rows):
        box = layout.box(row, 0)
        marker = QPointF(box.left() - 9 * scale, box.center().y())
        words = QRectF(room.left(), box.top(), marker.x() - 11 * scale - room.left(), box.height())
        head(each, marker, words, Qt.AlignmentFlag.AlignRight)
    for column, each in enumerate(grid.columns):
        box = layout.box(0, column)
        words = QRectF(box.left(), box.top() - 36 * scale, box.width(), 18 * scale)
        marker = QPointF(box.center().x(), box.top() - 9 * scale)
        head(each, marker, words, Qt.AlignmentFlag.AlignHCenter)
