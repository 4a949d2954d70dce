"""Finds what is clipped, cut short, crossed or covered in the window."""

import re
from collections import Counter
from contextlib import ExitStack
from itertools import combinations
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QGraphicsView, QLabel
from scipy import ndimage

from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.plane.painting.markers import MOST_NAMED, radius_for
from perceptron_gui.widgets.parts import Drawing
from tests.pixels import Picture, uncached, words

PLAIN = 70
"""The most that a colour may vary behind a word. A line of the grid is fainter."""


def faults_of(app, part=None):
    """In the whole window, or in a part of it."""
    part = part or app.window
    faults = [*_of_controls(app.window, part)]
    for widget in part.findChildren(Drawing) + part.findChildren(QGraphicsView):
        if widget.isVisible():
            picture = Picture.of(widget)
            written = words(widget, picture)
            faults += [*_clipped(widget, written), *_crossed(widget, picture, written)]
            if widget is app.plane:
                faults += _of_plane(app, written)
    return faults


def _is_cut_short(text):
    """A long vector or sum has an ellipsis on purpose, and so has a range such as h₁…h₄."""
    return "…" in re.sub(r", …\)|\+ … \+|(?<=[₀-₉])…(?=\w[₀-₉])", "", text)


def _of_controls(window, part):
    """A tab may scroll. The caption and the cards of a projector may not."""
    for widget in part.findChildren(QLabel) + part.findChildren(QAbstractButton):
        if widget.isVisible() and (text := widget.text()).strip():
            is_label = isinstance(widget, QLabel)
            short = (
                widget.heightForWidth(widget.width()) > widget.height()
                if is_label and widget.wordWrap()
                else widget.fontMetrics().horizontalAdvance(text) > widget.width()
                and (is_label or widget.icon().isNull())
            )
            short |= widget.fontMetrics().height() > widget.height()
            place = QRect(widget.mapTo(window, QPoint()), widget.size())
            if short or not (window.rect().contains(place) or window.tabs.isAncestorOf(widget)):
                yield f"{text} is clipped"
            # The status line lists as many classes' weights as it has room for.
            if is_label and _is_cut_short(text) and widget.objectName() != "weights":
                yield f"{text} is cut short"
    for area in part.findChildren(QAbstractScrollArea):
        if area.verticalScrollBar().isVisible() and not window.tabs.isAncestorOf(area):
            yield f"{area.accessibleName()} scrolls"


def _ink(word):
    """A word's box is larger than its ink."""
    spare = 0.22 * word.box.height()
    return word.box.adjusted(1, spare, -1, -spare)


def _clipped(widget, written):
    whole = QRectF(widget.rect()).adjusted(-1, 0, 1, 0)
    for word in written:
        if _is_cut_short(word.text):
            yield f"{word.text} is cut short"
        if not whole.contains(_ink(word)):
            yield f"{word.text} is clipped"
    for one, other in combinations(written, 2):
        if _ink(one).intersects(_ink(other)):
            yield f"{one.text} on {other.text}"


def _repainted(widget, *left_out):
    """Without its words, and without these methods of the canvas."""
    with uncached(widget), ExitStack() as without:
        for name in ("drawText", "drawStaticText"):
            without.enter_context(patch.object(QPainter, name, lambda *_: None))
        for name in left_out:
            without.enter_context(patch.object(Canvas, name))
        return Picture.of(widget)


def _crossed(widget, picture, written):
    """Without its words, a picture is plain wherever their letters were."""
    bare = _repainted(widget)
    if isinstance(widget, Chart):
        hidden = _repainted(widget, "card", "halo").colors - bare.colors
        if np.abs(hidden).max() > PLAIN:
            yield f"words cover a curve of {widget.accessibleName()}"
    for word in written:
        behind = bare.part(word.box).colors
        letters = np.abs(picture.part(word.box).colors - behind).max(axis=2) > 40
        near = behind[ndimage.binary_dilation(letters)]
        if len(near) and np.ptp(near, axis=0).max() > PLAIN:
            yield f"{word.text} is crossed"


def _of_plane(app, written):
    plane, answer = app.plane, app.state.answer
    corner = plane.box.scenePos()
    area = QRectF(corner, plane.box.size())
    pixels = np.array([app.pixel(*spot).toTuple() for spot in plane.projection.xy])
    written = [word for word in written if area.contains(word.box.center())]
    if answer.run.dual:  # A point's α is written inside its marker.
        written = [word for word in written if np.abs(pixels - word.centre).max(axis=1).min() > 3]
    cards = {"legend": plane.legend, "inset": plane.inset.box, "hint": plane.hint_box}
    cards = {name: box.translated(corner) for name, box in cards.items() if box}
    loose = [w for w in written if not any(box.contains(w.box) for box in cards.values())]
    boxes = [*cards.items(), *((word.text, word.box.adjusted(1, 3, -1, -3)) for word in loose)]
    for (first, one), (second, other) in combinations(boxes, 2):
        if one.intersects(other):
            yield f"{first} on {second}"
    radius = radius_for(len(pixels)) * plane.type_scale
    for name, box in boxes:
        reach = np.array(box.size().toTuple()) / 2 + radius
        if (np.abs(pixels - box.center().toTuple()) < reach).all(axis=1).any():
            yield f"{name} on a point"
    if len(rows := answer.dataset.points.rows.tolist()) <= MOST_NAMED:
        names = ", ".join(answer.dataset.name(row) or str(k) for k, row in enumerate(rows, 1))
        seen = Counter(part for word in loose for part in word.text.split(", "))
        yield from (f"{name} is not named" for name in Counter(names.split(", ")) - seen)
    for name, box in cards.items():
        ends = np.array([plane.frame.spot(at - corner) for at in _corners(box)])
        if "best" in app.state.display.show.overlays and answer.best:
            scores = answer.best.classifier.scores(ends)
            if scores.min() < 1 and scores.max() > -1:
                yield f"{name} on the band"
        if plane.projection.inputs == 2 and not plane.shown_line.by_class:
            scores = plane.shown_line.scores(ends)
            if scores.min() < 0 < scores.max():
                yield f"{name} on the line"


def _corners(box):
    return box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()
