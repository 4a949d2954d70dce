"""The rule in words, complete enough to follow on paper."""

from core.learners.common.notation import weights_text
from core.learners.common.text.words import Paragraph, order_in_words, rate_times, stop_in_words
from core.learners.kernel.run import KernelRun
from core.text.numbers import ALL_DIGITS, figure


def in_words(run: KernelRun, steps: int) -> list[Paragraph]:
    rule, start = run.rule, run.weights(0)
    given = weights_text(rule, start, 1_000_000) if any(start) else "All start at\xa00"
    bias = ", and there is a bias b" * rule.bias
    update = f"add {figure(rule.rate, ALL_DIGITS)} to its α"
    update += f", and {rate_times(run)}y to b" * rule.learns_bias
    return [
        Paragraph("Start", f"Each point has a weight α{bias}. {given}."),
        order_in_words(run, rule.order, run.schedule, steps),
        Paragraph(
            "Score",
            f"A point x has the score Σ α·y·K(x, z){' + b' * rule.bias}, with Σ over all the "
            f"points z and their own α and y. K(x, z) = {rule.formula}. The output is its sign.",
        ),
        Paragraph("Update", f"A point calls for an update if y·score ≤ 0. Then {update}."),
        stop_in_words(run),
    ]
