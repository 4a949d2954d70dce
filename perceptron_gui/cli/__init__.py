"""The command `perceptron-gui`. Each command imports only what it needs: `train` never loads Qt."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NoReturn

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.perceptron.run import Run
from core.learners.perceptron.training import train
from perceptron_gui.cli.data_options import add_data_options, add_source, dataset_of
from perceptron_gui.cli.rule_options import add_rule_options, rule_of, transform_of

MOST_LISTED = 10


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A Windows pipe has no θ otherwise.
    try:
        if words[:1] == ["train"]:
            return _train(words[1:])
        return _export(words[1:]) if words[:1] == ["export"] else _open(words)
    except InputError as error:
        print(f"perceptron-gui: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _open(words: list[str]) -> int:
    parser = _Parser(
        prog="perceptron-gui",
        description="Open Perceptron Lab, with a table or a lesson if one is given.",
        epilog="Without a window: perceptron-gui train --help, perceptron-gui export --help",
    )
    add_source(parser)
    given = parser.parse_args(words)
    if given.file and given.sample:
        raise InputError("Give either a FILE or --sample NAME.")

    from perceptron_gui.app.launch import launch

    return launch(given.file, given.sample)


def _train(words: list[str]) -> int:
    parser = _Parser(prog="perceptron-gui train", description="Train, and print the result.")
    add_source(parser)
    add_data_options(parser)
    add_rule_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--trace", type=Path, metavar="OUT", help="a .csv, .md or .tex file")
    parser.add_argument("--updates-only", action="store_true", help="in the trace")
    parser.add_argument("--list-skipped", action="store_true", help=f"not just {MOST_LISTED}")
    given = parser.parse_args(words)
    dataset, run = _trained(given, given.trace)

    from core.export.report import Report
    from core.export.trace import Trace

    if given.trace:
        Trace(dataset, run, given.updates_only).save(given.trace)
    report = Report.of(dataset, run)
    print(json.dumps(report.as_json()) if given.json else report.as_text())
    _list_skipped(dataset, None if given.list_skipped else MOST_LISTED)
    return 0


def _export(words: list[str]) -> int:
    parser = _Parser(prog="perceptron-gui export", description="Train, and save the result.")
    add_source(parser)
    add_data_options(parser)
    add_rule_options(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="a .png, .svg, .pdf, .gif or .py file")
    add("--width", type=int, metavar="PIXELS")
    add("--height", type=int, metavar="PIXELS")
    add("--step", type=int, metavar="N", help="the moment to draw (default: the end)")
    add("--dark", action="store_true", help="use the dark theme")
    given = parser.parse_args(words)
    dataset, run = _trained(given, given.out)

    from perceptron_gui.cli.export import export

    export(dataset, run, given)
    _list_skipped(dataset, MOST_LISTED)
    return 0


def _trained(given: Namespace, output: Path | None) -> tuple[Dataset, Run]:
    if (
        output
        and given.file
        and output.exists()
        and given.file.exists()
        and output.samefile(given.file)
    ):
        raise InputError(
            f"That would overwrite the data in {given.file.name}. Choose another name."
        )
    rule, transform, dataset = rule_of(given), transform_of(given), dataset_of(given)
    return dataset, train(dataset.points, rule, transform)


def _list_skipped(dataset: Dataset, most: int | None) -> None:
    for row in islice(dataset.left_out(), most):
        print(f"Skipped line {row.line}: {row.reason}", file=sys.stderr)
    if most and dataset.skipped > most:
        print(f"… and {dataset.skipped - most:,} more (--list-skipped)", file=sys.stderr)
