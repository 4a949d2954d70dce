"""The Lessons menu."""

from collections.abc import Callable, Iterator
from functools import partial

from core.teaching.storage import lesson_file
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.opener import Opener
from perceptron_gui.app.documents.saver import Saver
from perceptron_gui.state.lessons.clicker import Clicker
from perceptron_gui.widgets import asking

PARTS = {
    1: "The perceptron",
    4: "How well it does",
    6: "Its limits, and more inputs",
    10: "Many classes, and kernels",
    12: "From losses to networks",
}
"""Of the course, by the number of the lesson that opens each."""


def _course(opener: Opener) -> Iterator[Action]:
    for title, file in lesson_file.built_in().items():
        number = lesson_file.number_of(file)
        if number in PARTS:
            yield Action(f"part_{number}", PARTS[number], lambda: None, enabled=lambda: False)
        yield Action(
            f"lesson_{number}",
            f"{number}. {title}",
            partial(opener.open_built_in, file),
            f"Alt+{number}" if number <= 9 else "",
            mac_keys=f"Ctrl+Meta+{number}" if number <= 9 else "",
        )


def lessons_menu(document: Document, opener: Opener, saver: Saver, clicker: Clicker) -> Menu:
    open_lesson, edits, state = document.open_lesson, opener.edits, document.state
    history = open_lesson.history
    save = partial(document.attempt, "Could not save the lesson", saver.save_lesson)

    def edit_lesson() -> None:
        from perceptron_gui.app.lesson_editor import LessonEditor

        asking.show(LessonEditor(edits, opener.show_scene, save, document.window))

    def turn(way: int) -> None:
        from perceptron_gui.panels.cards.registry import turn_card

        turn_card(state, way)

    def add_scene() -> None:
        if opener.add_scene():
            edit_lesson()

    def has_scenes() -> int:
        return len(open_lesson.lesson.scenes)

    def on_scene(name: str, title: str, edit: Callable[[int], None]) -> Action:
        return Action(
            name, title, lambda: edit(open_lesson.index or 0), enabled=lambda: open_lesson.scene
        )

    def duplicate(index: int) -> None:
        edits.duplicate(index)
        open_lesson.turn(1)

    def presenting() -> bool:
        return state.display.show.presenting

    building: list[Action | Menu | None] = [
        Action("add_scene", "Add this scene…", add_scene, "Ctrl+M", mac_keys="Ctrl+Shift+M"),
        on_scene("update_scene", "Update this scene from the window", edits.update),
        on_scene("stop_scene", "Stop this scene here", edits.stop_here),
        on_scene("duplicate_scene", "Duplicate this scene", duplicate),
        Action("edit_lesson", "Edit the lesson…", edit_lesson, enabled=has_scenes),
        None,
        Action(
            "undo_lesson", "Undo the change to the lesson", history.undo, enabled=history.canUndo
        ),
        Action("redo_lesson", "Redo it", history.redo, enabled=history.canRedo),
    ]
    clicking: list[Action | Menu | None] = [
        Action(
            "forward",
            "Next update or scene",
            clicker.forward,
            "PgDown Ctrl+Down",
            mac_keys="Ctrl+Down PgDown",
        ),
        Action(
            "backward",
            "Previous update or scene",
            clicker.backward,
            "PgUp Ctrl+Up",
            mac_keys="Ctrl+Up PgUp",
        ),
        Action(
            "next_scene",
            "Next scene",
            partial(open_lesson.turn, 1),
            "Ctrl+PgDown Ctrl+Shift+Down",
            mac_keys="Ctrl+Shift+Down",
            enabled=lambda: open_lesson.scene,
        ),
        Action(
            "previous_scene",
            "Previous scene",
            partial(open_lesson.turn, -1),
            "Ctrl+PgUp Ctrl+Shift+Up",
            mac_keys="Ctrl+Shift+Up",
            enabled=lambda: open_lesson.scene,
        ),
        None,
        Action("next_card", "Next card", partial(turn, 1), "C", enabled=presenting),
        Action(
            "previous_card",
            "Previous card",
            partial(turn, -1),
            "Shift+C",
            enabled=presenting,
        ),
    ]
    return Menu(
        "&Lessons",
        [
            *_course(opener),
            None,
            Action("open_lesson", "Open a lesson…", partial(opener.browse, "Lessons (*.json)")),
            Menu("Go", clicking),
            Menu("Build", building),
            Action("save_lesson", "Save the lesson", save, enabled=has_scenes),
            Action(
                "close_lesson",
                "Close the lesson",
                opener.close_lesson,
                icon="close",
                enabled=has_scenes,
            ),
        ],
    )
