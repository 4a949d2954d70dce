"""The frame of the window: tools above, the transport below, and the plane beside the tabs."""

from importlib.resources import files
from string import Template

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from perceptron_gui.widgets.parts import BASE_SIZE, Card, column

SIDE, LEAST_HEIGHT = 400, 300


class Workspace(QWidget):
    def __init__(
        self, toolbar: QWidget, caption: QWidget, plane: QWidget, tabs: QWidget, transport: QWidget
    ) -> None:
        super().__init__()
        self._toolbar, self._caption, self._tabs = toolbar, caption, tabs
        self._presenting, self._share = False, 0.0
        card = Card(plane, margins=(4, 4, 9, 3))
        self._left, self._right = column(caption, card, spacing=8), column(tabs, spacing=8)
        self._left.setStretch(1, 1)
        self._right.setStretch(0, 1)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self._plane_side = QWidget()
        for side, parts in ((self._plane_side, self._left), (QWidget(), self._right)):
            self._splitter.addWidget(side)
            side.setLayout(parts)
        # In a low window the plane and the tabs give way, never the transport.
        self._splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._splitter.setMinimumHeight(LEAST_HEIGHT)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([1280 - SIDE, SIDE])
        self._whole = column(toolbar, self._splitter, transport, spacing=7)
        self._whole.setContentsMargins(9, 3, 9, 8)
        self._whole.setStretch(1, 1)
        self.setLayout(self._whole)

    def present(self, card: QWidget, on: bool) -> None:
        """Large type, and one card for the tabs. Caption and tools move, to leave it its height."""
        self._presenting = on
        self._right.addWidget(card, 1)
        (self._right if on else self._left).insertWidget(0, self._caption)
        (self._left if on else self._whole).insertWidget(0, self._toolbar)
        self._tabs.setVisible(not on)
        self._size_type()
        card.setVisible(on)

    def widen_side(self, share: float) -> None:
        """While presenting, the card takes this share of the width. At 1 the plane gives way."""
        if share != self._share:
            self._share = share
            self._size_type()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_type()

    def _size_type(self) -> None:
        size, sheet = BASE_SIZE, ""
        if self._presenting:
            size = round(18 * max(min(self.width() / 1024, self.height() / 768), 0.8))
            template = Template(files("assets").joinpath("presenting.qss").read_text("utf-8"))
            sheet = template.substitute(type=size, gap=size // 3, edge=size // 5)
        changed = sheet != self.styleSheet()
        if changed:
            self.setStyleSheet(sheet)
            self._splitter.setHandleWidth(round(0.6 * size))
            self._whole.setSpacing(round(0.54 * size))
        whole = self._presenting and self._share == 1
        # A hidden plane needs a width too, since the neurons' maps are of what it has in view.
        self._plane_side.setMinimumWidth(self.width() // 2 if whole else 0)
        self._plane_side.setHidden(whole)
        if changed or self._presenting:
            side = round(max(23 * size, self._share * self.width())) if self._presenting else SIDE
            self._splitter.setSizes([self._splitter.width() - side, side])
