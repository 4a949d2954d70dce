"""The multiclass perceptron, as the app sees it."""

from core.learners.common.learner import Learner
from core.learners.common.mistakes.text.sums import success_text
from core.learners.multiclass.arithmetic import LOOPS
from core.learners.multiclass.run import MulticlassRun
from core.learners.multiclass.settings import COURSES, MulticlassRule, other_conventions
from core.learners.multiclass.text.listing import listing_of
from core.learners.multiclass.text.script import script_of
from core.learners.multiclass.text.sums import question_of, sums_of
from core.learners.multiclass.text.trace import trace_cells, trace_header, trace_weights
from core.learners.multiclass.text.words import in_words
from core.learners.multiclass.training import train


def _facts(run: MulticlassRun) -> dict[str, object]:
    return {"layers": [[[*map(float, line.weights)] for line in run.end.classifier.lines]]}


MULTICLASS = Learner(
    title="Multiclass",
    rule=MulticlassRule,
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
