"""All the state of one window, in one object to hand to its views."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from PySide6.QtCore import QObject

from core.analysis.answer import Answer
from core.arrays import Floats
from core.data import editing
from core.data.pixels import is_picture
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.registry import DEFAULT_RULE
from perceptron_gui.state.analysis import Analysis
from perceptron_gui.state.display import Display
from perceptron_gui.state.model import Model
from perceptron_gui.state.pinned_runs import PinnedRuns
from perceptron_gui.state.player import Player
from perceptron_gui.state.predict import PredictMode


class Showing(Enum):
    """What the large view is."""

    PLANE = auto()
    THIRD_DIMENSION = auto()
    PICTURES = auto()


class AppState:
    def __init__(self, parent: QObject, rule: Rule = DEFAULT_RULE) -> None:
        self.model = Model(parent, rule)
        self.analysis = Analysis(self.model)
        self.display = Display(self.model)
        self.player = Player(self.model, self.analysis, self.display)
        self.predict = PredictMode(self.model)
        self.pinned = PinnedRuns(self.model)
        self.pinned.refused.connect(self.display.notice)
        self._answer: tuple[object, Answer] | None = None
        self.answer_signals = (
            self.model.moved,
            self.analysis.changed,
            self.predict.changed,
            self.display.changed,
        )
        """After any of these, the answer may be another."""

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        """For gestures, where a dialog would be in the way."""
        try:
            yield
        except InputError as error:
            self.display.notice.emit(str(error))

    def add_points(self, text: str, x: Floats, label: int, gesture: object = None) -> None:
        added = editing.add(self.model.dataset, x, label, self.display.show.rest)
        self.model.edit(text, added, gesture=gesture)

    def delete_selection(self) -> None:
        model = self.model
        model.edit("Delete points", editing.remove(model.dataset, model.selection))

    def flip_selection(self) -> None:
        model = self.model
        model.edit("Flip labels", editing.flip(model.dataset, model.selection), model.selection)

    @property
    def answer(self) -> Answer:
        """What every view shows."""
        model, predict, show = self.model, self.predict, self.display.show
        hiding = predict.on, predict.asking, self._verdict_wanted
        key = model.moment, self.analysis.findings, *hiding, show.phase, show.chosen
        if self._answer is None or self._answer[0] != key:
            self._answer = key, Answer(model.run_dataset, *key)
        return self._answer[1]

    @property
    def shows_pictures(self) -> bool:
        width = self.display.show.picture_width
        return bool(width and is_picture(len(self.model.run_dataset.features), width))

    @property
    def showing(self) -> Showing:
        if self.shows_pictures:
            return Showing.PICTURES
        if self.display.show.camera and self.answer.can_lift:
            return Showing.THIRD_DIMENSION
        return Showing.PLANE

    @property
    def _verdict_wanted(self) -> bool:
        model, show, cycle = self.model, self.display.show, self.analysis.findings.cycle
        run, reached = model.run, model.reached
        ended = (reached == run.steps and run.end.stop) or (cycle and reached >= cycle.last)
        judging = show.presenting and show.card in ("verdict", "proof", "kernel")
        asked = (
            show.asked
            or judging
            or show.tab in ("verdict", "kernel")
            or show.overlays & {"proof", "best"}
        )
        return bool(ended or model.live or asked)
