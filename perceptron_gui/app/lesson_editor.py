"""The scenes of the open lesson: their order, their words, and how each is presented."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from core.teaching.lesson import MAX_CAPTION, Scene
from core.teaching.tasks import TASKS
from perceptron_gui.panels.cards.registry import CARDS
from perceptron_gui.state.lessons.lesson_edits import LessonEdits
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import Button, column, label, named, row, size_for_screen

PACES = {
    "": "One update; a long stretch plays through",
    "step": "One point",
    "update": "One update",
    "play": "Plays through to the stop",
}
LATEST_STOP = 2**31 - 1


def _choices(name: str, titles: dict[str, str]) -> QComboBox:
    box = named(QComboBox(), name)
    for value, title in titles.items():
        box.addItem(title, value)
    return box


class LessonEditor(QDialog):
    def __init__(
        self,
        edits: LessonEdits,
        show_scene: Callable[[int], object],
        save: Callable[[], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit lesson")
        size_for_screen(self, 560, 590)
        self._edits, self._open_lesson = edits, edits.open_lesson
        history = edits.open_lesson.history
        self.title = named(QLineEdit(maxLength=200), "Title")
        self.scenes = named(QListWidget(), "Scenes")
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption = named(QPlainTextEdit(tabChangesFocus=True), "Caption")
        self.caption.setPlaceholderText("What should the class see or think about here?")
        tasks = {name: task.text for name, task in TASKS.items()}
        cards = {name: kind.title for name, kind in CARDS.items()}
        self.task = _choices("Task", {"": "No task", **tasks})
        self.card = _choices("Card", {"": "That of the scene’s tab", **cards})
        self.pace = _choices("A click", PACES)
        self.until = named(QSpinBox(prefix="step "), "Stops at")
        self.until.setKeyboardTracking(False)
        self.until.setSpecialValueText("The end of the run")
        self.keeps_zoom = QCheckBox("Keep the zoom of the scene before")
        self.up = Button("Move up", lambda: self._move(-1), icon="up", icon_only=True)
        self.down = Button("Move down", lambda: self._move(1), icon="down", icon_only=True)
        self.delete = Button("Delete scene", self._delete, icon="delete", icon_only=True)
        self.go = Button("Show", lambda: show_scene(self._index), "outlined")
        self.take = Button("Update from the window", lambda: edits.update(self._index), "outlined")
        self.duplicate = Button("Duplicate", self._duplicate, "outlined")
        self.undo = Button("Undo", history.undo, icon="undo", icon_only=True)
        self.redo = Button("Redo", history.redo, icon="redo", icon_only=True)
        self.save, done = QPushButton("Save lesson"), QPushButton("Done", default=True)
        form = QFormLayout()
        for field in (self.task, self.card, self.pace, self.until):
            form.addRow(field.accessibleName(), field)
        form.addRow("", self.keeps_zoom)
        layout = column(
            row(label("Title"), self.title),
            row(self.go, self.take, self.duplicate, None, self.up, self.down, self.delete),
            self.scenes,
            label("Caption", "heading"),
            self.caption,
            form,
            row(self.undo, self.redo, None, self.save, done),
            spacing=8,
        )
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        QShortcut(QKeySequence.StandardKey.Undo, self, history.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, history.redo)
        self.title.textEdited.connect(edits.retitle)
        self.scenes.currentRowChanged.connect(self._show_scene)
        self.caption.textChanged.connect(self._set_caption)
        self.task.activated.connect(partial(self._choose, "task", self.task))
        self.pace.activated.connect(partial(self._choose, "pace", self.pace))
        self.card.activated.connect(self._set_card)
        self.until.valueChanged.connect(self._set_stop)
        self.keeps_zoom.clicked.connect(lambda on: self._revise("Set the zoom", keeps_zoom=on))
        self.save.clicked.connect(lambda: save())
        done.clicked.connect(self.accept)
        self._open_lesson.changed.connect(self._refresh)
        self._refresh()
        self.scenes.setCurrentRow(self._open_lesson.index or 0)
        self.caption.setFocus()

    @property
    def _index(self) -> int:
        return self.scenes.currentRow()

    @property
    def _scene(self) -> Scene:
        return self._open_lesson.lesson.scenes[self._index]

    def _refresh(self) -> None:
        lesson, history = self._open_lesson.lesson, self._open_lesson.history
        current = min(max(self._index, 0), len(lesson.scenes) - 1)
        if self.title.text() != lesson.title:
            self.title.setText(lesson.title)
        with QSignalBlocker(self.scenes):
            self.scenes.clear()
            for number, scene in enumerate(lesson.scenes, 1):
                words = " ".join(scene.caption[:200].split())
                self.scenes.addItem(f"{number}. {words or '(no caption)'}")
            self.scenes.setCurrentRow(current)
        self.undo.setEnabled(history.canUndo())
        self.redo.setEnabled(history.canRedo())
        self.undo.setToolTip(f"Undo: {history.undoText()}")
        self.redo.setToolTip(f"Redo: {history.redoText()}")
        fields = self.caption, self.task, self.card, self.pace, self.until, self.keeps_zoom
        for widget in (*fields, self.delete, self.go, self.take, self.duplicate, self.save):
            widget.setEnabled(bool(lesson.scenes))
        self._show_scene()

    def _show_scene(self) -> None:
        self.up.setEnabled(self._index > 0)
        self.down.setEnabled(0 <= self._index < self.scenes.count() - 1)
        if self._index < 0:
            return
        scene = self._scene
        chosen = (self.task, scene.task), (self.card, scene.view.card), (self.pace, scene.pace)
        for box, value in chosen:
            box.setCurrentIndex(box.findData(value or ""))
        self.keeps_zoom.setChecked(scene.keeps_zoom)
        self.keeps_zoom.setEnabled(self._index > 0)
        with QSignalBlocker(self.until), QSignalBlocker(self.caption):
            # The place below the scene's own step stands for the end of the run.
            self.until.setRange(min(scene.step, LATEST_STOP) - 1, LATEST_STOP)
            stop = -1 if scene.until is None else max(scene.until, scene.step)
            self.until.setValue(min(stop, LATEST_STOP))
            if self.caption.toPlainText() != scene.caption:
                self.caption.setPlainText(scene.caption)

    def _revise(self, text: str, **values: Any) -> None:
        if any(getattr(self._scene, name) != value for name, value in values.items()):
            self._edits.revise(text, self._index, **values)

    def _set_caption(self) -> None:
        self._revise("Change the caption", caption=self.caption.toPlainText()[:MAX_CAPTION])
        self._show_scene()

    def _choose(self, name: str, box: QComboBox, _: int) -> None:
        self._revise(f"Set the {name}", **{name: box.currentData() or None})

    def _set_card(self) -> None:
        view = replace(self._scene.view, card=self.card.currentData() or None)
        self._revise("Set the card", view=view)

    def _set_stop(self, step: int) -> None:
        self._edits.set_stop(self._index, None if step == self.until.minimum() else step)

    def _move(self, way: int) -> None:
        index = self._index
        self._edits.swap(index, index + way)
        self.scenes.setCurrentRow(index + way)

    def _duplicate(self) -> None:
        with asking.reporting(self, "Could not duplicate the scene"):
            self._edits.duplicate(self._index)
            self.scenes.setCurrentRow(self._index + 1)

    def _delete(self) -> None:
        self._edits.remove(self._index)
