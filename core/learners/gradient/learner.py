"""Gradient descent, as the app sees it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.learners.common.learner import Learner, Remedy
from core.learners.common.rule import LEAST_RATE
from core.learners.common.run import Stop
from core.learners.gradient.loops import descend
from core.learners.gradient.run import GradientRun
from core.learners.gradient.settings import COURSES, GradientRule, other_conventions
from core.learners.gradient.text.listing import listing_of
from core.learners.gradient.text.script import script_of
from core.learners.gradient.text.sums import question_of, success_of, sums_of
from core.learners.gradient.text.trace import trace_cells, trace_header, trace_weights
from core.learners.gradient.text.words import in_words
from core.learners.gradient.training import train
from core.randomness import MAX_SEED
from core.text.numbers import figure


def _remedies(run: GradientRun, separable: bool | None) -> Iterator[Remedy]:
    rule = run.rule
    if run.overshot:
        if (rate := _calmer_rate(run)) >= LEAST_RATE:
            yield Remedy(f"Use rate {figure(rate)}", replace(rule, rate=rate))
    elif rule.layers and rule.start is None and run.end.wrong:
        yield Remedy("Try another start", replace(rule, seed=(rule.seed + 1) % MAX_SEED))


def _calmer_rate(run: GradientRun) -> float:
    """A power of ten. Below 1 / |x|², no update of a linear neuron can overshoot its point."""
    x, rule = run.descent.x, run.rule
    longest = float(np.einsum("ij,ij->i", x, x).max()) + 1
    safe = 1 / (longest * (run.descent.batch if rule.reduce == "sum" else 1) + rule.l2)
    return float(f"1e{math.floor(math.log10(min(rule.rate / 3, safe)))}")


GRADIENT = Learner(
    title="Gradient descent",
    named_by_course=True,
    rule=GradientRule,
    courses=COURSES,
    train=train,
    prepare=descend.compile,
    explain=sums_of,
    ask=question_of,
    listing=lambda run: listing_of(run.rule, run.descent.shape.output),
    trace_header=trace_header,
    trace_cells=trace_cells,
    trace_weights=trace_weights,
    script=script_of,
    success=success_of,
    in_words=in_words,
    remedies=_remedies,
    facts=lambda run: {"blew_up": run.stop is Stop.BLOWN},
    conventions=other_conventions,
)
