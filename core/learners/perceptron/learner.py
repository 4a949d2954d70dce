"""The perceptron, as the app sees it."""

from core.learners.common.learner import Learner
from core.learners.perceptron.loops import compile_all
from core.learners.perceptron.orders import train_orders
from core.learners.perceptron.settings import COURSES, PerceptronRule, other_conventions
from core.learners.perceptron.text.listing import listing_of
from core.learners.perceptron.text.script import script_of
from core.learners.perceptron.text.sums import question_of, success_of, sums_of
from core.learners.perceptron.text.trace import trace_cells, trace_header, trace_weights
from core.learners.perceptron.text.words import in_words
from core.learners.perceptron.training import train
from core.learners.perceptron.variants import remedies, variant_of

PERCEPTRON = Learner(
    title="Perceptron",
    rule=PerceptronRule,
    courses=COURSES,
    train=train,
    prepare=compile_all,
    explain=sums_of,
    ask=question_of,
    listing=lambda run: listing_of(run.rule),
    trace_header=trace_header,
    trace_cells=trace_cells,
    trace_weights=trace_weights,
    script=script_of,
    success=success_of,
    in_words=in_words,
    train_orders=train_orders,
    variant=variant_of,
    remedies=remedies,
    conventions=other_conventions,
)
