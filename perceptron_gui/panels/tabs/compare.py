"""The Compare tab: pinned runs, many random orders, and a hidden layer made of pinned lines."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QHeaderView, QMenu, QTableWidget, QTableWidgetItem, QWidget

from core.analysis.comparisons import (
    CLASSICS,
    MOST_ORDERS,
    Pin,
    current_pin,
    orders_at_once,
)
from core.data.transform import ACTIVATIONS, Transform
from core.learners.common.rule import Need
from core.learners.registry import learner_of
from core.text.numbers import figure
from perceptron_gui.panels.charts.runs import Curves, Histogram
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking, theme
from perceptron_gui.widgets.parts import (
    Button,
    Card,
    Panel,
    column,
    label,
    named,
    plain_tip,
    row,
    scrolling,
)

MARGIN_COLUMN, LOSS_COLUMN = 3, 4
OR_AND_NAND = ((2.0, 2.0, -1.0), (-3.0, -2.0, 4.0))
"""The lines that the default rule learns for these gates."""


class CompareTab(Panel):
    def __init__(self, state: AppState, open_sample: Callable[[str], bool]) -> None:
        super().__init__()
        self._state, self._open_sample, pinned = state, open_sample, state.pinned
        self.pin = Button("Pin this run", pinned.pin_run, "outlined")
        self.pin_mine = Button("Pin my line", self._pin_mine, "outlined")
        self.remove = Button(
            "Remove the selected pins, or all", self._remove, icon="delete", icon_only=True
        )
        self.classics = Button("Classics ▾", role="outlined")
        self.classics.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.classics.setMenu(menu := QMenu(self.classics))
        for name in CLASSICS:
            menu.addAction(name, partial(self._compare, name))
        menu.addSeparator()
        menu.addAction("Raw against standardised, on the MIT example", self._unlike_scales)
        menu.addAction("XOR, with OR and NAND as hidden lines", self._xor)
        self.table, self.curves, self.histogram = _table(), Curves(state), Histogram(state)
        self.many, self.many_note = (
            Button("", self._toggle_many, "outlined"),
            label(role="note", wrap=True),
        )
        self.hidden = Button("", self._toggle_hidden, "outlined")
        self.hidden.setToolTip("The selected pins, or else all of them, become hidden neurons")
        self.activation = named(QComboBox(), "Activation")
        self.activation.addItems(list(ACTIVATIONS))
        self.activation.activated.connect(self._activate)

        tools = row(self.pin, self.pin_mine, self.classics, None, self.remove, spacing=4)
        self.more = Button("", pinned.train_many, "outlined")
        self.units = label("Margins are in the data’s own units.", "note")
        pins = Card(tools, self.table, self.units, self.curves)
        self._many_card = Card(
            row(label("Many runs", "heading"), None, self.more, self.many),
            self.histogram,
            self.many_note,
        )
        self._hidden_card = Card(
            row(label("Hidden layer", "heading"), None, self.activation, self.hidden)
        )
        page = QWidget()
        page.setLayout(column(pins, self._many_card, self._hidden_card, spacing=8))
        self.setLayout(column(scrolling(page)))
        state.model.moved.connect(self._show_current)
        self.follow(state.model.retrained, state.analysis.changed, state.display.changed)
        self.follow(pinned.changed, pinned.shuffling.busy_changed)

    def refresh(self) -> None:
        state, pinned, colors = self._state, self._state.pinned, theme.colors()
        self.table.setRowCount(len(pinned.pins) + 1)
        for place, (letter, pin) in enumerate(pinned.pins.items(), 1):
            self._fill(
                place,
                replace(pin, name=pin.caption(letter, state.model.title, state.model.dataset)),
                colors.of_pin(letter),
            )
        by_loss = Need.LOSS in state.model.run.offers
        self.table.setColumnHidden(LOSS_COLUMN, not by_loss)
        self.table.setColumnHidden(MARGIN_COLUMN, not self._has_margins())
        self._hidden_card.setVisible(self._has_lines() or bool(state.model.transform.hidden))
        head = self.table.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(head + 4 + 21 * min(self.table.rowCount(), 5))
        self._show_current()

        has_points, transform = len(state.model.run.points) > 0, state.model.transform
        for button in (self.pin, self.many):
            button.setEnabled(has_points)
        self.pin_mine.setEnabled(state.display.my_line is not None)
        self.remove.setEnabled(bool(pinned.pins))
        run, done = state.model.run, len(pinned.many.updates) if pinned.many else 0
        count, busy = min(orders_at_once(run), MOST_ORDERS - done), pinned.shuffling.busy
        self.many.setText(
            "Cancel" if busy else "Clear" if done else f"Train {count:,} random orders"
        )
        self.more.setText(f"{count:,} more")
        self.more.setVisible(bool(done and count) and not busy)
        self._many_card.setVisible(learner_of(run.rule).train_orders is not None)
        self.units.setVisible(
            not self.table.isColumnHidden(MARGIN_COLUMN)
            and (
                transform.standardize
                or any(p.classifier.space.mean is not None for p in pinned.pins.values())
            )
        )
        self.histogram.setVisible(pinned.many is not None)
        self.many_note.setText(self._about_many())
        self.hidden.setText("Remove" if transform.hidden else "Make from pins")
        self.activation.setCurrentText(transform.activation)

    def _has_margins(self) -> bool:
        state = self._state
        verdict, pins = state.analysis.findings.verdict, state.pinned.pins.values()
        offers = state.model.run.offers
        possible = Need.LINE in offers and (
            Need.LOSS not in offers or (verdict and verdict.separable)
        )
        return bool(possible) or any(p.margin is not None for p in pins)

    def _has_lines(self) -> bool:
        pins = self._state.pinned.pins.values()
        return Need.LINE in self._state.model.run.offers or any(p.classifier.line for p in pins)

    def _show_current(self) -> None:
        if self.isVisible():
            now = current_pin(self._state.answer, self._state.model.title)
            self._fill(
                0,
                replace(now, name=f"Now: {now.name_on(self._state.model.title)}"),
                theme.colors().text,
            )

    def _fill(self, place: int, pin: Pin, color: str) -> None:
        colors, same = theme.colors(), pin.is_of(self._state.model.dataset)
        ink = colors.text if same else colors.faint
        updates = "–" if pin.updates is None else f"{pin.updates:,}"
        texts = (
            pin.name,
            updates,
            "–" if pin.wrong is None else f"{pin.wrong:,}",
            "–" if pin.margin is None else figure(pin.margin),
            "–" if pin.loss is None else figure(pin.loss, 3),
        )
        for across, text in enumerate(texts):
            item = self.table.item(place, across)
            if item is None:
                self.table.setItem(place, across, item := QTableWidgetItem())
            item.setText(text)
            item.setForeground(QColor(ink if across else color))
            if not across:
                item.setToolTip(plain_tip(text))

    def _about_many(self) -> str:
        many = self._state.pinned.many
        if many is None:
            return "How much does the answer depend on the order of the rows?"
        low, middle, high = np.percentile(many.updates, (0, 50, 100))
        converged = f"{np.count_nonzero(many.converged):,} of {len(many.updates):,} converged"
        return f"{converged}. Updates: {low:,.0f} to {high:,.0f}, median {middle:,.0f}."

    def _chosen(self) -> str:
        """The letters of the selected pins; all of them where none is selected."""
        letters = list(self._state.pinned.pins)
        places = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return "".join([letters[place - 1] for place in places if place] or letters)

    def _remove(self) -> None:
        letters = self._chosen()
        with asking.reporting(self, ""):
            if len(letters) > 1 and not self.table.selectionModel().hasSelection():
                text = "To remove only some, select their rows first."
                asking.confirm(self, f"Remove all {len(letters)} pins?", text, "Remove all")
            self._state.pinned.remove(letters)
            self.table.clearSelection()

    def _pin_mine(self) -> None:
        if drawn := self._state.display.my_line:
            self._state.pinned.add(Pin.of("by hand", drawn))
            self._state.display.change(my_line=None)

    def _compare(self, name: str) -> None:
        model = self._state.model
        if len(model.dataset.points) or self._open_sample("starter"):
            self._state.player.pause()
            with self._state.noting_refusals():
                self._state.pinned.compare(*CLASSICS[name](model.rule, model.transform))

    def _unlike_scales(self) -> None:
        if self._open_sample("unlike-scales"):
            self._compare("Raw against standardised")

    def _xor(self) -> None:
        if self._open_sample("xor"):
            self._state.model.configure(transform=Transform(hidden=OR_AND_NAND))

    def _toggle_many(self) -> None:
        pinned = self._state.pinned
        if pinned.shuffling.busy:
            pinned.shuffling.cancel()
        elif pinned.many:
            pinned.clear_many()
        else:
            pinned.train_many()

    def _toggle_hidden(self) -> None:
        model = self._state.model
        with self._state.noting_refusals():
            lines = (
                () if model.transform.hidden else self._state.pinned.hidden_lines(self._chosen())
            )
            model.configure(transform=replace(model.transform, hidden=lines, expand=None))

    def _activate(self) -> None:
        model = self._state.model
        model.configure(
            transform=replace(model.transform, activation=self.activation.currentText())
        )


def _table() -> QTableWidget:
    table = QTableWidget(1, 5)
    table.setAccessibleName("Runs")
    table.setHorizontalHeaderLabels(["run", "updates", "wrong", "margin", "loss"])
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.verticalHeader().hide()
    table.verticalHeader().setMinimumSectionSize(21)
    table.verticalHeader().setDefaultSectionSize(21)
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setMinimumSectionSize(52)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table
