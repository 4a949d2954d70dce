"""Save and Save As: to a CSV, a work file or a lesson."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from core.errors import InputError
from core.files.form import USUAL
from core.files.writing import atomic
from core.learners.common.rule import Rule
from core.progress import Progress
from core.teaching.lesson import Lesson, Scene
from core.teaching.storage import lesson_file
from perceptron_gui.app.documents import recent
from perceptron_gui.app.documents.document import Document, slug
from perceptron_gui.app.documents.open_file import OpenFile
from perceptron_gui.state.lessons import scenes
from perceptron_gui.state.lessons.scenes import Unsaved
from perceptron_gui.widgets import asking

WORK = {lesson_file.SUFFIX: "Work (table and settings)"}
LESSON = {lesson_file.SUFFIX: "Lesson"}
TABLE = {".csv": "Table (CSV)"}


class Saver:
    """Cancel raises, as in `asking`; `Document.attempt` makes a command of each method."""

    def __init__(self, document: Document) -> None:
        self._document, self._window, self._state = document, document.window, document.state

    def save(self) -> None:
        if self._document.open_lesson.scene:
            self.save_lesson()
        else:
            self.save_work()

    def save_as(self) -> None:
        if self._document.open_lesson.scene:
            self._save_lesson_as(LESSON | TABLE)
        else:
            self._save_work_as(self._losses())

    # The work in the window

    def save_work(self, mind_settings: bool = True) -> None:
        files = self._document.files
        if files.current is None or files.current.obstacle:
            self._save_work_as(self._losses(), mind_settings)
        elif files.work:
            self._write_work(files.work.path)
        else:
            self._save_table(files.current.path, self._losses() if mind_settings else [])

    def _losses(self) -> list[str]:
        scene, usual_rule = scenes.capture(self._state), self._state.model.usual_rule
        return asking.wait_for(self._window, "Saving", partial(_csv_losses, scene, usual_rule))

    def _save_work_as(self, losses: list[str], mind_settings: bool = True) -> None:
        document, files = self._document, self._document.files
        kinds = WORK | TABLE if losses or files.work else TABLE | WORK
        path = self._choose_path(document.stem, kinds, files.current, files.table)
        if lesson_file.is_lesson_file(path):
            self._write_work(path)
        else:
            self._save_table(path, losses if mind_settings else [])

    def _save_table(self, path: Path, losses: list[str]) -> None:
        document, files = self._document, self._document.files
        if losses and not files.table_is_enough:
            answers = "Save as work…", "Save the table only"
            text = f"It would lose {_listed(losses)}. A work file keeps the table and all settings."
            if asking.confirm(self._window, "A CSV holds only the table.", text, *answers):
                self._write_work(self._choose_path(str(path.with_suffix("")), WORK, files.work))
                return
            files = replace(files, table_is_enough=True)
        own = files.table if files.table and atomic.same_file(path, files.table.path) else None
        file, table = own or OpenFile.of(path), self._state.model.dataset.table
        text_is_lost = file.form and file.form.source is None and path.exists()
        from core.files.writing import csv_writer, rewriting

        write = rewriting.rewrite if text_is_lost else csv_writer.write
        asking.wait_for(self._window, "Saving", partial(write, path, table, file.form or USUAL))
        unsaved = Unsaved.SETTINGS if losses else Unsaved.NOTHING
        document.mark(replace(files, table=file.written(), work=None), unsaved)
        recent.remember(path)

    def _write_work(self, path: Path) -> None:
        work = Lesson(self._state.model.title, (scenes.capture(self._state),))
        asking.wait_for(self._window, "Saving", partial(lesson_file.save, path, work))
        self._document.mark(replace(self._document.files, work=OpenFile.of(path)))
        recent.remember(path)

    # The lesson

    def save_lesson(self) -> None:
        file = self._document.lesson_file
        if file and not file.obstacle:
            self._write_lesson(file.path)
        else:
            self._save_lesson_as(LESSON)

    def _save_lesson_as(self, kinds: dict[str, str]) -> None:
        document, file = self._document, self._document.lesson_file
        stem = file.path.stem if file else slug(document.open_lesson.lesson.title)
        path = self._choose_path(stem, kinds, file)
        if lesson_file.is_lesson_file(path):
            self._write_lesson(path)
        else:
            table = self._state.model.dataset.table
            from core.files.writing import csv_writer

            asking.wait_for(self._window, "Saving", partial(csv_writer.write, path, table, USUAL))

    def _write_lesson(self, path: Path) -> None:
        open_lesson = self._document.open_lesson
        lesson = open_lesson.as_shown()

        def write(progress: Progress) -> None:
            lesson_file.save(path, lesson.to_hand_out(), progress)

        asking.wait_for(self._window, "Saving", write)
        self._document.lesson_file = OpenFile.of(path)
        open_lesson.mark_saved(lesson)
        recent.remember(path)

    def _choose_path(self, stem: str, kinds: dict[str, str], *own: OpenFile | None) -> Path:
        """Of the files in use only `own` may be replaced. The first of them is the current one."""
        title, current = "Save as", own[0]
        if current:
            stem = str(current.path.parent / stem)
            if current.obstacle and current.path.suffix.lower() == next(iter(kinds)):
                stem += "-edited"
            if current.obstacle:
                title = f"{current.obstacle}: choose a new name"
        open_files = [file for file in own if file]
        path = asking.save_path(
            self._window, title, stem, kinds, [each.path for each in open_files]
        )
        for file in open_files:
            if file.obstacle and atomic.same_file(path, file.path):
                raise InputError(
                    f"{file.obstacle}, so saving over it could lose some of it. Choose a new name."
                )
        return path


def _csv_losses(scene: Scene, usual_rule: Rule, _: Progress) -> list[str]:
    from core.teaching.storage.csv_losses import csv_losses  # The reader takes a while to import.

    return csv_losses(scene, usual_rule)


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
