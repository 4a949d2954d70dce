"""Questions and waits that read as plain calls. Cancel raises, so callers need no checks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from core.errors import InputError
from core.files.writing import atomic
from core.progress import Progress
from perceptron_gui.widgets.jobs import Job

Icon = QMessageBox.Icon
PATIENCE = 300
"""Milliseconds before a wait gets a dialog."""
_IN_USE = "files_in_use"


class CancelError(Exception):
    """The user changed their mind."""


@contextmanager
def reporting(parent: QWidget, headline: str) -> Iterator[None]:
    """Shows bad input in a dialog, and ends quietly on Cancel."""
    try:
        yield
    except CancelError:
        pass
    except InputError as error:
        tell(parent, headline, str(error))


def _box(parent: QWidget, headline: str, text: str, icon: Icon) -> QMessageBox:
    box = QMessageBox(icon, "Perceptron Lab", f"{headline}\n\n{text}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def tell(parent: QWidget, headline: str, text: str, icon: Icon = Icon.Warning) -> None:
    box = _box(parent, headline, text, icon)
    box.exec()
    box.deleteLater()


def confirm(
    parent: QWidget,
    headline: str,
    text: str,
    yes: str,
    no: str = "",
    cancel: str = "Cancel",
    icon: Icon = Icon.Question,
) -> bool:
    """Whether the user picks `yes`, which is the default, or `no`. `cancel` and Escape raise."""
    box, roles = _box(parent, headline, text, icon), QMessageBox.ButtonRole
    box.setDefaultButton(agree := box.addButton(yes, roles.AcceptRole))
    refuse = box.addButton(no, roles.DestructiveRole) if no else agree
    box.setEscapeButton(box.addButton(cancel, roles.RejectRole))
    box.exec()
    box.deleteLater()
    if box.clickedButton() not in (agree, refuse):
        raise CancelError
    return box.clickedButton() is agree


def accept(dialog: QDialog) -> None:
    """Show a dialog, and go on only if it is accepted."""
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise CancelError


def show(dialog: QDialog) -> None:
    """Show a dialog whose answer nobody waits for."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    buttons.setMinimumWidth(260)  # Room for the dialog's title.
    return buttons


def usual_folder() -> Path:
    return Path(str(QSettings().value("folder", str(Path.home()), type=str)))


def _chosen(name: str) -> Path:
    if not name:
        raise CancelError
    QSettings().setValue("folder", str(Path(name).parent))
    return Path(name)


def open_path(parent: QWidget, title: str, kinds: str) -> Path:
    return _chosen(
        QFileDialog.getOpenFileName(parent, title, str(usual_folder()), f"{kinds};;All files (*)")[
            0
        ]
    )


def folder_path(parent: QWidget, title: str) -> Path:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(usual_folder())))


def protect(window: QWidget, in_use: Callable[[], Iterable[Path]]) -> None:
    """From now on `save_path`, anywhere in this window, refuses the files that `in_use` names."""
    window.setProperty(_IN_USE, in_use)


def _in_use(widget: QWidget) -> Iterable[Path]:
    if in_use := widget.property(_IN_USE):
        return list(in_use())
    return _in_use(parent) if (parent := widget.parentWidget()) else ()


def save_path(
    parent: QWidget, title: str, stem: str, kinds: Mapping[str, str], own: Collection[Path] = ()
) -> Path:
    """A name with the ending of one of `kinds`. Of the files in use, it may be only `own`."""
    filters = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    suffix = next(iter(kinds))
    name, chosen = QFileDialog.getSaveFileName(
        parent, title, str(usual_folder() / (stem + suffix)), ";;".join(filters)
    )
    typed = _chosen(name)
    ending = "" if typed.suffix.lower() in kinds else filters.get(chosen, suffix)
    path = typed.with_name(typed.name + ending)
    if not any(atomic.same_file(path, each) and path.suffix == each.suffix for each in own):
        atomic.refuse_replacing(path, _in_use(parent))
    if ending and path.exists():
        confirm(parent, f"{path.name} exists.", "Replace it?", "Replace")
    return path


def wait_for[T](parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Do work in the background, with progress and Cancel if it takes a while."""
    loop = QEventLoop(parent)
    job, results, errors = Job(loop), list[T](), list[InputError]()
    job.busy_changed.connect(loop.quit)
    job.start(work, results.append, errors.append)
    QTimer.singleShot(PATIENCE, loop, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if job.busy:
        dialog = _progress_dialog(parent, title)
        dialog.canceled.connect(job.cancel)
        timer = QTimer(dialog, interval=100)
        timer.timeout.connect(lambda: dialog.setValue(min(round(100 * job.share), 99)))
        timer.start()
        while job.busy and loop.exec() == 0:
            pass
        timer.stop()
        _dismiss(dialog)
    job.cancel()
    loop.deleteLater()
    if errors or not results:
        raise errors[0] if errors else CancelError
    return results[0]


@contextmanager
def watching(parent: QWidget, title: str) -> Iterator[Progress]:
    """Progress and Cancel for many short steps that have to run on the window's thread."""
    dialogs: list[QProgressDialog] = []

    def progress(share: float) -> None:
        if not dialogs:
            dialogs.append(_progress_dialog(parent, title))
        dialogs[0].setValue(min(round(100 * share), 99))
        QCoreApplication.processEvents()
        if dialogs[0].wasCanceled():
            raise CancelError

    try:
        yield progress
    finally:
        for dialog in dialogs:
            _dismiss(dialog)


def _progress_dialog(parent: QWidget, title: str) -> QProgressDialog:
    dialog = QProgressDialog(f"{title}…", "Cancel", 0, 100, parent)
    dialog.setWindowTitle("Perceptron Lab")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setBar(QProgressBar(textVisible=False))
    dialog.setMinimumWidth(320)
    dialog.show()
    return dialog


def _dismiss(dialog: QProgressDialog) -> None:
    dialog.reset()  # Merely hidden, it would show itself again after some seconds.
    dialog.deleteLater()
