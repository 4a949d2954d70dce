"""What a work file keeps and a CSV does not."""

import numpy as np

from core.data.classes import Takes
from core.data.dataset import Choice, Dataset
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.registry import suited
from core.opening import default_dataset
from core.teaching.lesson import Scene


def _lost_choices(dataset: Dataset, rule: Rule) -> list[str]:
    """In words, where opening the same cells again would give other points."""
    choice = dataset.choice
    try:
        many = rule.takes is not Takes.TWO
        again = default_dataset(dataset.table, rule.bias, many) if len(dataset.table) else dataset
        again = suited(again, rule)[0]
    except InputError:
        again = Dataset(dataset.table, Choice((), choice.label))
    same_columns = (again.choice.features, again.choice.label) == (choice.features, choice.label)
    same_labels = np.array_equal(again.labels, dataset.labels)
    lost = {
        "the chosen columns": not same_columns,
        "the chosen classes" if choice.classes else "which class is +1": same_columns
        and not same_labels,
        "the names of the classes": same_labels and again.classes != dataset.classes,
        "the filters": choice.where,
        "the test split": choice.test_share,
    }
    return [words for words, differs in lost.items() if differs]


def csv_losses(scene: Scene, usual_rule: Rule) -> list[str]:
    """In words, what would not come back with the table. The cursor and the zoom do not count."""
    lost = {
        "the rule’s settings": scene.rule != usual_rule,
        "the Standardise setting": scene.transform.standardize,
        "the added features": scene.transform.expand,
        "the hidden layer": scene.transform.hidden,
        "My line": scene.view.my_line,
        "the pins": any(pin.drawn for pin in scene.pins),
        "the text in Check my trace": scene.view.trace_to_check,
        "your drawing": any(scene.view.drawing),
        "that the features are a picture": scene.view.picture_width,
    }
    return _lost_choices(scene.dataset, usual_rule) + [
        words for words, differs in lost.items() if differs
    ]
