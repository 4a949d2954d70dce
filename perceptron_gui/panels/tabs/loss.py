"""The Loss tab: the losses against y·score, the contours over two weights, and the test loss."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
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
        self.set_titles("y·score", "loss")

    def subject(self) -> Run:
        return self._state.answer.run

    def build(self) -> None:
        run = self.subject()
        self.curves = loss_curves(run) if {Need.LOSS, Need.TWO_CLASSES} <= run.offers else None
        if self.curves:
            self.show_bounds((self.curves.margins[0], self.curves.margins[-1], -0.25, TOP_LOSS))
        self._still.update()

    def draw_still(self, canvas: Canvas) -> None:
        if not (curves := self.curves):
            return
        colors, (left, right, _, _) = canvas.colors, canvas.frame.bounds
        entries = [("wrong", Stroke(colors.faint, 1.3, DOTTED))]
        step = canvas.polygon([(left, 1), (0, 1), (0, 0), (right, 0)])
        canvas.outline(entries[0][1]).drawPolyline(step)
        for number, (name, losses) in enumerate(curves.losses.items()):
            own = name == curves.own
            stroke = Stroke(colors.text, 2.5) if own else Stroke(colors.of_series(number), 1.3)
            canvas.outline(stroke).drawPolyline(
                canvas.polygon(np.column_stack([curves.margins, losses]))
            )
            entries.append((name, stroke))
        self._draw_legend(canvas, entries)

    def _draw_legend(self, canvas: Canvas, entries: list[tuple[str, Stroke]]) -> None:
        """In the corner if Adaline's curve leaves that free, and else in its hollow."""
        pitch, width = 13 * canvas.scale, 90 * canvas.scale
        hollow = canvas.frame.at((1, 0)).x() - width / 2
        x = canvas.frame.width - width - 1 if canvas.frame.right > 6 else hollow
        canvas.card(QRectF(x, 1, width, pitch * (len(entries) + 0.4)), 0.85)
        for place, (name, stroke) in enumerate(entries):
            at = QPointF(x + 6 * canvas.scale, 1 + (place + 0.7) * pitch)
            end = at + QPointF(14 * canvas.scale, 0)
            canvas.outline(stroke).drawLine(QLineF(at, end))
            canvas.text(end + QPointF(4, 0), name, canvas.colors.text, 11, LEFT)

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
