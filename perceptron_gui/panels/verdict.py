"""The Verdict tab: whether a line exists, the margins, and the mistake bound."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from core.analysis.margins import margin
from core.analysis.names import weights_text
from core.analysis.outcome import verdict_text
from core.analysis.proof import bound_text, proof_text
from core.data.points import Points
from core.data.transform import Line
from core.learners.perceptron.run import Run
from core.learners.perceptron.training import train
from core.nba.games import is_games
from core.nba.words import describe
from core.text.numbers import figure
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import (
    Button,
    Card,
    Panel,
    column,
    label,
    row,
    scrolling,
    set_role,
)

MOST_GAMES = 3000


class VerdictTab(Panel):
    def __init__(self, state: AppState, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self._read: Run | None = None
        self.headline, self.proof = label(wrap=True), label(role="note", wrap=True)
        self.bound, self.reading = label(wrap=True), label(wrap=True)
        self.mine, self.margins = label(role="note", wrap=True), label("Margins", "heading")
        self.cells: dict[str, tuple[QLabel, QLabel]] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.addWidget(self.margins, 0, 0)
        for place, name in enumerate(("wrong", "margin"), 1):
            grid.addWidget(label(name, "note"), 0, place, Qt.AlignmentFlag.AlignRight)
        for place, name in enumerate(("Perceptron", "My line", "Best possible"), 1):
            self.cells[name] = label(), label()
            grid.addWidget(label(name), place, 0)
            for across, cell in enumerate(self.cells[name], 1):
                grid.addWidget(cell, place, across, Qt.AlignmentFlag.AlignRight)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, 80)

        def buttons(*names: str) -> list[Button]:
            return [Button(actions[name], role="outlined") for name in names]

        self._reading_card = Card(label("What the line says", "heading"), self.reading)
        page = QWidget()
        cards = (
            Card(row(self.headline, *buttons("proof")), self.proof),
            self._reading_card,
            Card(grid, self.mine, row(*buttons("margin", "best", "start_from_my_line"), None)),
            Card(label("Mistake bound", "heading"), self.bound),
        )
        page.setLayout(column(*cards, None, spacing=8))
        self.setLayout(column(scrolling(page)))
        self.follow(state.model.moved, state.analysis.changed, state.display.changed)

    def refresh(self) -> None:
        state, model = self._state, self._state.model
        run, moment, verdict = model.run, model.moment, state.analysis.verdict
        waiting = "Working it out…" if len(model.dataset.points) else "Add some points first"
        self.headline.setText(verdict_text(run, verdict.separable) if verdict else waiting)
        set_role(
            self.headline, "good" if state.analysis.separable else "warning" if verdict else "note"
        )
        self.proof.setText(proof_text(model.dataset, run, verdict) if verdict else "")
        self.bound.setText(bound_text(run, verdict, moment.updates) if verdict else "–")

        plain = run.space.straight and run.space.mean is None
        self.margins.setText("Margins" if plain else "Margins, in the trained features")
        self._fill(
            "Perceptron", moment.wrong if len(run.points) else None, run.features, moment.line
        )
        drawn = state.display.my_line
        same_space = (
            drawn and run.space.straight and run.line(run.space.trained_units(drawn.line.own))
        )
        self._fill("My line", drawn.wrong if drawn else None, run.features, same_space or None)
        self.mine.setText(
            f"My line: {weights_text(run.rule, drawn.line.own)}"
            if drawn
            else "Choose My line above, and drag across the plane."
        )
        best = verdict.max_margin if verdict else None
        for cell, text in zip(
            self.cells["Best possible"],
            ("–", "–") if best is None else ("0", figure(best)),
            strict=True,
        ):
            cell.setText(text)

        finished = bool(moment.stop) and run.converged and is_games(model.dataset.table)
        if finished and self._read is not run:
            self._read = run
            self.reading.setText(" ".join(self._in_words()))
        reading = finished and bool(self.reading.text())
        self._reading_card.setVisible(reading)
        for note in (self.proof, self.mine):  # They make room for it.
            note.setVisible(not reading)

    def _fill(self, name: str, wrong: int | None, points: Points, line: Line | None) -> None:
        found = margin(points, np.array(line.weights, float)) if line and wrong == 0 else None
        self.cells[name][0].setText("–" if wrong is None else f"{wrong:,}")
        self.cells[name][1].setText(figure(max(found[0], 0.0)) if found else "–")

    def _in_words(self) -> list[str]:
        """The NBA reading, beside that of the same games in date order or else reversed."""
        dataset, run = self._state.model.dataset, self._state.model.run
        if not run.space.straight:
            return []
        other = None
        if len(run.points) <= MOST_GAMES:
            date = dataset.table.columns[dataset.table.names.index("date")]
            order = np.argsort([date.text(row) for row in run.points.rows], kind="stable")
            order = order[::-1] if np.all(np.diff(order) > 0) else order
            again = train(
                run.points.take(order),
                self._state.model.usual_rule,
                run.space.transform,
                time_limit=0.04,
            )
            other = (
                [float(weight) for weight in again.end.line.own[:-1]] if again.converged else None
            )
        *weights, bias = map(float, run.end.line.own)
        return describe(dataset, weights, bias, other)
