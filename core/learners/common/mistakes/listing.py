"""The loop around a learning rule, as the Algorithm card writes it."""

from collections.abc import Sequence

from core.learners.common.mistakes.rule import MistakeRule
from core.text.numbers import figure
from core.text.sums import Listing


def looped(rule: MistakeRule, start: str, pair: str, wrong: str, updates: Sequence[str]) -> Listing:
    """`pair` names a point and its label, and `wrong` is the test."""
    if rule.has_passes:
        each = f"  for each point {pair}{', shuffled' * (rule.order == 'shuffled')}:"
        head = [f"repeat up to {rule.passes:,} passes:", each, f"    if {wrong}:"]
        body = [*(f"      {line}" for line in updates), "  stop after a pass with no update"]
    else:
        which = "the first" if rule.order == "first-wrong" else "a random"
        head = ["repeat:", f"  take {which} point {pair} with", f"    {wrong}"]
        body = [*(f"  {line}" for line in updates), "  stop when there is no such point"]
    return Listing((start, *head, *body), 3, 4)


def times_rate(rule: MistakeRule) -> str:
    return "" if rule.rate == 1 else f"{figure(rule.rate)}·"
