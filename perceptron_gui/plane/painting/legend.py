"""The legend: a card on the plane, or a strip below it, where it covers nothing."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QPainter

from perceptron_gui.drawing.canvas import LEFT, Canvas, Stroke
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.plane.painting.placement import ANYWHERE, Placer, Taken
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Drawing, scale_of

MOST_ROWS, PITCH, TYPE, LONGEST = 12, 18, 12, 290
LARGE = 0.1
"""A card of more than this share of the plane goes to the strip, sooner than hide anything."""
PLACES = (0, 0), (1, 0), (0, 0.5), (0.5, 0), (0, 0.85), (1, 0.5), *ANYWHERE
type Entry = tuple[str, Stroke | tuple[int, bool]]
"""Words, with the stroke of a line, or the label of a marker and whether it is hollow."""


def _fitted(entries: Sequence[Entry], scale: float, room: float) -> list[tuple[Entry, int]]:
    """Each with its width, in steps, so that it does not breathe with the digits of a line."""
    metrics = QFontMetricsF(theme.font(TYPE * scale))
    found = []
    for text, look in entries:
        short = metrics.elidedText(
            " ".join(text.split()), Qt.TextElideMode.ElideMiddle, room * scale
        )
        width = math.ceil(metrics.horizontalAdvance(short) / scale / 20) * 20 + 32
        found.append(((short, look), width))
    return found


def draw_sign(canvas: Canvas, at: QPointF, look: Stroke | tuple[int, bool]) -> None:
    arm = QPointF(9 * canvas.scale, 0)
    if isinstance(look, Stroke):
        canvas.outline(look).drawLine(at - arm, at + arm)
    else:
        theme.draw_marker(canvas.painter, at, look[0], 5.5 * canvas.scale, canvas.colors, look[1])


def _draw_entry(canvas: Canvas, at: QPointF, entry: Entry) -> None:
    draw_sign(canvas, at, entry[1])
    canvas.text(at + QPointF(16 * canvas.scale, 0), entry[0], canvas.colors.text, TYPE, LEFT)


class LegendStrip(Drawing):
    """It only grows until other data is opened, so that the plane holds still."""

    need_changed = Signal()

    def __init__(self) -> None:
        super().__init__("Legend")
        self.entries: Sequence[Entry] = ()
        self.needed_for = 0
        """The number of entries that the plane had no room for; 0 while it has."""
        self.shrink()

    def shrink(self) -> None:
        self.setFixedHeight(self._pitch)
        self.need(0)

    def need(self, entries: int) -> None:
        if entries != self.needed_for:
            self.needed_for = entries
            # Not while the plane is painted.
            QTimer.singleShot(0, self, lambda: self.need_changed.emit())

    @property
    def _pitch(self) -> int:
        return math.ceil(PITCH * scale_of(self))

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if len(entries) < self.needed_for:
            self.shrink()
        if entries != self.entries:
            self.entries = entries
            self.update()

    def draw(self, painter: QPainter) -> None:
        scale, x, line = scale_of(self), 0.0, 0
        canvas = Canvas(painter, Frame(0, 1, 0, 1, 1, 1), theme.colors(), scale)
        room = self.width() / scale
        for entry, width in _fitted(self.entries, scale, min(LONGEST, room - 52)):
            if x and x + width > room:
                x, line = 0, line + 1
            _draw_entry(canvas, QPointF((x + 13) * scale, (line + 0.5) * self._pitch), entry)
            x += width
        if (needed := (line + 1) * self._pitch) > self.height():
            QTimer.singleShot(0, self, partial(self.setFixedHeight, needed))


class Legend:
    def __init__(self) -> None:
        self._placer = Placer()
        self.strip: LegendStrip | None = None
        """While it is visible, the entries go there."""

    def draw(self, taken: Taken, entries: Sequence[Entry]) -> QRectF | None:
        """Gives the box that it took on the plane."""
        if self.strip and self.strip.isVisible():
            self.strip.show_entries(entries)
            return None
        if not entries:
            return None
        canvas, columns = taken.canvas, math.ceil(len(entries) / MOST_ROWS)
        rows, scale = math.ceil(len(entries) / columns), canvas.scale
        fitted = _fitted(entries, scale, max(LONGEST / columns - 30 * (columns > 1), 30))
        widths = [
            max(width for _, width in fitted[first : first + rows])
            for first in range(0, len(fitted), rows)
        ]
        size = QSizeF(sum(widths) + 8, PITCH * rows + 8) * scale
        canvas.card(box := self._placer.find(taken, [(place, size) for place in PLACES]), 0.85)
        share = size.width() * size.height() / (canvas.frame.width * canvas.frame.height)
        if self.strip and columns == 1 and share > LARGE and any(self._placer.harm):
            self.strip.need(len(entries))
        for index, (entry, _) in enumerate(fitted):
            column, row = divmod(index, rows)
            at = box.topLeft() + QPointF(17 + sum(widths[:column]), 13 + PITCH * row) * scale
            _draw_entry(canvas, at, entry)
        taken.boxes.append(box)
        return box
