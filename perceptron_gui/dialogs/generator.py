"""Asks for the size, noise and seed of a generated sample."""

from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from core.learners.perceptron.rule import MAX_SEED
from core.samples import MAX_SIZE, Recipe
from perceptron_gui.widgets import asking


class GeneratorDialog(QDialog):
    def __init__(self, title: str, recipe: Recipe, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.points = QSpinBox(minimum=2, maximum=MAX_SIZE, singleStep=50, value=recipe.size)
        self.noise = QDoubleSpinBox(maximum=1, singleStep=0.05, value=recipe.noise)
        self.seed = QSpinBox(maximum=MAX_SEED, value=recipe.seed)
        form = QFormLayout(self)
        for name, field in (("Points", self.points), ("Noise", self.noise), ("Seed", self.seed)):
            field.setAccessibleName(name)
            form.addRow(name, field)
        form.addRow(asking.ok_cancel(self))

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.points.value(), self.noise.value(), self.seed.value())
