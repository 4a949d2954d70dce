"""What a reader must be told before a trace: the rule, the start and the data."""

from core.data.dataset import Dataset
from core.data.names import feature_names, point_name
from core.learners.common.notation import class_text
from core.learners.common.rule import Rule
from core.learners.common.run import Run
from core.learners.common.text.words import Paragraph
from core.learners.registry import COURSES, course_of, departures, learner_of
from core.text.numbers import ALL_DIGITS, counted, figure, in_full, subscript, vector

MOST_NUMBERS = 200
"""Of points that are listed."""


def rule_text(rule: Rule) -> str:
    """The course, the settings that every run has, and all that depart from the course."""
    always = {
        "rate": f"rate {in_full(rule.rate)}",
        "passes": f"at most {rule.passes} pass{'es' * (rule.passes > 1)}",
        "seed": f"seed {rule.seed}",
    }
    others = (
        words if words.isascii() else f"{name} {getattr(rule, name)}"  # A CSV then needs no BOM.
        for name, words in departures(rule).items()
        if name not in always
    )
    learner, course = learner_of(rule), COURSES[course_of(rule)]
    title = learner.title + f" ({course.name})" * (len(learner.courses) > 1)
    return ", ".join([title, *always.values(), *others])


def preface(dataset: Dataset, run: Run, with_points: bool) -> list[Paragraph]:
    paragraphs = [
        Paragraph("Rule", f"{rule_text(run.rule)}."),
        Paragraph("Classes", _classes(dataset, run)),
        Paragraph("Points", _points(dataset, run) if with_points else ""),
        Paragraph("Features", _features(dataset, run)),
        *learner_of(run.rule).in_words(run, 0),
        Paragraph("Table", "A row’s weights are those after its step."),
    ]
    return [each for each in paragraphs if each.text]


def _classes(dataset: Dataset, run: Run) -> str:
    if run.points.targets is not None or dataset.classes == ("-1", "1"):
        return ""
    names = (class_text(dataset, run.rule, label) for label in range(run.points.classes))
    return f"{dataset.label.name} is {' or '.join(names)}."


def _points(dataset: Dataset, run: Run) -> str:
    points = run.points
    if points.x.size > MOST_NUMBERS:
        return f"{counted(len(points), 'point')}, too many to list."

    def aim(point: int) -> str:
        if points.targets is not None:
            return vector(points.targets[point].tolist(), ALL_DIGITS, MOST_NUMBERS)
        return class_text(dataset, run.rule, int(points.labels[point]))

    listed = (
        f"{point_name(dataset, point)}: {vector(x, ALL_DIGITS, MOST_NUMBERS)}, {aim(point)}."
        for point, x in enumerate(points.x.tolist())
    )
    return " ".join(listed)


def _features(dataset: Dataset, run: Run) -> str:
    """How the rule's x comes from the data."""
    space, transform = run.space, run.space.transform
    parts = [
        f"h{subscript(k)} = {transform.activation}"
        f"({vector(line[:-1], ALL_DIGITS, len(line))}·x + {figure(line[-1], ALL_DIGITS)})."
        for k, line in enumerate(transform.hidden, 1)
    ]
    if space.mean is not None and space.deviation is not None:
        scales = zip(
            transform.names(feature_names(dataset)), space.mean, space.deviation, strict=True
        )
        parts.append("Each is standardised, as (value − mean) / deviation.")
        parts += [
            f"{name}: mean {figure(float(mean), 6)}, deviation {figure(float(deviation), 6)}."
            for name, mean, deviation in scales
        ][:MOST_NUMBERS]
    return " ".join(parts)
