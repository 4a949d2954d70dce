"""The algorithm, as its card writes it."""

from core.learners.common.mistakes.text.listing import looped, times_rate
from core.learners.multiclass.settings import MulticlassRule
from core.text.sums import Listing


def listing_of(rule: MulticlassRule) -> Listing:
    w, x = ("(w, b)", "(x, 1)") if rule.learns_bias else ("w", "x")
    start = f"each class: {w} {'as given' if any(rule.start or ()) else '= 0'}"
    wrong = "k ≠ y scores highest" if rule.rivals == "best" else "any k ≠ y scores as high as y"
    step, whose = times_rate(rule) + x, "k" if rule.rivals == "best" else "each k"
    return looped(
        rule, start, "(x, y)", wrong, [f"{w} of y += {step}", f"{w} of {whose} −= {step}"]
    )
