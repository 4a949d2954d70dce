"""The rule in words, complete enough to follow on paper."""

from core.learners.common.notation import weights_text
from core.learners.common.text.words import Paragraph, order_in_words, rate_times, stop_in_words
from core.learners.multiclass.run import MulticlassRun

_UPDATES = {
    "best": "A point calls for an update if the output is not its class. Then add {step} to its "
    "own class, and take it from the class that was the output.",
    "all": "A point calls for an update if another class scores at least as high as its own. Then "
    "add {step} once to its own class, and take it from each such class.",
}
_OUTPUTS = {
    "best": "The output is the class with the highest score; the first wins a tie.",
    "all": "The output is the class with the highest score, and none if several share it.",
}


def in_words(run: MulticlassRun, steps: int) -> list[Paragraph]:
    rule, names = run.rule, run.points.names
    start = f"The classes are {', '.join(names)}. Each has its own w{' and b' * rule.bias}"
    if any(run.weights(0)):
        lines = (weights_text(rule, run.line(0, label), 100_000) for label in range(len(names)))
        start += ". " + " ".join(f"{n}: {line}." for n, line in zip(names, lines, strict=True))
    else:
        start += ", all at\xa00."
    rate = rate_times(run)
    step = f"{rate}x" if not rule.learns_bias else f"{rate}(x, 1)"
    which = " The last number is for b." if rule.learns_bias else " No b changes." * rule.bias
    score = f"A class gives the point x the score w·x{' + b' * rule.bias}."
    return [
        Paragraph("Start", start),
        order_in_words(run, rule.order, run.schedule, steps),
        Paragraph("Score", f"{score} {_OUTPUTS[rule.rivals]}"),
        Paragraph("Update", _UPDATES[rule.rivals].format(step=step) + which),
        stop_in_words(run),
    ]
