"""New, Open and Save, for points and for lessons. Nothing unsaved is dropped without asking."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.data.dataset import Dataset
from core.errors import InputError
from core.files import writing
from core.files.form import USUAL, Format
from core.samples import SAMPLES, Recipe
from core.teaching import lesson
from core.text.numbers import counted
from perceptron_gui.dialogs.generator import GeneratorDialog
from perceptron_gui.dialogs.importing import import_table
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.open_lesson import NO_LESSON, OpenLesson
from perceptron_gui.widgets import asking

if TYPE_CHECKING:
    pass

MOST_RECENT = 8
TABLES = "Tables and lessons (*.csv *.tsv *.txt *.dat *.data *.tab *.xlsx *.json)"


@dataclass(frozen=True)
class Source:
    """The file that the points came from, or were last saved to."""

    path: Path
    form: Format | None
    """How to write it back as it was; None if we cannot."""
    stamp: tuple[int, int] | None


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns, path.stat().st_size
    return None


def recent_files() -> list[Path]:
    return [Path(name) for name in QSettings().value("recent", [], type=list)]  # type: ignore[attr-defined]


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:MOST_RECENT])


class Document(QObject):
    changed = Signal()

    def __init__(self, state: AppState, open_lesson: OpenLesson, window: QWidget) -> None:
        super().__init__(window)
        self._model, self._player, self._open_lesson, self._window = (
            state.model,
            state.player,
            open_lesson,
            window,
        )
        self._recipe = Recipe()
        self.source: Source | None = None
        state.model.opened.connect(self._forget_source)
        state.model.edited.connect(self.changed)
        open_lesson.changed.connect(self.changed)

    @property
    def title(self) -> str:
        return self.source.path.name if self.source else self._model.title

    @property
    def stem(self) -> str:
        return self.source.path.stem if self.source else _slug(self.title)

    @property
    def modified(self) -> bool:
        return self._model.modified and bool(self.source or len(self._model.dataset.table))

    @property
    def unsaved(self) -> list[Dataset]:
        """All the points that are in no file: those on show, then those of other scenes."""
        on_show = [self._model.dataset] if self.modified else []
        return on_show + list(self._open_lesson.set_aside.values())[::-1]

    def is_source(self, path: Path) -> bool:
        with suppress(OSError):
            return self.source is not None and path.samefile(self.source.path)
        return False

    def _forget_source(self) -> None:
        self.source = None
        self.changed.emit()

    def adopt(
        self, dataset: Dataset, title: str, source: Source | None = None, saved: bool = True
    ) -> None:
        self._open_lesson.leave()
        self._model.open(dataset, title=title)
        self.source = source
        if not saved:
            self._model.saved = None
        self.changed.emit()

    def _try(self, headline: str, *steps: Callable[[], object]) -> bool:
        """Whether all the steps were done, and neither refused nor cancelled."""
        self._player.pause()
        self._window.setFocus()  # A cell that is being typed in is taken as it stands.
        with asking.reporting(self._window, headline):
            for step in steps:
                step()
            return True
        return False

    # Opening

    def new(self) -> bool:
        return self._try(
            "Could not save", self._protect, lambda: self.adopt(Dataset.empty(), "Untitled")
        )

    def open_sample(self, name: str, ask: bool = True) -> bool:
        sample = SAMPLES[name]

        def make() -> None:
            if ask and sample.generated:
                asking.accept(dialog := GeneratorDialog(sample.title, self._recipe, self._window))
                self._recipe = dialog.recipe
            if sample.generated and self._recipe.size > 100_000:
                dataset = asking.wait_for(
                    self._window, "Generating", lambda _: sample.make(self._recipe)
                )
            else:
                dataset = sample.make(self._recipe)
            self.adopt(dataset, sample.title)

        return self._try("Could not open the sample", self._protect, make)

    def explore_nba(self) -> bool:
        def explore() -> None:
            from perceptron_gui.dialogs.nba import NbaDialog

            asking.accept(dialog := NbaDialog(self._window))
            self.adopt(dialog.dataset, dialog.title)

        return self._try("Could not open the games", self._protect, explore)

    def paste(self) -> bool:
        text = QGuiApplication.clipboard().text()
        return self._try("Could not paste", self._protect, partial(self._import, text))

    def browse(self, kinds: str = TABLES) -> None:
        with asking.reporting(self._window, ""):
            self.open(asking.open_path(self._window, "Open", kinds))

    def open(self, path: Path) -> bool:
        if path.suffix.lower() == ".json":
            opened = self.open_lesson(path)
        else:
            opened = self._try(
                f"Could not open {path.name}", self._protect, partial(self._import, path)
            )
        if opened:
            _remember(path)
        return opened

    def open_lesson(self, file: Traversable, built_in: bool = False) -> bool:
        def load() -> None:
            loaded = asking.wait_for(self._window, "Opening", lambda _: lesson.load(file))
            self._open_lesson.open(loaded, built_in=built_in)

        return self._try("Could not open the lesson", self._protect, self._protect_lesson, load)

    def close_lesson(self) -> bool:
        return self._try(
            "Could not save",
            self._protect_set_aside,
            self._protect_lesson,
            partial(self._open_lesson.open, NO_LESSON),
        )

    def add_scene(self) -> bool:
        def add() -> None:
            dataset = self._model.dataset
            self._open_lesson.add_scene(
                asking.wait_for(self._window, "Copying", lambda _: lesson.Data.of(dataset))
            )

        return self._try("Could not add the scene", add)

    def show_scene(self, index: int) -> bool:
        steps = [] if self._open_lesson.scene else [self._protect]
        return self._try("Could not save", *steps, partial(self._open_lesson.enter, index))

    def _import(self, origin: Path | str) -> None:
        stamp = _stamp(origin) if isinstance(origin, Path) else None
        reading, dataset = import_table(self._window, origin)
        if isinstance(origin, str):
            self.adopt(dataset, "Pasted points", saved=False)
            return
        self.adopt(
            dataset,
            origin.name,
            Source(origin.absolute(), reading.form if reading.rewritable else None, stamp),
        )

    # Saving

    def save(self) -> bool:
        return self._try("Could not save", self._save)

    def save_as(self) -> bool:
        return self._try("Could not save", self._save_as)

    def save_lesson(self) -> bool:
        return self._try("Could not save the lesson", self._save_lesson)

    def may_close(self) -> bool:
        return self._try("Could not save", self._protect, self._protect_lesson)

    def _why_not_in_place(self) -> str:
        source = self.source
        if source is None or not source.path.exists():
            return ""
        if source.form is None:
            return f"{source.path.name} cannot be written back just as it was"
        return (
            ""
            if source.stamp == _stamp(source.path)
            else f"{source.path.name} has changed on the disk"
        )

    def _save(self) -> None:
        if self.source and self.source.form and not self._why_not_in_place():
            self._write(self.source.path, self.source.form)
        else:
            self._save_as()

    def _save_as(self) -> None:
        why = self._why_not_in_place()
        title, stem = (
            (f"{why}: choose a new name", f"{self.stem}-edited") if why else ("Save as", self.stem)
        )
        path = asking.save_path(self._window, title, stem, {".csv": "CSV"})
        if why and self.is_source(path):
            raise InputError(f"{why}, so saving over it could lose some of it. Choose a new name.")
        self._write(path, USUAL)

    def _write(self, path: Path, form: Format) -> None:
        table = self._model.dataset.table
        asking.wait_for(self._window, "Saving", partial(writing.write, path, table, form))
        self._model.saved, self.source = table, Source(path.absolute(), form, _stamp(path))
        _remember(path)
        self.changed.emit()

    def _save_lesson(self) -> None:
        taught = self._open_lesson.lesson
        path = asking.save_path(
            self._window, "Save lesson", _slug(taught.title), {".json": "Lesson"}
        )
        asking.wait_for(self._window, "Saving", lambda _: lesson.save(path, taught))
        self._open_lesson.saved = taught
        _remember(path)
        self._open_lesson.changed.emit()

    def _protect(self) -> None:
        if self.modified:
            self._offer(f"Save the points of “{self.title}”?", self._save)
        self._protect_set_aside()

    def _protect_set_aside(self) -> None:
        def save_each() -> None:
            for key, dataset in list(self._open_lesson.set_aside.items()):
                path = asking.save_path(
                    self._window, "Save a scene’s points", self.stem, {".csv": "CSV"}
                )
                asking.wait_for(
                    self._window, "Saving", partial(writing.write, path, dataset.table, USUAL)
                )
                del self._open_lesson.set_aside[key]

        if count := len(self._open_lesson.set_aside):
            self._offer(
                f"Save the points that you changed in {counted(count, 'other scene')}?", save_each
            )

    def _protect_lesson(self) -> None:
        if self._open_lesson.modified:
            self._offer(f"Save the lesson “{self._open_lesson.lesson.title}”?", self._save_lesson)

    def _offer(self, question: str, save: Callable[[], None]) -> None:
        answer = asking.choose(
            self._window,
            question,
            "Changes that are not saved will be lost.",
            "Save",
            "Discard",
            "Cancel",
        )
        if answer == "Cancel":
            raise asking.CancelError
        if answer == "Save":
            save()


def _slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "points"
