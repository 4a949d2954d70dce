"""Gradient descent, as the app sees it."""

from collections.abc import Iterator
from dataclasses import replace

from core.learners.common.learner import Learner, Remedy
from core.learners.gradient.listing import listing_of
from core.learners.gradient.loops import descend
from core.learners.gradient.rule import COURSES, GradientRule, other_conventions
from core.learners.gradient.run import GradientRun
from core.learners.gradient.script import script_of
from core.learners.gradient.sums import question_of, success_text, sums_of
from core.learners.gradient.trace import trace_cells, trace_header
from core.learners.gradient.training import train
from core.learners.gradient.words import in_words


def _remedies(run: GradientRun, separable: bool | None) -> Iterator[Remedy]:
    if run.overshot and (rate := float(f"{run.rule.rate / 10:.6g}")) >= 1e-12:
        yield Remedy("A tenth of the rate", replace(run.rule, rate=rate))


GRADIENT = Learner(
    title="Gradient descent",
    rule=GradientRule,
    courses=COURSES,
    train=train,
    prepare=descend.compile,
    explain=sums_of,
    ask=question_of,
    listing=listing_of,
    trace_header=trace_header,
    trace_cells=trace_cells,
    script=script_of,
    success=success_text,
    in_words=in_words,
    remedies=_remedies,
    conventions=other_conventions,
)
