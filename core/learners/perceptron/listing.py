"""The algorithm in the rule's own notation."""

from dataclasses import dataclass
from functools import lru_cache

from core.learners.perceptron.rule import Rule
from core.learners.perceptron.run import Moment
from core.text.numbers import figure


@dataclass(frozen=True)
class Listing:
    lines: tuple[str, ...]
    test: int
    update: int

    def lit(self, moment: Moment) -> int:
        """The line that this moment is on."""
        if moment.stop and moment.run.converged:
            return len(self.lines) - 1
        if moment.visit is None:
            return 0
        return self.update if moment.visit.updated else self.test


@lru_cache(4)
def listing_of(rule: Rule) -> Listing:
    w, b, zero_one = rule.symbols.weights, rule.symbols.bias, rule.symbols.zero_one
    score = f"{w}·x + {b}" if rule.bias else f"{w}·x"
    rate = "" if rule.rate == 1 else f"{figure(rule.rate)}·"
    first = "as given" if any(rule.start or ()) else "= 0"
    start = f"{w} {first}, {b} {first}" if rule.bias else f"{w} {first}"

    step = f"{rate}{'error' if zero_one else 'y'}"
    update = [f"{w} += {step}·x", f"{b} += {step}"][: 1 + rule.bias]
    updates = update if len(w) > 1 else [",  ".join(update)]
    above = {"positive": "≥", "negative": ">"}.get(rule.tie)
    if zero_one and above:
        wrong = f"target − [{score} {above} 0]"
        test, wrong = f"error = {wrong}", f"error = {wrong} ≠ 0"
    else:
        sign = "(2·target − 1)" if zero_one else "y"
        wrong = f"(+1 if {score} {above} 0 else −1) ≠ y" if above else f"{sign}({score}) ≤ 0"
        test, updates = f"if {wrong}:", [f"  {line.replace('error', sign)}" for line in updates]

    pair = "(x, target)" if zero_one else "(x, y)"
    if rule.has_passes:
        shuffled = ", shuffled" * (rule.order == "shuffled")
        head = [
            start,
            f"repeat up to {rule.passes:,} passes:",
            f"  for each point {pair}{shuffled}:",
        ]
        body = [f"    {line}" for line in (test, *updates)]
        return Listing((*head, *body, "  stop after a pass with no update"), 3, 4)
    which = "the first" if rule.order == "first-wrong" else "a random"
    head = [start, "repeat:", f"  take {which} point {pair} with", f"    {wrong}"]
    body = [f"  {line.strip()}" for line in updates]
    return Listing((*head, *body, "  stop when there is no such point"), 3, 4)
