"""The options that say which data to read, and which columns and rows to use."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import Any

import numpy as np

from core import opening
from core.data.classes import Takes, fitted, with_classes
from core.data.dataset import Dataset
from core.errors import InputError
from core.files.form import Format
from core.randomness import MAX_SEED
from core.samples import SAMPLES, Recipe, sample
from core.text.cells import is_number, quote
from core.text.typed import typed_number, typed_whole
from perceptron_gui.cli.arguments import given_fields, typed

_CHOOSING = ("features", "label", "positive", "negative", "where", "classes", "targets")


def add_data_options(parser: ArgumentParser) -> None:
    number, whole = typed(typed_number), typed(typed_whole)
    add = parser.add_argument_group("data").add_argument
    add(
        "--features",
        type=lambda text: text.split(","),
        metavar="A,B",
        help="names, numbers or ranges",
    )
    add("--label", metavar="C", help="the column of the classes")
    add("--positive", metavar="V", help="the +1 class")
    add("--negative", metavar="V", help="the −1 class (default: the rest)")
    add(
        "--classes",
        type=lambda text: text.split(","),
        metavar="A,B,C",
        help="for a rule that takes many (default: all)",
    )
    add(
        "--targets",
        type=lambda text: text.split(","),
        metavar="A,B",
        help="columns of numbers to aim at, in place of a label",
    )
    add("--where", action="append", default=[], metavar="COLUMN=V", help="a filter; repeatable")
    add("--sheet", metavar="S", help="the sheet of a workbook")
    add("--separator", metavar="MARK", help="where the guess is wrong; ' ' for any white space")
    add("--decimal", choices=".,", metavar="MARK", help="where the guess is wrong: . or ,")
    add("--header", action=BooleanOptionalAction, help="whether the first row has names")
    add("--transpose", action="store_true", default=None, help="the points stand in columns")
    add("--encoding", metavar="NAME", help="such as cp850")
    add("--test-share", type=number, metavar="P", help="hold out this share, such as 0.2")
    add("--size", type=whole, metavar="N", help="the points in a generated sample")
    add("--noise", type=number, metavar="X", help="its noise, from 0 to 1")
    add("--data-seed", type=whole, metavar="N", help="its seed, and that of the test split")


def dataset_of(
    options: Namespace, given: Dataset | None = None, takes: Takes = Takes.TWO
) -> Dataset:
    """The data that the options name, or else `given` as the options change it."""
    if not 0 <= (options.data_seed or 0) <= MAX_SEED:
        raise InputError(f"The data seed must be from 0 to {MAX_SEED:,}.")
    if not 0 <= (options.test_share or 0) < 1:
        raise InputError("The test share must be from 0 to below 1, such as 0.2.")
    request = {name: value for name in _CHOOSING if (value := getattr(options, name))}
    if options.classes and takes is Takes.TWO:
        raise InputError("--classes is for a rule that takes many, such as --rule multiclass.")
    if options.targets and takes is not Takes.ANY:
        raise InputError("--targets is for a rule with a loss, such as --rule adaline.")
    if takes is not Takes.TWO and (request or not (given or options.sample)):
        request["many"] = True
    dataset = _changed(given, options, request) if given else _dataset(options, request)
    choice = dataset.choice
    if not (options.positive or options.negative):
        dataset = fitted(dataset, takes)
    elif takes is Takes.MANY and choice.negative is not None:
        dataset = with_classes(dataset, (choice.negative, choice.positive))
    split = {"test_share": options.test_share, "test_seed": options.data_seed}
    if split := {name: value for name, value in split.items() if value is not None}:
        dataset = replace(dataset, choice=replace(dataset.choice, **split))
    if not len(dataset.points):
        first = next(dataset.left_out(), None)
        cause = f" Line {first.line}: {first.reason}." if first else ""
        raise InputError(f"There are no points to train on.{cause}")
    if np.ptp(dataset.points.labels) == 0 and not dataset.targets:
        only = quote(dataset.class_name(dataset.points.labels.item(0)))
        _note(f"There is only one class, {only}, so there is nothing to separate.")
    return dataset


def _changed(given: Dataset, options: Namespace, request: dict[str, Any]) -> Dataset:
    for name in given_fields(options, Format) | _recipe(options):
        raise InputError(f"--{name} does not apply to a work file or a lesson.")
    return opening.choose(given.table, given.choice, **request) if request else given


def _recipe(options: Namespace) -> dict[str, Any]:
    """The options of a generated sample. --seed is the rule's."""
    return {name: value for name, value in given_fields(options, Recipe).items() if name != "seed"}


def _dataset(options: Namespace, request: dict[str, Any]) -> Dataset:
    if (options.file is None) == (options.sample is None):
        raise InputError("Give either a FILE or --sample NAME.")
    if _recipe(options) and not (options.sample and SAMPLES[options.sample].generated):
        raise InputError("--size and --noise are for the generated samples.")
    if options.sample:
        dataset = sample(options.sample, Recipe(**_recipe(options), seed=options.data_seed or 0))
        return opening.choose(dataset.table, **request) if request else dataset
    reading = opening.open_table(options.file, Format(**given_fields(options, Format)))
    dataset = opening.choose(reading.table, bias=options.bias is not False, **request)
    if reading.assumed_encoding:
        _note(f"The text was read as {reading.form.encoding}. If it is not, add --encoding.")
    if options.header is None and any(map(is_number, reading.table.names)):
        _note("The first row was read as names. If it is data, add --no-header.")
    return dataset


def _note(text: str) -> None:
    print(text, file=sys.stderr)
