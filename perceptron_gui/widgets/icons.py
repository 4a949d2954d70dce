"""Icons in the colours of the theme."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from perceptron_gui.widgets import theme

_SIZES = (20, 40, 100)


def _blank(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


@cache
def icon(name: str, color: str = "") -> QIcon:
    drawing = files("assets").joinpath("icons", f"{name}.svg").read_bytes()
    renderer, made = QSvgRenderer(drawing.replace(b"currentColor", color.encode())), QIcon()
    for size in _SIZES:
        with QPainter(image := _blank(size)) as painter:
            renderer.render(painter)
        made.addPixmap(QPixmap.fromImage(image))
    return made


@cache
def marker(label: int, colors: theme.Colors) -> QIcon:
    made = QIcon()
    for size in _SIZES:
        with QPainter(image := _blank(size)) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            theme.draw_marker(
                painter,
                QPointF(size / 2, size / 2),
                label,
                size * (0.45 if label < 2 else 0.42),
                colors,
            )
        made.addPixmap(QPixmap.fromImage(image))
    return made
