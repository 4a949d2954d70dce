"""The kernel perceptron, as the app sees it."""

from core.learners.common.learner import Learner
from core.learners.common.mistakes.sums import success_text
from core.learners.kernel.arithmetic import LOOPS
from core.learners.kernel.listing import listing_of
from core.learners.kernel.rule import COURSES, KernelRule, other_conventions
from core.learners.kernel.run import KernelRun
from core.learners.kernel.script import script_of
from core.learners.kernel.sums import question_of, sums_of
from core.learners.kernel.trace import trace_cells, trace_header
from core.learners.kernel.training import train
from core.learners.kernel.words import in_words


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
    script=script_of,
    success=success_text,
    in_words=in_words,
    conventions=other_conventions,
    facts=_facts,
)
