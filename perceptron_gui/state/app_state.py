"""All the state of one window, in one object to hand to its views."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject

from core.data import editing
from core.errors import InputError
from perceptron_gui.state.analysis import Analysis
from perceptron_gui.state.display import Display
from perceptron_gui.state.model import Model
from perceptron_gui.state.pinned_runs import PinnedRuns
from perceptron_gui.state.player import Player
from perceptron_gui.state.predict import PredictMode


class AppState:
    def __init__(self, parent: QObject) -> None:
        self.model = Model(parent)
        self.analysis = Analysis(self.model)
        self.display = Display(self.model)
        self.player = Player(self.model, self.analysis)
        self.predict = PredictMode(self.model)
        self.pinned = PinnedRuns(self.model)
        self.pinned.refused.connect(self.display.notice)

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        """For gestures, where a dialog would be in the way."""
        try:
            yield
        except InputError as error:
            self.display.notice.emit(str(error))

    def delete_selection(self) -> None:
        model = self.model
        model.edit("Delete points", editing.remove(model.dataset, model.selection))

    def flip_selection(self) -> None:
        model = self.model
        model.edit("Flip labels", editing.flip(model.dataset, model.selection), model.selection)

    @property
    def verdict_is_due(self) -> bool:
        """No spoilers: the verdict waits for the end of the run, for Live, or to be asked for."""
        model, show, cycle = self.model, self.display.show, self.analysis.cycle
        ended = model.run.at(model.reached).stop or (cycle and model.reached >= cycle.last)
        wanted = show.asked or show.tab == "verdict" or show.overlays & {"proof", "best"}
        return bool(model.moment.stop if self.predict.on else ended or model.live or wanted)
