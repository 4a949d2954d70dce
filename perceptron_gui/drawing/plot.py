"""A pyqtgraph plot with our look, whose contents are painted in layers."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QNativeGestureEvent, QPainter, QPixmapCache, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from perceptron_gui.drawing import zooming
from perceptron_gui.drawing.axis import Axis
from perceptron_gui.drawing.canvas import Canvas, Stroke
from perceptron_gui.drawing.frame import Bounds, Frame
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import scale_of

CACHED, UNCACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache
CACHE_KB = 256 * 1024
"""Qt's default of 10 MB cannot hold one cached layer on a screen of double density."""


class Sizes(NamedTuple):
    """Of a plot's axes, in pixels at the usual size of type."""

    ticks: float = 12
    titles: float = 13
    gaps: tuple[float, float] = 48, 40
    """The least room between ticks, across and up."""
    foot: float = 40
    side: float = 30
    """The left axis is this wide, and wider by a `digit` for each of its ticks' characters."""
    digit: float = 8
    least_digits: int = 4


class Layer(QGraphicsRectItem):
    def __init__(self, plot: "Plot", draw: Callable[[Canvas], None]) -> None:
        super().__init__(plot.box)
        self._plot, self._draw = plot, draw
        self.setPen(Qt.PenStyle.NoPen)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, /, widget: QWidget | None = None
    ) -> None:
        plot = self._plot
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(Canvas(painter, plot.frame, plot.colors, plot.type_scale, plot.exporting))
        except Exception as error:  # Raised through Qt's painting, it would crash the process.
            plot.fault = error
            if not plot.exporting:
                sys.excepthook(type(error), error, error.__traceback__)
        finally:
            painter.restore()


class Plot(pg.PlotWidget):  # type: ignore[misc]
    SIZES = Sizes()
    ZOOMS = True
    """Whether scrolling and pinching zoom it."""
    reframed = Signal()
    _ready = False

    def __init__(self, name: str, colors: theme.Colors | None = None) -> None:
        """With colours of its own, the plot is for an export."""
        self.axes = {side: Axis(side) for side in ("left", "bottom")}
        super().__init__(enableMenu=False, axisItems=self.axes)
        self._own_colors, self.exporting = colors, colors is not None
        self.fault: Exception | None = None
        self._layers: list[Layer] = []
        self._titles = ("", "")
        self._wanted: tuple[Bounds, bool] = ((0, 1, 0, 1), False)
        self.frame = Frame(0, 1, 0, 1, 1, 1)
        self.setAccessibleName(name)
        self.box = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.sigResized.connect(self._reframe)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 6, 2, 0)  # Half of a number at the top.
        for axis in self.axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setCacheMode(UNCACHED if self.exporting else CACHED)
        self._ready = True
        self._restyle()

    @property
    def colors(self) -> theme.Colors:
        return self._own_colors or theme.colors()

    @property
    def type_scale(self) -> float:
        return scale_of(self)

    def add_layer(self, draw: Callable[[Canvas], None], cached: bool = False) -> Layer:
        """A cached layer is painted again only when it is told to update, or the view moves."""
        QPixmapCache.setCacheLimit(CACHE_KB)
        layer = Layer(self, draw)
        layer.setRect(QRectF(0, 0, self.frame.width, self.frame.height))
        layer.setCacheMode(CACHED if cached and not self.exporting else UNCACHED)
        self._layers.append(layer)
        return layer

    def set_titles(self, across: str, up: str) -> None:
        """An axis without a title has no ticks either."""
        if (across, up) != self._titles:
            self._titles = across, up
            self._restyle()

    def show_bounds(self, bounds: Bounds, equal: bool = False) -> None:
        """Keep these bounds in view; with `equal`, at one scale on both axes."""
        self._wanted = bounds, equal
        self._reframe()

    def pixel_of(self, position: QPointF) -> QPointF:
        """A mouse position, counted from the corner of the plotting area."""
        return QPointF(position - self.box.scenePos())

    def pan(self, start: Frame, by: QPointF) -> None:
        left, top = start.spot(-by)
        bounds = left, left + start.right - start.left, top - (start.top - start.bottom), top
        self.show_bounds(bounds, self._wanted[1])

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        frame = self.frame
        x, y = frame.spot(QPointF(frame.width, frame.height) / 2 if pixel is None else pixel)
        left, right = (x + (edge - x) / factor for edge in (frame.left, frame.right))
        bottom, top = (y + (edge - y) / factor for edge in (frame.bottom, frame.top))
        spans = (right - left, abs(x)), (top - bottom, abs(y))
        if all(max(size * 1e-11, 1e-150) < span < 1e104 for span, size in spans):
            self.show_bounds((left, right, bottom, top), self._wanted[1])

    def draw_grid(self, canvas: Canvas) -> None:
        frame, painter = canvas.frame, canvas.painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.exporting)
        for side, normal, low, high, size in (
            ("bottom", (1, 0), frame.left, frame.right, frame.width),
            ("left", (0, 1), frame.bottom, frame.top, frame.height),
        ):
            titled = self._titles[side == "left"]
            for _, ticks in self.axes[side].tickValues(low, high, size) if titled else [(0, [0])]:
                for tick in ticks:
                    strength = 0.22 if abs(tick) < (high - low) * 1e-9 else 0.07
                    canvas.straight(
                        (*normal, -tick), Stroke(theme.wash(canvas.colors.text, strength))
                    )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self.ZOOMS)
        if self.ZOOMS:
            self.zoom(zooming.scrolled(event), self.pixel_of(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if self.ZOOMS and isinstance(event, QNativeGestureEvent):
            self.zoom(zooming.pinched(event), self.pixel_of(event.position()))
            return True
        return bool(super().viewportEvent(event))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._ready and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._restyle()

    def _restyle(self) -> None:
        sizes, scale = self.SIZES, self.type_scale
        self.setBackgroundBrush(QColor(self.colors.card))
        for side, title, gap in zip(("bottom", "left"), self._titles, sizes.gaps, strict=True):
            self.axes[side].gap = gap * scale
            self.axes[side].restyle(title, self.colors, sizes.ticks * scale, sizes.titles * scale)
        self.axes["bottom"].setHeight(sizes.foot * scale)
        self._reframe()

    def _reframe(self) -> None:
        bounds, equal = self._wanted
        size = max(self.box.width(), 1), max(self.box.height(), 1)
        self.frame = frame = Frame.equal(bounds, *size) if equal else Frame(*bounds, *size)
        self.box.setRange(xRange=frame.bounds[:2], yRange=frame.bounds[2:], padding=0)
        self._make_room_for_ticks()
        for layer in self._layers:
            layer.setRect(QRectF(0, 0, *size))
            layer.update()
        self.reframed.emit()

    def _make_room_for_ticks(self) -> None:
        frame, axis, sizes = self.frame, self.axes["left"], self.SIZES
        longest = max(
            (
                len(text)
                for spacing, ticks in axis.tickValues(frame.bottom, frame.top, frame.height)
                for text in axis.tickStrings(ticks, 1, spacing)
            ),
            default=0,
        )
        # The width only grows between whole steps, so that the plot does not shake in a pan.
        digits = max(longest + longest % 2, sizes.least_digits)
        width = (sizes.side + sizes.digit * digits) * self.type_scale if self._titles[1] else 8
        if axis.fixedWidth != width:
            axis.setWidth(width)


class BarePlot(Plot):
    """Without axes: the layers have the whole widget."""

    def __init__(self, name: str, colors: theme.Colors | None = None) -> None:
        super().__init__(name, colors)
        for side in self.axes:
            self.getPlotItem().hideAxis(side)

    def _restyle(self) -> None:
        self.setBackgroundBrush(QColor(self.colors.card))
        self._reframe()

    def _make_room_for_ticks(self) -> None:
        pass
