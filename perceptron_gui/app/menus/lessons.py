"""The Lessons menu."""

from functools import partial

from core.teaching.storage import lesson_file
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.opener import Opener
from perceptron_gui.app.documents.saver import Saver
from perceptron_gui.app.lesson_editor import LessonEditor
from perceptron_gui.widgets import asking


def lessons_menu(document: Document, opener: Opener, saver: Saver) -> Menu:
    open_lesson = document.open_lesson
    save = partial(document.attempt, "Could not save the lesson", saver.save_lesson)

    def edit_lesson() -> None:
        asking.show(LessonEditor(open_lesson, opener.show_scene, save, document.window))

    def add_scene() -> None:
        if opener.add_scene():
            edit_lesson()

    def has_scenes() -> int:
        return len(open_lesson.lesson.scenes)

    built_in = [
        Action(
            f"lesson_{number}",
            f"{number}. {title}",
            partial(opener.open_built_in, file),
            f"Alt+{number}" if number <= 9 else "",
            mac_keys=f"Ctrl+Meta+{number}" if number <= 9 else "",
        )
        for number, (title, file) in enumerate(lesson_file.built_in().items(), 1)
    ]
    return Menu(
        "&Lessons",
        [
            *built_in,
            Action("open_lesson", "Open a lesson…", partial(opener.browse, "Lessons (*.json)")),
            None,
            Action(
                "forward",
                "Next update or scene",
                open_lesson.forward,
                "PgDown Ctrl+Down",
                mac_keys="Ctrl+Down PgDown",
            ),
            Action(
                "backward",
                "Previous update or scene",
                open_lesson.backward,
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
            Action("add_scene", "Add this scene…", add_scene, "Ctrl+M", mac_keys="Ctrl+Shift+M"),
            Action("edit_lesson", "Edit the lesson…", edit_lesson, enabled=has_scenes),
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
