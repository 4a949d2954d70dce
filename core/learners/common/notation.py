"""Labels and weights, written in a rule's notation."""

import re
from collections.abc import Sequence

from core.data.classes import Takes
from core.data.dataset import Dataset
from core.data.transform import Space
from core.learners.common.rule import Rule
from core.text.cells import is_number
from core.text.decimals import Value
from core.text.numbers import ALL_DIGITS, equals, figure, subscript, vector


def label_text(rule: Rule, label: int) -> str:
    """A label or an output as the rule writes it."""
    texts = ("0", "1", "none") if rule.symbols.zero_one else ("−1", "+1", "0")
    return texts[label]


def label_number(rule: Rule, label: int) -> str:
    """The same for a file."""
    return label_text(rule, label).replace("−", "-").removeprefix("+")


def class_text(dataset: Dataset, rule: Rule, label: int) -> str:
    """A class by its real name, with its label where that is something else."""
    if dataset.choice.classes or dataset.targets or rule.takes is Takes.MANY:
        name = dataset.class_name(label)
        return name.replace("-", "−") if is_number(name) else name
    if dataset.class_names == ("1", "-1"):
        return label_text(rule, label)
    name, written = dataset.class_name(label), label_text(rule, label)
    return written if name == label_number(rule, label) else f"{name} ({written})"


def weight_names(rule: Rule, features: Sequence[str], plain: bool) -> list[str]:
    """One neuron's weights and bias, as columns; `plain` ones are for spreadsheets and scripts."""
    if plain:
        return [
            *("w" + (n[1:] if re.fullmatch(r"x\d+", n) else f"({n})") for n in features),
            "bias",
        ]
    symbols = rule.symbols
    first = int(features[0] != "x0")  # A book's own bias input has the weight w₀.
    return [*(symbols.weights + subscript(k + first) for k in range(len(features))), symbols.bias]


def units_suffix(space: Space) -> str:
    """To write after the name of a column that is not in the data's own units."""
    return "" if space.mean is None else " standardised"


def _is_endless(value: Value, rule: Rule) -> bool:
    """Whether it is a long fraction such as 6.666…, or has float noise that teaches nothing."""
    size = abs(float(value))
    return abs(size - round(size, 8)) > 1e-13 * max(size, 1) * rule.shows_rounding


def weights_text(rule: Rule, weights: tuple[Value, ...], room: int = 56) -> str:
    """Such as `θ = (2, 2), θ₀ = −1`: with every digit, if that fits in `room` characters."""
    symbols = rule.symbols
    *slopes, bias = symbols.written(weights)
    for digits in (ALL_DIGITS, 4):
        shown = slopes if len(slopes) <= room // 10 else slopes[:2]
        text = f"{symbols.weights} {equals(shown, digits)} {vector(slopes, digits, room // 10)}"
        if rule.bias or bias:
            text += f", {symbols.bias} {equals([bias], digits)} {figure(bias, digits)}"
        if len(text) <= room and (
            room > 60 or not any(_is_endless(w, rule) for w in (*shown, bias))
        ):
            break
    return text
