"""File ▸ Make homework."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.progress import part
from core.teaching.homework import folder
from core.teaching.homework.problems import find_problems
from core.teaching.homework.request import Request
from core.text.numbers import counted
from perceptron_gui.dialogs.homework import HomeworkDialog
from perceptron_gui.export.homework.pages import PAPERS, printed, usual_paper
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import asking


def make_homework(state: AppState, window: QWidget) -> None:
    state.player.pause()
    papers = dict.fromkeys([usual_paper(), *PAPERS])
    with asking.reporting(window, "Could not make the homework"):
        made: list[str] = []
        asking.accept(HomeworkDialog(state.model.rule, papers, partial(_make, made), window))
        # Told from the window: over a dialog that closes with it, the window would lose the keys.
        advice = f"Hand out the folder “{folder.STUDENTS}”. The keys are in “{folder.TEACHER}”."
        asking.tell(window, made[0], advice, asking.Icon.Information)


def _make(made: list[str], request: Request, path: Path, paper: str, dialog: QWidget) -> None:
    request.check()
    if earlier := folder.earlier_files(path):
        loss = f"Replacing it removes its {counted(len(earlier), 'file')}, with the keys."
        asking.confirm(dialog, f"{path.name} has homework already.", loss, "Replace")
    problems = asking.wait_for(dialog, "Finding problems", partial(find_problems, request))
    # On the window's thread, a Cancel has ended the writing by the time that it is answered.
    with asking.watching(dialog, "Writing the homework") as progress:
        homework = printed(request, problems, paper, part(progress, 0, 0.8))
        folder.save(path, homework, earlier, part(progress, 0.8, 1))
    made.append(f"Made {counted(len(problems), 'problem')} in {path}.")
