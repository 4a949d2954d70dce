"""The rule as a listing, as columns of a trace, and as a program."""

from collections.abc import Sequence

from core.data.dataset import Dataset
from core.learners.common.mistakes.listing import looped, times_rate
from core.learners.common.mistakes.script import program
from core.learners.common.notation import weight_names
from core.learners.common.run import Run, Visit
from core.learners.common.script import spaced
from core.learners.common.sums import RESULT, RIGHT, WRONG
from core.learners.multiclass.rule import MulticlassRule
from core.learners.multiclass.sums import Contest
from core.learners.multiclass.training import MulticlassRun
from core.text.numbers import in_full
from core.text.sums import Listing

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


def listing_of(rule: MulticlassRule) -> Listing:
    w, x = ("(w, b)", "(x, 1)") if rule.learns_bias else ("w", "x")
    start = f"each class: {w} {'as given' if any(rule.start or ()) else '= 0'}"
    wrong = "k ≠ y scores highest" if rule.rivals == "best" else "any k ≠ y scores as high as y"
    step, whose = times_rate(rule) + x, "k" if rule.rivals == "best" else "each k"
    return looped(
        rule, start, "(x, y)", wrong, [f"{w} of y += {step}", f"{w} of {whose} −= {step}"]
    )


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    classes, units = run.points.names, "" if run.space.mean is None else " standardised"
    weights = weight_names(run.rule, features, plain)
    return [
        *(f"score {name}" for name in classes),
        "output" if plain else "out",
        RESULT,
        *(f"{weight} of {name}{units}" for name in classes for weight in weights),
    ]


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    contest = Contest(visit)
    return [
        *map(in_full, contest.scores),
        "none" if contest.winner is None else visit.run.points.names[contest.winner],
        WRONG if visit.updated else RIGHT,
        *map(in_full, visit.after),
    ]


def script_of(dataset: Dataset, run: MulticlassRun) -> str:
    rule = _RULE.format(
        classes=list(dataset.classes), start=spaced(run.weights(0)), rivals=_RIVALS[run.rule.rivals]
    )
    labels = run.points.labels.tolist()
    return program("The multiclass perceptron", dataset, run, labels, rule, _RESULT)
