"""The Kernel tab: γ, the verdict in the kernel's space, and the Gram matrix."""

from core.analysis.verdict.kernel_space import MOST_IN_GRAM, space_text
from core.data.names import point_names
from core.learners.common.setting import settings_of
from core.text.numbers import ALL_DIGITS, figure, subscript
from perceptron_gui.panels.charts.grids import GridView, gram_grid
from perceptron_gui.panels.tabs.verdict_headline import show_verdict
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme
from perceptron_gui.widgets.parts import Card, Panel, column, label, row
from perceptron_gui.widgets.slider import RatioSlider


class KernelTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._dragged, setting = next(
            item for item in settings_of(type(state.model.rule)).items() if item[1].slider
        )
        assert setting.slider
        self.formula, self._name = label(role="strong"), label(setting.title)
        self.slider = RatioSlider(setting.title, setting.slider)
        self.slider.dragged.connect(self._drag)
        self.headline, self.space = label(wrap=True), label(role="note", wrap=True)
        self.used, self.gram = label(role="note"), GridView("Gram matrix", self._about)
        self._too_many = label(f"Up to {MOST_IN_GRAM} points show their Gram matrix.", "note")
        self._gram_card = Card(label("Gram matrix", "heading"), self.gram)
        self._gram_card.parts.setStretch(1, 1)
        kernel = Card(self.formula, row(self._name, self.slider), self.used, self._too_many)
        cards = column(kernel, Card(self.headline, self.space), self._gram_card, None, spacing=8)
        cards.setStretch(2, 100)
        cards.setStretch(3, 1)
        self.setLayout(cards)
        self.follow(*state.answer_signals)

    def refresh(self) -> None:
        answer, rule = self._state.answer, self._state.model.rule
        run, verdict, alphas = answer.run, answer.verdict, answer.shown.classifier.alphas
        if run.dual is None or alphas is None or not answer.reveals:
            return
        presenting = self._state.display.show.presenting
        self.formula.setText(f"K(x, z) = {run.dual.formula}")
        self.slider.show_number(getattr(rule, self._dragged))
        for part in (self._name, self.slider):
            part.setVisible(self._dragged not in rule.idle)
        self.used.setText(f"{(alphas != 0).sum():,} of {len(alphas):,} points have an α")
        show_verdict(self.headline, answer)
        text = space_text(run, run.dual)
        if verdict and verdict.witness:
            text = f"{point_names(answer.dataset, verdict.witness)} forbid it. {text}"
        self.space.setText(text)
        self.space.setVisible(not presenting)
        self.gram.show_grid(grid := gram_grid(answer, theme.colors()))
        self._too_many.setVisible(grid is None and not presenting)
        self._gram_card.setVisible(grid is not None)

    def _drag(self, number: float) -> None:
        with self._state.noting_refusals():
            self._state.model.drag(self._dragged, number)

    def _about(self, i: int, j: int) -> str:
        value = figure(self._state.answer.gram[i][j], ALL_DIGITS)
        return f"K(x{subscript(i + 1)}, x{subscript(j + 1)}) = {value}"
