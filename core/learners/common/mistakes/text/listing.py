"""The loop around a learning rule, as the Algorithm card writes it."""

from collections.abc import Sequence

from core.learners.common.mistakes.settings import MistakeRule
from core.text.numbers import figure
from core.text.sums import Listing

TEST_LINE, UPDATE_LINE = 3, 4


def looped(rule: MistakeRule, start: str, pair: str, wrong: str, updates: Sequence[str]) -> Listing:
    """`pair` names a point and its label, and `wrong` is the test."""
    if rule.has_passes:
        return in_passes(rule, start, pair, [f"if {wrong}:", *(f"  {line}" for line in updates)])
    which = "the first" if rule.order == "first-wrong" else "a random"
    return by_search(start, "repeat:", f"{which} point {pair}", wrong, updates)


def in_passes(rule: MistakeRule, start: str, pair: str, visit: Sequence[str]) -> Listing:
    """`visit` is the test, and then the update."""
    lines = (
        start,
        repeat_passes(rule),
        f"  for each point {pair}{', shuffled' * (rule.order == 'shuffled')}:",
        *(f"    {line}" for line in visit),
        "  stop after a pass with no update",
    )
    return Listing(lines, TEST_LINE, UPDATE_LINE)


def by_search(start: str, repeat: str, taken: str, wrong: str, updates: Sequence[str]) -> Listing:
    lines = (
        start,
        repeat,
        f"  take {taken} with",
        f"    {wrong}",
        *(f"  {line}" for line in updates),
        "  stop when there is no such point",
    )
    return Listing(lines, TEST_LINE, UPDATE_LINE)


def repeat_passes(rule: MistakeRule) -> str:
    return f"repeat up to {rule.passes:,} passes:"


def times_rate(rule: MistakeRule) -> str:
    return "" if rule.rate == 1 else f"{figure(rule.rate)}·"
