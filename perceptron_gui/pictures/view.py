"""The pictures of a moment. The window adds drawing to them; exports use them as they are."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.analysis.pictures import Picture, Pictures
from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.pixels import Pen
from core.data.points import NEGATIVE, NO_CLASS, POSITIVE
from core.learners.common.notation import class_text
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import LEFT, RIGHT, Canvas, Stroke
from perceptron_gui.drawing.plot import BarePlot
from perceptron_gui.pictures import tiles
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.theme import Colors

PAD_SHARE, UPPER_SHARE, KEY = 0.28, 0.57, 24
MOST_UPDATES, MOST_FADING = 2, 2.0
"""Beside much larger weights, a change is still drawn at 1/MOST_FADING of the full colour."""


class PictureView(BarePlot):
    def __init__(self, state: AppState, colors: Colors | None = None) -> None:
        super().__init__("Pictures", colors)
        self.state = state
        self.places: dict[str, QRectF] = {}
        """Where each picture was last drawn, by its title."""
        self.input_place = QRectF()
        self._pen: tuple[Dataset, Pen] | None = None
        self.layer = self.add_layer(self._draw)

    @property
    def pictures(self) -> Pictures:
        return Pictures(self.state.answer, self.state.display.show.picture_width or 1)

    @property
    def pen(self) -> Pen:
        dataset = self.state.answer.dataset
        if self._pen is None or self._pen[0] is not dataset:
            self._pen = dataset, Pen.of(dataset)
        return self._pen[1]

    @property
    def drawing(self) -> Floats | None:
        values, (height, width) = self.state.display.show.drawing, self.pictures.shape
        return np.reshape(values, (height, width)) if len(values) == height * width else None

    @property
    def chosen_row(self) -> int | None:
        """While the Data tab is open, its selected row takes the input's place."""
        rows = self.state.model.selection
        return int(rows[0]) if len(rows) and self.state.display.show.tab == "data" else None

    @property
    def pad(self) -> QRectF:
        frame, scale = self.frame, self.type_scale
        width = PAD_SHARE * frame.width
        room = QRectF(frame.width - width + 10 * scale, 0, width - 14 * scale, 0.55 * frame.height)
        return tiles.grid(room, self.pictures.shape, 1, scale)[0]

    def _draw(self, canvas: Canvas) -> None:
        if not self.state.shows_pictures:
            return
        pictures, frame, gap = self.pictures, canvas.frame, tiles.GAP * canvas.scale
        self.places = {}
        has_pad = self.drawing is not None or not self.exporting
        width = frame.width * (1 - PAD_SHARE * has_pad) - 2 * gap
        upper = QRectF(gap / 2, 0, width, frame.height * UPPER_SHARE)
        share = 0.5 if len(pictures.weights) <= 1 else 0.27
        self._draw_input(
            canvas, pictures, upper.adjusted(0, 0, -(1 - share) * width, -KEY * canvas.scale)
        )
        self._draw_weights(canvas, pictures, upper.adjusted(share * width + gap, 0, 0, 0))
        lower = QRectF(
            upper.left(), upper.bottom() + gap, width, frame.height - upper.height() - 1.5 * gap
        )
        rule = canvas.outline(Stroke(canvas.colors.border))
        rule.drawLine(
            upper.bottomLeft() + QPointF(0, gap / 2), upper.bottomRight() + QPointF(0, gap / 2)
        )
        (self._draw_updates if pictures.updates else self._draw_product)(canvas, pictures, lower)
        if has_pad:
            x = upper.right() + gap
            canvas.outline(Stroke(canvas.colors.border)).drawLine(
                QPointF(x, 0), QPointF(x, frame.height)
            )
            self._draw_pad(canvas, pictures)

    def _draw_input(self, canvas: Canvas, pictures: Pictures, room: QRectF) -> None:
        if (picture := pictures.input(row := self.chosen_row)) is None:
            return
        (box,) = tiles.grid(room, pictures.shape, 1, canvas.scale)
        self.input_place = self.places[picture.title] = box
        tiles.draw_ink(canvas, box, self.pen.darkness(picture.values))
        tiles.draw_title(canvas, box, picture.title, picture.label)
        if row is None and len(pictures.answer.current_points):
            tiles.draw_edge(canvas, box, Stroke(canvas.colors.current, 2.6))

    def _draw_weights(self, canvas: Canvas, pictures: Pictures, room: QRectF) -> None:
        weights, answer = pictures.weights, pictures.answer
        if not weights:
            words = "No weights belong to single pixels"
            tiles.draw_words(canvas, room.center(), room.width(), words, color=canvas.colors.muted)
            return
        room = room.adjusted(0, 0, 0, -KEY * canvas.scale)
        boxes = tiles.grid(room, pictures.shape, len(weights), canvas.scale)
        for picture, box in zip(weights, boxes, strict=True):
            title = picture.title
            if len(weights) == 1:
                title = f"{answer.whose or 'Weights'} {title}"
            self.places[title] = box
            tiles.draw_signed(canvas, box, picture.values, pictures.largest)
            tiles.draw_title(canvas, box, title, picture.label)
        for update in pictures.updates if len(weights) > 1 else ():
            tiles.draw_edge(canvas, boxes[update.place], Stroke(canvas.colors.current, 2))
        if pictures.largest:
            at = QPointF(room.center().x(), boxes[-1].bottom() + 0.6 * KEY * canvas.scale)
            self._draw_key(canvas, pictures, at, room.width())

    def _draw_key(self, canvas: Canvas, pictures: Pictures, at: QPointF, room: float) -> None:
        answer, colors, arm = pictures.answer, canvas.colors, QPointF(26, 4) * canvas.scale
        tiles.draw_signed(canvas, QRectF(at - arm, at + arm), np.linspace([-1], [1], 31).T, 1)
        for sign, label, side in ((-1, NEGATIVE, RIGHT), (1, POSITIVE, LEFT)):
            text = number = figure(sign * pictures.largest, 3)
            if len(pictures.weights) == 1:
                text = f"{number}: for {answer.dataset.class_name(label)}"
            if canvas.measure(text, 12).width() > room / 2 - 1.25 * arm.x():
                text = number
            beside = at + QPointF(1.25 * sign * arm.x(), 0)
            canvas.text(beside, text, colors.of_sign(sign), 12, side)

    def _draw_updates(self, canvas: Canvas, pictures: Pictures, room: QRectF) -> None:
        updates, colors = pictures.updates[:MOST_UPDATES], canvas.colors
        gap = 22 if len(updates) > 1 else 34
        boxes = max(
            (
                tiles.grid(room, pictures.shape, 3 * len(updates), canvas.scale, gap, columns)
                for columns in (3, 3 * len(updates))
            ),
            key=lambda boxes: boxes[0].width(),
        )
        moved = max(float(np.abs(update.change.values).max()) for update in updates)
        faded = min(max(pictures.largest, moved), MOST_FADING * moved)
        for k, (_, before, change, after) in enumerate(updates):
            first, second, third = boxes[3 * k : 3 * k + 3]
            for picture, box, largest, color in (
                (before, first, pictures.largest, colors.muted),
                (change, second, faded, colors.current),
                (after, third, pictures.largest, colors.text),
            ):
                self.places.setdefault(picture.title, box)
                tiles.draw_signed(canvas, box, picture.values, largest)
                tiles.draw_title(canvas, box, picture.title, color=color, gap=gap)
            tiles.draw_edge(canvas, second, Stroke(colors.current, 2))
            _draw_signs(canvas, "+", [first, second, third], gap)

    def _draw_product(self, canvas: Canvas, pictures: Pictures, room: QRectF) -> None:
        """While nothing is updated: how the drawing, or else the input, comes by its score."""
        drawing = self.drawing
        given = pictures.input(self.chosen_row) if drawing is None else Picture("drawing", drawing)
        if not (given and (found := pictures.product(given.values))):
            words = "Each update appears here"
            tiles.draw_words(canvas, room.center(), room.width(), words, color=canvas.colors.muted)
            return
        (weights, products), boxes = found, tiles.grid(room, pictures.shape, 3, canvas.scale, 34, 3)
        tiles.draw_ink(canvas, boxes[0], self.pen.darkness(given.values))
        tiles.draw_signed(canvas, boxes[1], weights.values, pictures.largest)
        tiles.draw_signed(canvas, boxes[2], products.values, np.abs(products.values).max())
        spare = min(2 * (room.right() - boxes[2].right()) / canvas.scale, 80)
        gaps = 20, 20, 20 + spare  # The sum's title is long, and has no neighbour on its right.
        for picture, box, gap in zip((given, weights, products), boxes, gaps, strict=True):
            self.places.setdefault(picture.title, box)
            tiles.draw_title(canvas, box, picture.title, picture.label, gap=gap)
        _draw_signs(canvas, "×", boxes, 34)

    def _draw_pad(self, canvas: Canvas, pictures: Pictures) -> None:
        box, drawing, colors, answer = self.pad, self.drawing, canvas.colors, pictures.answer
        darkness = np.zeros(pictures.shape) if drawing is None else self.pen.darkness(drawing)
        tiles.draw_ink(canvas, box, darkness)
        tiles.draw_title(canvas, box, "Your drawing")
        room = PAD_SHARE * canvas.frame.width - tiles.GAP * canvas.scale

        def write(down: float, text: str, color: str, size: float, label: int = NO_CLASS) -> None:
            at = QPointF(box.center().x(), box.bottom() + down * canvas.scale)
            tiles.draw_words(canvas, at, room, text, label, color, size)

        if drawing is None:
            tiles.draw_words(
                canvas, box.center(), box.width(), "Draw here", NO_CLASS, colors.muted, 16
            )
            write(18, "Right click erases.", colors.muted, 12)
            write(36, "Click input to copy.", colors.muted, 12)
        elif said := answer.predict(drawing.ravel()):
            name = "neither class"
            if said.label != NO_CLASS:
                name = class_text(answer.dataset, answer.run.rule, said.label)
            write(22, name, colors.text, 22, said.label)
            write(47, f"score {figure(said.score)}", colors.muted, 13)
        elif answer.reveals:
            write(22, "Train, to get a prediction", colors.muted, 13)


def _draw_signs(canvas: Canvas, operator: str, boxes: list[QRectF], gap: float) -> None:
    for sign, (left, right) in zip((operator, "="), pairwise(boxes), strict=True):
        canvas.text((left.center() + right.center()) / 2, sign, canvas.colors.text, 0.85 * gap)
