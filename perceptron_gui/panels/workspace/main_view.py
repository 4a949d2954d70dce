"""The large view: the plane, or what takes its place."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout, QToolTip, QWidget

from perceptron_gui.drawing.plot import Plot
from perceptron_gui.pictures.offer import Offer
from perceptron_gui.plane.painting.legend import LegendStrip
from perceptron_gui.plane.widget import Plane
from perceptron_gui.state.app_state import Showing
from perceptron_gui.widgets.parts import column, plain_tip

if TYPE_CHECKING:
    from perceptron_gui.pictures.widget import PictureWidget
    from perceptron_gui.view3d.widget import Widget3D


class MainView(QWidget):
    """Each view but the plane is built when it is first needed."""

    def __init__(self, plane: Plane) -> None:
        super().__init__()
        self.plane, self._state = plane, plane.state
        self.view3d: Widget3D | None = None
        self.pictures: PictureWidget | None = None
        self.offer = Offer(plane)
        self._stack = QStackedLayout()
        self._stack.addWidget(plane)
        self.legend = plane.legend_painter.strip = LegendStrip()
        self.setLayout(column(self._stack, self.legend, spacing=0))
        self.legend.hide()
        plane.state.model.opened.connect(self.legend.shrink)
        self.legend.need_changed.connect(self._follow)
        state = plane.state
        for signal in (state.display.changed, state.analysis.changed, state.predict.changed):
            signal.connect(self._follow)
        for signal in (state.display.notice, state.display.confirmation):
            signal.connect(self._notify)

    @property
    def current(self) -> Plot:
        view: Plot = self._stack.currentWidget()  # type: ignore[assignment]
        return view

    def fit(self) -> None:
        if self.view3d and self._state.showing is Showing.THIRD_DIMENSION:
            self.view3d.fit()
        else:
            self._state.display.framed.emit(None)

    def zoom(self, factor: float) -> None:
        self.current.zoom(factor)

    def _notify(self, text: str) -> None:
        """The plane draws notices itself."""
        if text and not self.plane.isVisible():
            QToolTip.showText(self.mapToGlobal(self.rect().center() / 2), plain_tip(text), self)

    def _follow(self) -> None:
        state = self._state
        tilted = state.showing is Showing.THIRD_DIMENSION
        if tilted and not self.view3d:
            from perceptron_gui.view3d.widget import Widget3D

            self.view3d = Widget3D(self.plane)
            self.view3d.legend_painter.strip = self.legend
            self.view3d.tilting.finished.connect(self._follow)
            self._stack.addWidget(self.view3d)
        view: Plot = self.plane
        if self.view3d:
            self.view3d.tilt_to(float(tilted), not (self.plane.glides and state.answer.can_lift))
            view = view if self.view3d.is_flat else self.view3d
        if state.showing is Showing.PICTURES:
            if not self.pictures:
                from perceptron_gui.pictures.widget import PictureWidget

                self.pictures = PictureWidget(state)
                self._stack.addWidget(self.pictures)
            view = self.pictures
        self._stack.setCurrentWidget(view)
        below = state.display.show.presenting or self.legend.needed_for > 0
        self.legend.setVisible(below and view is not self.pictures)
