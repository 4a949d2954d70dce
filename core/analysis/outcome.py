"""How far a run has come, and how it ended."""

from core.analysis.history import Cycle
from core.learners.perceptron.run import Moment, Run, Stop
from core.learners.perceptron.training import MAX_UPDATES
from core.learners.perceptron.variants import Answer, Average, Pocket
from core.text.numbers import counted

_VERDICTS = {
    True: "A line exists",
    False: "No line can separate these points",
    None: "Too close to tell whether a line exists",
}
_PROSPECTS = {
    True: "Not finished, a line exists",
    False: "It can never finish: no line exists",
    None: "Not finished; too close to tell whether a line exists",
}


def verdict_text(run: Run, separable: bool | None, at_limit: bool = False) -> str:
    if separable is False and not run.rule.bias and run.rule.tie != "mistake":
        # Only here can the rule be content although no line separates: with points on the line.
        return "With the bias off, no line has every point strictly on its own side"
    text = (_PROSPECTS if at_limit else _VERDICTS)[separable]
    text += "" if run.space.straight else " in the new features"
    return text if run.rule.bias else f"{text} with the bias off"


def counters(moment: Moment, with_wrong: bool = True) -> str:
    parts = [f"pass {moment.passes:,}"] if moment.passes else []
    parts.append(counted(moment.updates, "update"))
    if with_wrong:
        parts.append(f"{moment.wrong:,} of {len(moment.run.points):,} wrong")
    return " · ".join(parts)


def ending(run: Run) -> str:
    """Why the run ended."""
    passes = run.end.passes
    if run.converged:
        if passes is None or run.rule.variant == "averaged":
            return f"Converged after {counted(run.updates, 'update')}"
        # The usual tutorial program counts its passes from 0.
        theirs = f" (“iteration {passes - 1}”, counting from 0)" * (run.rule.notation == "numpy")
        return f"Converged in {counted(passes, 'pass')}{theirs}"
    if run.stop is Stop.PASSES and passes:
        return f"Stopped at the limit of {counted(passes, 'pass')}"
    if run.stop is Stop.WORK:
        return f"Stopped at the work limit for this order, {counted(run.updates, 'update')}"
    return f"Stopped at the limit of {counted(min(run.updates, MAX_UPDATES), 'update')}"


def arithmetic_text(run: Run) -> str:
    if run.arithmetic.name == "exact":
        return "exact arithmetic"
    why = run.arithmetic.why_floats
    return f"float arithmetic, because {why}" if why else "float arithmetic"


def cycle_text(run: Run, cycle: Cycle) -> str:
    length = counted(run.updates_by(cycle.last) - run.updates_by(cycle.first), "update")
    unit, size = ("pass", len(run.points)) if run.rule.has_passes else ("update", 1)
    earlier = f"after {unit} {cycle.first // size:,}" if cycle.first else "at the start"
    return f"A cycle of {length}: after {unit} {cycle.last // size:,} the weights are as {earlier}"


def variant_text(variant: Pocket | Average, answer: Answer) -> str:
    if isinstance(variant, Average):
        return f"Average: {answer.wrong:,} wrong"
    text = f"Pocket: {answer.wrong:,} wrong, found at update {answer.update:,}"
    if variant.checked < variant.run.updates:
        text += f" (work limit: the first {variant.checked:,} and the last were checked)"
    return text
