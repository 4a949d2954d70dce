"""The algorithm, as its card writes it."""

from core.learners.common.mistakes.text.listing import looped, times_rate
from core.learners.kernel.settings import KernelRule
from core.text.numbers import figure
from core.text.sums import Listing


def listing_of(rule: KernelRule) -> Listing:
    start = "α as given" if any(rule.start or ()) else "α = 0" + ", b = 0" * rule.bias
    wrong = f"yᵢ(Σ αⱼ·yⱼ·K(xⱼ, xᵢ){' + b' * rule.bias}) ≤ 0"
    update = f"αᵢ += {figure(rule.rate)}" + f",  b += {times_rate(rule)}yᵢ" * rule.learns_bias
    return looped(rule, f"{start};  K = {rule.formula}", "(xᵢ, yᵢ)", wrong, [update])
