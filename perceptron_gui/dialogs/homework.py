"""Asks what homework to make, and stays open until it is made."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.data.classes import Takes
from core.errors import InputError
from core.export.preface import rule_text
from core.learners.common.rule import Rule
from core.learners.registry import COURSES
from core.teaching.homework.request import LIMITS, Request, secret_seed
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import Button, label, named, row

TITLES = {
    "students": "Students",
    "points": "Points each",
    "updates": "Updates",
    "classes": "Classes",
    "reach": "Reach of the grid",
    "seed": "Data seed",
}
type Maker = Callable[[Request, Path, str, QWidget], None]


class HomeworkDialog(QDialog):
    def __init__(self, rule: Rule, papers: Collection[str], make: Maker, parent: QWidget) -> None:
        """The first of the papers is the usual one."""
        super().__init__(parent)
        self.setWindowTitle("Make homework")
        self.setFixedWidth(540)
        self._make, self._rules = make, [rule, *(course.rule for course in COURSES.values())]
        self.rule, self.paper = named(QComboBox(), "Rule"), named(QComboBox(), "Paper")
        self.rule.addItems(["As in the window", *(course.title for course in COURSES.values())])
        for paper in papers:
            self.paper.addItem(paper.capitalize(), paper)
        self.numbers = {
            name: named(QSpinBox(minimum=LIMITS[name][0], maximum=LIMITS[name][-1]), title)
            for name, title in TITLES.items()
        }
        self.numbers["reach"].setPrefix("±")
        self.folder = named(QLineEdit(str(asking.usual_folder() / "homework")), "Folder")
        self.about, self.problem = label(role="note", wrap=True), label(role="error", wrap=True)

        self._form = form = QFormLayout(self)
        form.addRow(label("A small problem for each student, with sheets, work files and keys."))
        form.addRow("Rule", self.rule)
        form.addRow("", self.about)
        for field in (*self.numbers.values(), self.paper):
            form.addRow(field.accessibleName(), field)
        form.addRow("Folder", row(self.folder, Button("Choose…", self._browse, "outlined")))
        form.addRow(self.problem)
        form.addRow(buttons := asking.ok_cancel(self))
        buttons.button(buttons.StandardButton.Ok).setText("Make")
        self.problem.hide()
        self._usual: Request | None = None
        self.numbers["students"].setValue(Request.usual(rule).students)
        self.numbers["students"].valueChanged.connect(self._suggest)
        self.rule.currentIndexChanged.connect(self._suggest)
        self.numbers["points"].valueChanged.connect(self._describe)
        self._suggest()
        self.numbers["seed"].setValue(secret_seed())

    @property
    def request(self) -> Request:
        values = {name: field.value() for name, field in self.numbers.items()}
        return Request(self._rules[self.rule.currentIndex()], **values)

    def _suggest(self) -> None:
        """A number that the teacher has set stays, unless another is now the usual one."""
        rule, students = self.request.rule, self.numbers["students"].value()
        before, usual = self._usual, Request.usual(rule, students=students)
        self._usual, two = usual, rule.takes is Takes.TWO
        for name, field in self.numbers.items():
            if getattr(before, name, None) != getattr(usual, name) != field.value():
                field.setValue(getattr(usual, name))
        if two:
            self.numbers["classes"].setValue(2)
        self._form.setRowVisible(self.numbers["classes"], not two)
        self.numbers["updates"].setEnabled(not usual.one_update)
        self._describe()

    def _describe(self) -> None:
        self.about.setText(rule_text(self.request.paper_rule))
        self._fit()

    def _fit(self) -> None:
        """Qt does not make a dialog taller for text that wraps."""
        self._form.activate()
        self.resize(self.width(), self._form.totalHeightForWidth(self.width()))

    def _browse(self) -> None:
        with asking.reporting(self, "Could not choose the folder"):
            self.folder.setText(str(asking.folder_path(self, "A folder for the homework")))

    def accept(self) -> None:
        self.problem.hide()
        try:
            if not (typed := self.folder.text().strip()):
                raise InputError("Name a folder.")
            folder = asking.usual_folder() / (
                Path(typed).expanduser() if typed[:2] == "~/" else typed
            )
            self._make(self.request, folder, self.paper.currentData(), self)
        except asking.CancelError:
            pass
        except InputError as error:
            self.problem.setText(error.cause)
            self.problem.show()
            self._fit()
        else:
            super().accept()
