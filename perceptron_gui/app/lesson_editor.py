"""The scenes of the open lesson: their captions, tasks and order."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from core.teaching.lesson import MAX_CAPTION
from core.teaching.tasks import TASKS
from perceptron_gui.state.open_lesson import OpenLesson
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import Button, column, label, named, row


class LessonEditor(QDialog):
    def __init__(
        self,
        open_lesson: OpenLesson,
        show_scene: Callable[[int], object],
        save: Callable[[], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit lesson")
        self.resize(480, 480)
        self._open_lesson = open_lesson
        self.title = named(QLineEdit(open_lesson.lesson.title, maxLength=200), "Title")
        self.scenes = named(QListWidget(), "Scenes")
        self.caption = named(QPlainTextEdit(tabChangesFocus=True), "Caption")
        self.caption.setPlaceholderText("What should the class see or think about here?")
        self.task = named(QComboBox(), "Task")
        self.task.addItems(["No task", *(task.text for task in TASKS.values())])
        self.up = Button("Move up", lambda: self._move(-1), icon="up", icon_only=True)
        self.down = Button("Move down", lambda: self._move(1), icon="down", icon_only=True)
        self.delete = Button("Delete scene", self._delete, icon="delete", icon_only=True)
        self.go = Button("Show scene", lambda: show_scene(self.scenes.currentRow()), "outlined")
        self.save, done = QPushButton("Save lesson"), QPushButton("Done", default=True)
        layout = column(
            row(label("Title"), self.title),
            row(label("Scenes", "heading"), None, self.go, self.up, self.down, self.delete),
            self.scenes,
            label("Caption", "heading"),
            self.caption,
            self.task,
            row(None, self.save, done),
            spacing=8,
        )
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.title.textEdited.connect(open_lesson.retitle)
        self.scenes.currentRowChanged.connect(self._show_scene)
        self.caption.textChanged.connect(self._revise)
        self.task.activated.connect(self._revise)
        self.save.clicked.connect(lambda: save())
        done.clicked.connect(self.accept)
        self._list(open_lesson.index or 0)
        self.caption.setFocus()

    def _name(self, index: int) -> str:
        words = " ".join(self._open_lesson.lesson.scenes[index].caption.split())
        return f"{index + 1}. {words[:55] or '(no caption)'}"

    def _list(self, current: int) -> None:
        count = len(self._open_lesson.lesson.scenes)
        self.scenes.clear()
        self.scenes.addItems([self._name(index) for index in range(count)])
        self.scenes.setCurrentRow(min(current, count - 1))
        for widget in (self.caption, self.task, self.delete, self.go, self.save):
            widget.setEnabled(count > 0)

    def _show_scene(self, index: int) -> None:
        scenes = self._open_lesson.lesson.scenes
        self.up.setEnabled(index > 0)
        self.down.setEnabled(0 <= index < len(scenes) - 1)
        if 0 <= index < len(scenes):
            self.task.setCurrentIndex([None, *TASKS].index(scenes[index].task))
            self.caption.setPlainText(scenes[index].caption)

    def _revise(self) -> None:
        index = self.scenes.currentRow()
        scene, task = (
            self._open_lesson.lesson.scenes[index],
            [None, *TASKS][self.task.currentIndex()],
        )
        caption = self.caption.toPlainText()
        if len(caption) > MAX_CAPTION:
            self.caption.setPlainText(caption[:MAX_CAPTION])
        elif (caption, task) != (scene.caption, scene.task):
            self._open_lesson.revise(index, replace(scene, caption=caption, task=task))
            self.scenes.item(index).setText(self._name(index))

    def _move(self, way: int) -> None:
        index = self.scenes.currentRow()
        self._open_lesson.swap(index, index + way)
        self._list(index + way)

    def _delete(self) -> None:
        index = self.scenes.currentRow()
        with suppress(asking.CancelError):
            asking.confirm(self, "Delete this scene?", self._name(index), "Delete")
            self._open_lesson.remove(index)
            self._list(index)
