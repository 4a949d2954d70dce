"""A painter that knows the data's coordinates, the theme and the size of type."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QStaticText,
)

from core.arrays import Floats
from core.geometry.halfplanes import cut
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.widgets import theme

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
HALO = 3.0
"""Pixels round the letters of a label."""
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
type Spotlike = Sequence[float] | Floats
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With a mark for each character that XML forbids, which Qt would write into an SVG."""
    return _UNPRINTABLE.sub("\ufffd", text)


class Stroke(NamedTuple):
    color: str
    width: float = 1.0
    style: Qt.PenStyle = SOLID


class Label(NamedTuple):
    """Words that have found their place, and are written over whatever lines pass there."""

    box: QRectF
    text: str
    color: str
    size: float
    bold: bool = False


@dataclass(frozen=True)
class Canvas:
    painter: QPainter
    frame: Frame
    colors: theme.Colors
    scale: float = 1.0
    exporting: bool = False
    """Exports get true shapes, where the screen gets ready-made stamps."""

    def outline(self, stroke: Stroke) -> QPainter:
        self.painter.setPen(_pen(stroke, self.scale))
        self.painter.setBrush(_NO_BRUSH)
        return self.painter

    def polygon(self, spots: Iterable[Spotlike]) -> QPolygonF:
        return QPolygonF([self.frame.at(spot) for spot in spots])

    def fill(self, spots: Iterable[Spotlike], color: str) -> None:
        """Without antialiasing, which is slow on large shapes; a line covers the edge."""
        painter = self.painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(_NO_PEN)
        painter.setBrush(brush(color))
        painter.drawPolygon(self.polygon(spots))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def straight(self, line: Sequence[float], stroke: Stroke) -> bool:
        """Draw ax + by + c = 0 right across the view. False if it is out of view."""
        ends = cut(self.frame.corners, line)[1]
        if ends:
            self.outline(stroke).drawLine(self.frame.at(ends[0]), self.frame.at(ends[-1]))
        return bool(ends)

    def arrow(self, start: Spotlike, end: Spotlike, stroke: Stroke) -> None:
        shaft = QLineF(self.frame.at(start), self.frame.at(end))
        if (length := shaft.length()) < 2:
            return
        along = (shaft.p2() - shaft.p1()) / length
        across, head = QPointF(-along.y(), along.x()), min(5.5 * stroke.width * self.scale, length)
        neck = shaft.p2() - along * head
        self.outline(stroke).drawLine(shaft.p1(), neck + along)
        self.painter.setPen(_NO_PEN)
        self.painter.setBrush(brush(stroke.color))
        self.painter.drawPolygon(
            [shaft.p2(), neck + across * head / 2.8, neck - across * head / 2.8]
        )

    def beside(
        self, start: Spotlike, end: Spotlike, text: str, away: Spotlike | None = None
    ) -> list[QPointF]:
        """Spots for the middle of an arrow's text, first on the side further from `away`.

        A short arrow has none.
        """
        shaft, size = QLineF(self.frame.at(start), self.frame.at(end)), self.measure(text)
        if (length := shaft.length()) <= 30 * self.scale:
            return []
        across = QPointF(-shaft.dy(), shaft.dx()) / length
        if away is not None and QPointF.dotProduct(self.frame.at(away) - shaft.p1(), across) > 0:
            across = -across
        reach = (abs(across.x()) * size.width() + abs(across.y()) * size.height()) / 2
        along = [shaft.pointAt(share) for share in (0.5, 0.65, 0.35, 0.8, 0.2)]
        aside = [
            across * (side * (reach + gap * self.scale)) for side in (1, -1) for gap in (5, 18)
        ]
        return [spot + step for step in aside for spot in along]

    def font(self, size: float, bold: bool = False) -> QFont:
        return theme.font(size * self.scale, bold)

    def measure(self, text: str, size: float = 13, bold: bool = False) -> QSizeF:
        return laid_out(text, size * self.scale, bold).size()

    def text(
        self,
        at: QPointF,
        text: str,
        color: str,
        size: float = 13,
        align: float = CENTRE,
        bold: bool = False,
    ) -> None:
        """A line of plain text, centred on `at` from top to bottom."""
        self.painter.setFont(self.font(size, bold))
        self.painter.setPen(_ink(color))
        line = laid_out(text, size * self.scale, bold)
        room = line.size()
        self.painter.drawStaticText(at - QPointF(room.width() * align, room.height() / 2), line)

    def label(
        self, middle: QPointF, text: str, color: str, size: float, bold: bool = False
    ) -> Label:
        box = QRectF(QPointF(), self.measure(text, size, bold))
        box.moveCenter(middle)
        return Label(box, text, color, size, bold)

    def write(self, label: Label) -> None:
        # On whole pixels, or the halo and the letters might be rounded apart.
        corner = QPointF(label.box.topLeft().toPoint())
        label = label._replace(box=QRectF(corner, label.box.size()))
        self.halo(label)
        self.text(label.box.center(), label.text, label.color, label.size, bold=label.bold)

    def halo(self, label: Label) -> None:
        """The card's colour round the letters, which keeps lines out of them."""
        look = label.text, label.size * self.scale, label.bold, HALO * self.scale, self.colors.card
        if self.exporting:
            _halo(self.painter, label.box.topLeft(), *look)
        else:
            stamp = _halo_stamp(self.painter.device().devicePixelRatioF(), *look)
            rim = math.ceil(HALO * self.scale)
            self.painter.drawImage(label.box.topLeft() - QPointF(rim, rim), stamp)

    def card(self, box: QRectF, opacity: float = 0.94) -> None:
        self.painter.setPen(QPen(QColor(self.colors.border), self.scale))
        self.painter.setBrush(QColor(theme.wash(self.colors.card, opacity)))
        self.painter.drawRoundedRect(box, 6 * self.scale, 6 * self.scale)

    def markers(self, xy: Floats, label: int, radius: float, hollow: bool = False) -> None:
        reach = radius * (1.2 if label > 1 else 1)
        self._stamp(xy, reach, theme.draw_marker, label, radius * self.scale, self.colors, hollow)

    def rings(self, xy: Floats, radius: float, color: str, width: float) -> None:
        self._stamp(xy, radius + width, _ring, radius * self.scale, color, width * self.scale)

    def _stamp(self, xy: Floats, reach: float, shape: Callable[..., None], *look: object) -> None:
        if not len(xy):
            return
        half = math.ceil(reach * self.scale) + 1
        pixels = self.frame.pixels(xy[self.frame.holds(xy, half)])
        if self.exporting:
            for x, y in pixels.tolist():
                shape(self.painter, QPointF(x, y), *look)
            return
        stamp = _stamp(shape, look, half, self.painter.device().devicePixelRatioF())
        draw = self.painter.drawImage
        for x, y in (pixels.round().astype(int) - half).tolist():
            draw(x, y, stamp)

    @contextmanager
    def inside(self, box: QRectF, frame: Frame) -> Iterator[Canvas]:
        """A canvas for a small plot within this one."""
        self.painter.save()
        self.painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        self.painter.translate(box.topLeft())
        try:
            yield replace(self, frame=frame)
        finally:
            self.painter.restore()


@lru_cache(128)
def _pen(stroke: Stroke, scale: float) -> QPen:
    return QPen(QColor(stroke.color), stroke.width * scale, stroke.style, Qt.PenCapStyle.FlatCap)


@lru_cache(128)
def _ink(color: str) -> QPen:
    return QPen(QColor(color))


@lru_cache(128)
def brush(color: str) -> QBrush:
    """PySide is slow to make a brush or a pen of a colour, and a frame needs dozens."""
    return QBrush(QColor(color))


@lru_cache(256)
def laid_out(text: str, size: float, bold: bool) -> QStaticText:
    line = QStaticText(printable(text))
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(font=theme.font(size, bold))
    return line


def _ring(painter: QPainter, at: QPointF, radius: float, color: str, width: float) -> None:
    painter.setPen(QPen(QColor(color), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)


def _halo(
    painter: QPainter, corner: QPointF, text: str, size: float, bold: bool, reach: float, color: str
) -> None:
    letters, font = QPainterPath(), theme.font(size, bold)
    letters.addText(corner + QPointF(0, round(QFontMetricsF(font).ascent())), font, printable(text))
    pen = QPen(brush(color), 2 * reach, SOLID, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(letters, pen)


@lru_cache(256)
def _halo_stamp(
    ratio: float, text: str, size: float, bold: bool, reach: float, color: str
) -> QImage:
    rim = math.ceil(reach)
    room = laid_out(text, size, bold).size() + QSizeF(2, 2) * rim
    return _image(room, ratio, _halo, QPointF(rim, rim), text, size, bold, reach, color)


@lru_cache(256)
def _stamp(shape: Callable[..., None], look: tuple[object, ...], half: int, ratio: float) -> QImage:
    return _image(QSizeF(2, 2) * half, ratio, shape, QPointF(half, half), *look)


def _image(size: QSizeF, ratio: float, shape: Callable[..., None], *look: object) -> QImage:
    width, height = math.ceil(size.width() * ratio), math.ceil(size.height() * ratio)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape(painter, *look)
    return image
