"""What things are called, in the data's words and the rule's notation."""

import re

from core.data.dataset import Dataset
from core.data.transform import subscript
from core.learners.perceptron.rule import Rule
from core.text.decimals import Value
from core.text.numbers import ALL_DIGITS, equals, figure, vector


def pretty(name: str) -> str:
    """x1 as x₁; any other name as it is."""
    return f"x{subscript(int(name[1:]))}" if re.fullmatch(r"x[1-9][0-9]{0,3}", name) else name


def feature_names(dataset: Dataset) -> list[str]:
    return [pretty(column.name) for column in dataset.features]


def axis_titles(dataset: Dataset) -> list[str]:
    return [column.title or pretty(column.name) for column in dataset.features]


def point_name(dataset: Dataset, point: int) -> str:
    """The name of a training point, by its place in the training order."""
    return dataset.name(int(dataset.points.rows[point])) or f"Point {point + 1}"


def label_text(rule: Rule, label: int) -> str:
    """A label or an output as the rule writes it."""
    texts = ("0", "1", "none") if rule.symbols.zero_one else ("−1", "+1", "0")
    return texts[label]


def class_text(dataset: Dataset, rule: Rule, label: int) -> str:
    """A class by its real name, with its label where that is something else."""
    if dataset.class_names == ("1", "-1"):
        return label_text(rule, label)
    name, written = dataset.class_name(label), label_text(rule, label)
    return written if name.replace("-", "−") == written.removeprefix("+") else f"{name} ({written})"


def label_of_sign(sign: float) -> int:
    return 1 if sign > 0 else 0 if sign < 0 else -1


def _is_endless(value: Value) -> bool:
    """Whether it is a long fraction such as 6.666…, and not a short one with float noise on it."""
    size = abs(float(value))
    return abs(size - round(size, 8)) > 1e-13 * max(size, 1)


def weights_text(rule: Rule, weights: tuple[Value, ...], room: int = 56) -> str:
    """Such as `θ = (2, 2), θ₀ = −1`: with every digit, if that fits in `room` characters."""
    slopes, bias, symbols = weights[:-1], weights[-1], rule.symbols
    for digits in (ALL_DIGITS, 4):
        shown = slopes if len(slopes) <= room // 10 else slopes[:2]
        text = f"{symbols.weights} {equals(shown, digits)} {vector(slopes, digits, room // 10)}"
        if rule.bias or bias:
            text += f", {symbols.bias} {equals([bias], digits)} {figure(bias, digits)}"
        if len(text) <= room and (room > 60 or not any(map(_is_endless, weights))):
            break
    return text
