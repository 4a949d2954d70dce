"""What stands under a figure: its legend and its status line, in centred rows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF

from core.analysis.answer import Answer
from core.analysis.outcome import ending
from perceptron_gui.drawing.canvas import LEFT, Canvas, Stroke
from perceptron_gui.plane.painting.legend import draw_sign
from perceptron_gui.widgets import theme

type Item = tuple[str, Stroke | tuple[int, bool] | None]
"""Words, after the sign of a legend if they have one."""
PITCH, TYPE, GAP, SIGN = 17, 12, 14, 22


def status(answer: Answer) -> list[Item]:
    """At step 0 the figure is a question, so it gives no more than the start."""
    moment = answer.moment
    parts = [answer.weights_text(56), answer.counters(), *[ending(moment.run)] * bool(moment.stop)]
    if not moment.step:
        parts = parts[: bool(answer.shown.classifier.lines and any(moment.weights))]
    return [(text, None) for text in (moment.run.rule.caption, *parts) if text]


def _width(item: Item) -> float:
    return QFontMetricsF(theme.font(TYPE)).horizontalAdvance(item[0]) + SIGN * bool(item[1]) + GAP


def in_rows(items: Sequence[Item], room: float) -> list[list[Item]]:
    metrics, rows = QFontMetricsF(theme.font(TYPE)), list[list[Item]]()
    for text, look in items:
        most = room / 2 - SIGN if look else room
        item = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, most), look
        if not rows or sum(map(_width, [*rows[-1], item])) - GAP > room:
            rows.append([])
        rows[-1].append(item)
    return rows


def draw_rows(canvas: Canvas, rows: Sequence[Sequence[Item]], top: float) -> None:
    for place, row in enumerate(rows):
        left = (canvas.frame.width - sum(map(_width, row)) + GAP) / 2
        at = QPointF(left, top + (place + 0.5) * PITCH)
        for text, look in row:
            if look:
                draw_sign(canvas, at + QPointF(9, 0), look)
            canvas.text(at + QPointF(SIGN * bool(look), 0), text, canvas.colors.text, TYPE, LEFT)
            at += QPointF(_width((text, look)), 0)
