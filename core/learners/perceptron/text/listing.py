"""The algorithm in the rule's own notation."""

from functools import lru_cache

from core.learners.common.mistakes.text.listing import (
    by_search,
    in_passes,
    looped,
    repeat_passes,
    times_rate,
)
from core.learners.perceptron.settings import PerceptronRule
from core.text.numbers import figure
from core.text.sums import Listing


@lru_cache(4)
def listing_of(rule: PerceptronRule) -> Listing:
    symbols = rule.symbols
    w, b = symbols.weights, symbols.bias
    first = "as given" if any(rule.start or ()) else "= 0"
    start = (
        f"{w} {first}, {b} {'fixed' if rule.fixed_bias else first}" if rule.bias else f"{w} {first}"
    )
    by_error = rule.steps_by_error
    pair = "(x, target)" if symbols.zero_one or by_error else "(x, y)"
    y = "(2·target − 1)" if symbols.zero_one else "y"
    test = _error(rule) if by_error else _mistake(rule, y)
    wrong = f"{test} ≠ 0" if by_error else test
    updates = _updates(rule, "error" if by_error else "2·" * rule.doubled + y)
    if rule.batch:
        return by_search(start, repeat_passes(rule), f"all points {pair}", wrong, updates)
    if by_error and rule.has_passes:  # An error of 0 changes nothing, so there is no `if`.
        return in_passes(rule, start, pair, [test, *updates])
    return looped(rule, start, pair, wrong, updates)


def _score(rule: PerceptronRule) -> str:
    w, b = rule.symbols.weights, rule.symbols.bias
    return f"{w}·x {'−' if rule.symbols.threshold else '+'} {b}" if rule.bias else f"{w}·x"


def _fires(rule: PerceptronRule) -> str:
    above = "≥" if rule.tie == "positive" else ">"
    if rule.symbols.threshold and rule.bias:
        return f"{rule.symbols.weights}·x {above} {rule.symbols.bias}"
    return f"{_score(rule)} {above} 0"


def _error(rule: PerceptronRule) -> str:
    output = f"[{_fires(rule)}]" if rule.symbols.zero_one else f"(+1 if {_fires(rule)} else −1)"
    return f"error = target − {output}"


def _mistake(rule: PerceptronRule, y: str) -> str:
    if rule.tie == "mistake" or rule.band is not None:
        return f"{y}({_score(rule)}) ≤ {figure(rule.band or 0)}"
    return f"(+1 if {_fires(rule)} else −1) ≠ y"


def _updates(rule: PerceptronRule, factor: str) -> list[str]:
    symbols = rule.symbols
    step = times_rate(rule) + "Σ " * bool(rule.batch) + factor
    lines = [f"{symbols.weights} += {step}·x"]
    if rule.learns_bias:
        lines.append(f"{symbols.bias} {'−' if symbols.threshold else '+'}= {step}")
    return lines if len(symbols.weights) > 1 else [",  ".join(lines)]
