"""The Train menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from core.learners.common.learner import Learner
from core.learners.common.rule import Need
from core.learners.registry import COURSES, LEARNERS, course_of
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.menus.edit import tool_action
from perceptron_gui.dialogs.check_trace import CheckTraceDialog
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.model import END
from perceptron_gui.state.player import SPEEDS
from perceptron_gui.widgets import asking


def train_menu(state: AppState, window: QWidget, show_settings: Callable[[], None]) -> Menu:
    model, player, display, predict = state.model, state.player, state.display, state.predict

    def can_go_on() -> bool:
        return len(model.dataset.points) > 0 and not model.moment.stop and not model.problem

    def can_jump() -> bool:
        return can_go_on() and not predict.on

    def can_go_back() -> bool:
        return player.phases_done > 0

    def speed_up(by: int) -> None:
        player.set_speed(min(max(player.level + by, 0), len(SPEEDS) - 1))

    def start_from_mine() -> None:
        if drawn := display.my_line:
            model.continue_from(drawn.classifier)

    def standardize() -> None:
        model.configure(
            transform=replace(model.transform, standardize=not model.transform.standardize)
        )

    def toggle_predict() -> None:
        player.pause()
        display.change(tab="step", phase=None, card=display.show.card)
        predict.switch(not predict.on)

    def choose_course(name: str) -> None:
        model.choose_course(name)
        player.suit_speed()

    def course(name: str) -> Action:
        return Action(
            f"rule_{name}",
            COURSES[name].title,
            partial(choose_course, name),
            checked=lambda: course_of(model.rule) == name,
        )

    def group(learner: Learner) -> list[Action | Menu | None]:
        courses = learner.courses.items()
        more = Menu("More courses", [course(name) for name, each in courses if not each.common])
        common = (course(name) for name, each in courses if each.common)
        return [None, *common, *[more] * bool(more.items)]

    rules = [item for learner in LEARNERS.values() for item in group(learner)][1:]
    return Menu(
        "&Train",
        [
            Action(
                "play",
                "Play",
                player.toggle,
                "Space",
                "play",
                enabled=lambda: len(model.dataset.points) and not predict.on,
            ),
            Action(
                "step",
                "Step one point",
                lambda: predict.advance() if predict.on else player.step(),
                "Right",
                "step",
                "Step",
                can_go_on,
            ),
            Action(
                "next_update",
                "Next update",
                player.next_update,
                "Shift+Right",
                "next_update",
                enabled=can_jump,
            ),
            Action("back", "Back", player.back, "Left", "back", enabled=can_go_back),
            Action(
                "previous_update",
                "Previous update",
                player.previous_update,
                "Shift+Left",
                enabled=can_go_back,
            ),
            Action(
                "next_phase",
                "Next phase of the update",
                partial(player.turn_phase, 1),
                ".",
                enabled=can_jump,
                needs=Need.LAYERS,
            ),
            Action(
                "previous_phase",
                "Previous phase",
                partial(player.turn_phase, -1),
                ",",
                enabled=lambda: can_go_back() and not predict.on,
                needs=Need.LAYERS,
            ),
            Action(
                "run_to_end",
                "Run to the end",
                partial(player.go, END),
                "End Ctrl+Right",
                "run_to_end",
                mac_keys="Ctrl+Right End",
                enabled=can_jump,
            ),
            Action(
                "reset",
                "Reset",
                partial(player.go, 0),
                "Home Ctrl+Left",
                "reset",
                enabled=can_go_back,
                mac_keys="Ctrl+Left Home",
            ),
            Action("faster", "Faster", partial(speed_up, 1), "]"),
            Action("slower", "Slower", partial(speed_up, -1), "["),
            None,
            Action(
                "live",
                "Live",
                lambda: model.set_live(not model.live),
                "Ctrl+L",
                enabled=lambda: not predict.on,
                checked=lambda: model.live,
            ),
            Action(
                "predict", "Predict each step", toggle_predict, "Ctrl+P", checked=lambda: predict.on
            ),
            Action(
                "check_trace",
                "Check my trace…",
                lambda: asking.show(CheckTraceDialog(state, window)),
                enabled=lambda: len(model.run.points) and not predict.on,
            ),
            None,
            replace(tool_action(state, "pick", "Pick the next point", "P"), needs=Need.MISTAKES),
            Action(
                "continue_from_line",
                "Continue from this line",
                lambda: model.continue_from(model.line_before_edit or model.moment.classifier),
                enabled=lambda: model.line_before_edit or model.moment.updates,
            ),
            Action(
                "start_from_my_line",
                "Start from my line",
                start_from_mine,
                enabled=lambda: display.show.my_line and model.run.space.straight,
                needs=Need.LINE,
            ),
            None,
            Menu("Rule", rules, "rules"),
            Action(
                "standardize",
                "Standardise",
                standardize,
                checked=lambda: model.transform.standardize,
            ),
            Action("settings", "Settings", show_settings, "Ctrl+,", "settings"),
        ],
    )
