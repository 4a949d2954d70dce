"""The base of the small charts, which are made of pyqtgraph's items."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, SignalInstance
from PySide6.QtGui import QBrush, QColor, QPen, QShowEvent, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsLineItem, QGraphicsRectItem

import pyqtgraph as pg  # isort: skip (after PySide6, or it would look for PyQt)

from core.arrays import Floats, Labels
from perceptron_gui.drawing.canvas import Stroke, printable
from perceptron_gui.drawing.frame import Frame
from perceptron_gui.drawing.plot import CACHED, UNCACHED, Plot, Sizes
from perceptron_gui.widgets import shapes, theme

CLIPS = QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape


class Chart(Plot):
    """A subclass says what it shows in `subject`, and adds the items for that in `build`.

    Items are built again only when the subject or the look changes. What moves with the cursor
    is moved in `follow_cursor`, which must be quick.
    """

    ZOOMS = False
    SIZES = Sizes(ticks=11, titles=11, gaps=(44, 20), foot=31, side=23, digit=7, least_digits=2)

    def __init__(self, name: str, colors: theme.Colors | None = None) -> None:
        super().__init__(name, colors)
        self._items: list[QGraphicsItem] = []
        self._built: object = None
        self.setInteractive(False)
        self.setMouseTracking(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.box.setFlag(CLIPS, False)  # A line along an edge keeps its whole width.
        self.axes["bottom"].setStyle(hideOverlappingLabels=30)
        self.getPlotItem().layout.setContentsMargins(0, 7, 10, 0)

    def subject(self) -> object:
        raise NotImplementedError

    def build(self) -> None:
        raise NotImplementedError

    def follow_cursor(self) -> None:
        pass

    def follow(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        if (wanted := (self.subject(), self.colors, self.type_scale)) != self._built:
            self._built = wanted
            while self._items:
                self.scene().removeItem(self._items.pop())
            self.build()
        self.follow_cursor()

    # Items

    def add[Item: QGraphicsItem](self, item: Item, within: QGraphicsItem | None = None) -> Item:
        item.setParentItem(within or self.box.childGroup)
        item.setCacheMode(CACHED)
        self._items.append(item)
        return item

    def add_line(
        self,
        x: Floats,
        y: Floats,
        stroke: Stroke,
        fill: str = "",
        within: QGraphicsItem | None = None,
        smooth: bool = True,
    ) -> pg.PlotCurveItem:
        """With a `fill`, the area down to 0 has that colour."""
        under = {"fillLevel": 0, "brush": QColor(fill)} if fill else {}
        line = pg.PlotCurveItem(x, y, pen=self._pen(stroke), antialias=smooth, **under)
        return self.add(line, within)

    def add_stairs(
        self,
        edges: Floats,
        least: Floats,
        most: Floats,
        stroke: Stroke,
        fill: str = "",
        within: QGraphicsItem | None = None,
    ) -> None:
        """Between each edge and the next, a band from the least value to the most."""
        x, ranged = edges.repeat(2)[1:-1], bool((least != most).any())
        stroke = stroke._replace(width=min(stroke.width, 1.4)) if ranged else stroke
        low = self.add_line(x, least.repeat(2), stroke, fill, within, smooth=False)
        if ranged:
            high = self.add_line(x, most.repeat(2), stroke, "", within, smooth=False)
            self.add(pg.FillBetweenItem(low, high, QColor(theme.wash(stroke.color, 0.35))), within)

    def add_bars(self, edges: Floats, heights: Floats, color: str) -> None:
        gap = self._pen(Stroke(self.colors.card))
        bars = pg.BarGraphItem(
            x0=edges[:-1], x1=edges[1:], height=heights, brush=QColor(color), pen=gap
        )
        self.add(bars)

    def add_points(self, xy: Floats, labels: Labels, radius: float) -> None:
        """In the order given, so that one class need not lie all on top."""
        brushes = {label: QBrush(QColor(self.colors.of_class(label))) for label in set(labels)}
        half = QTransform.fromScale(0.5, 0.5)
        symbols = {label: half.map(shapes.shape(int(label))) for label in brushes}
        points = pg.ScatterPlotItem(
            pos=xy,
            symbol=[symbols[label] for label in labels],
            size=2 * radius * self.type_scale,
            brush=[brushes[label] for label in labels],
            pen=self._pen(Stroke(self.colors.card, radius / 8)),
        )
        self.add(points)

    def add_upright(self, x: float, stroke: Stroke) -> QGraphicsItem:
        """A line from the bottom of the chart to the top, which `setX` moves."""
        line = QGraphicsLineItem(0, self.frame.bottom, 0, self.frame.top)
        line.setPen(self._pen(stroke))
        line.setX(x)
        self.add(line).setCacheMode(UNCACHED)
        return line

    def add_note(self, x: float, text: str, color: str) -> None:
        """At the top of the chart, and to the left of `x`."""
        note = pg.TextItem(printable(text), color, anchor=(1, 0.3))
        note.setFont(theme.font(self.SIZES.ticks * self.type_scale))
        note.setPos(x, self.frame.top)
        self.add(note)

    def add_clip(self) -> "Clip":
        clip = self.add(Clip(self.frame))
        clip.setCacheMode(UNCACHED)
        return clip

    def _pen(self, stroke: Stroke) -> QPen:
        scale = self.type_scale * self.devicePixelRatioF()  # Its width is in the screen's pixels.
        width = stroke.width * (scale if stroke.width > 1 else 1)  # Hairlines are quick.
        pen: QPen = pg.mkPen(QColor(stroke.color), width=width, style=stroke.style)
        return pen

    # Events

    def sizeHint(self) -> QSize:
        return QSize(200, 115)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 58)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.refresh()


class Clip(QGraphicsRectItem):
    """The items within it are seen only so far from the left."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self._frame = frame
        self.setFlag(CLIPS)
        self.setPen(Qt.PenStyle.NoPen)

    def show_until(self, x: float) -> None:
        left, _, bottom, top = self._frame.bounds
        spare = (top - bottom) / 10
        self.setRect(QRectF(left, bottom - spare, x - left, top - bottom + 2 * spare))
