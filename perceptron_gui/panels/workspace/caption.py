"""The caption of a lesson's scene, with its task."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons.open_lesson import OpenLesson
from perceptron_gui.widgets.parts import Button, Card, label, row, scrolling, set_role


class Caption(Card):
    def __init__(self, state: AppState, open_lesson: OpenLesson, close: Button) -> None:
        self.heading, self.text, self.task = (
            label(role="heading"),
            label(wrap=True),
            label(wrap=True),
        )
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text.setObjectName("caption")
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.previous = Button("Previous", lambda: open_lesson.turn(-1), "outlined")
        self.next = Button("Next", lambda: open_lesson.turn(1), "outlined")
        self._scroller = scrolling(self.text)
        head = row(self.heading, self.previous, self.next, close, spacing=4)
        head.setStretch(0, 1)
        super().__init__(head, self._scroller, self.task)
        self._state, self._open_lesson = state, open_lesson
        for signal in (open_lesson.changed, state.display.changed):
            signal.connect(self._show_scene)
        for signal in (state.model.moved, state.analysis.changed):
            signal.connect(self._show_task)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def _show_scene(self) -> None:
        open_lesson = self._open_lesson
        self.setVisible(open_lesson.scene is not None)
        if open_lesson.scene and open_lesson.index is not None:
            count = len(open_lesson.lesson.scenes)
            title = "" if self._state.display.show.presenting else f" · {open_lesson.lesson.title}"
            self.heading.setText(f"{open_lesson.index + 1}/{count}{title}")
            self.text.setText(open_lesson.scene.caption)
            self.previous.setEnabled(open_lesson.index > 0)
            self.next.setEnabled(open_lesson.index + 1 < count)
            self._show_task()
            self._fit()

    def _show_task(self) -> None:
        if self._open_lesson.scene:
            text, done = self._open_lesson.task
            self.task.setVisible(bool(text))
            self.task.setText(f"✓ Done: {text}" if done else f"Task: {text}")
            set_role(self.task, "good" if done else "strong")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit)  # The caption's own type changes after this.

    def _fit(self) -> None:
        """As tall as the caption; a very long one scrolls."""
        presenting = self._state.display.show.presenting
        most = self.window().height() * (0.42 if presenting else 0.2)
        sides = self.parts.contentsMargins()
        # Less a scroll bar's width: once there, it would make the text longer and so stay.
        room = self.width() - sides.left() - sides.right() - 18
        self.text.ensurePolished()
        self._scroller.setFixedHeight(
            round(min(max(self.text.heightForWidth(max(room, 50)), 0), most))
        )
