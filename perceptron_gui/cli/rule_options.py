"""The options that say how to train."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from core.data.transform import ACTIVATIONS, EXPANSIONS, Transform
from core.learners.perceptron.rule import (
    ARITHMETICS,
    COURSES,
    NOTATIONS,
    ORDERS,
    TIES,
    VARIANTS,
    Rule,
)
from core.text.typed import typed_number, typed_numbers, typed_whole
from perceptron_gui.cli.arguments import given_fields, typed


def _picks(text: str) -> tuple[tuple[int, int], ...]:
    parts = (part.rpartition(":") for part in text.split(","))
    return tuple(
        (typed_whole(step) - 1 if step else place, typed_whole(point) - 1)
        for place, (step, _, point) in enumerate(parts)
    )


def add_rule_options(parser: ArgumentParser) -> None:
    number, whole, numbers = typed(typed_number), typed(typed_whole), typed(typed_numbers)

    add = parser.add_argument_group("rule (the options override the fields of --rule)").add_argument
    add("--rule", choices=COURSES, help="a course's convention (default: mit)")
    add("--rate", type=number, metavar="R")
    add("--passes", type=whole, metavar="N", help="the pass limit")
    add("--start", type=numbers, metavar="W1,W2,B", help="write --start=-1,0,0 for a minus")
    add("--no-bias", dest="bias", action="store_false", default=None)
    add("--first-row", type=whole, metavar="K", help="rotate the rows to begin with this one")
    add("--seed", type=whole, metavar="N", help="for the random orders")
    add("--tie", choices=TIES, help="what a score of 0 is")
    add("--order", choices=ORDERS)
    add("--arithmetic", choices=ARITHMETICS)
    add("--notation", choices=NOTATIONS)
    add("--pick", dest="picks", type=typed(_picks), metavar="[STEP:]POINT,…", help="by hand")
    add("--variant", choices=VARIANTS)

    add = parser.add_argument_group("features").add_argument
    add("--standardize", "--standardise", action="store_true", default=None)
    add("--expand", choices=EXPANSIONS)
    add("--hidden", type=numbers, action="append", metavar="W1,W2,B", help="repeat for each neuron")
    add("--activation", choices=ACTIVATIONS)


def rule_of(options: Namespace, base: Rule | None = None) -> Rule:
    """The rule that --rule names, or else `base`, with the fields that the options override."""
    start = COURSES[options.rule or "mit"].rule if options.rule or base is None else base
    return replace(start, **given_fields(options, Rule))


def transform_of(options: Namespace, base: Transform | None = None) -> Transform:
    options.hidden = options.hidden and tuple(options.hidden)
    return replace(base or Transform(), **given_fields(options, Transform))
