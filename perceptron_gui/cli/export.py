"""`perceptron-gui export`: the same pictures as the window's, with no display."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from core.errors import InputError
from core.learners.common.run import Run
from core.learners.registry import train
from core.progress import unwatched
from core.teaching.lesson import Scene
from perceptron_gui.cli.parser import Parser
from perceptron_gui.cli.scene_options import add_scene_options, list_skipped, scene_of


def export_command(words: list[str]) -> None:
    parser = Parser(prog="perceptron-gui export", description="Train, and save the result.")
    add_scene_options(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="a .png, .svg, .pdf, .gif or .py file")
    add("--width", type=int, metavar="PIXELS")
    add("--height", type=int, metavar="PIXELS")
    add("--step", type=int, metavar="N", help="the moment to draw (default: a scene's, or the end)")
    add("--dark", action="store_true", help="use the dark theme")
    options = parser.parse_args(words)
    scene = scene_of(options, options.out)
    _export(scene, train(scene.dataset.points, scene.rule, scene.transform), options)
    list_skipped(scene.dataset)


def start_drawing() -> None:
    """Start Qt with the app's fonts and no window."""
    from perceptron_gui.app.launch import application

    if sys.platform == "linux":  # Elsewhere there is always a display, and offscreen has no fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = application()

    from perceptron_gui.widgets import theme

    if not app.styleSheet():
        theme.apply(app)


def _export(scene: Scene, run: Run, options: Namespace) -> None:
    start_drawing()

    from PySide6.QtCore import QSize

    from perceptron_gui.export.formats import KINDS, Request, private_state, write
    from perceptron_gui.widgets import theme

    if (kind := KINDS.get(options.out.suffix.lower())) is None:
        raise InputError(f"--out must end in one of: {', '.join(KINDS)}.")
    if options.step is not None and not 0 <= options.step <= run.steps:
        raise InputError(f"--step must be from 0 to {run.steps:,}, the end of this run.")
    width, height = kind.size
    if options.width is not None:
        width, height = options.width, round(options.width * height / width)
    if options.height is not None:
        width, height = options.width or round(options.height * width / height), options.height
    size = QSize(*(max(min(side, 10**6), 0) for side in (width, height)))
    step = scene.step if options.step is None else options.step
    with private_state(scene.dataset, run, scene.view, step, scene.pins) as state:
        colors = theme.DARK if options.dark else theme.LIGHT
        request = Request(state, size, scene.view.drawable_bounds, colors)
        write(options.out, kind.prepare(request, unwatched), unwatched)
