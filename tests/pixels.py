"""Reads back what a widget has drawn: its colours, shapes and words."""

from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPaintEngine, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QWidget
from scipy import ndimage


def rgb(color):
    return np.array(QColor(color).getRgb()[:3]) if isinstance(color, str) else color


def blend(color, opacity, under):
    """What a see-through colour looks like on another."""
    return opacity * rgb(color) + (1 - opacity) * rgb(under)


@dataclass(frozen=True)
class Picture:
    """Spots are in a plot's own coordinates, and in pixels for any other widget."""

    colors: np.ndarray
    origin: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, widget):
        origin, scale = np.zeros(2), np.ones(2)
        if isinstance(widget, QGraphicsView):  # By pyqtgraph's mapping, so that it checks ours.
            to_scene = widget.getPlotItem().getViewBox().mapViewToScene
            origin, one = (np.array(to_scene(QPointF(k, k)).toTuple()) for k in (0, 1))
            scale, widget = one - origin, widget.viewport()
        image = widget.grab().toImage().scaled(widget.size())
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        colors = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
        return cls(colors[..., :3].astype(np.int16), origin, scale)

    def pixel(self, spot):
        return self.origin + self.scale * np.array(spot, float)

    def spot(self, pixel):
        return (np.array(pixel, float) - self.origin) / self.scale

    def part(self, box):
        """What lies within a QRectF of pixels, with its own pixels as its spots."""
        left, top, right, bottom = box.toRect().getCoords()
        colors = self.colors[max(top, 0) : bottom + 1, max(left, 0) : right + 1]
        return Picture(colors, np.zeros(2), np.ones(2))

    def mask(self, color, slack=12):
        return np.abs(self.colors - rgb(color)).max(axis=2) <= slack

    def where(self, color, slack=12):
        """The spots of all the pixels of a colour."""
        return self.spot(np.argwhere(self.mask(color, slack))[:, ::-1] + 0.5)

    def patches(self, color, slack=12, least=8):
        """Each connected patch of a colour as its lowest and highest spot, from left to right."""
        numbered, _ = ndimage.label(self.mask(color, slack))
        boxes = [
            np.sort(self.spot([(across.start, down.start), (across.stop, down.stop)]), axis=0)
            for down, across in ndimage.find_objects(numbered)
            if np.count_nonzero(numbered[down, across]) >= least
        ]
        return np.array(sorted(boxes, key=lambda box: box[0, 0])).reshape(-1, 2, 2)

    def hits(self, color, pixels, reach=1, slack=12):
        """For each pixel, whether the colour is within reach of it."""
        shifts = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        near = np.floor(pixels).astype(int)[..., None, :] + shifts
        height, width, _ = self.colors.shape
        seen = self.colors[near[..., 1].clip(0, height - 1), near[..., 0].clip(0, width - 1)]
        return (np.abs(seen - rgb(color)).max(axis=-1) <= slack).any(axis=-1)

    def has(self, color, spot, reach=1, slack=12):
        return bool(self.hits(color, self.pixel(spot), reach, slack))

    def share(self, color, spots, slack=40):
        """The share of the spots at which a stroke of this colour passes."""
        return self.hits(color, self.pixel(spots), slack=slack).mean()

    def along(self, color, start, end, slack=40):
        return self.share(color, np.linspace(start, end, 100), slack)

    def on_line(self, color, weights, slack=40):
        """The share of ax + by + c = 0 that has the colour, away from the picture's edges."""
        a, b, c = map(float, weights)
        size = np.array(self.colors.shape[1::-1])
        low, high = np.sort(self.spot([size * 0.2, size * 0.85]), axis=0)
        x, y = np.linspace(low, high, 200).T
        steep = abs(a / self.scale[0]) > abs(b / self.scale[1])
        spots = np.column_stack([-(b * y + c) / a, y] if steep else [x, -(a * x + c) / b])
        spots = spots[((spots >= low) & (spots <= high)).all(axis=1)]
        assert len(spots), "the line is out of view"
        return self.share(color, spots, slack)

    def ringed(self, color, spots, slack=45):
        """Those of the spots that have a ring of this colour around them."""
        turns = np.linspace(0, 2 * np.pi, 36, endpoint=False)
        rings = np.arange(4, 22)[:, None, None] * np.column_stack([np.cos(turns), np.sin(turns)])
        return {
            tuple(spot)
            for spot in spots
            if self.hits(color, self.pixel(spot) + rings, slack=slack).mean(axis=1).max() > 0.7
        }

    def has_arrow(self, color, start, end):
        """Whether a shaft joins the spots, and is wider near the end than near the start."""
        tail, tip = self.pixel(start), self.pixel(end)
        along = (tip - tail) / np.hypot(*(tip - tail))
        steps = np.mgrid[5:11:0.5, -4:4.1:0.5].reshape(2, -1).T @ [along, along[::-1] * (1, -1)]
        head, foot = (self.hits(color, at, 0, 40).sum() for at in (tip - steps, tail + steps))
        return self.along(color, start, end) > 0.7 and head > 1.5 * foot


@dataclass(frozen=True)
class Word:
    """A run of text on one line, with its box in pixels and the size of its type."""

    text: str
    box: QRectF
    size: int

    @property
    def centre(self):
        return np.array(self.box.center().toTuple())


class _TextRecorder(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.words, self._end = [], QPointF(-9, -9)

    def drawTextItem(self, at, item):
        to_device, text = self.painter().deviceTransform(), item.text()
        box = QRectF(at.x(), at.y() - item.ascent(), item.width(), item.ascent() + item.descent())
        word = Word(text, to_device.mapRect(box), item.font().pixelSize())
        # Qt begins a new item wherever the colour or the font changes.
        if (to_device.map(at) - self._end).manhattanLength() < 1:
            last = self.words.pop()
            word = replace(last, text=last.text + text, box=last.box.united(word.box))
        self.words.append(word)
        self._end = to_device.map(at + QPointF(item.width(), 0))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = updateState = drawPath = drawPolygon = drawPixmap = drawImage = _ignore
    drawRects = drawLines = drawEllipse = drawPoints = drawTiledPixmap = _ignore


class _TextDevice(QPaintDevice):
    def __init__(self, like):
        super().__init__()
        self._like, self.recorder = like, _TextRecorder()

    def paintEngine(self):
        return self.recorder

    def metric(self, metric):
        return self._like.metric(metric)


@contextmanager
def uncached(widget):
    """A cached item would arrive as an image, and not be painted anew."""
    items = widget.scene().items() if isinstance(widget, QGraphicsView) else []
    modes = [item.cacheMode() for item in items]
    for item in items:
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    yield
    for item, mode in zip(items, modes, strict=True):
        item.setCacheMode(mode)


def words(widget, picture=None):
    """The text that a widget paints and that leaves ink on the screen, in the order painted."""
    picture = picture or Picture.of(widget)
    device = _TextDevice(QImage(widget.size(), QImage.Format.Format_RGB32))
    with uncached(widget), QPainter(device) as painter:
        is_plot = isinstance(widget, QGraphicsView)
        widget.render(painter) if is_plot else widget.render(painter, QPoint())
    return [
        replace(word, text=" ".join(word.text.split()))
        for word in device.recorder.words
        if (ink := picture.part(word.box).colors).size and np.ptp(ink, axis=(0, 1)).max() > 30
    ]


def texts(widget):
    return [word.text for word in words(widget)]


def lines_of(widget):
    """The painted text as rows from top to bottom, each from left to right."""
    rows = []
    for word in sorted(words(widget), key=lambda word: word.centre[1]):
        if not rows or word.centre[1] - rows[-1][0].centre[1] > 5:
            rows.append([])
        rows[-1].append(word)
    return [[word.text for word in sorted(row, key=lambda word: word.centre[0])] for row in rows]


def named(within, name):
    """The innermost visible widget that a screen reader knows by this name."""
    found = [w for w in within.findChildren(QWidget) if w.accessibleName() == name]
    return [widget for widget in found if widget.isVisible()][-1]
