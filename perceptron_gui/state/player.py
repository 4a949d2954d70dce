"""Play: moves the cursor on a timer."""

from dataclasses import dataclass
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.analysis.backpropagation.phases import Phase, after_phases, phases_done
from core.learners.common.rule import Need
from core.learners.common.run import Run
from perceptron_gui.state.analysis import Analysis
from perceptron_gui.state.display import Display
from perceptron_gui.state.model import END, Model

FRAME = 16


@dataclass(frozen=True)
class Speed:
    title: str
    interval: int
    """Milliseconds from one frame to the next."""
    steps: int = 1
    """The most steps in a frame. A frame still ends at the next update."""
    share: float = 0.0
    """At the top speeds, which skip updates, a frame covers at least this much of the run."""


SPEEDS = (
    Speed("One step in 2 seconds", 2000),
    Speed("1 step a second", 1000),
    *(Speed(f"{rate} steps a second", 1000 // rate) for rate in (2, 4, 8, 15, 30, 60)),
    Speed("Every update, without the waits between", FRAME, END),
    Speed("The whole run in about 10 seconds", FRAME, END, 1 / 600),
    Speed("As fast as possible", 0, END, 1 / 40),
)
USUAL, WHOLE_RUN = 3, 9
"""Two of the speeds."""

STRETCH_TIME, SLOWEST_UPDATE = 8000, 600
"""Milliseconds."""


def speed_for(run: Run, first: int, last: int) -> Speed:
    """At which the updates between two steps take a few seconds, however many they are."""
    updates = max(run.updates_by(last) - run.updates_by(first), 1)
    interval = min(STRETCH_TIME // updates, SLOWEST_UPDATE)
    share = (last - first) / run.steps * FRAME / STRETCH_TIME if interval < FRAME else 0.0
    return Speed("", max(interval, FRAME), END, share)


class Player(QObject):
    changed = Signal()

    def __init__(self, model: Model, analysis: Analysis, display: Display) -> None:
        super().__init__(model)
        self._model, self._analysis, self._display = model, analysis, display
        self._until, self._last_frame = END, 0.0
        self._stretch: Speed | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._frame)
        self._cycle_named = False
        self.set_speed(USUAL)
        self.suit_speed()
        model.opened.connect(self.pause)
        model.retrained.connect(self._forget_cycle)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_speed(self, level: int) -> None:
        self.level, self._stretch = level, self._stretch and SPEEDS[level]
        self._timer.setInterval(SPEEDS[level].interval)
        self.changed.emit()

    def suit_speed(self) -> None:
        """A network needs thousands of updates to show anything. Another speed stays."""
        if self.level in (USUAL, WHOLE_RUN):
            self.set_speed(WHOLE_RUN if Need.LAYERS in self._model.run.offers else USUAL)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    @property
    def stretch_end(self) -> int | None:
        """Where the stretch that is playing will stop."""
        return self._until if self._stretch and self.playing else None

    def play(self, until: int = END) -> None:
        self.play_stretch(until, None)

    def play_stretch(self, until: int, speed: Speed | None) -> None:
        """At a speed of its own, which leaves the slider where it is."""
        self._until, self._stretch, self._last_frame = until, speed, perf_counter()
        self._timer.setInterval((speed or SPEEDS[self.level]).interval)
        self._display.change(phase=None)
        if self._model.moment.stop:
            self._model.go(0)
        self._timer.start()
        self.changed.emit()
        self._frame()

    def pause(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def go(self, step: int, phase: Phase | None = None) -> None:
        self.pause()
        self._display.change(phase=phase)
        self._model.go(step)

    def step(self) -> None:
        if self.in_phases:
            self.turn_phase(1)
        else:
            self.go(self._model.moment.step + 1)

    def back(self) -> None:
        if self.in_phases:
            self.turn_phase(-1)
        else:
            self.go(max(self._model.moment.step - 1, 0))

    @property
    def in_phases(self) -> bool:
        """Whether Step and Back go by the phases of an update."""
        return bool(self._display.show.phase) and Need.LAYERS in self._model.run.offers

    @property
    def phases_done(self) -> int:
        moment, phase = self._model.moment, self._display.show.phase
        return phases_done(moment.step, phase if self.in_phases and not moment.stop else None)

    def turn_phase(self, way: int) -> None:
        last = phases_done(self._model.run.steps, None)
        self.go(*after_phases(min(max(self.phases_done + way, 0), last)))

    def next_update(self) -> None:
        step = self._model.moment.step
        self.go(max(self._model.run.next_update(step), step + 1))

    def previous_update(self) -> None:
        run, step = self._model.run, self._model.moment.step
        self.go(run.step_of(run.updates_by(max(step - 1, 0))))

    def _frame(self) -> None:
        model, speed = self._model, self._stretch or SPEEDS[self.level]
        cycle = None if self._stretch else self._analysis.findings.cycle
        run, step = model.run, model.moment.step
        # A late frame covers more, so that a run takes no longer where it is slow to draw.
        earlier, self._last_frame = self._last_frame, perf_counter()
        frames = min(max(1000 * (self._last_frame - earlier) / FRAME, 1), 30)
        skipped = int(run.steps * speed.share * (frames if speed.interval else 1))
        target = max(min(step + speed.steps, run.next_update(step)), step + skipped)
        target = min(target, self._until)
        if cycle and not self._cycle_named and step < cycle.last <= target:
            self._cycle_named = True
            self.go(cycle.last)
            return
        if target > step:
            model.go(target)
        if model.moment.stop or target == self._until or not (target > step or model.training.busy):
            self.pause()

    def _forget_cycle(self) -> None:
        self._cycle_named = self._cycle_named and bool(self._model.moment.step)
