"""Every command of the window, one record each. Menus, buttons and Help are made from these."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from core import editing, lesson
from core.rules import COURSES
from core.samples import SAMPLES
from perceptron_gui import theme
from perceptron_gui.panels.toolbar import FIRST_COURSES, course_of
from perceptron_gui.state.model import END, OF_THE_DATA
from perceptron_gui.state.player import SPEEDS

if TYPE_CHECKING:
    from perceptron_gui.window import Window

EXPORTS = {
    ".png": "Plane as PNG…",
    ".svg": "Plane as SVG…",
    ".pdf": "Plane as PDF…",
    ".gif": "Run as animated GIF…",
    ".py": "Run as NumPy script…",
}


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, with spaces between them."""
    icon: str = ""
    short: str = ""
    """The text of its button, where that is not the title."""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None


@dataclass(frozen=True)
class Menu:
    title: str
    items: list[Action | Menu | None]
    """None is a separator."""


def menus(window: Window) -> list[Menu]:
    return [part(window) for part in (_file, _edit, _samples, _train, _view, _lessons, _help)]


def _file(window: Window) -> Menu:
    document = window.document
    exports: list[Action | Menu | None] = [
        Action(f"export_{suffix[1:]}", title, partial(window.exporter.save, suffix))
        for suffix, title in EXPORTS.items()
    ]
    exports += [
        Action(
            "export_points", "Points as CSV, with labels 1 and -1…", window.exporter.save_points
        ),
        None,
        Action("copy_plane", "Copy the plane", window.exporter.copy, "Ctrl+Shift+C"),
    ]
    return Menu(
        "&File",
        [
            Action("new", "New", document.new, "Ctrl+N"),
            Action("open", "Open…", document.browse, "Ctrl+O"),
            Menu("Open recent", []),
            Action("paste", "Paste cells as data", document.paste, "Ctrl+V"),
            None,
            Action("save", "Save", document.save, "Ctrl+S"),
            Action("save_as", "Save as…", document.save_as, "Ctrl+Shift+S"),
            Menu("Export", exports),
            None,
            Action("quit", "Quit", window.close, "Ctrl+Q"),
        ],
    )


def _tool(window: Window, name: str, title: str, keys: str, icon: str = "") -> Action:
    stage = window.lab.stage

    def toggle() -> None:
        stage.change(tool="add" if stage.show.tool == name else name)

    return Action(name, title, toggle, keys, icon, checked=lambda: stage.show.tool == name)


def _class(window: Window, name: str, label: int, keys: str) -> Action:
    stage, adding = window.lab.stage, ("add", "brush")

    def choose() -> None:
        stage.change(label=label, tool=stage.show.tool if stage.show.tool in adding else "add")

    def chosen() -> bool:
        return stage.show.label == label and stage.show.tool in adding

    return Action(name, f"Add {name} points", choose, keys, checked=chosen)


def _edit(window: Window) -> Menu:
    lab = window.lab
    model, stage, history = lab.model, lab.stage, lab.model.history

    def selected() -> int:
        return len(model.selection)

    def any_rows() -> int:
        return len(model.dataset.table)

    return Menu(
        "&Edit",
        [
            Action("undo", "Undo", history.undo, "Ctrl+Z", "undo", enabled=history.canUndo),
            Action(
                "redo", "Redo", history.redo, "Ctrl+Shift+Z Ctrl+Y", "redo", enabled=history.canRedo
            ),
            None,
            _class(window, "positive", 1, "1"),
            _class(window, "negative", -1, "2"),
            _tool(window, "brush", "Brush", "B", "brush"),
            _tool(window, "erase", "Erase", "E", "erase"),
            _tool(window, "my_line", "My line", "L", "my_line"),
            Action(
                "remove_my_line",
                "Remove my line",
                partial(stage.change, my_line=None),
                enabled=lambda: stage.show.my_line,
            ),
            None,
            Action(
                "select_all",
                "Select all",
                lambda: model.select(model.dataset.usable.rows),
                "Ctrl+A",
                enabled=any_rows,
            ),
            Action("flip", "Flip the selected labels", lab.flip_selection, "X", enabled=selected),
            Action(
                "delete",
                "Delete the selected points",
                lab.delete_selection,
                "Del Backspace",
                enabled=selected,
            ),
            Action(
                "clear",
                "Clear all points",
                lambda: model.edit("Clear", editing.clear(model.dataset)),
                enabled=any_rows,
            ),
        ],
    )


def _samples(window: Window) -> Menu:
    def group(name: str) -> Iterator[Action]:
        for key, sample in SAMPLES.items():
            if sample.group == name:
                title = f"{sample.title}…" if sample.generated else sample.title
                yield Action(f"sample_{key}", title, partial(window.document.open_sample, key))

    explorer = Action("nba", "Any season or series…", window.document.explore_nba)
    nba = Menu("NBA", [*group("nba"), None, explorer])
    return Menu(
        "&Samples",
        [
            *group("first"),
            None,
            *group("gates"),
            None,
            nba,
            *group("slow"),
            None,
            *group("generated"),
        ],
    )


def _train(window: Window) -> Menu:
    lab = window.lab
    model, player, stage, quiz = lab.model, lab.player, lab.stage, lab.quiz

    def can_go_on() -> bool:
        return len(model.dataset.points) > 0 and not model.moment.stop and not model.problem

    def can_jump() -> bool:
        return can_go_on() and not quiz.on

    def can_go_back() -> bool:
        return model.moment.step > 0

    def speed_up(by: int) -> None:
        player.set_speed(min(max(player.level + by, 0), len(SPEEDS) - 1))

    def start_from_mine() -> None:
        if drawn := stage.my_line:
            model.continue_from(drawn.line)

    def standardize() -> None:
        model.configure(
            transform=replace(model.transform, standardize=not model.transform.standardize)
        )

    def predict() -> None:
        player.pause()
        stage.change(tab="step")
        quiz.switch(not quiz.on)

    def course(name: str) -> Action:
        # The problem's own settings stay when the course changes.
        kept = (*OF_THE_DATA, "bias", "seed", "variant")
        fields = {key: value for key, value in vars(COURSES[name].rule).items() if key not in kept}
        return Action(
            f"rule_{name}",
            COURSES[name].title,
            partial(model.prefer, **fields),
            checked=lambda: course_of(model.rule)[0] == name,
        )

    more = Menu("More courses", [course(name) for name in COURSES if name not in FIRST_COURSES])
    return Menu(
        "&Train",
        [
            Action(
                "play",
                "Play",
                player.toggle,
                "Space",
                "play",
                enabled=lambda: len(model.dataset.points) and not quiz.on,
            ),
            Action(
                "step",
                "Step one point",
                lambda: quiz.advance() if quiz.on else player.step(),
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
                "run_to_end",
                "Run to the end",
                partial(player.go, END),
                "End",
                "run_to_end",
                enabled=can_jump,
            ),
            Action("reset", "Reset", partial(player.go, 0), "Home", "reset", enabled=can_go_back),
            Action("faster", "Faster", partial(speed_up, 1), "]"),
            Action("slower", "Slower", partial(speed_up, -1), "["),
            None,
            Action(
                "live",
                "Live",
                lambda: model.set_live(not model.live),
                "Ctrl+L",
                enabled=lambda: not quiz.on,
                checked=lambda: model.live,
            ),
            Action("predict", "Predict each step", predict, "Ctrl+P", checked=lambda: quiz.on),
            Action(
                "check_trace",
                "Check my trace…",
                window.check_trace,
                enabled=lambda: len(model.run.points) and not quiz.on,
            ),
            None,
            _tool(window, "pick", "Pick the next point", "P"),
            Action(
                "continue_from_line",
                "Continue from this line",
                lambda: model.continue_from(model.ghost or model.moment.line),
                enabled=lambda: model.ghost or model.moment.updates,
            ),
            Action(
                "start_from_my_line",
                "Start from my line",
                start_from_mine,
                enabled=lambda: stage.show.my_line and model.run.space.straight,
            ),
            None,
            Menu("Rule", [*map(course, FIRST_COURSES), more]),
            Action(
                "standardize",
                "Standardise",
                standardize,
                checked=lambda: model.transform.standardize,
            ),
            Action("settings", "Settings", window.show_settings, "Ctrl+,", "settings"),
        ],
    )


def _view(window: Window) -> Menu:
    stage, plane = window.lab.stage, window.plane

    def overlay(name: str, title: str, short: str) -> Action:
        def shown() -> bool:
            return name in stage.show.overlays

        return Action(
            name, title, lambda: stage.set_overlay(name, not shown()), short=short, checked=shown
        )

    def toggle_glide() -> None:
        plane.glides = not plane.glides

    tabs = [
        Action(
            f"tab_{name}",
            title,
            partial(stage.change, tab=name),
            f"Ctrl+{number}",
            enabled=partial(window.tabs.allows, name),
        )
        for number, (name, title) in enumerate(window.tabs.titles.items(), 1)
    ]
    return Menu(
        "&View",
        [
            Action("fit", "Fit the points", partial(stage.framed.emit, None), "F", "fit", "Fit"),
            Action("zoom_in", "Zoom in", partial(plane.zoom, 1.25), "+ ="),
            Action("zoom_out", "Zoom out", partial(plane.zoom, 0.8), "-"),
            None,
            overlay("margin", "Margin of the line", "Margin band"),
            overlay("best", "Maximum-margin line", "Best line"),
            overlay("proof", "Proof of the verdict", "Show proof"),
            overlay("blame", "Updates caused by each point", "Updates per point"),
            Action("glide", "Glide from line to line", toggle_glide, checked=lambda: plane.glides),
            None,
            Menu("Tab", [*tabs]),
            Action(
                "dark",
                "Dark theme",
                window.switch_theme,
                "Ctrl+D",
                checked=lambda: theme.colors() is theme.DARK,
            ),
            Action(
                "present",
                "Present",
                lambda: window.present(not stage.show.presenting),
                "F5",
                checked=lambda: stage.show.presenting,
            ),
        ],
    )


def _lessons(window: Window) -> Menu:
    document, room = window.document, window.classroom

    def has_scenes() -> int:
        return len(room.lesson.scenes)

    built_in = [
        Action(
            f"lesson_{number}",
            f"{number}. {title}",
            partial(document.open_lesson, file, built_in=True),
            f"Alt+{number}",
        )
        for number, (title, file) in enumerate(lesson.built_in().items(), 1)
    ]
    return Menu(
        "&Lessons",
        [
            *built_in,
            Action("open_lesson", "Open a lesson…", partial(document.browse, "Lessons (*.json)")),
            None,
            Action("forward", "Next update or scene", room.forward, "PgDown"),
            Action("backward", "Previous update or scene", room.backward, "PgUp"),
            Action(
                "next_scene",
                "Next scene",
                partial(room.turn, 1),
                "Ctrl+PgDown",
                enabled=lambda: room.scene,
            ),
            Action(
                "previous_scene",
                "Previous scene",
                partial(room.turn, -1),
                "Ctrl+PgUp",
                enabled=lambda: room.scene,
            ),
            None,
            Action("add_scene", "Add this scene…", window.add_scene, "Ctrl+M"),
            Action("edit_lesson", "Edit the lesson…", window.edit_lesson, enabled=has_scenes),
            Action("save_lesson", "Save the lesson…", document.save_lesson, enabled=has_scenes),
            Action(
                "close_lesson",
                "Close the lesson",
                document.close_lesson,
                icon="close",
                enabled=has_scenes,
            ),
        ],
    )


def _help(window: Window) -> Menu:
    return Menu(
        "&Help",
        [
            Action("shortcuts", "Mouse and keys", window.show_shortcuts, "F1"),
            Action("about", "About Perceptron Lab", window.show_about),
        ],
    )
