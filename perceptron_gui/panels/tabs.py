"""The tabbed panel beside the plane. A tab is built when it is first opened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from perceptron_gui.state.lab import Lab
from perceptron_gui.widgets import column


@dataclass(frozen=True)
class Tab:
    title: str
    build: Callable[[], QWidget]
    spoils: bool = True
    """Whether it would give away the answers of predict mode."""


class Tabs(QTabWidget):
    def __init__(self, lab: Lab, tabs: Mapping[str, Tab]) -> None:
        super().__init__()
        self.setAccessibleName("Panels")
        self.tabBar().setAccessibleName("Panels")
        self.setUsesScrollButtons(False)
        # Or Tab would stick on the tab bar while that is hidden.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._lab, self._tabs, self._names = lab, tabs, list(tabs)
        self.titles = {name: tab.title for name, tab in tabs.items()}
        self.pages: dict[str, QWidget] = {}
        for tab in tabs.values():
            self.addTab(QWidget(), tab.title)
        self.currentChanged.connect(lambda index: lab.stage.change(tab=self._names[index]))
        lab.stage.changed.connect(self.follow)
        lab.quiz.changed.connect(self.follow)

    def allows(self, name: str) -> bool:
        return not (self._lab.quiz.on and self._tabs[name].spoils)

    def follow(self) -> None:
        show = self._lab.stage.show
        name = show.tab if self.allows(show.tab) and not show.presenting else self._names[0]
        index = self._names.index(name)
        if name not in self.pages and (holder := self.widget(index)):
            self.pages[name] = self._tabs[name].build()
            holder.setLayout(column(self.pages[name]))
        self.blockSignals(True)
        self.setCurrentIndex(index)
        for place, each in enumerate(self._names):
            if self.isTabEnabled(place) != self.allows(each):
                self.setTabEnabled(place, self.allows(each))
        self.blockSignals(False)
        self.tabBar().setVisible(not show.presenting)
