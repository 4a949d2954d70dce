"""The algorithm, with the rule's own functions in it."""

from functools import lru_cache

from core.learners.gradient.functions import ACTIVATIONS, LOSSES
from core.learners.gradient.settings import GradientRule
from core.text.numbers import counted, figure
from core.text.sums import Listing


@lru_cache(4)
def listing_of(rule: GradientRule, output: str) -> Listing:
    """`output` is the rule's own, or softmax."""
    start = "as given" if rule.start else "small and random" if rule.layers else "= 0"
    batch = "all the points" if rule.batch == "all" else f"each {rule.batch} points"
    each = "each point" if rule.batch == 1 else batch
    joined = "" if rule.batch == 1 else "mean " if rule.reduce == "mean" else "Σ "
    slope = f"{joined}δ·{'input' if rule.layers else 'x'}"
    if rule.l2:
        slope = f"({slope} + {figure(rule.l2)}·w)"
    update = f"w −= {figure(rule.rate)}·{slope}"
    if rule.learns_bias:
        update += f",  b −= {figure(rule.rate)}·{joined}δ"
    body = [*_forward_and_back(rule, output), update]
    lines = [
        f"w{', b' * rule.bias} {start}",
        f"repeat {'up to ' * bool(rule.stop_error)}{counted(rule.passes, 'pass')}:",
        f"  for {each} (x, t){', shuffled' * (rule.order == 'shuffled')}:",
        *(f"    {line}" for line in body),
    ]
    last = len(lines) - 1
    if rule.stop_error:
        lines.append(f"  stop when Σ(t − o)² < {figure(rule.stop_error)}")
    return Listing(tuple(lines), last, last)


def _forward_and_back(rule: GradientRule, output: str) -> list[str]:
    def neuron(activation: str, inputs: str) -> str:
        score = f"w·{inputs}{' + b' * rule.bias}"
        return score if activation == "linear" else f"{activation}({score})"

    factors = [LOSSES[rule.loss_name].slope_text.format(o="o", t="t")]
    if rule.loss_name != "cross-entropy":
        factors.append(ACTIVATIONS[output].slope_text.format("o"))
    delta = "δ = " + "·".join(filter(None, factors))
    lines = [f"o = {neuron(output, 'x')}", delta]
    if rule.layers:
        slope = ACTIVATIONS[rule.activation].slope_text.format("h")
        lines = [
            f"h = {neuron(rule.activation, 'x')}, o = {neuron(output, 'h')}",
            f"{delta}, δh = {'·'.join(filter(None, [slope, 'Σ w·δ']))}",
        ]
    return [line.replace(" × ", "·") for line in lines]
