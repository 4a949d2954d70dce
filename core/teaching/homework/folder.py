"""The files of a set, written all or not at all."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import InputError
from core.learners.registry import learner_of
from core.progress import Progress, unwatched
from core.teaching.homework.problems import Problem
from core.teaching.homework.request import Request
from core.teaching.lesson import Lesson, Scene, View
from core.teaching.storage import lesson_file
from core.text.numbers import in_full

STUDENTS, TEACHER = "students", "teacher"
_NAMES = {STUDENTS: r"\d{2,4}\.json|sheets\.pdf", TEACHER: r"keys\.pdf|answers\.csv"}


@dataclass(frozen=True)
class Homework:
    request: Request
    problems: Sequence[Problem]
    sheets: bytes
    keys: bytes


def earlier_files(folder: Path) -> list[Path]:
    """What a set would replace. The rest of a larger set counts, or it would mix with the new."""
    try:
        return sorted(
            file
            for part, pattern in _NAMES.items()
            if (folder / part).is_dir()
            for file in (folder / part).iterdir()
            if re.fullmatch(pattern, file.name, re.I)
        )
    except OSError as error:
        raise InputError(f"Cannot read {folder.name}: {error.strerror or error}.") from error


def refuse_replacing(folder: Path, agreed: Sequence[Path] = ()) -> None:
    for file in earlier_files(folder):
        if file not in agreed or file.is_dir():
            raise InputError(
                f"{folder.name or folder} already has {file.parent.name}/{file.name}.",
                "Choose another folder" + ("." if file.is_dir() else ", or give --replace."),
            )


def save(
    folder: Path, homework: Homework, agreed: Sequence[Path] = (), progress: Progress = unwatched
) -> None:
    """Of the earlier files, only those `agreed` may go. On any failure all is as it was."""
    try:
        with ExitStack() as undo:
            for needed in (*reversed(folder.parents), folder, folder / STUDENTS, folder / TEACHER):
                if not needed.is_dir():
                    needed.mkdir()
                    undo.callback(_remove_if_empty, needed)
            with TemporaryDirectory(".part", ".", folder, ignore_cleanup_errors=True) as scratch:
                new = _write(Path(scratch), homework, progress)
                refuse_replacing(folder, agreed)
                old = enumerate(earlier_files(folder))
                moves = [(file, Path(scratch, f"old-{n}")) for n, file in old]
                _move_all(moves + [(file, folder / file.relative_to(scratch)) for file in new])
            undo.pop_all()
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror or error}.") from error


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


def _write(folder: Path, homework: Homework, progress: Progress) -> list[Path]:
    students, teacher = folder / STUDENTS, folder / TEACHER
    students.mkdir()
    teacher.mkdir()
    edge = homework.request.reach + 1.0
    view = View(bounds=(-edge, edge, -edge, edge))
    for done, problem in enumerate(homework.problems):
        progress(done / len(homework.problems))
        scene = Scene(problem.dataset.table, problem.dataset.choice, problem.rule, view=view)
        work = Lesson(f"Homework {problem.name}", (scene,))
        lesson_file.save(students / f"{problem.name}{lesson_file.SUFFIX}", work)
    (students / "sheets.pdf").write_bytes(homework.sheets)
    (teacher / "keys.pdf").write_bytes(homework.keys)
    (teacher / "answers.csv").write_bytes(_answers(homework.problems).encode())
    progress(1)
    return earlier_files(folder)


def _answers(problems: Sequence[Problem]) -> str:
    first, text = problems[0].run, io.StringIO()
    columns = learner_of(first.rule).trace_header(first, ["x1", "x2"], True)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["student", "updates", "passes", *columns[-len(first.end.weights) :]])
    for problem in problems:
        end = problem.run.end
        weights = (in_full(w if end.run.exact else float(f"{float(w):.12g}")) for w in end.weights)
        writer.writerow([problem.name, end.updates, end.passes, *weights])
    return text.getvalue()
