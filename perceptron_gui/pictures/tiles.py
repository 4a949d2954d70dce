"""One picture with its title, and fitting several of them into a box."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage

from core.arrays import Floats
from core.data.points import NO_CLASS
from perceptron_gui.drawing.canvas import LEFT, Canvas, Stroke
from perceptron_gui.widgets import theme

TITLE, GAP = 22, 10
"""Pixels above each picture, and between two."""
SHADES = 255
LEAST_TYPE = 10
"""Pixels on the screen, whatever the scale: words are cut only below this."""
EXPORTED_SIDE = 600
"""Viewers of SVG and PDF would blur an image that they enlarge much."""


def grid(
    box: QRectF,
    shape: tuple[int, int],
    count: int,
    scale: float,
    gap: float = GAP,
    columns: int = 0,
) -> list[QRectF]:
    """Places for so many pictures of this shape, as large as the box allows."""
    (height, width), title, gap = shape, TITLE * scale, gap * scale

    def cell(across: int) -> float:
        down = math.ceil(count / across)
        wide = (box.width() - gap * (across - 1)) / across / width
        return max(min(wide, (box.height() / down - title) / height), 0.1)

    across = columns or max(range(1, count + 1), key=cell)
    side = cell(across)
    size = QSizeF(width, height) * (math.floor(side) if side > 6 else side)
    step = QSizeF(size.width() + gap, size.height() + title)
    left = box.center().x() - (across * step.width() - gap) / 2
    return [
        QRectF(
            QPointF(
                round(left + k % across * step.width()),
                round(box.top() + title + k // across * step.height()),
            ),
            size,
        )
        for k in range(count)
    ]


@lru_cache(8)
def _shades(*stops: str) -> list[int]:
    colors = np.array([QColor(stop).getRgb() for stop in stops])
    places, known = np.linspace(0, 1, SHADES), np.linspace(0, 1, len(stops))
    channels = [np.interp(places, known, values).round().astype(int) for values in colors.T]
    return [QColor(*color).rgb() for color in np.transpose(channels).tolist()]


def _draw(canvas: Canvas, box: QRectF, shares: Floats, *stops: str) -> None:
    indices = np.rint(shares.clip(0, 1) * (SHADES - 1)).astype(np.uint8)
    if canvas.exporting:
        times = math.ceil(EXPORTED_SIDE / max(indices.shape))
        indices = indices.repeat(times, 0).repeat(times, 1)
    height, width = indices.shape
    image = QImage(data := indices.tobytes(), width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_shades(*stops))
    canvas.painter.drawImage(box, image.convertToFormat(QImage.Format.Format_RGB32))
    del data  # The image only borrows it.
    draw_edge(canvas, box, Stroke(canvas.colors.border))


def draw_ink(canvas: Canvas, box: QRectF, darkness: Floats) -> None:
    _draw(canvas, box, darkness, canvas.colors.window, canvas.colors.text)


def draw_signed(canvas: Canvas, box: QRectF, values: Floats, largest: float) -> None:
    colors, shares = canvas.colors, 0.5 + 0.5 * values / (largest or 1)
    _draw(canvas, box, shares, colors.negative, colors.card, colors.positive)


def draw_edge(canvas: Canvas, box: QRectF, stroke: Stroke) -> None:
    """Just outside the box, so that it hides no pixel."""
    out = stroke.width * canvas.scale / 2
    painter = canvas.outline(stroke)
    painter.setRenderHint(painter.RenderHint.Antialiasing, canvas.exporting)
    painter.drawRect(box.adjusted(-out, -out, out, out))
    painter.setRenderHint(painter.RenderHint.Antialiasing)


def draw_words(
    canvas: Canvas,
    at: QPointF,
    room: float,
    text: str,
    label: int = NO_CLASS,
    color: str = "",
    size: float = 13,
) -> None:
    """Centred, shrunk or cut to the room, and after the marker of their class if they have one."""
    marker = 1.25 * size * canvas.scale * (label != NO_CLASS)
    share = (room - marker) / max(canvas.measure(text, size).width(), 1)
    if share < 1:
        size = max(math.floor(size * share * canvas.scale), LEAST_TYPE) / canvas.scale
    if canvas.measure(text, size).width() > room - marker:
        metrics = QFontMetricsF(canvas.font(size))
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room - marker)
    start = at - QPointF((canvas.measure(text, size).width() + marker) / 2, 0)
    if marker:
        centre = start + QPointF(0.35 * marker, 0)
        theme.draw_marker(canvas.painter, centre, label, 0.33 * marker, canvas.colors)
    canvas.text(start + QPointF(marker, 0), text, color or canvas.colors.text, size, LEFT)


def draw_title(
    canvas: Canvas, box: QRectF, text: str, label: int = NO_CLASS, color: str = "", gap: float = GAP
) -> None:
    at = QPointF(box.center().x(), box.top() - 0.52 * TITLE * canvas.scale)
    draw_words(canvas, at, box.width() + 0.9 * gap * canvas.scale, text, label, color)
