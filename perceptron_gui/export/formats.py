"""Each kind of export: what is drawn on the window's thread, and what is left for a worker."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QImage

from core.analysis.plots.history import sample_updates
from core.data.dataset import Dataset
from core.errors import InputError
from core.files.writing import atomic
from core.learners.common.run import Run
from core.learners.registry import learner_of
from core.progress import Progress
from core.teaching.lesson import View
from core.teaching.pins import Pinned
from perceptron_gui.drawing.frame import Bounds
from perceptron_gui.export.figure import Figure
from perceptron_gui.state.app_state import AppState
from perceptron_gui.state.lessons import scenes
from perceptron_gui.widgets.theme import Colors

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES, MOST_GIF_PIXELS = 100, 1920 * 1200
type Writer = Callable[[BinaryIO, Progress], object]


@dataclass(frozen=True)
class Request:
    state: AppState
    size: QSize
    bounds: Bounds | None
    colors: Colors

    def figure(self, state: AppState | None = None) -> Figure:
        return Figure(state or self.state, self.size, self.bounds, self.colors)


@contextmanager
def private_state(
    dataset: Dataset, run: Run, view: View, step: int = 0, pins: tuple[Pinned, ...] = ()
) -> Iterator[AppState]:
    """A lab with a cursor of its own, on a run that is already trained."""
    owner = QObject()
    state = AppState(owner)
    state.model.open_run(dataset, run)
    state.model.go(step)
    state.pinned.restore(pins)
    scenes.show_view(state, view)
    scenes.wait_for_analysis(state)
    try:
        yield state
    finally:
        owner.deleteLater()


def _pillow(image: QImage) -> "Image":
    from PIL import Image

    image = image.convertToFormat(QImage.Format.Format_RGB888)
    size, pixels = (image.width(), image.height()), bytes(image.constBits())
    return Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())


def _png(request: Request, _: Progress) -> Writer:
    with request.figure() as figure:
        image = figure.image()
    return lambda file, _: _pillow(image).save(file, "PNG")


def _vector(render: Callable[[Figure], bytes], request: Request, _: Progress) -> Writer:
    with request.figure() as figure:
        data = render(figure)
    return lambda file, _: file.write(data)


def _gif(request: Request, progress: Progress) -> Writer:
    """A frame for the start, each update (or a sample of them) and the end."""
    if request.size.width() * request.size.height() > MOST_GIF_PIXELS:
        raise InputError("A GIF can be as large as 1920 × 1200 pixels.")
    model, frames = request.state.model, list[QImage]()
    updates = sample_updates(model.run, MOST_FRAMES - 1).tolist()
    steps = sorted({*map(model.run.step_of, updates), model.run.steps})
    view = replace(scenes.view_of(request.state), overlays=(), my_line=None)
    # Laid out at the end, where the status line is longest.
    with (
        private_state(model.dataset, model.run, view, steps[-1]) as state,
        request.figure(state) as figure,
    ):
        for step in steps:
            progress(len(frames) / len(steps))
            state.model.go(step)
            frames.append(figure.image())
    return partial(_write_gif, frames)


def _write_gif(frames: list[QImage], file: BinaryIO, progress: Progress) -> None:
    from PIL import Image

    def reduced() -> Iterator["Image.Image"]:
        for done, frame in enumerate(frames):
            progress(done / len(frames))
            yield _pillow(frame).quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)

    pause, images = min(max(12_000 // len(frames), 120), 900), reduced()
    pauses = [pause] * (len(frames) - 1) + [2500]
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=pauses, loop=0)


def _script(request: Request, _: Progress) -> Writer:
    dataset, run = request.state.model.dataset, request.state.model.run
    return lambda file, _: file.write(learner_of(run.rule).script(dataset, run).encode())


@dataclass(frozen=True)
class Kind:
    title: str
    prepare: Callable[[Request, Progress], Writer]
    size: tuple[int, int] = (1600, 1120)


KINDS = {
    ".png": Kind("PNG image", _png),
    ".svg": Kind("SVG drawing", partial(_vector, Figure.svg), (800, 560)),
    ".pdf": Kind("PDF", partial(_vector, Figure.pdf), (800, 560)),
    ".gif": Kind("Animated GIF", _gif, (800, 560)),
    ".py": Kind("NumPy script", _script),
}


def write(path: Path, writer: Writer, progress: Progress) -> None:
    with atomic.replacing(path) as file:
        writer(file, progress)
