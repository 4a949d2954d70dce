"""A run as a short program that stands alone and prints the same weights."""

from core.data.dataset import Dataset
from core.learners.common.mistakes.text.script import program
from core.learners.common.text.script import spaced
from core.learners.multiclass.run import MulticlassRun

_RULE = """\
CLASSES = {classes}
lines = numbers("{start}").reshape(len(CLASSES), -1)  # For each class: weights, then the bias.


def rivals(point):
    scores, label = dot(lines[:, :-1], X[point]) + lines[:, -1], Y[point]
    return [k for k in {rivals} if k != label]


def is_mistake(point):
    return bool(rivals(point))


def update(point):
    change = np.append(rate * X[point], np.array([bias_rate], X.dtype))
    lines[rivals(point)] -= change
    lines[Y[point]] += change
"""
_RIVALS = {"best": "[np.argmax(scores)]", "all": "np.flatnonzero(scores >= scores[label])"}
_RESULT = """\
for name, line in zip(CLASSES, lines.astype(float).tolist()):
    print(ascii(name), "weights:", line[:-1], "bias:", line[-1])
"""


def script_of(dataset: Dataset, run: MulticlassRun) -> str:
    rule = _RULE.format(
        classes=list(dataset.classes), start=spaced(run.weights(0)), rivals=_RIVALS[run.rule.rivals]
    )
    labels = run.points.labels.tolist()
    return program("The multiclass perceptron", dataset, run, labels, rule, _RESULT)
