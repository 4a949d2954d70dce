"""Marking a student's prediction of one step."""

from core.errors import InputError
from core.learners.common.rule import Need
from core.learners.common.run import Visit
from core.teaching.trace_check import largest_difference, neurons_off, parse_line, wanted_text

MOST_NAMED = 6


def outcome_text(visit: Visit) -> str:
    """For a room that has answered by show of hands."""
    if Need.LOSS in visit.run.offers:
        return "The sums give the new weights."
    return "It causes an update." if visit.updated else "It causes no update."


def mark_prediction(visit: Visit, updates: bool, weights: str) -> tuple[bool, str]:
    """Whether it is right, and the words that say so. They keep what the student typed."""
    if not updates:
        return (False, "✗ It causes an update.") if visit.updated else (True, "✓ Right.")
    run = visit.run
    if not (weights.strip() or Need.LOSS in run.offers):
        return (True, "✓ Right.") if visit.updated else (False, "✗ It causes no update.")
    if not weights.strip():
        raise InputError(f"Type the new weights first: {wanted_text(run)}.")
    row = parse_line(weights, run)
    said, _ = largest_difference(row, visit.after, run)
    yours = f"You said {said}."
    if len(run.biases) > 1 and visit.updated:
        names = [*run.classifier(visit.after).parts]
        off = [names[neuron] for neuron in sorted(neurons_off(row, visit.after, run))]
        listed = ", ".join(off[:MOST_NAMED]) + ", …" * (len(off) > MOST_NAMED)
        if len(off) > 1:
            return False, f"✗ {listed} are off. Furthest: you said {said}."
        return (False, f"✗ Only {listed} is off. {yours}") if off else (True, "✓ Right.")
    *slopes, bias = (typed.matches(value) for typed, value in zip(row, visit.after, strict=True))
    name = run.rule.symbols.bias
    if not visit.updated:
        return False, f"✗ It causes no update. {yours}"
    if all(slopes):
        return (True, "✓ Right.") if bias else (False, f"✗ Only {name} is off. {yours}")
    what = "the weights are off" if bias else f"the weights and {name} are off"
    return False, f"✗ It does cause an update, but {what}. {yours}"
