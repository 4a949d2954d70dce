"""Finding a place on the plane for the legend or the inset, where it hides no point."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.plane.projection import Projection

Place = tuple[float, float]
"""From (0, 0) at the top left to (1, 1) at the bottom right."""


class Placer:
    """Remembers its answer, which holds until the points or the view change."""

    def __init__(self) -> None:
        self._found: tuple[object, QRectF] = (None, QRectF())

    def find(
        self,
        canvas: Canvas,
        projection: Projection,
        options: Sequence[tuple[Place, QSizeF]],
        taken: QRectF | None = None,
    ) -> QRectF:
        """The first of the options that hides the fewest points and keeps off what is `taken`."""
        frame, gap = canvas.frame, 8 * canvas.scale
        if self._found[0] != (key := (projection.dataset, frame, options, taken)):
            pixels = frame.pixels(projection.xy[:: len(projection.xy) // 2000 + 1])

            def box(place: Place, size: QSizeF) -> QRectF:
                spare = QSizeF(frame.width - 2 * gap, frame.height - 2 * gap) - size
                x, y = gap + place[0] * spare.width(), gap + place[1] * spare.height()
                return QRectF(x, y, size.width(), size.height())

            def harm(box: QRectF) -> tuple[bool, int]:
                reach = np.array([box.width(), box.height()]) / 2 + 1.5 * gap
                near = np.abs(pixels - (box.center().x(), box.center().y())) < reach
                return bool(taken and box.intersects(taken)), int(near.all(axis=1).sum())

            self._found = key, min((box(*option) for option in options), key=harm)
        return self._found[1]
