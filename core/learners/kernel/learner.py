"""The kernel perceptron, as the app sees it."""

from core.learners.common.learner import Learner
from core.learners.common.mistakes.text.sums import success_text
from core.learners.kernel.arithmetic import LOOPS
from core.learners.kernel.run import KernelRun
from core.learners.kernel.settings import COURSES, KernelRule, other_conventions
from core.learners.kernel.text.listing import listing_of
from core.learners.kernel.text.script import script_of
from core.learners.kernel.text.sums import question_of, sums_of
from core.learners.kernel.text.trace import trace_cells, trace_header, trace_weights
from core.learners.kernel.text.words import in_words
from core.learners.kernel.training import train


def _facts(run: KernelRun) -> dict[str, object]:
    *alphas, bias = map(float, run.end.weights)
    line = run.end.classifier.line
    return {"alphas": alphas, "bias": float(line.own[-1]) if line else bias}


KERNEL = Learner(
    title="Kernel",
    rule=KernelRule,
    courses=COURSES,
    train=train,
    prepare=LOOPS.compile,
    explain=sums_of,
    ask=question_of,
    listing=lambda run: listing_of(run.rule),
    trace_header=trace_header,
    trace_cells=trace_cells,
    trace_weights=trace_weights,
    script=script_of,
    success=success_text,
    in_words=in_words,
    conventions=other_conventions,
    facts=_facts,
)
