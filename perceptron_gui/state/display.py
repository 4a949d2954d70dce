"""What the user has put on show, and the tool in their hand."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.analysis.backpropagation.diagram import Part
from core.analysis.backpropagation.phases import Phase
from core.analysis.evaluation.evaluation import Evaluation
from core.analysis.evaluation.my_line import Ends, line_through
from core.data.points import NEGATIVE, POSITIVE
from core.learners.common.classifier import Classifier
from core.teaching.lesson import Camera
from core.text.numbers import counted
from perceptron_gui.state.model import Model


@dataclass(frozen=True)
class DisplayOptions:
    label: int = POSITIVE
    """The class that a left click adds."""
    rest: str | None = None
    """The class to write where that label stands for several."""
    tool: str = "add"
    """add, brush, erase, my_line or pick."""
    presenting: bool = False
    tab: str = "step"
    card: str | None = None
    """While presenting; None for the tab's own."""
    overlays: frozenset[str] = frozenset()
    my_line: Ends | None = None
    camera: Camera | None = None
    loss_axes: tuple[int, int] = (0, 1)
    phase: Phase | None = None
    chosen: Part | None = None
    picture_width: int | None = None
    drawing: tuple[float, ...] = ()
    trace_to_check: str = ""
    """What was typed into Check my trace."""
    asked: bool = False
    """Whether the user asked for the verdict on these points."""
    linked: int | None = None
    """The training point under the mouse, here or in weight space."""
    probe: Classifier | None = None
    """The line of the spot under the mouse in weight space."""


class Display(QObject):
    changed = Signal()
    framed = Signal(object)
    """Asks the plane to show these bounds, or with None to fit the points."""
    reframed = Signal()
    """The plane has other bounds."""
    notice = Signal(str)
    """Tells the user in passing that something was refused or left out."""
    confirmation = Signal(str)
    """The same for something that was done, and would not show otherwise."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model
        self.show = DisplayOptions()
        self.bounds = (0.0, 1.0, 0.0, 1.0)
        """What the plane has in view: left, right, bottom, top."""
        self._drawn: tuple[object, Evaluation | None] = (None, None)
        model.edited.connect(self._forget_points)
        model.opened.connect(self._clear)
        model.reclassed.connect(self._tell_of_rows)

    def change(self, **values: Any) -> None:
        if "tab" in values:
            values.setdefault("card", None)
        if (show := replace(self.show, **values)) != self.show:
            self.show = show
            self.changed.emit()

    @property
    def adding(self) -> bool:
        """Whether the tool adds points."""
        return self.show.tool in ("add", "brush")

    def choose_class(self, label: int) -> None:
        self.change(label=label, tool=self.show.tool if self.adding else "add")

    def choose_of_the_rest(self, name: str) -> None:
        self.change(rest=name)
        self.choose_class(NEGATIVE)

    def set_overlay(self, name: str, on: bool) -> None:
        self.change(overlays=self.show.overlays | {name} if on else self.show.overlays - {name})

    @property
    def my_line(self) -> Evaluation | None:
        ends, run = self.show.my_line, self._model.run
        key = ends, self._model.run_dataset, run.space, run.rule.tie_class
        if key != self._drawn[0]:
            self._drawn = key, line_through(ends, *key[1:]) if ends else None
        return self._drawn[1]

    def _forget_points(self) -> None:
        self.change(label=min(self.show.label, len(self._model.dataset.classes) - 1))
        self.change(asked=False, linked=None, probe=None)

    def _tell_of_rows(self, hidden: int) -> None:
        rows = counted(hidden, "row")
        self.notice.emit(f"This rule takes two classes. The table keeps {rows} of the others.")

    def _clear(self) -> None:
        views = {"camera": None, "picture_width": None, "drawing": (), "trace_to_check": ""}
        self.change(my_line=None, phase=None, chosen=None, tool="add", rest=None, **views)
