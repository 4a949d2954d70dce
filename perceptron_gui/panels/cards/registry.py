"""Every card, and what it needs. A new one is a row here, and a name in `lesson.CARDS`."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis.answer import Answer
from core.learners.common.rule import Need
from perceptron_gui.panels.cards.network import NetworkAndSums
from perceptron_gui.panels.cards.proof import ProofCard, VerdictCard
from perceptron_gui.panels.cards.tables import TableCard, pins_cells, points_cells, trace_cells
from perceptron_gui.panels.charts.runs import Curves
from perceptron_gui.panels.tabs.confusion import ConfusionTab
from perceptron_gui.panels.tabs.kernel import KernelTab
from perceptron_gui.panels.tabs.loss import ContourChart, LossesChart
from perceptron_gui.panels.tabs.step.neuron import NeuronOrBars
from perceptron_gui.panels.tabs.step.sums import Algorithm, StepSums
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import Card, label

NARROW, WIDE, WHOLE = 0.36, 0.56, 1.0


@dataclass(frozen=True)
class CardKind:
    title: str
    tab: str
    """The tab that holds the same in the window. A tab's first card stands for it."""
    build: Callable[[AppState], QWidget]
    needs: frozenset[Need] = frozenset()
    spoils: bool = True
    """Whether it would give away the answers of predict mode."""
    share: Callable[[Answer], float] = lambda _: NARROW
    """Of the window's width."""

    def suits(self, answer: Answer) -> bool:
        return self.needs <= answer.run.offers and (answer.reveals or not self.spoils)


def _card(heading: str, *parts: QWidget) -> Card:
    """The parts share the height that there is, and never ask for more."""
    card = Card(*[label(heading, "heading")] * bool(heading), *parts)
    for part in parts:
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        card.parts.setStretchFactor(part, 1)
    return card


CARDS = {
    "network": CardKind(
        "Network",
        "step",
        NetworkAndSums,
        frozenset({Need.LAYERS}),
        spoils=False,
        share=lambda _: WIDE,
    ),
    "backpropagation": CardKind(
        "Network beside its sums",
        "step",
        lambda s: NetworkAndSums(s, beside=True),
        frozenset({Need.LAYERS}),
        spoils=False,
        share=lambda _: WHOLE,
    ),
    "sums": CardKind("Sums", "step", lambda s: _card("", StepSums(s)), spoils=False),
    "algorithm": CardKind("Algorithm", "step", lambda s: _card("Algorithm", Algorithm(s))),
    "neuron": CardKind(
        "Neuron",
        "step",
        lambda s: _card("Neuron", NeuronOrBars(s)),
        frozenset({Need.LINE}),
        spoils=False,
        share=lambda answer: WIDE if answer.run.space.transform.hidden else NARROW,
    ),
    "table": CardKind(
        "Table of points",
        "data",
        lambda s: _card("", TableCard("Points", s, points_cells)),
        spoils=False,
    ),
    "trace": CardKind("Trace", "trace", lambda s: _card("", TableCard("Trace", s, trace_cells))),
    "verdict": CardKind(
        "Verdict and margins",
        "verdict",
        lambda s: _card("", VerdictCard(s)),
        frozenset({Need.LINE}),
    ),
    "proof": CardKind(
        "Proof that it stops",
        "verdict",
        lambda s: _card("", ProofCard(s)),
        frozenset({Need.LINE, Need.MISTAKES}),
    ),
    "comparison": CardKind(
        "Comparison", "compare", lambda s: _card("", TableCard("Runs", s, pins_cells), Curves(s))
    ),
    "loss": CardKind(
        "Losses and contours",
        "loss",
        lambda s: _card("", LossesChart(s), ContourChart(s)),
        frozenset({Need.LOSS, Need.TWO_CLASSES}),
        share=lambda _: WIDE,
    ),
    "contours": CardKind(
        "Contours of the loss",
        "loss",
        lambda s: _card("The way down", ContourChart(s)),
        frozenset({Need.LOSS}),
    ),
    "confusion": CardKind(
        "Confusion table", "confusion", ConfusionTab, frozenset({Need.CLASS_SCORES})
    ),
    "kernel": CardKind("Kernel and Gram matrix", "kernel", KernelTab, frozenset({Need.KERNEL})),
}


def suitable_cards(state: AppState) -> list[str]:
    answer = state.answer
    return [name for name, kind in CARDS.items() if kind.suits(answer)]


def card_on_show(state: AppState) -> str:
    """The one that was chosen, or else that of the tab, or else the sums."""
    show, names = state.display.show, suitable_cards(state)
    if show.card in names:
        return show.card
    of_tab = (name for name in names if CARDS[name].tab == show.tab)
    return next(of_tab, "sums") if state.answer.reveals else "sums"


def turn_card(state: AppState, way: int) -> None:
    names = suitable_cards(state)
    state.display.change(card=names[(names.index(card_on_show(state)) + way) % len(names)])
