"""What a teacher asks for, and what can be refused without a search."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.data.classes import Takes
from core.data.points import Points
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.common.run import Run
from core.learners.registry import course_of, learner_of, train
from core.randomness import MAX_SEED
from core.text.numbers import counted

ROWS = 24
"""Of the table on a sheet. Every run's table is as long, so that its length tells nothing."""
MOST_STEPS = 80
"""Of a run whose table has only the updates."""
LIMITS = {
    "students": range(1, 1001),
    "points": range(1, 13),
    "updates": range(1, 21),
    "classes": range(2, 5),
    "reach": range(1, 10),
    "seed": range(MAX_SEED + 1),
}


def secret_seed() -> int:
    """With a seed that students could guess, they could make the keys."""
    return secrets.choice(LIMITS["seed"])


@dataclass(frozen=True)
class Request:
    rule: Rule
    students: int
    points: int
    updates: int
    classes: int
    reach: int
    """No coordinate is further from 0."""
    seed: int

    @classmethod
    def usual(cls, rule: Rule, **given: int) -> "Request":
        """With a value that suits the rule for each that is not given."""
        classes = given.get("classes", 3 if rule.takes is Takes.MANY else 2)
        students = given.get("students", 30)
        reach = 4 if students <= 60 else 6 if students <= 200 else 9  # Room for so many answers.
        usual = {"points": max(4, classes + 1), "updates": 5, "reach": reach}
        if rule.loss_name:
            points = 1 if rule.hidden_sizes else classes
            usual = {"points": points, "updates": 1, "reach": 2}
        return cls(rule, **{"students": students, "classes": classes, "seed": 0, **usual, **given})

    @property
    def one_update(self) -> bool:
        """Whether a problem is one step down a slope, and not a run to its end."""
        return bool(self.rule.loss_name)

    @cached_property
    def paper_rule(self) -> Rule:
        """The rule that the problems carry."""
        rule = self.rule.without("picks", "variant", "stop_error")
        if self.one_update:
            return rule.changed(passes=1, batch="all" if self.points > 1 else 1)
        return rule

    @cached_property
    def spots(self) -> list[tuple[int, int]]:
        """Where a point may lie. An input of 0 has no slope, and the origin moves no weight."""
        line = range(-self.reach, self.reach + 1)
        return [(x, y) for x in line for y in line if (x and y if self.one_update else x or y)]

    @cached_property
    def example(self) -> Run:
        """A pass over any points, to see what this rule's runs are made of."""
        places = np.arange(self.points)
        labels = (places % self.classes).astype(np.int8)
        points = Points(np.array(self.spots[: self.points], float), labels, places, self.classes)
        return train(points, replace(self.paper_rule, passes=1))

    @property
    def updates_only(self) -> bool:
        """Whether such runs visit too many points for a row each. A pass makes about 2 updates."""
        return (self.example.pass_steps or 0) * (-(-self.updates // 2) + 1) > ROWS

    @property
    def most_steps(self) -> int:
        return MOST_STEPS if self.updates_only else ROWS

    def check(self) -> None:
        for name, allowed in LIMITS.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"The {name} must be from {allowed[0]} to {allowed[-1]:,}.")
        if self.classes > 2 and self.rule.takes is Takes.TWO:
            raise InputError(f"The rule {course_of(self.rule)} tells only two classes apart.")
        if self.points > len(self.spots):
            raise InputError(f"That grid holds {len(self.spots)} points. Use a larger reach.")
        if not learner_of(self.rule).in_words(self.example, 0):
            raise InputError(f"There is no homework for the rule {course_of(self.rule)}.")
        if self.one_update:
            self._check_one_update()
        elif self.points < self.classes:
            raise InputError(f"Each class needs a point. Ask for {self.classes} points or more.")

    def _check_one_update(self) -> None:
        if self.updates != 1:
            raise InputError(
                "Gradient descent never finishes, so its homework is one update. Ask for 1 update."
            )
        start = self.example.at(0)
        neurons = sum(len(layer.table) for layer in start.classifier.layers)
        if len(start.weights) > ROWS:
            raise InputError(
                f"A sheet has room for {ROWS} weights, and this network has "
                f"{len(start.weights):,}. Use fewer neurons."
            )
        working = self.example.working(1)
        most = min(ROWS // neurons, len(working.points) if working else ROWS)
        if self.points > most:
            raise InputError(
                f"A sheet has room to work {counted(most, 'point')} through "
                f"{counted(neurons, 'neuron')}. Ask for fewer points."
            )
