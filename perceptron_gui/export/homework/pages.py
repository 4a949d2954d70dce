"""A page for each problem. A key is laid out as its sheet is, with the blanks filled."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QLineF, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from core.export.preface import rule_text
from core.export.trace import Trace
from core.export.worksheet import answer_text, points_grid, run_grid, update_grids
from core.learners.registry import learner_of
from core.progress import Progress, part
from core.teaching.homework.folder import Homework
from core.teaching.homework.problems import DECIMALS, Problem
from core.teaching.homework.request import ROWS, Request
from perceptron_gui.export.homework.paper import (
    INK,
    RIGHT,
    draw_grid,
    draw_line,
    write,
    write_paragraphs,
)
from perceptron_gui.export.homework.picture import draw_picture

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
MARGIN, GAP = 50, 20
HEAD, PROBLEM, TASK, FOOT = 56, 350, 26, 30
"""The heights of a page's parts; the problem's is its greatest. The tables get the rest."""
PICTURE, POINT_WIDTH, POINTS_PITCH, LARGEST_PITCH = 270, 48, 19, 28


def usual_paper() -> str:
    country = QLocale.Country
    letter = QLocale().territory() in (country.UnitedStates, country.Canada, country.Mexico)
    return "letter" if letter else "a4"


def printed(
    request: Request, problems: Sequence[Problem], paper: str, progress: Progress
) -> Homework:
    sheets = _pdf(request, problems, paper, False, part(progress, 0, 0.4))
    keys = _pdf(request, problems, paper, True, part(progress, 0.4, 1))
    return Homework(request, problems, sheets, keys)


def _pdf(
    request: Request, problems: Sequence[Problem], paper: str, solved: bool, progress: Progress
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle("Homework keys" if solved else "Homework")
    writer.setCreator("Perceptron Lab")
    box = QRectF(MARGIN, MARGIN, writer.width() - 2 * MARGIN, writer.height() - 2 * MARGIN)
    with QPainter(writer) as painter:
        for done, problem in enumerate(problems):
            progress(done / len(problems))
            if done:
                writer.newPage()
            _Page(painter, box, request, problem, solved).draw()
    return bytes(buffer.data().data())


class _Page:
    def __init__(
        self, painter: QPainter, box: QRectF, request: Request, problem: Problem, solved: bool
    ) -> None:
        self.painter, self.box, self.solved = painter, box, solved
        self.request, self.problem, self.run = request, problem, problem.run

    def _strip(self, top: float, height: float) -> QRectF:
        return QRectF(self.box.left(), top, self.box.width(), height)

    def draw(self) -> None:
        self._head()
        task = self._strip(self._problem(self._strip(self.box.top() + HEAD, PROBLEM)) + 6, TASK)
        write(self.painter, task, self._task(), color=INK.muted)
        bottom = self._tables(self._strip(task.bottom(), self.box.bottom() - FOOT - task.bottom()))
        answer = answer_text(self.run, DECIMALS, blank=not self.solved)
        write(self.painter, self._strip(bottom + 14, FOOT - 14), answer, 13, bold=self.solved)

    def _head(self) -> None:
        painter, top, rule = self.painter, self.box.top(), self.problem.rule
        title = f"{'Key to homework' if self.solved else 'Homework'} {self.problem.name}"
        write(painter, self._strip(top - 4, 28), title, 22, bold=True)
        write(painter, self._strip(top + 24, 16), rule_text(rule), 11, color=INK.muted)
        corner = f"Name {'_' * 42}"
        if self.solved:
            corner = f"For the teacher · data seed {self.request.seed}"
        write(painter, self._strip(top, 24), corner, 12, RIGHT, INK.muted)
        draw_line(painter, QLineF(self.box.left(), top + 44, self.box.right(), top + 44), INK.text)

    def _problem(self, box: QRectF) -> float:
        """Gives the bottom."""
        painter, problem = self.painter, self.problem
        right = QRectF(box.right() - PICTURE, box.top(), PICTURE, PICTURE)
        draw_picture(painter, right, self.request.reach, problem if self.solved else None)
        left = box.adjusted(0, 0, -PICTURE - GAP / 2, -4)
        table = QRectF(left)
        table.setWidth(min(left.width(), POINT_WIDTH * (len(self.run.points) + 1.4)))
        points = points_grid(problem.dataset, self.run)
        left.setTop(draw_grid(painter, table, points, POINTS_PITCH, 22) + 12)
        words = learner_of(problem.rule).in_words(self.run, self.request.most_steps)
        return max(write_paragraphs(painter, left, words), right.bottom())

    def _task(self) -> str:
        request, digits = self.request, f" Work to {DECIMALS} decimals." * (not self.run.exact)
        if self.solved:
            start = ", and the dashed one the start’s" * self.run.at(0).classifier.exists
            return f"The picture has the final boundary{start}."
        if request.one_update:
            return f"Plot the points, make one update, and fill in both tables.{digits}"
        row = "update" if request.updates_only else "pass" if self.run.pass_steps == 1 else "step"
        return (
            f"Give each {row} a row, with the weights after it. Rows may be left over.{digits} "
            "Draw the points and the final boundary."
        )

    def _tables(self, box: QRectF) -> float:
        problem, run = self.problem, self.run
        if working := run.working(1):
            grids = update_grids(problem.dataset, run, working, DECIMALS, not self.solved)
        else:
            trace = Trace(problem.dataset, run, self.request.updates_only)
            grids = [run_grid(trace, DECIMALS, None if self.solved else ROWS)]
        rows = max(len(grid.rows) for grid in grids) if working else ROWS + 1
        pitch = min(box.height() / (rows + 1), LARGEST_PITCH)
        across = (box.width() + GAP) / len(grids)
        box.setWidth(across - GAP)
        return max(
            draw_grid(
                self.painter, box.translated(k * across, 0), grid, pitch, 60 if working else 30
            )
            for k, grid in enumerate(grids)
        )
