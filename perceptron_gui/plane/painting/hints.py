"""The words on the plane: the hint of what to do next, and what hovering shows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor

from core.analysis.answer import Answer
from core.arrays import Floats
from core.data.names import feature_names
from core.data.points import NO_CLASS
from core.learners.common.notation import class_text
from core.text.numbers import figure, vector
from perceptron_gui.drawing.canvas import Canvas
from perceptron_gui.state.app_state import AppState

MOST_VALUES = 6


def draw_welcome(canvas: Canvas, classes: int) -> None:
    frame, colors = canvas.frame, canvas.colors
    middle, line = QPointF(frame.width / 2, frame.height * 0.27), QPointF(0, 34 * canvas.scale)
    fit = min(frame.width / (430 * canvas.scale), 1)
    canvas.text(middle, "Click anywhere to add a point", colors.text, 22 * fit, bold=True)
    how = (
        f"Left click adds the chosen class, right click the {'next' if classes > 2 else 'other'}.",
        "Then press Step or Play.",
    )
    for down, text in zip((1, 1.55), how, strict=True):
        canvas.text(middle + line * down, text, colors.muted, 14 * fit)


def beside(canvas: Canvas, pointer: QPointF, sizes: list[QSizeF]) -> QRectF:
    """A place next to the mouse, and inside the plane."""
    gap, frame, size = 16 * canvas.scale, canvas.frame, sizes[0]
    x, y = pointer.x() + gap, pointer.y() + gap
    if x + size.width() > frame.width:
        x -= size.width() + 2 * gap
    if y + size.height() > frame.height:
        y -= size.height() + 2 * gap
    return QRectF(QPointF(max(x, 0), max(y, 0)), size)


def draw_note(
    canvas: Canvas, text: str, place: Callable[[list[QSizeF]], QRectF], color: str = ""
) -> None:
    """`place` chooses among the sizes that it can wrap to, of which the widest comes first."""
    frame, scale, painter = canvas.frame, canvas.scale, canvas.painter
    flags = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
    painter.setFont(canvas.font(13))
    widest, rim = 0.7 * frame.width, QMarginsF(10, 5, 10, 5) * scale
    rooms = (QRectF(0, 0, min(widest, most * scale), frame.height) for most in (widest, 190, 120))
    sizes = [(painter.boundingRect(room, flags, text) + rim).size() for room in rooms]
    canvas.card(box := place(sizes))
    words = (box - rim).adjusted(0, 0, 0.5, 0)  # Or rounding might break the longest line.
    painter.setPen(QColor(color or canvas.colors.text))
    painter.drawText(words, flags | Qt.TextFlag.TextDontClip, text)


def hint(state: AppState) -> str:
    """What to do next, where that is not plain."""
    model, show = state.model, state.display.show
    moment, dataset = model.moment, model.dataset
    if show.tool == "pick":
        return "Click the point to visit next."
    if show.tool == "my_line" and not show.my_line:
        return "Drag across the plane to draw your own line."
    if len(dataset.table) and not len(dataset.points):
        return "No row gives a point. Check the columns and filters in the Data tab."
    if not (len(moment.run.points) and moment.run.classifies):
        return ""
    if (label := state.answer.lone_class) is not None:
        other = class_text(dataset, model.rule, (label + 1) % len(dataset.classes))
        if len(dataset.classes) > 2 and show.label != label:
            other = class_text(dataset, model.rule, show.label)
        click = "right" if show.label == label else "left"
        return f"Now add a point of class {other}: {click} click."
    answer = state.answer
    if "best" in show.overlays and answer.verdict and answer.verdict.separable is False:
        return "No line separates these points, so none has a maximum margin."
    if "margin" in show.overlays and moment.stop and answer.reveals and answer.shown.wrong:
        return "A line has a margin only while no point is wrong."
    shown = answer.shown.classifier
    if any(shown.weights):
        return "" if shown.exists else "No line: every spot scores the same."
    if show.my_line or show.presenting:  # There is a line to look at, or a card that says why not.
        return ""
    if moment.step:
        return "The weights are all 0, so there is no line."
    return "No line yet: the weights are all 0. Press Step or Play."


def about_row(state: AppState, row: int) -> str:
    dataset, rule = state.model.dataset, state.model.rule
    point = dataset.point_of(row)
    name = dataset.name(row) or ("Test point" if point is None else f"Point {point + 1}")
    details = [dataset.table.columns[index].text(row) for index in dataset.choice.captions[1:]]
    targets = ", ".join(f"{column.name} = {column.text(row)}" for column in dataset.targets)
    aim = targets or class_text(dataset, rule, int(dataset.labels[row]))
    head = [f"{name} · {aim}", " · ".join(details)]
    x = np.array([column.numbers[row] for column in dataset.features])
    return "\n".join([*filter(None, head), about_spot(state, x)])


def about_spot(state: AppState, x: Floats) -> str:
    """Some values, with their score and prediction."""
    dataset = state.model.dataset
    pairs = [
        f"{n} = {figure(v, 8)}"
        for n, v in zip(feature_names(dataset), x[:MOST_VALUES], strict=False)
    ]
    text = ", ".join(pairs + ["…"] * (len(x) > MOST_VALUES))
    return "\n".join(filter(None, (text, prediction_text(state.answer, x))))


def prediction_text(answer: Answer, x: Floats) -> str:
    if outputs := answer.outputs(x):
        return f"output {vector(outputs)}"
    if (said := answer.predict(x)) is None:
        return ""
    what = "a tie: no class" if answer.dataset.choice.classes else "on the line: neither class"
    if said.label != NO_CLASS:
        what = f"predicts {class_text(answer.dataset, answer.run.rule, said.label)}"
    return f"{said.whose}: " * bool(said.whose) + f"score {figure(said.score)}, {what}"
