"""Shows a small table in the largest type that fits, for the back of a room."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, scale_of

FULL, READABLE, SMALLEST = 15, 12, 10
"""Sizes of type, in pixels at the usual scale."""
PITCH, GAP = 1.45, 0.9
"""Of rows and between columns, as multiples of the size of type."""


class Cell(NamedTuple):
    text: str
    color: str = ""


@dataclass(frozen=True)
class Cells:
    """Its first column names the rows."""

    header: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    current: int | None = None
    note: str = ""
    """One more line, below the rows."""


class LargeTable(Drawing):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.cells = Cells()

    @property
    def most_rows(self) -> int:
        return max(int(self.height() / (PITCH * SMALLEST * scale_of(self))) - 1, 1)

    def show_cells(self, cells: Cells) -> None:
        self.cells = cells
        lines = [cells.header, *([cell.text for cell in row] for row in cells.rows)]
        self.setAccessibleDescription("\n".join([*map(" | ".join, lines), cells.note]).strip("\n"))
        self.update()

    def _type_for(self, lines: list[list[Cell]]) -> tuple[int, list[float]]:
        """The largest size that fits, and the columns' widths. A lone cell spans its line."""
        scale, count = scale_of(self), len(lines) + bool(self.cells.note)
        size = int(min(FULL * scale, self.height() / (PITCH * count)))
        groups = [[line for line in lines if (len(line) > 1) is many] for many in (True, False)]
        while size > SMALLEST * scale and any(sum(_widths(g, size)) > self.width() for g in groups):
            size -= 1
        return size, _widths(groups[0] or lines, size)

    def draw(self, painter: QPainter) -> None:
        cells, colors, scale = self.cells, theme.colors(), scale_of(self)
        if not cells.header:
            return
        lines = [[Cell(text, colors.muted) for text in cells.header], *cells.rows]
        size, widths = self._type_for(lines)
        if size < READABLE * scale and cells.current is None:
            apart = [lines[0], *(each for row in cells.rows for each in _name_above(row))]
            if (larger := self._type_for(apart))[0] > size:
                lines, (size, widths) = apart, larger
        widths, pitch = _fitted(widths, self.width()), PITCH * size
        painter.setFont(theme.font(max(size, 1)))
        painter.fillRect(QRectF(0, pitch - 1, self.width(), 1), QColor(colors.border))
        if cells.current is not None:
            lit = QRectF(0, (cells.current + 1) * pitch, self.width(), pitch)
            painter.fillRect(lit, QColor(colors.current_wash))
        sides, metrics = Qt.AlignmentFlag, QFontMetricsF(painter.font())
        for down, line in enumerate(lines):
            own = widths if len(line) > 1 else [self.width()]
            for left, width, cell in zip(accumulate([0.0, *own]), own, line, strict=False):
                box = QRectF(left + 2, down * pitch, width - 4, pitch)
                text = metrics.elidedText(cell.text, Qt.TextElideMode.ElideRight, box.width())
                painter.setPen(QColor(cell.color or colors.text))
                side = sides.AlignRight if left else sides.AlignLeft
                painter.drawText(box, side | sides.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
        painter.setFont(theme.font(max(min(size, 12 * scale), 1)))
        painter.setPen(QColor(colors.muted))
        painter.drawText(
            QRectF(2, len(lines) * pitch, self.width(), pitch), sides.AlignVCenter, cells.note
        )


def _name_above(row: list[Cell]) -> list[list[Cell]]:
    return [row[:1], [Cell(""), *row[1:]]]


def _widths(lines: list[list[Cell]], size: float) -> list[float]:
    advance = QFontMetricsF(theme.font(max(size, 1))).horizontalAdvance
    columns = zip(*lines, strict=True)
    return [max(advance(cell.text) for cell in cells) + GAP * size for cells in columns]


def _fitted(widths: list[float], room: float) -> list[float]:
    """Room to spare is shared out. Where it is short, the widest columns give way."""
    if (spare := room - sum(widths)) >= 0:
        return [width + spare / len(widths) for width in widths]
    ordered = sorted(widths)
    most = max((room - sum(ordered[:k])) / (len(widths) - k) for k in range(len(widths)))
    return [min(width, most) for width in widths]
