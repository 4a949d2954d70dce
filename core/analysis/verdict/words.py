"""The verdict and the mistake bound, in words."""

from core.analysis.separability.judge import Verdict
from core.analysis.verdict.growth import Growth
from core.analysis.verdict.kernel_space import space_name
from core.analysis.verdict.verdict import held_bias
from core.data.dataset import Dataset
from core.data.names import point_names
from core.data.points import NO_CLASS
from core.learners.common.run import Run
from core.text.numbers import figure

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


def _condition(run: Run) -> str:
    return "with the bias fixed" if run.rule.bias else "with the bias off"


def verdict_text(run: Run, separable: bool | None, at_limit: bool = False) -> str:
    if separable is False and held_bias(run) == 0 and run.rule.tie_class != NO_CLASS:
        # Here the rule can be content although no line separates: with points on the line.
        return f"{_condition(run).capitalize()}, no line has every point strictly on its own side"
    if separable is False and not at_limit and run.converged and not run.end.wrong:
        return "No line separates these points: only float rounding let it finish"
    text = (_PROSPECTS if at_limit and run.rule.finds_any_line else _VERDICTS)[separable]
    if run.dual and (run.space.straight or not run.dual.is_linear):
        text += f" in {space_name(run.dual)}"
    elif not run.space.straight:
        text += " in the new features"
    return text if run.rule.learns_bias else f"{text} {_condition(run)}"


def proof_text(dataset: Dataset, run: Run, verdict: Verdict) -> str:
    bias = held_bias(run)
    if verdict.separable is None:
        return "The numbers could not settle it within the work limit."
    if verdict.separable:
        found = "A separating line" if run.space.straight else "A line in the new features"
        return f"{found}{' through the origin' * (bias == 0)} was checked on every point."
    who, several = point_names(dataset, verdict.witness), len(verdict.witness) > 1
    makes = f"{who} {'already make' if several else 'alone makes'} it impossible"
    if bias == 0:
        return f"{makes}: {_condition(run)}, the origin lies in the hull of the y·x."
    if bias:
        return f"{makes}: the fixed bias gives the origin a class too, and the hulls overlap."
    if len(verdict.witness) == 2:
        return f"{makes}: one place has both labels."
    return f"{makes}: the hulls of the two classes overlap."


def bound_figure(bound: float) -> str:
    return f"{bound:,.0f}" if 100 <= bound < 1e15 else figure(bound)


def growth_text(growth: Growth) -> str:
    """What the curves of the proof show."""
    rule, (ceiling, length, alignment, floor) = growth.run.rule, growth.names
    w = growth.letter
    if growth.bound:
        text = f"{alignment} stays above {floor}, and {length} below {ceiling}. "
        text += f"{w}* has length 1 and the margin γ."
    elif growth.verdict.separable is False:
        text = f"{length} ≤ {ceiling} still holds, but there is no {w}*, so nothing ends the run."
    else:
        text = f"{length} ≤ {ceiling}. The floor needs the best line, which was not found."
    if rule.learns_bias:
        differs = ", so γ is measured on (x,\u00a01) and is not the margin in the plane"
        text += f" Here {w} includes the bias{differs * bool(growth.bound)}."
    return text + f" η = {figure(rule.step_size)} is the size of a step." * (rule.step_size != 1)


def bound_text(run: Run, verdict: Verdict, updates: int) -> str:
    if not verdict.separable:
        return "The mistake bound holds only where a line exists."
    if not run.rule.has_mistake_bound:
        return (
            "The mistake bound holds only for a run that starts from zero weights, "
            "and updates on one wrong point at a time."
        )
    if verdict.mistake_bound is None or verdict.radius is None or verdict.gamma is None:
        return "The mistake bound is too large to work out."
    bound = verdict.mistake_bound
    where = (
        "R and γ are measured on (x, 1), with the best γ there, so γ is not the margin in the plane"
        if run.rule.learns_bias
        else f"{_condition(run).capitalize()}, R and γ are measured on x, so γ is the best margin"
    )
    best = "" if verdict.max_margin is None else f" ({figure(verdict.max_margin)})"
    units = " All are in standardised units." * (run.space.mean is not None)
    return (
        f"(R/γ)² = ({figure(verdict.radius)} / {figure(verdict.gamma)})² ≈ "
        f"{bound_figure(bound)} updates at most; "
        f"{updates:,} made so far.\n{where}{best}.{units}"
    )
