"""The Trace tab: a table of the run that costs nothing, however long the run is."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFontMetricsF,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QFrame, QMenu

from core.export.trace import FORMATS, Trace
from core.learners.common.text.sums import RESULT, WRONG
from core.text.numbers import figure
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking, theme
from perceptron_gui.widgets.parts import Button, Card, Panel, column, label, plain_tip, row

MOST_COPIED = 100_000
MOST_SPARED = 6
"""With more features than this, the weights would not fit anyway."""
PITCH, PADDING, MOST_TICKS = 21, 8, 1_000_000_000
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
"""A 1 is narrow, so a column is measured as if all its digits were wide."""


def _short(cell: str) -> str:
    """A long figure is rounded on the screen, where files keep every digit."""
    return f"≈{figure(float(cell))}" if len(cell) > 12 else cell.replace("-", "−")


class TraceTable(QAbstractScrollArea):
    """Paints the rows in view. Qt's tables keep something for every row, and count in 32 bits."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.setAccessibleName("Trace")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._state = state
        self.trace, self.current = Trace(state.model.dataset, state.model.run), -1
        self._cells: dict[int, list[str]] = {}
        self._widths: list[float] = []
        self._drawn: list[float] = []
        """The same, with 0 for the columns that are spared."""

    @property
    def _page(self) -> int:
        return max(self.viewport().height() // PITCH - 1, 1)

    @property
    def _rows_a_tick(self) -> int:
        return len(self.trace) // MOST_TICKS + 1

    @property
    def first(self) -> int:
        """The row at the top."""
        return self.verticalScrollBar().value() * self._rows_a_tick

    def show_trace(self, trace: Trace) -> None:
        if trace != self.trace:
            self.trace, self._cells, self._widths = trace, {}, []
        self.current, bar = trace.row_of(self._state.model.moment), self.verticalScrollBar()
        bar.setRange(0, -(-max(len(trace) - self._page, 0) // self._rows_a_tick))
        bar.setPageStep(self._page)
        if not self.first <= max(self.current, 0) < self.first + self._page:
            bar.setValue((self.current - self._page // 2) // self._rows_a_tick)
        self.viewport().update()

    def cells(self, row: int) -> list[str]:
        if row not in self._cells:
            if len(self._cells) > 200:
                self._cells.clear()
            step, number, point, *rest = self.trace.cells(row)
            self._cells[row] = [step, number, point, *map(_short, rest)]
        return self._cells[row]

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, font, width = theme.colors(), theme.font(12), self.viewport().width()
        rows = range(self.first, len(self.trace))[: self._page + 1]
        lines = [self.trace.header(), *map(self.cells, rows)]
        self._fit_columns(lines, QFontMetricsF(font))
        spare = max(width - sum(self._drawn), 0) / len(self._widths)
        with QPainter(self.viewport()) as painter:
            painter.setFont(font)
            painter.fillRect(QRectF(0, PITCH - 1, width, 1), QColor(colors.border))
            for place, (number, cells) in enumerate(zip((None, *rows), lines, strict=True)):
                if number == self.current:
                    painter.fillRect(
                        QRectF(0, place * PITCH, width, PITCH), QColor(colors.current_wash)
                    )
                x = -float(self.horizontalScrollBar().value())
                for index, (cell, size) in enumerate(zip(cells, self._drawn, strict=True)):
                    if x >= width:
                        break
                    if not size:
                        continue
                    box, x = QRectF(x, place * PITCH, size + spare - 4, PITCH), x + size + spare
                    if x > 0:
                        ink = colors.muted if number is None or index < 2 else colors.text
                        painter.setPen(
                            QColor(
                                colors.wrong
                                if index > 1
                                and WRONG in cells[3:]
                                and (index == 2 or cell == WRONG)
                                else ink
                            )
                        )
                        painter.drawText(
                            box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, cell
                        )

    def _fit_columns(self, lines: list[list[str]], metrics: QFontMetricsF) -> None:
        """Columns only ever widen, so that they hold still during play."""
        needed = [
            PADDING
            + max(
                metrics.horizontalAdvance(head),
                metrics.horizontalAdvance(max(cells, key=len, default="").translate(_AS_ZEROS)),
            )
            for head, *cells in zip(*lines, strict=True)
        ]
        self._widths = list(map(max, needed, self._widths or needed))
        self._drawn = list(self._widths)
        # Where room is short these go one by one, so that the weights stay in view.
        results = [k for k, cells in enumerate(zip(*lines, strict=True)) if cells[0] == RESULT]
        features = range(3, 3 + self.trace.run.features.x.shape[1])
        for spared in ([1], results, [0], features) if results else ():
            if sum(self._drawn) > self.viewport().width() and len(spared) <= MOST_SPARED:
                for index in spared:
                    self._drawn[index] = 0
        bar = self.horizontalScrollBar()
        bar.setRange(0, max(round(sum(self._drawn)) - self.viewport().width(), 0))
        bar.setPageStep(self.viewport().width())
        bar.setSingleStep(30)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_trace(self.trace)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := int(event.position().y() // PITCH)) > 0:
            self._go(self.first + place - 1)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self.viewport().setToolTip(plain_tip(self.in_full(event.pos())))
        return super().viewportEvent(event)

    def in_full(self, pixel: QPoint) -> str:
        """The cell at this spot, with every digit."""
        row, x = self.first + pixel.y() // PITCH - 1, pixel.x() + self.horizontalScrollBar().value()
        spare = max(self.viewport().width() - sum(self._drawn), 0) / max(len(self._drawn), 1)
        edges = [*accumulate(size and size + spare for size in self._drawn)]
        place = bisect_right(edges, x)
        if not (self.first <= row < len(self.trace) and place < len(edges)):
            return ""
        return f"{self.trace.header()[place]}: {self.trace.cells(row)[place]}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._go(self.current + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)

    def _go(self, row: int) -> None:
        if 0 <= row < len(self.trace):
            self._state.player.go(self.trace.moment(row).step)


class TraceTab(Panel):
    def __init__(self, state: AppState, blame: QAction, check: QAction) -> None:
        super().__init__()
        self._state = state
        self.table, self.counts = TraceTable(state), label(role="note")
        self.updates_only = QCheckBox("Updates only")
        self.updates_only.toggled.connect(self.refresh)
        self.export = Button("Copy or save ▾", role="outlined")
        self.export.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.export.setMenu(menu := QMenu(self.export))
        for suffix, form in FORMATS.items():
            menu.addAction(f"Copy as {form.title}", partial(self._copy, suffix))
        menu.addSeparator()
        for suffix, form in FORMATS.items():
            menu.addAction(f"Save as {form.title}…", partial(self._save, suffix))
        foot = row(Button(blame, role="outlined"), None, Button(check, role="outlined"))
        self.setLayout(
            column(Card(row(self.updates_only, None, self.export), self.table, self.counts, foot))
        )
        self.follow(state.model.moved)

    def refresh(self) -> None:
        model = self._state.model
        moment = model.moment
        self.table.show_trace(Trace(model.dataset, model.run, self.updates_only.isChecked()))
        in_pass = f"Updates in this pass: {moment.updates_in_pass:,} · " * bool(moment.passes)
        wrong = f"{in_pass}Wrong with these weights: {moment.wrong:,}"
        loss = self._state.answer.loss_text
        self.counts.setText(f"With these weights, over all the points: {loss}" if loss else wrong)
        self.updates_only.setVisible(not loss)  # Every step is one.

    def _copy(self, suffix: str) -> None:
        trace = self.table.trace
        with asking.reporting(self, "Could not copy the trace"):
            text = asking.wait_for(
                self,
                "Copying",
                lambda progress: "".join(trace.lines(suffix, progress, MOST_COPIED)),
            )
            QGuiApplication.clipboard().setText(text)

    def _save(self, suffix: str) -> None:
        with asking.reporting(self, "Could not save the trace"):
            path = asking.save_path(
                self, "Save the trace", "trace", {suffix: FORMATS[suffix].title}
            )
            asking.wait_for(self, "Saving", partial(self.table.trace.save, path))
