"""`perceptron-gui train`: the result as text or JSON, with no Qt."""

import json
from pathlib import Path

from core.learners.registry import train
from perceptron_gui.cli.parser import Parser
from perceptron_gui.cli.scene_options import MOST_LISTED, add_scene_options, list_skipped, scene_of


def train_command(words: list[str]) -> None:
    parser = Parser(prog="perceptron-gui train", description="Train, and print the result.")
    add_scene_options(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--trace", type=Path, metavar="OUT", help="a .csv, .md or .tex file")
    add("--updates-only", action="store_true", help="in the trace")
    add("--list-skipped", action="store_true", help=f"not just {MOST_LISTED}")
    options = parser.parse_args(words)
    scene = scene_of(options, options.trace)
    dataset = scene.dataset
    run = train(dataset.points, scene.rule, scene.transform)

    from core.analysis.answer import Answer
    from core.export.report import report_json, report_text
    from core.export.trace import Trace

    if options.trace:
        Trace(dataset, run, options.updates_only).save(options.trace)
    answer = Answer.at_end(dataset, run)
    print(json.dumps(report_json(answer)) if options.json else report_text(answer))
    list_skipped(dataset, None if options.list_skipped else MOST_LISTED)
