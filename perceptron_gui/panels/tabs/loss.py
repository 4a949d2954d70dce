"""The Loss tab: the losses against y·score, the contours over two weights, and the test loss."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QComboBox, QWidget

from core.analysis.plots.losses import LossCurves, Surface, fitting_axes, loss_curves, placed_points
from core.data.names import feature_names
from core.data.points import NEGATIVE, POSITIVE
from core.learners.common.layers import weight_titles
from core.learners.common.rule import Need
from core.learners.common.run import Run
from core.text.numbers import figure
from perceptron_gui.drawing.canvas import DOTTED, LEFT, Canvas, Stroke
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Card, Panel, column, label, named, row, scrolling

TOP_LOSS = 4.0
MOST_RINGED = 8
KEY_PITCH, KEY_SIGN, KEY_GAP = 14, 17, 9
"""Pixels in the legend: of a row, before a name, and after it."""


class _LossChart(Chart):
    """Paints what holds still once, and what follows the cursor over it."""

    def __init__(self, name: str, state: AppState) -> None:
        super().__init__(name)
        self._state = state
        self._still = self.add_layer(self.draw_still, cached=True)
        self._moving = self.add_layer(self.draw_moving)
        self.follow(*state.answer_signals)

    def draw_still(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_moving(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def follow_cursor(self) -> None:
        self._moving.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 125)


class LossesChart(_LossChart):
    def __init__(self, state: AppState) -> None:
        self.curves: LossCurves | None = None
        super().__init__("Losses against y·score", state)
        self._legend = self.add_layer(self._draw_legend, cached=True)
        self.reframed.connect(self._make_room_for_legend)
        self.set_titles("y·score", "loss")

    def subject(self) -> Run:
        return self._state.answer.run

    def build(self) -> None:
        run = self.subject()
        self.curves = loss_curves(run) if {Need.LOSS, Need.TWO_CLASSES} <= run.offers else None
        if self.curves:
            self.show_bounds((self.curves.margins[0], self.curves.margins[-1], -0.25, TOP_LOSS))
        self._still.update()

    def _strokes(self) -> dict[str, Stroke]:
        colors, curves = self.colors, self.curves
        if not curves:
            return {}
        strokes = {name: Stroke(colors.of_series(k), 1.3) for k, name in enumerate(curves.losses)}
        own = {curves.own: Stroke(colors.text, 2.5)} if curves.own in strokes else {}
        return {"wrong": Stroke(colors.faint, 1.3, DOTTED)} | strokes | own

    def draw_still(self, canvas: Canvas) -> None:
        if not (curves := self.curves):
            return
        strokes, (left, right, _, _) = self._strokes(), canvas.frame.bounds
        canvas.painter.setClipRect(self._still.rect())
        step = canvas.polygon([(left, 1), (0, 1), (0, 0), (right, 0)])
        canvas.outline(strokes["wrong"]).drawPolyline(step)
        for name, losses in curves.losses.items():
            spots = np.column_stack([curves.margins, losses])
            canvas.outline(strokes[name]).drawPolyline(canvas.polygon(spots))

    def _legend_places(self) -> list[QPointF]:
        """In rows above the axes, since the curves leave no corner free."""
        scale, places, x, y = self.type_scale, [], 0.0, 0.0
        for name in self._strokes():
            width = QFontMetricsF(theme.font(11 * scale)).horizontalAdvance(name) + KEY_SIGN * scale
            if x and x + width > self.width():
                x, y = 0, y + KEY_PITCH * scale
            places.append(QPointF(x, y + KEY_PITCH * scale / 2))
            x += width + KEY_GAP * scale
        return places

    def _make_room_for_legend(self) -> None:
        head = (
            max((at.y() for at in self._legend_places()), default=0) + KEY_PITCH * self.type_scale
        )
        self.getPlotItem().layout.setContentsMargins(0, head, 10, 0)
        self._legend.setRect(QRectF(-self.box.x(), -head, self.width(), head))

    def _draw_legend(self, canvas: Canvas) -> None:
        corner, sign = self._legend.rect().topLeft(), QPointF(canvas.scale, 0)
        for at, (name, stroke) in zip(self._legend_places(), self._strokes().items(), strict=True):
            canvas.outline(stroke).drawLine(corner + at, corner + at + sign * (KEY_SIGN - 4))
            canvas.text(corner + at + sign * KEY_SIGN, name, canvas.colors.text, 11, LEFT)

    def draw_moving(self, canvas: Canvas) -> None:
        answer = self._state.answer
        if not (self.curves and Need.LOSS in answer.run.offers):
            return
        margins, losses, labels = placed_points(answer.moment)
        spots = np.column_stack([margins, losses])
        for each in (NEGATIVE, POSITIVE):
            canvas.markers(spots[labels == each], each, 4.5 if len(spots) <= 30 else 3)
        if len(current := answer.current_points) <= MOST_RINGED:
            spots = np.column_stack(placed_points(answer.moment, current)[:2])
            canvas.rings(spots, 8, canvas.colors.current, 2)


class ContourChart(_LossChart):
    def __init__(self, state: AppState) -> None:
        super().__init__("Contours of the loss", state)

    def subject(self) -> Surface | None:
        state = self._state
        if Need.LOSS in state.answer.run.offers:
            state.analysis.find_surface(
                fitting_axes(state.answer.run, state.display.show.loss_axes)
            )
        return state.answer.surface

    def build(self) -> None:
        if surface := self.subject():
            titles = _titles(self._state)
            self.set_titles(*(titles[axis] for axis in surface.axes))
            self.show_bounds(surface.bounds)
        self._still.update()

    def draw_still(self, canvas: Canvas) -> None:
        contours = surface.contours if (surface := self.subject()) else []
        for level, lines in enumerate(contours):
            strength = 0.95 - 0.7 * level / len(contours)
            painter = canvas.outline(Stroke(theme.wash(canvas.colors.muted, strength)))
            for line in lines:
                painter.drawPolyline(canvas.polygon(line))

    def draw_moving(self, canvas: Canvas) -> None:
        if surface := self.subject():
            path, color = surface.path_until(self._state.answer.moment), canvas.colors.current
            # Qt is slow to draw a line that reaches far out of view.
            left, right, bottom, top = surface.bounds
            reach = 50 * np.array([right - left, top - bottom])
            drawn = path[np.logical_and.accumulate((np.abs(path - path[0]) < reach).all(axis=1))]
            canvas.outline(Stroke(color)).drawPolyline(canvas.polygon(drawn))
            canvas.rings(path[:1], 3, color, 1.5)
            canvas.rings(path[-1:], 2.5, color, 5)


def _titles(state: AppState) -> list[str]:
    answer = state.answer
    features = answer.run.space.transform.names(feature_names(answer.dataset))
    return weight_titles(features, [len(each.table) for each in answer.moment.classifier.layers])


class LossTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._listed: list[str] = []
        self.losses, self.contours = LossesChart(state), ContourChart(state)
        self.training, self.tested = label(role="strong"), label(role="good")
        self.tested.setToolTip("The timeline draws it in this colour")
        self.note = label(role="note", wrap=True)
        self.choosers = [named(QComboBox(), name) for name in ("Weight across", "Weight up")]
        for place, box in enumerate(self.choosers):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(6)
            box.activated.connect(partial(self._choose, place))
        self._losses_card = Card(label("Each point’s loss", "heading"), self.losses)
        heading = row(label("The way down", "heading"), None, *self.choosers)
        contours = Card(heading, self.note, self.contours)
        figures = Card(row(self.training, None, self.tested))
        page, layout = QWidget(), column(self._losses_card, contours, figures, spacing=8)
        for index, (card, share) in enumerate(((self._losses_card, 4), (contours, 5))):
            layout.setStretch(index, share)
            card.parts.setStretch(card.parts.count() - 1, 1)
        page.setLayout(layout)
        self.setLayout(column(scrolling(page)))
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        state, answer = self._state, self._state.answer
        run, loss, test_loss = answer.run, answer.moment.loss, answer.shown.test_loss
        if loss is None:
            return
        self._losses_card.setVisible(Need.TWO_CLASSES in run.offers)
        self.training.setText(f"Training loss {figure(loss)}" * bool(len(run.points)))
        self.tested.setText("" if test_loss is None else f"Test loss {figure(test_loss)}")
        if (titles := _titles(state)) != self._listed:
            self._listed = titles
            for box in self.choosers:
                box.clear()
                box.addItems(titles)
        axes = fitting_axes(run, state.display.show.loss_axes)
        for box, axis in zip(self.choosers, axes, strict=True):
            box.setCurrentIndex(axis)
        self.note.setText(self._about(answer.surface))

    def _about(self, surface: Surface | None) -> str:
        answer = self._state.answer
        size = len(answer.run.points)
        if surface is None:
            return "Working it out…" if size else "Add some points first."
        if not surface.holds(answer.moment):
            return "The weights have shot out of view. Try a smaller rate."
        notes = (
            "In standardised units." * answer.run.space.transform.standardize,
            "The other weights are held at their best." * (len(self._listed) > 2),
            f"Of {surface.points:,} points." * (surface.points < size),
        )
        return " ".join(filter(None, notes))

    def _choose(self, place: int, axis: int) -> None:
        """Choosing the other axis's weight swaps the two."""
        axes = [*fitting_axes(self._state.answer.run, self._state.display.show.loss_axes)]
        axes = axes[::-1] if axes[1 - place] == axis else axes
        axes[place] = axis
        self._state.display.change(loss_axes=tuple(axes))
