"""`perceptron-gui export`: the same pictures as the window's, with no display."""

import os
import sys
from argparse import Namespace

from core.data.dataset import Dataset
from core.errors import InputError
from core.learners.perceptron.run import Run
from core.progress import unwatched
from perceptron_gui.app.launch import application


def export(dataset: Dataset, run: Run, options: Namespace) -> None:
    if sys.platform == "linux":  # Elsewhere there is always a display, and offscreen has no fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = application()

    from PySide6.QtCore import QSize

    from perceptron_gui.export.formats import KINDS, Request, private_state, write
    from perceptron_gui.widgets import theme

    if (kind := KINDS.get(options.out.suffix.lower())) is None:
        raise InputError(f"--out must end in one of: {', '.join(KINDS)}.")
    if options.step is not None and not 0 <= options.step <= run.steps:
        raise InputError(f"--step must be from 0 to {run.steps:,}, the end of this run.")
    if not app.styleSheet():
        theme.apply(app)
    width, height = kind.size
    if options.width is not None:
        width, height = options.width, round(options.width * height / width)
    if options.height is not None:
        width, height = options.width or round(options.height * width / height), options.height
    size = QSize(*(max(min(side, 10**6), 0) for side in (width, height)))
    with private_state(dataset, run) as state:
        state.model.go(run.steps if options.step is None else options.step)
        request = Request(state, size, None, theme.DARK if options.dark else theme.LIGHT)
        write(options.out, kind.prepare(request, unwatched), unwatched)
