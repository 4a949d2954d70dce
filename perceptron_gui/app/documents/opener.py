"""The commands that put something else in the window. Each says whether it did."""

from dataclasses import replace
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtGui import QGuiApplication

from core.data.classes import Takes
from core.data.dataset import Dataset
from core.data.transform import Transform
from core.samples import SAMPLES, Recipe
from core.teaching.lesson import Lesson
from core.teaching.storage import lesson_file
from perceptron_gui.app.documents import recent
from perceptron_gui.app.documents.document import Document, Files
from perceptron_gui.app.documents.open_file import OpenFile
from perceptron_gui.app.documents.protector import Protector
from perceptron_gui.dialogs.generator import GeneratorDialog
from perceptron_gui.state.lessons.lesson_edits import LessonEdits
from perceptron_gui.state.lessons.open_lesson import NO_LESSON
from perceptron_gui.state.lessons.scenes import Unsaved
from perceptron_gui.widgets import asking

if TYPE_CHECKING:
    from core.files.reading import Reading

ANY_FILE = "Tables, work and lessons (*.csv *.tsv *.txt *.dat *.data *.tab *.xlsx *.json)"


class Opener:
    def __init__(self, document: Document, protector: Protector) -> None:
        self._document, self._protector = document, protector
        self._window, self._open_lesson = document.window, document.open_lesson
        self.edits = LessonEdits(document.state, document.open_lesson)
        self._recipes: dict[str, Recipe] = {}

    @property
    def _many(self) -> bool:
        return self._document.state.model.usual_rule.takes is not Takes.TWO

    @property
    def _bias(self) -> bool:
        """Whether a table will be opened under a rule that has a bias of its own."""
        return self._document.state.model.usual_rule.bias

    def new(self) -> bool:
        empty = partial(self._document.adopt, Dataset.empty(), "Untitled")
        return self._protector.replace_data("Could not save", empty)

    def open_sample(self, name: str, ask: bool = True) -> bool:
        sample = SAMPLES[name]

        def make() -> None:
            recipe = Recipe()
            if ask and sample.generated:
                last = self._recipes.get(name, sample.suggested)
                asking.accept(dialog := GeneratorDialog(sample.title, last, self._window))
                recipe = self._recipes[name] = dialog.recipe
            if recipe.size > 100_000:
                dataset = asking.wait_for(self._window, "Generating", lambda _: sample.make(recipe))
            else:
                dataset = sample.make(recipe)
            self._document.adopt(dataset, sample.title)
            self._document.state.display.change(picture_width=sample.picture_width)

        return self._protector.replace_data("Could not open the sample", make)

    def explore_nba(self) -> bool:
        def explore() -> None:
            from perceptron_gui.dialogs.nba import NbaDialog

            asking.accept(dialog := NbaDialog(self._window))
            download = str(QSettings().value("nba/file", "", type=str))
            self._document.adopt(
                dialog.dataset,
                dialog.title,
                Files(Path(download) if download else None),
                Unsaved.SETTINGS,
                transform=Transform(standardize=self._document.state.model.transform.standardize),
            )

        return self._protector.replace_data("Could not open the games", explore)

    def paste(self) -> bool:
        text = QGuiApplication.clipboard().text()

        def take() -> None:
            _, dataset, _ = self._table(text)
            self._document.adopt(dataset, "Pasted points", unsaved=Unsaved.CONTENT)

        return self._protector.replace_data("Could not paste", take)

    # Files

    def browse(self, kinds: str = ANY_FILE) -> None:
        with asking.reporting(self._window, ""):
            self.open(asking.open_path(self._window, "Open", kinds))

    def open(self, path: Path) -> bool:
        read = self._load if lesson_file.is_lesson_file(path) else self._import
        if opened := self._protector.replace_data(
            f"Could not open {path.name}", partial(read, path)
        ):
            recent.remember(path)
        return opened

    def _import(self, path: Path) -> None:
        file = OpenFile.of(path)
        reading, dataset, chosen = self._table(path)
        file = replace(file, rewritable=reading.rewritable, form=reading.form)
        unsaved = Unsaved.SETTINGS if chosen else Unsaved.NOTHING
        self._document.adopt(dataset, path.name, Files(file.path, table=file), unsaved)

    def _table(self, origin: Path | str) -> "tuple[Reading, Dataset, bool]":
        from perceptron_gui.dialogs.importing.import_table import import_table

        return import_table(self._window, origin, self._bias, self._many)

    def _load(self, path: Path) -> None:
        file, lesson = OpenFile.of(path), self._read(path)
        if lesson.is_work:
            self._document.adopt_scene(lesson.scenes[0], lesson.title, Files(work=file))
            return
        self._protect_own_lesson()
        if file.changed:  # The user has just saved to this very file.
            file, lesson = OpenFile.of(path), self._read(path)
        self._begin(lesson, file)

    # Lessons

    def open_built_in(self, file: Traversable) -> bool:
        def begin() -> None:
            self._protect_own_lesson()
            self._begin(self._read(file), None)

        return self._protector.replace_data("Could not open the lesson", begin)

    def _protect_own_lesson(self) -> None:
        if not self._open_lesson.built_in:
            self._protector.before_closing_lesson()

    def _read(self, file: Traversable) -> Lesson:
        return asking.wait_for(self._window, "Opening", partial(lesson_file.load, file))

    def _begin(self, lesson: Lesson, file: OpenFile | None) -> None:
        self._document.lesson_file = file
        self._open_lesson.open(lesson, built_in=file is None)
        self._open_lesson.enter(0)

    def show_scene(self, index: int) -> bool:
        enter = partial(self._open_lesson.enter, index)
        if not self._open_lesson.scene:
            enter = partial(self._protector.keeping_settings, enter)
        return self._document.attempt("Could not save", self._protector.before_dropping_work, enter)

    def add_scene(self) -> bool:
        steps = [self.edits.add_scene]
        # A saved lesson drops the rows that a filter hides, and with them any edits to those.
        hides_rows = self._document.state.model.dataset.choice.where
        if hides_rows and self._document.unsaved_work is Unsaved.CONTENT:
            steps.insert(0, self._protector.before_dropping_work)
        return self._document.attempt("Could not add the scene", *steps)

    def close_lesson(self) -> bool:
        def close() -> None:
            document = self._document
            if self._open_lesson.scene and not document.files.current:
                document.mark(document.files)  # The points stay, and were just asked about.
            document.lesson_file = None
            self._open_lesson.open(NO_LESSON)

        protect = self._protector.before_closing_lesson
        if self._open_lesson.built_in:
            return self._protector.replace_data("Could not save", close)
        return self._document.attempt("Could not save", protect, close)
