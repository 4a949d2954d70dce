"""The large view and its status line, painted at any size on an image, an SVG or a PDF."""

import re

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.analysis.outcome import ending
from core.errors import InputError
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.drawing.plot import Plot
from perceptron_gui.panels.grids import exported_grid
from perceptron_gui.panels.growth import GrowthChart, stands_alone
from perceptron_gui.pictures.view import PictureView
from perceptron_gui.plane.view import PlaneView
from perceptron_gui.state.app_state import AppState, Showing
from perceptron_gui.view3d.view import View3D
from perceptron_gui.widgets import theme

SMALLEST, LARGEST = 100, 10_000
SHORT_SIDE, FOOT, MARGIN = 560, 34, 10


def _main_view(state: AppState, colors: theme.Colors) -> Plot:
    views = {
        Showing.PLANE: PlaneView,
        Showing.THIRD_DIMENSION: View3D,
        Showing.PICTURES: PictureView,
    }
    return views[state.showing](state, colors)


class Figure:
    """Laid out at one size and scaled to the one asked for, so type and lines grow with it."""

    def __init__(
        self, state: AppState, size: QSize, bounds: Bounds | None, colors: theme.Colors
    ) -> None:
        sides = size.width(), size.height()
        if not (min(sides) >= SMALLEST and max(sides) <= min(LARGEST, 8 * min(sides))):
            raise InputError(
                f"Width and height must be from {SMALLEST} to {LARGEST:,} pixels, "
                "and neither more than 8 times the other."
            )
        self._state, self._size, self._colors = state, size, colors
        self._page = size * (SHORT_SIDE / min(sides))
        self._view = _main_view(state, colors)
        self._views = [self._view, *([GrowthChart(state, colors)] if stands_alone(state) else [])]
        self._views += filter(None, [exported_grid(state, colors)])
        room = self._page - QSize(2 * MARGIN, MARGIN + FOOT)
        for view in self._views:
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.resize(room.width() // len(self._views), room.height())
            view.show()
            if isinstance(view, PlaneView):
                view.frame_to(bounds)
            for _ in range(2):  # The room for the ticks depends on the room that is left.
                view.getPlotItem().layout.activate()

    def __enter__(self) -> "Figure":
        return self

    def __exit__(self, *_: object) -> None:
        for view in self._views:
            view.hide()
            view.deleteLater()

    def _paint(self, painter: QPainter, width: float) -> None:
        page, answer = self._page, self._state.answer
        moment = answer.moment
        painter.scale(width / page.width(), width / page.width())
        painter.fillRect(
            QRectF(0, 0, page.width() + 1, page.height() + 1), QColor(self._colors.card)
        )
        for place, view in enumerate(self._views):
            whole = QRectF(view.rect())
            view.scene().render(
                painter, whole.translated(MARGIN + place * view.width(), MARGIN), whole
            )
            if view.fault:
                raise view.fault
        if not len(moment.run.points):
            return
        parts = [answer.weights_text(56), answer.counters]
        text = "     ".join(parts + ([ending(moment.run)] if moment.stop else []))
        room = page.width() - 2 * MARGIN
        painter.setFont(
            theme.font(
                min(14, int(14 * room / QFontMetricsF(theme.font(14)).horizontalAdvance(text)))
            )
        )
        painter.setPen(QColor(self._colors.text))
        painter.drawText(
            QRectF(MARGIN, page.height() - FOOT, room, FOOT), Qt.AlignmentFlag.AlignCenter, text
        )

    def image(self) -> QImage:
        image = QImage(self._size, QImage.Format.Format_RGB32)
        image.fill(QColor(self._colors.card))
        with QPainter(image) as painter:
            self._paint(painter, self._size.width())
        return image

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
        generator.setOutputDevice(buffer)
        generator.setResolution(self._view.logicalDpiX())
        generator.setSize(self._size)
        generator.setViewBox(QRect(0, 0, self._page.width(), self._page.height()))
        generator.setTitle("Perceptron Lab")
        generator.setDescription("The points and the perceptron's line")
        with QPainter(generator) as painter:
            self._paint(painter, self._page.width())
        # Qt names the fonts that were wished for, in words that only Qt knows.
        fonts = f"font-family=\"'{QFontInfo(theme.font(14)).family()}', sans-serif\""
        return re.sub(rb'font-family="[^"]*"', fonts.encode(), buffer.data().data())

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(self._view.logicalDpiX())
        points = QSizeF(self._page) * 0.75
        writer.setPageSize(
            QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            self._paint(painter, writer.width())
        return bytes(buffer.data().data())
