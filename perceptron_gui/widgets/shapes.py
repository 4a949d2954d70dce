"""Each class's outline, so that no class is known by its colour alone."""

import math
import string
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform
from PySide6.QtWidgets import QApplication

type _Corners = list[tuple[float, float]]
_LETTERS = string.ascii_uppercase + "abdefghmnqrt23456789" + "ΓΔΘΛΞΠΣΦΨΩαβδεζλμξπσφψω"
"""None looks like another at the same size."""


def _turned(corners: _Corners, degrees: float) -> _Corners:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


def _around(corners: _Corners, times: int) -> _Corners:
    return [corner for k in range(times) for corner in _turned(corners, 360 * k / times)]


_TRIANGLE = [(0, -1.12), (1.1, 0.88), (-1.1, 0.88)]
_PLUS = _around([(-0.4, -1.05), (0.4, -1.05), (0.4, -0.4)], 4)
_HOURGLASS = _around([(-0.95, -0.95), (0.95, -0.95), (0.22, 0)], 2)
_POLYGONS = (
    _TRIANGLE,
    _around([(0, -1.14)], 4),
    _turned(_TRIANGLE, 180),
    _PLUS,
    _around([(0, -1.18), (0.35, -0.48)], 5),
    _turned(_PLUS, 45),
    _HOURGLASS,
    _turned(_HOURGLASS, 90),
)
SHAPED = 2 + len(_POLYGONS)
"""So many classes have shapes, after which the eleventh is a K, the twelfth an L, and so on."""


@cache
def shape(label: int) -> QPainterPath:
    """About the origin, with a radius of about 1."""
    path = QPainterPath()
    if label == 0:
        path.addRect(QRectF(-0.9, -0.9, 1.8, 1.8))
    elif label == 1:
        path.addEllipse(QPointF(), 1, 1)
    elif label < SHAPED:
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in _POLYGONS[label - 2]]))
        path.closeSubpath()
    else:
        font = QApplication.font()
        font.setPixelSize(64)
        font.setBold(True)
        path.addText(0, 0, font, _LETTERS[label % len(_LETTERS)])
        box = path.boundingRect()
        scale = 2.1 / max(box.width(), box.height(), 1)
        return QTransform.fromScale(scale, scale).map(path.translated(-box.center()))
    return path
