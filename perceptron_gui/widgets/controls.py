"""Small controls that the data dialogs share. All show users' text as it is."""

from collections.abc import Iterable

from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QSizePolicy,
)

from perceptron_gui.widgets import parts
from perceptron_gui.widgets.jobs import Job
from perceptron_gui.widgets.parts import named


def button(text: str, name: str) -> QPushButton:
    """A button that leaves the Enter key to the dialog."""
    return named(QPushButton(text, autoDefault=False), name)


def busy_bar(job: Job) -> QProgressBar:
    """A bar that shows while `job` is at work. It needs a parent before that starts."""
    bar = named(QProgressBar(maximum=0, textVisible=False), "Working")
    bar.hide()
    job.busy_changed.connect(lambda: bar.setVisible(job.busy))
    return bar


def combo(name: str, items: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """A drop-down list whose width does not depend on what is in it."""
    box = named(QComboBox(), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    box.setMaxVisibleItems(16)
    box.setStyleSheet("QComboBox { combobox-popup: 0; }")  # A long list scrolls.
    fill(box, items)
    return box


def fill(box: QComboBox, items: Iterable[tuple[str, object]], current: object = None) -> None:
    """Offer each (text, value), with `current` chosen if it is among them."""
    box.clear()
    for text, value in items:
        box.addItem(" ".join(text.split()), value)
    select(box, current)


def select(box: QComboBox, value: object) -> None:
    values = [box.itemData(index) for index in range(box.count())]
    box.setCurrentIndex(values.index(value) if value in values else 0)


def label(role: str = "") -> QLabel:
    made = parts.label(role=role, wrap=True)
    # A long name without spaces must not widen the dialog.
    made.setMinimumWidth(40)
    return made


def form() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout
