"""Asks for the size, noise and seed of a generated sample."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from core.errors import InputError
from core.samples import Recipe
from core.text.numbers import in_full
from core.text.typed import typed_number, typed_whole
from perceptron_gui.widgets import asking
from perceptron_gui.widgets.parts import label, named


class GeneratorDialog(QDialog):
    def __init__(self, title: str, recipe: Recipe, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.recipe, form = recipe, QFormLayout(self)
        values = {"Points": recipe.size, "Noise": recipe.noise, "Seed": recipe.seed}
        fields = [named(QLineEdit(in_full(value)), name) for name, value in values.items()]
        for field in fields:
            form.addRow(field.accessibleName(), field)
        self.points, self.noise, self.seed = fields
        self.problem = label(role="error", wrap=True)
        form.addRow(self.problem)
        form.addRow(asking.ok_cancel(self))
        self.problem.hide()

    def accept(self) -> None:
        try:
            size, seed = typed_whole(self.points.text()), typed_whole(self.seed.text())
            self.recipe = Recipe(size, typed_number(self.noise.text()), seed)
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()
