"""The rule in words, complete enough to follow on paper."""

from core.learners.common.notation import label_text, weights_text
from core.learners.common.text.words import Paragraph, order_in_words, rate_times, stop_in_words
from core.learners.perceptron.run import PerceptronRun
from core.learners.perceptron.settings import PerceptronRule
from core.text.numbers import ALL_DIGITS, figure

_RESULT = "The point is right if that is its label, and else wrong."


def in_words(run: PerceptronRun, steps: int) -> list[Paragraph]:
    rule, symbols = run.rule, run.rule.symbols
    w, b = symbols.weights, symbols.bias
    start = weights_text(rule, run.weights(0), 100_000)
    bias = f" {'−' if symbols.threshold else '+'} {b}" * rule.bias
    order = order_in_words(run, rule.order, run.schedule, steps)
    if rule.batch:
        order = Paragraph("Order", "A pass scores all the points with the same weights.")
    stop = stop_in_words(run)
    if rule.variant == "averaged":
        stop = Paragraph("Stop", f"Stop after pass {rule.passes:,}.")
    return [
        Paragraph("Start", f"{start}." + " There is no bias." * (not rule.bias)),
        order,
        Paragraph("Score", f"A point x has the score {w}·x{bias}. {_output(rule)} {_RESULT}"),
        Paragraph("Update", f"{_when(rule)} {_update(run)}"),
        stop,
    ]


def _output(rule: PerceptronRule) -> str:
    low, high, none = (label_text(rule, label) for label in (0, 1, -1))
    return {
        "mistake": f"The output is {high} above 0 and {low} below 0. At exactly 0 it is {none}.",
        "positive": f"The output is {high} if the score is 0 or more, and else {low}.",
        "negative": f"The output is {high} if the score is above 0, and else {low}.",
    }[rule.tie]


def _when(rule: PerceptronRule) -> str:
    label = "target" if rule.symbols.zero_one else "label y"
    sign = "With y = +1 for target 1 and −1 for target 0, a" if rule.symbols.zero_one else "A"
    if rule.band is not None:
        band = figure(rule.band, ALL_DIGITS)
        return (
            f"{sign} point calls for an update if y·score ≤ {band}; one that is right is then "
            "“in the band”."
        )
    if rule.tie == "mistake":
        return f"{sign} point calls for an update if y·score ≤ 0."
    return f"A point calls for an update if its output is not its {label}."


def _update(run: PerceptronRun) -> str:
    rule, symbols = run.rule, run.rule.symbols
    w, b = symbols.weights, symbols.bias
    factor = "2·" * rule.doubled + "y"
    if rule.steps_by_error:
        factor = f"({'target' if symbols.zero_one else 'y'} − output)"
    step = rate_times(run) + "Σ\xa0" * bool(rule.batch) + factor
    text = f"add {step}·x to {w}"
    if rule.learns_bias:
        text += f", and take {step} from {b}" if symbols.threshold else f", and {step} to {b}"
    when = "Update once a pass, with Σ over all such points:" if rule.batch else "Then"
    return f"{when} {text}." + f" {b} never changes." * (rule.bias and rule.fixed_bias)
