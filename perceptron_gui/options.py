"""The command line's options, and the data, rule and transform that they describe."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

from core.cells import is_number
from core.dataset import Dataset
from core.errors import InputError
from core.figures import typed_number, typed_numbers, typed_whole
from core.rules import ARITHMETICS, COURSES, MAX_SEED, NOTATIONS, ORDERS, TIES, VARIANTS, Rule
from core.samples import SAMPLES, Recipe, sample
from core.transform import ACTIVATIONS, EXPANSIONS, Transform

T = TypeVar("T")
_CHOOSING = ("features", "label", "positive", "negative", "where")


def _typed(parse: Callable[[str], T]) -> Callable[[str], T]:
    def checked(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(error) from error

    return checked


def _picks(text: str) -> tuple[tuple[int, int], ...]:
    parts = (part.rpartition(":") for part in text.split(","))
    return tuple(
        (typed_whole(step) - 1 if step else place, typed_whole(point) - 1)
        for place, (step, _, point) in enumerate(parts)
    )


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of points")
    parser.add_argument("--sample", choices=SAMPLES, metavar="NAME", help=", ".join(SAMPLES))


def add_job(parser: ArgumentParser) -> None:
    add_source(parser)
    number, whole, numbers = _typed(typed_number), _typed(typed_whole), _typed(typed_numbers)

    add = parser.add_argument_group("data").add_argument
    add("--features", type=lambda text: text.split(","), metavar="A,B", help="names, or from 1")
    add("--label", metavar="C", help="the column of the classes")
    add("--positive", metavar="V", help="the +1 class")
    add("--negative", metavar="V", help="the −1 class (default: the rest)")
    add("--where", action="append", default=[], metavar="COLUMN=V", help="a filter; repeatable")
    add("--sheet", metavar="S", help="the sheet of a workbook")
    add("--separator", metavar="MARK", help="where the guess is wrong; ' ' for any white space")
    add("--decimal", choices=".,", metavar="MARK", help="where the guess is wrong: . or ,")
    add("--header", action=BooleanOptionalAction, help="whether the first row has names")
    add("--encoding", metavar="NAME", help="such as cp850")
    add("--test-share", type=number, metavar="P", help="hold out this share, such as 0.2")
    add("--size", type=whole, metavar="N", help="the points in a generated sample")
    add("--noise", type=number, metavar="X", help="its noise, from 0 to 1")
    add("--data-seed", type=whole, metavar="N", help="its seed, and that of the test split")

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
    add("--pick", dest="picks", type=_typed(_picks), metavar="[STEP:]POINT,…", help="by hand")
    add("--variant", choices=VARIANTS)

    add = parser.add_argument_group("features").add_argument
    add("--standardize", "--standardise", action="store_true", default=None)
    add("--expand", choices=EXPANSIONS)
    add("--hidden", type=numbers, action="append", metavar="W1,W2,B", help="repeat for each neuron")
    add("--activation", choices=ACTIVATIONS)


def _given(options: Namespace, kind: type[Any]) -> dict[str, Any]:
    """The options that were given and are named like the fields of a dataclass."""
    values = {field.name: getattr(options, field.name, None) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def job_of(options: Namespace) -> tuple[Dataset, Rule, Transform]:
    rule = replace(COURSES[options.rule or "mit"].rule, **_given(options, Rule))
    options.hidden = options.hidden and tuple(options.hidden)
    transform = Transform(**_given(options, Transform))
    dataset, seed = _dataset(options), options.data_seed or 0
    if options.test_share is not None:
        if not 0 <= options.test_share < 1:
            raise InputError("The test share must be from 0 to below 1, such as 0.2.")
        choice = replace(dataset.choice, test_share=options.test_share, test_seed=seed)
        dataset = replace(dataset, choice=choice)
    if not len(dataset.points):
        first = next(dataset.left_out(), None)
        cause = f" Line {first.line}: {first.reason}." if first else ""
        raise InputError(f"There are no points to train on.{cause}")
    return dataset, rule, transform


def _dataset(options: Namespace) -> Dataset:
    if (options.file is None) == (options.sample is None):
        raise InputError("Give either a FILE or --sample NAME.")
    if not 0 <= (options.data_seed or 0) <= MAX_SEED:
        raise InputError(f"The data seed must be from 0 to {MAX_SEED:,}.")
    recipe = _given(options, Recipe) | {"seed": options.data_seed or 0}
    if len(recipe) > 1 and not (options.sample and SAMPLES[options.sample].generated):
        raise InputError("--size and --noise are for the generated samples.")
    wishes = {name: value for name in _CHOOSING if (value := getattr(options, name))}
    if options.sample and not wishes:
        return sample(options.sample, Recipe(**recipe))

    from core.files.choosing import choose
    from core.files.reading import Format, read

    if options.sample:
        return choose(sample(options.sample, Recipe(**recipe)).table, **wishes)
    reading = read(options.file, Format(**_given(options, Format)))
    dataset = choose(reading.table, **wishes)
    if options.header is None and any(map(is_number, reading.table.names)):
        print("The first row was read as names. If it is data, add --no-header.", file=sys.stderr)
    return dataset
