import threading

import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton, QWidget

from perceptron_gui.widgets import asking


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    widget.show()
    return widget


def when_shown(parent, act):
    """Act on the progress dialog once it has shown some progress, or none."""

    def look():
        if (dialog := parent.findChild(QProgressDialog)) and dialog.value() >= 0:
            timer.stop()
            act(dialog)

    timer = QTimer(parent, interval=10, timeout=look)
    timer.start()


def test_the_dialog_of_a_finished_wait_does_not_come_back(parent):
    done, shown = threading.Event(), []

    def finish(dialog):
        dialog.setMinimumDuration(200)  # Qt shows the dialog by itself after this time.
        done.set()

    def wait_then_ask():
        asking.wait_for(parent, "Reading", lambda progress: done.wait(30))
        question = QEventLoop()  # As the import dialog does, this puts off all deleting.
        QTimer.singleShot(500, question.quit)
        question.exec()
        shown.append([d for d in parent.findChildren(QProgressDialog) if d.isVisible()])
        outer.quit()

    when_shown(parent, finish)
    outer = QEventLoop()
    QTimer.singleShot(0, wait_then_ask)
    outer.exec()
    assert shown == [[]]


def test_cancel_stops_the_work(parent):
    stopped = threading.Event()

    def work(progress):
        try:
            while not stopped.wait(0.01):
                progress(0.5)
        finally:
            stopped.set()

    when_shown(parent, lambda dialog: dialog.findChild(QPushButton).click())
    with pytest.raises(asking.CancelError):
        asking.wait_for(parent, "Reading", work)
    assert stopped.wait(30)
