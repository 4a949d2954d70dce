"""What `train` and `export` share: from a file or a sample, and the options, to a scene."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import islice
from pathlib import Path

from core.data.dataset import Dataset
from core.data.pixels import is_picture, picture_widths
from core.errors import InputError
from core.files.writing import atomic
from core.samples import SAMPLES
from core.teaching.lesson import Scene
from core.teaching.storage import lesson_file
from core.text.numbers import counted
from core.text.typed import typed_whole
from perceptron_gui.cli.arguments import add_source, typed
from perceptron_gui.cli.data_options import add_data_options, dataset_of
from perceptron_gui.cli.rule_options import add_rule_options, rule_and_transform

MOST_LISTED = 10
END = 2**62
"""A step past the end of any run."""


def add_scene_options(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "--scene", type=typed(typed_whole), metavar="N", help="of a lesson, from 1 (default: 1)"
    )
    parser.add_argument(
        "--picture-width",
        type=typed(typed_whole),
        metavar="N",
        help="the features are a picture, so many pixels wide",
    )
    add_data_options(parser)
    add_rule_options(parser)


def scene_of(options: Namespace, output: Path | None) -> Scene:
    """A stored scene keeps its step only while the options leave its run as it is."""
    if output and options.file:
        atomic.refuse_replacing(output, [options.file])
    stored = _stored_scene(options)
    given = (stored.rule, stored.transform) if stored else (None, None)
    rule, transform = rule_and_transform(options, *given)
    dataset = dataset_of(options, stored.dataset if stored else None, rule.takes)
    scene = Scene(dataset.table, dataset.choice, rule, transform, END)
    if stored:
        same = scene.setup == stored.setup
        scene = stored if same else replace(stored.with_setup(scene), step=END)
    return _as_picture(scene, options)


def _as_picture(scene: Scene, options: Namespace) -> Scene:
    width, count = options.picture_width, len(scene.dataset.features)
    if width is None:
        width = SAMPLES[options.sample].picture_width if options.sample else None
    elif not is_picture(count, width):
        widths = ", ".join(map(str, picture_widths(count)))
        advice = f"The width can be: {widths}." if widths else "Choose others with --features."
        raise InputError(f"{counted(count, 'feature')} make no picture {width} wide. {advice}")
    return replace(scene, view=replace(scene.view, picture_width=width)) if width else scene


def _stored_scene(options: Namespace) -> Scene | None:
    if not (options.file and lesson_file.is_lesson_file(options.file)):
        if options.scene is not None:
            raise InputError("--scene is for a lesson or a work file.")
        return None
    if options.sample:
        raise InputError("Give either a FILE or --sample NAME.")
    scenes = lesson_file.load(options.file).scenes
    number = 1 if options.scene is None else options.scene
    if not 1 <= number <= len(scenes):
        has = counted(len(scenes), "scene")
        raise InputError(f"--scene counts from 1, and {options.file.name} has {has}.")
    return scenes[number - 1]


def list_skipped(dataset: Dataset, most: int | None = MOST_LISTED) -> None:
    for row in islice(dataset.left_out(), most):
        place = f"line {row.line}" if row.line else "a row"
        print(f"Skipped {place}: {row.reason}", file=sys.stderr)
    if most and dataset.skipped > most:
        print(f"… and {dataset.skipped - most:,} more (--list-skipped)", file=sys.stderr)
