"""The tabbed panel beside the plane. A tab is imported and built when it is first opened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QWidget

from core.learners.common.rule import Need
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets.parts import column


@dataclass(frozen=True)
class TabContext:
    """What a tab may be built from."""

    state: AppState
    actions: Mapping[str, QAction]
    open_sample: Callable[[str], bool]


@dataclass(frozen=True)
class Tab:
    title: str
    page: str
    """Its module in this package, and its class."""
    arguments: Callable[[TabContext], tuple[object, ...]] = lambda context: ()
    """What the class takes after the state."""
    spoils: bool = True
    """Whether it would give away the answers of predict mode."""
    needs: frozenset[Need] = frozenset()
    """It appears only under a rule that has all these."""

    def build(self, context: TabContext) -> QWidget:
        kind: Callable[..., QWidget] = resolve_name(f"{__package__}.{self.page}")
        return kind(context.state, *self.arguments(context))


TABS = {
    "step": Tab("Step", "step.tab:StepTab", spoils=False),
    "data": Tab("Data", "data.tab:DataTab", spoils=False),
    "trace": Tab(
        "Trace", "trace:TraceTab", lambda c: (c.actions["blame"], c.actions["check_trace"])
    ),
    "verdict": Tab(
        "Verdict", "verdict:VerdictTab", lambda c: (c.actions,), needs=frozenset({Need.LINE})
    ),
    "weight-space": Tab(
        "Weight space",
        "weight_space:WeightSpaceTab",
        needs=frozenset({Need.LINE, Need.MISTAKES}),
    ),
    "compare": Tab("Compare", "compare:CompareTab", lambda c: (c.open_sample,)),
    "loss": Tab("Loss", "loss:LossTab", needs=frozenset({Need.LOSS})),
    "confusion": Tab(
        "Confusion",
        "confusion:ConfusionTab",
        needs=frozenset({Need.CLASS_SCORES}),
    ),
    "kernel": Tab("Kernel", "kernel:KernelTab", needs=frozenset({Need.KERNEL})),
}


class Tabs(QTabWidget):
    def __init__(self, state: AppState, open_sample: Callable[[str], bool]) -> None:
        super().__init__()
        self.setAccessibleName("Panels")
        self.tabBar().setAccessibleName("Panels")
        self.setUsesScrollButtons(False)
        # Or Tab would stick on the tab bar while that is hidden.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._state, self._names = state, list(TABS)
        self._context = TabContext(state, {}, open_sample)
        self.titles = {name: tab.title for name, tab in TABS.items()}
        self.pages: dict[str, QWidget] = {}
        for name, tab in TABS.items():
            # Hidden from the start, or the room that they all take would widen the panel for good.
            self.setTabVisible(self.addTab(QWidget(), tab.title), self._applies(name))
        self.currentChanged.connect(lambda index: state.display.change(tab=self._names[index]))
        state.display.changed.connect(self.follow)
        state.predict.changed.connect(self.follow)
        state.model.retrained.connect(self.follow)

    def start(self, actions: Mapping[str, QAction]) -> None:
        """The tabs have buttons for commands, and those are made after the tabs' own."""
        self._context = replace(self._context, actions=actions)
        self.follow()

    def allows(self, name: str) -> bool:
        return self._applies(name) and (self._state.answer.reveals or not TABS[name].spoils)

    def _applies(self, name: str) -> bool:
        return TABS[name].needs <= self._state.model.run.offers

    def follow(self) -> None:
        show = self._state.display.show
        name = show.tab if self.allows(show.tab) else self._names[0]
        index = self._names.index(name)
        if name not in self.pages and (holder := self.widget(index)):
            self.pages[name] = TABS[name].build(self._context)
            holder.setLayout(column(self.pages[name]))
        self.blockSignals(True)
        self.setCurrentIndex(index)
        for place, each in enumerate(self._names):
            if self.isTabEnabled(place) != self.allows(each):
                self.setTabEnabled(place, self.allows(each))
            if self.isTabVisible(place) != self._applies(each):
                self.setTabVisible(place, self._applies(each))
        self.blockSignals(False)
