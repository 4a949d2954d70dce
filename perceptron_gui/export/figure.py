"""The large view and its status line, painted at any size on an image, an SVG or a PDF."""

import re

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.errors import InputError
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.drawing.frame import Bounds, Frame
from perceptron_gui.drawing.plot import Plot
from perceptron_gui.export import foot
from perceptron_gui.panels.charts.grids import exported_grid
from perceptron_gui.panels.charts.growth import GrowthChart, stands_alone
from perceptron_gui.pictures.view import PictureView
from perceptron_gui.plane.view import PlaneView
from perceptron_gui.state.app_state import AppState, Showing
from perceptron_gui.view3d.view import View3D
from perceptron_gui.widgets import theme

SMALLEST, LARGEST = 100, 10_000
PDF_SIDE = 420
"""The shorter one, in points."""
LAYOUT = QSize(460, 322)
"""The least room of a layout. In print at half a page's width, the smallest type is about 7 pt."""
MARGIN, MOST_FOOT_ROWS = 6, 6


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
        self._view = _main_view(state, colors)
        self._views = [self._view, *([GrowthChart(state, colors)] if stands_alone(state) else [])]
        self._views += filter(None, [exported_grid(state, colors)])
        # Views side by side make a figure for the whole width of a page.
        wide = LAYOUT.width() * max(0.9 * len(self._views), 1)
        self._page = size * max(wide / size.width(), LAYOUT.height() / size.height())
        self._lay_out(bounds, 2)
        if isinstance(view := self._view, PlaneView | View3D):
            view.in_print = True
            view.grab()  # It finds its legend's entries as it draws.
            view.in_print = len(self._foot()) <= MOST_FOOT_ROWS
        self._lay_out(bounds, len(self._foot()))

    def _lay_out(self, bounds: Bounds | None, foot_rows: int) -> None:
        room = self._page - QSize(2 * MARGIN, 2 * MARGIN + foot_rows * foot.PITCH)
        for view in self._views:
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.resize(room.width() // len(self._views), room.height())
            view.show()
            if isinstance(view, PlaneView):
                view.frame_to(bounds)
            for _ in range(2):  # The room for the ticks depends on the room that is left.
                view.getPlotItem().layout.activate()

    def _foot(self) -> list[list[foot.Item]]:
        """The legend is there too, unless it is so long that the plane would be lost."""
        view, room = self._view, self._page.width() - 2 * MARGIN
        legend = view.entries if isinstance(view, PlaneView | View3D) and view.in_print else []
        return foot.in_rows(legend, room) + foot.in_rows(foot.status(self._state.answer), room)

    def __enter__(self) -> "Figure":
        return self

    def __exit__(self, *_: object) -> None:
        for view in self._views:
            view.hide()
            view.deleteLater()

    def _paint(self, painter: QPainter, width: float) -> None:
        page = self._page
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
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        frame = Frame(0, 1, 0, 1, page.width(), page.height())
        canvas = Canvas(painter, frame, self._colors, exporting=True)
        foot.draw_rows(canvas, self._foot(), MARGIN + self._view.height() + 2)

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
        points = QSizeF(self._page) * (PDF_SIDE / min(self._page.width(), self._page.height()))
        writer.setPageSize(
            QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            self._paint(painter, writer.width())
        return bytes(buffer.data().data())
