"""All the state of one window, in one object to hand to its views."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject

from core import editing
from core.errors import InputError
from perceptron_gui.state.findings import Findings
from perceptron_gui.state.model import Model
from perceptron_gui.state.player import Player
from perceptron_gui.state.quiz import Quiz
from perceptron_gui.state.shelf import Shelf
from perceptron_gui.state.stage import Stage


class Lab:
    def __init__(self, parent: QObject) -> None:
        self.model = Model(parent)
        self.findings = Findings(self.model)
        self.stage = Stage(self.model)
        self.player = Player(self.model, self.findings)
        self.quiz = Quiz(self.model)
        self.shelf = Shelf(self.model)
        self.shelf.refused.connect(self.stage.notice)

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        """For gestures, where a dialog would be in the way."""
        try:
            yield
        except InputError as error:
            self.stage.notice.emit(str(error))

    def delete_selection(self) -> None:
        model = self.model
        model.edit("Delete points", editing.remove(model.dataset, model.selection))

    def flip_selection(self) -> None:
        model = self.model
        model.edit("Flip labels", editing.flip(model.dataset, model.selection), model.selection)

    @property
    def verdict_is_due(self) -> bool:
        """No spoilers: the verdict waits for the end of the run, for Live, or to be asked for."""
        model, show, cycle = self.model, self.stage.show, self.findings.cycle
        ended = model.run.at(model.reached).stop or (cycle and model.reached >= cycle.last)
        wanted = show.asked or show.tab == "verdict" or show.overlays & {"proof", "best"}
        return bool(model.moment.stop if self.quiz.on else ended or model.live or wanted)
