"""Type and tables on a page. Lengths are in pixels, 96 to the inch."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from core.export.worksheet import Grid
from core.learners.common.text.words import Paragraph
from perceptron_gui.widgets import theme

INK = theme.LIGHT
_ALIGN = Qt.AlignmentFlag
LEFT, CENTRE, RIGHT = (
    across | _ALIGN.AlignVCenter
    for across in (_ALIGN.AlignLeft, _ALIGN.AlignHCenter, _ALIGN.AlignRight)
)
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
_INDENT, _GAP, _PADDING = 64, 8, 6
_OPERATOR = re.compile(" ([=+−×/≤>]) ")
"""A formula is not broken over two lines."""


@lru_cache(64)
def _font(size: int, bold: bool) -> QFont:
    font = QFont(theme.font(size, bold))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(4096)
def _width(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(_font(size, bold)).horizontalAdvance(text)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int = 12,
    align: Qt.AlignmentFlag = LEFT,
    color: str = INK.text,
    bold: bool = False,
) -> None:
    """One line, in smaller type if the box is too narrow for it."""
    if text:
        size = max(min(size, int(size * box.width() / max(_width(text, size, bold), 1))), 5)
        painter.setFont(_font(size, bold))
        painter.setPen(QColor(color))
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)


def draw_line(painter: QPainter, line: QLineF, color: str = INK.faint) -> None:
    painter.setPen(QPen(QColor(color), 0.7))
    painter.drawLine(line)


def write_paragraphs(painter: QPainter, box: QRectF, paragraphs: Sequence[Paragraph]) -> float:
    """Each beside its title, in the largest type in which all fit. Gives the bottom."""
    body = box.adjusted(_INDENT, 0, 0, 0)
    paragraphs = [
        each._replace(text=_OPERATOR.sub("\xa0\\1\xa0", each.text)) for each in paragraphs
    ]
    for size in range(13, 6, -1):
        painter.setFont(_font(size, False))
        heights = [painter.boundingRect(body, _WRAPPED, text).height() for _, text in paragraphs]
        if sum(heights) + _GAP * (len(heights) - 1) <= box.height():
            break
    painter.setPen(QColor(INK.text))
    for (title, text), height in zip(paragraphs, heights, strict=True):
        painter.setFont(_font(size, True))
        painter.drawText(body.translated(-_INDENT, 0), _WRAPPED, title)
        painter.setFont(_font(size, False))
        painter.drawText(body, _WRAPPED, text)
        body.translate(0, height + _GAP)
    return body.top() - _GAP


def draw_grid(painter: QPainter, box: QRectF, grid: Grid, pitch: float, least: int = 30) -> float:
    """As wide as the box, from its top. Gives the bottom.

    Only the header decides the columns' widths: the cells would give an empty table away.
    """
    size = 11 if len(grid.header) > 8 else 12
    wishes = [max(_width(title, size, True), least) + _PADDING for title in grid.header]
    edges = [box.left()]
    for wish in wishes:
        edges.append(edges[-1] + wish * box.width() / sum(wishes))
    lines = [grid.header, *grid.rows]
    top, bottom = box.top(), box.top() + pitch * len(lines)
    washes = {0: INK.hover} | {row + 1: INK.current_wash for row in grid.updates}
    for place, cells in enumerate(lines):
        y = top + place * pitch
        if place in washes:
            painter.fillRect(QRectF(box.left(), y, box.width(), pitch), QColor(washes[place]))
        draw_line(painter, QLineF(box.left(), y, box.right(), y))
        for text, left, right in zip(cells, edges, edges[1:], strict=False):
            cell = QRectF(left + 2, y, right - left - 4, pitch)
            write(painter, cell, text, size, CENTRE, bold=not place)
    draw_line(painter, QLineF(box.left(), bottom, box.right(), bottom))
    for x in edges:
        draw_line(painter, QLineF(x, top, x, bottom))
    return bottom
