"""The table of learners, and the way from a rule to its learner."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec

from core.data.classes import Takes, fitted, on_offer
from core.data.dataset import Dataset
from core.data.points import Points
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.classifier import Classifier
from core.learners.common.learner import Learner
from core.learners.common.rule import Rule
from core.learners.common.run import Run
from core.learners.common.setting import Scope
from core.learners.gradient.learner import GRADIENT
from core.learners.kernel.learner import KERNEL
from core.learners.multiclass.learner import MULTICLASS
from core.learners.perceptron.learner import PERCEPTRON
from core.progress import Progress, unwatched

LEARNERS = {
    "perceptron": PERCEPTRON,
    "multiclass": MULTICLASS,
    "kernel": KERNEL,
    "gradient": GRADIENT,
}
"""By the name that a stored rule has as its `learner`."""

COURSES = {name: each for learner in LEARNERS.values() for name, each in learner.courses.items()}
DEFAULT_RULE = COURSES["mit"].rule
_NAMES = {learner.rule: name for name, learner in LEARNERS.items()}


def learner_of(rule: Rule) -> Learner:
    return LEARNERS[_NAMES[type(rule)]]


def train(
    points: Points,
    rule: Rule,
    transform: Transform | None = None,
    progress: Progress = unwatched,
    time_limit: float = math.inf,
) -> Run:
    """After `time_limit` seconds it gives the run so far, as UNFINISHED."""
    return learner_of(rule).train(points, rule, transform or Transform(), progress, time_limit)


@lru_cache(8)
def course_of(rule: Rule) -> str:
    """The course whose rule is most like this one."""

    def distance(name: str) -> tuple[bool, int]:
        theirs = COURSES[name].rule
        return theirs.kind != rule.kind, len(rule.differences(theirs))

    return min(learner_of(rule).courses, key=distance)


def line_name(rule: Rule) -> str:
    """What legends and tables call the boundary that it learns."""
    learner = learner_of(rule)
    return COURSES[course_of(rule)].name if learner.named_by_course else learner.title


def departures(rule: Rule) -> dict[str, str]:
    """Each field in which a rule departs from its course, in a few words."""
    return rule.differences(COURSES[course_of(rule)].rule)


def rule_title(rule: Rule, classifier: Classifier) -> tuple[str, str]:
    """What a rule is called, with the shape of its network; and how it departs from its course."""
    course, changes = COURSES[course_of(rule)], departures(rule)
    if rule.hidden_sizes and (layers := classifier.layers):
        sizes = layers[0].weights.shape[1], *rule.hidden_sizes, len(layers[-1].table)
        changes.pop("layers", None)
        return f"{course.name}, {'–'.join(map(str, sizes))}", ", ".join(changes.values())
    return course.name if changes else course.title, ", ".join(changes.values())


def switched(rule: Rule, course: str, typed: Collection[str] = ()) -> Rule:
    """A course's rule, with what belongs to the problem or the user kept, and what they `typed`."""
    theirs = COURSES[course].rule
    kept = rule.in_scope(Scope.USER)
    if type(theirs) is type(rule):
        kept += [*rule.in_scope(Scope.DATA), *typed]
    if theirs.hidden_sizes != rule.hidden_sizes:
        kept = [name for name in kept if name != "start"]
    return theirs.changed(**{name: getattr(rule, name) for name in kept if name != "picks"})


def suited(dataset: Dataset, rule: Rule) -> tuple[Dataset, Rule]:
    """A choice of classes or targets is kept, and the rule gives way if it cannot follow."""
    choice = dataset.choice
    if choice.targets and (targets := dataset.usable.targets) is not None:
        return dataset, rule.aiming_at(targets) or switched(rule, "adaline")
    if choice.classes and rule.takes is Takes.TWO:
        return dataset, switched(rule, "multiclass")
    if rule.takes is not Takes.MANY or choice.classes:
        return dataset, rule
    if choice.threshold is None and len(on_offer(dataset)) > 2:
        return dataset, switched(rule, "mit")
    return fitted(dataset, rule.takes), rule


def rule_to_json(rule: Rule) -> dict[str, Any]:
    return {"learner": _NAMES[type(rule)], **msgspec.to_builtins(rule)}


def rule_from_json(raw: dict[str, Any]) -> Rule:
    """Keys that are left out take their defaults."""
    name = raw.get("learner", "perceptron")
    if not isinstance(name, str) or name not in LEARNERS:
        raise InputError(f"The learner must be one of: {', '.join(LEARNERS)}.")
    try:
        rule = replace(msgspec.convert(raw, LEARNERS[name].rule))  # msgspec skips the defaults.
    except msgspec.ValidationError as error:
        raise InputError(f"In the rule: {error}") from error
    if strange := raw.keys() - rule_to_json(rule).keys():
        raise InputError(f"{min(strange)[:40]!r} is not a setting.")
    return rule
