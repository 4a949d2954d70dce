"""A presenter's two keys: Page Down goes on, and Page Up takes that back."""

from collections import deque
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject

from core.analysis.backpropagation.phases import Phase, phases_done
from core.learners.common.run import Stop
from core.teaching.lesson import Pace, View
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.open_lesson import OpenLesson
from perceptron_gui.state.model import END
from perceptron_gui.state.player import SPEEDS, speed_for
from perceptron_gui.state.predict import Standing

MOST_CLICKED = 20
"""A scene with more updates than this plays through, unless it says otherwise."""
MOST_REMEMBERED = 1000


@dataclass(frozen=True)
class Position:
    index: int | None
    setup: object
    step: int
    phase: Phase | None
    asking: bool
    standing: Standing = field(compare=False)
    view: View = field(compare=False)


class Clicker(QObject):
    def __init__(self, state: AppState, open_lesson: OpenLesson) -> None:
        super().__init__(open_lesson)
        self._state, self._open_lesson = state, open_lesson
        self._clicks: deque[tuple[Position, Position]] = deque(maxlen=MOST_REMEMBERED)
        """From where to where each one went."""
        self._lesson = open_lesson.lesson
        self._ending: Position | None = None
        """The end of a scene that was backed into, until the search for a cycle has its say."""
        open_lesson.changed.connect(self._forget_other_lessons)
        state.analysis.changed.connect(self._correct_end)

    @property
    def position(self) -> Position:
        """While a stretch plays, the place where it will stop."""
        state, shown = self._state, scenes.capture(self._state)
        step = shown.step if state.player.stretch_end is None else state.player.stretch_end
        return Position(
            self._open_lesson.index,
            shown.setup,
            step,
            shown.view.phase,
            state.predict.asking,
            state.predict.standing,
            shown.view,
        )

    def forward(self) -> None:
        player = self._state.player
        if player.stretch_end is not None:
            player.go(player.stretch_end)
            return
        player.pause()
        before = self.position
        self._advance(before.step)
        if (after := self.position) != before:
            self._clicks.append((before, after))
        self._open_lesson.rehearsed_step = after.step

    def backward(self) -> None:
        if self._clicks and self._clicks[-1][1] == self.position:
            self._return_to(self._clicks.pop()[0])
        else:
            self._clicks.clear()
            self._retreat()
        self._open_lesson.rehearsed_step = self.position.step

    def _advance(self, step: int) -> None:
        state, last = self._state, self.last_step
        player, run = state.player, state.model.run
        if step >= last and not state.predict.asking:
            self._open_lesson.turn(1)
        elif state.predict.on:
            state.predict.advance()
        elif player.in_phases:
            player.turn_phase(1)
        elif self.pace == "play":
            stretch = speed_for(run, step, min(last, run.steps))
            player.play_stretch(last, SPEEDS[player.level] if self._skips else stretch)
        elif self.pace == "step":
            player.step()
        else:
            player.go(min(max(run.next_update(step), step + 1), last))

    def _return_to(self, position: Position) -> None:
        state = self._state
        if position.index is not None and position.index != self._open_lesson.index:
            self._open_lesson.enter(position.index)
            scenes.show_view(state, position.view)
            state.display.framed.emit(position.view.drawable_bounds)
        state.player.go(position.step, position.phase)
        state.predict.take_up(position.standing)

    def _retreat(self) -> None:
        """From a place that no click led to: to where a click would have come from."""
        state, scene = self._state, self._open_lesson.scene
        player, predict, run = state.player, state.predict, state.model.run
        first, step = min(scene.step, run.steps) if scene else 0, state.model.moment.step
        first_phase = phases_done(first, scene.view.phase if scene else None)
        if player.in_phases and player.phases_done > first_phase:
            player.turn_phase(-1)
        elif step <= first:
            self._to_end_of_previous()
        elif predict.asking:
            player.go(step - 1)
            predict.advance()
        elif predict.on or self.pace == "step":
            player.go(step - 1)
        elif self.pace == "play":
            player.go(first)
        else:
            player.go(max(run.step_of(run.updates_by(step - 1)), first))

    def _to_end_of_previous(self) -> None:
        if self._open_lesson.index:
            self._open_lesson.turn(-1)
            self._go_to_end()

    def _go_to_end(self) -> None:
        state, last = self._state, self.last_step
        scene = self._open_lesson.scene
        if scene and last > scene.step:
            state.player.go(last - state.predict.on, "update" if state.player.in_phases else None)
            if state.predict.on:
                state.predict.advance()
        elif scene:
            state.player.go(scene.step, scene.view.phase)
        self._ending = self.position

    def _correct_end(self) -> None:
        ending, cycle = self._ending, self._state.analysis.findings.cycle
        if ending and cycle:
            self._ending, now = None, self.position
            if now == replace(ending, step=min(ending.step, self._state.model.run.steps)):
                self._go_to_end()

    def _forget_other_lessons(self) -> None:
        if self._open_lesson.lesson is not self._lesson:
            self._lesson = self._open_lesson.lesson
            self._clicks.clear()

    @property
    def pace(self) -> Pace:
        scene, run = self._open_lesson.scene, self._state.model.run
        if scene is None or scene.pace:
            return scene.pace if scene and scene.pace else "update"
        first, last = (min(step, run.steps) for step in (scene.step, self.last_step))
        long = run.updates_by(last) - run.updates_by(first) > MOST_CLICKED
        return "play" if long or self._skips else "update"

    @property
    def _skips(self) -> bool:
        """Whether the scene has a speed that skips updates."""
        scene = self._open_lesson.scene
        return bool(scene and scene.view.speed and SPEEDS[scene.view.speed].share)

    @property
    def last_step(self) -> int:
        """A scene ends where it says, or else with its run or where the weights start to repeat."""
        state, scene = self._state, self._open_lesson.scene
        run, cycle = state.model.run, state.analysis.findings.cycle
        end = END if run.stop is Stop.UNFINISHED else run.steps
        if scene and scene.until is not None and scenes.capture(state).setup == scene.setup:
            return min(scene.until, end)
        return cycle.last if scene and cycle else end
