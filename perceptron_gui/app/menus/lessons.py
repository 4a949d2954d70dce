"""The Lessons menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.teaching import lesson
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.document import Document
from perceptron_gui.app.lesson_editor import LessonEditor
from perceptron_gui.state.open_lesson import OpenLesson
from perceptron_gui.widgets import asking


def lessons_menu(document: Document, open_lesson: OpenLesson, window: QWidget) -> Menu:
    def edit_lesson() -> None:
        asking.show(LessonEditor(open_lesson, document, window))

    def add_scene() -> None:
        if document.add_scene():
            edit_lesson()

    def has_scenes() -> int:
        return len(open_lesson.lesson.scenes)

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
            Action("forward", "Next update or scene", open_lesson.forward, "PgDown"),
            Action("backward", "Previous update or scene", open_lesson.backward, "PgUp"),
            Action(
                "next_scene",
                "Next scene",
                partial(open_lesson.turn, 1),
                "Ctrl+PgDown",
                enabled=lambda: open_lesson.scene,
            ),
            Action(
                "previous_scene",
                "Previous scene",
                partial(open_lesson.turn, -1),
                "Ctrl+PgUp",
                enabled=lambda: open_lesson.scene,
            ),
            None,
            Action("add_scene", "Add this scene…", add_scene, "Ctrl+M"),
            Action("edit_lesson", "Edit the lesson…", edit_lesson, enabled=has_scenes),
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
