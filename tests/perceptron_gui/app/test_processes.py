"""The app as a process: on a real X server, killed, run twice, and installed from a wheel."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
import zipfile

import pytest

from core.files.writing import atomic
from tests.driver import until
from tests.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's folders and X11")

PRELUDE = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from perceptron_gui.app import launch
from core.data import editing
from core.samples import Recipe, sample
import numpy as np

def once_shown(window, file):
    model, document = window.state.model, window.document
{}
    print("ready", flush=True)

launch._once_shown = once_shown
sys.exit(launch.launch(None, None))
"""


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return found


@pytest.fixture
def start(home):
    """Starts the app in a process of its own, and has it do something once it is shown."""
    started = []

    def run(script):
        code = PRELUDE.format(textwrap.indent(textwrap.dedent(script), "    "))
        pipe = subprocess.PIPE
        started.append(
            subprocess.Popen(
                [sys.executable, "-c", code], cwd=ROOT, stdout=pipe, stderr=pipe, text=True
            )
        )
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()


def kill(process):
    process.kill()
    process.wait()


def adding(x):
    return f"model.edit('Add', editing.add(model.dataset, np.array([[{x}, 2.0]]), 1))\n"


def test_after_a_crash_the_points_are_offered_back_but_not_those_of_a_running_copy(
    start, home, new_app
):
    crashed = start(adding(1))
    wait_for(lambda: list(home.rglob("unsaved.json")))
    start(adding(7))
    wait_for(lambda: len(list(home.rglob("unsaved.json"))) == 2)
    kill(crashed)

    app = new_app()
    app.will_answer("Later", "Restore")
    app.window.recovery.offer()
    app.window.recovery.offer()
    assert app.rows == [(1, 2, 1)]
    assert app.window.isWindowModified()
    app.will_answer("Discard")
    app.window.close()
    assert len(list(home.rglob("unsaved.json"))) == 1


def test_a_kill_during_an_autosave_leaves_the_copy_before(start, home, new_app):
    grow = "model.edit('Add', editing.add(model.dataset, np.ones((500_000, 2)), 1))"
    process = start(adding(1) + f"QTimer.singleShot(1500, lambda: {grow})")
    wait_for(lambda: list(home.rglob("unsaved.json")) and list(home.rglob("*.part")))
    kill(process)
    app = new_app()
    app.will_answer("Restore")
    app.window.recovery.offer()
    assert app.rows == [(1, 2, 1)]
    until(lambda: not list(home.rglob("*.part")))


def test_a_kill_during_a_save_leaves_the_old_file(start, tmp_path):
    (path := tmp_path / "points.csv").write_text(text := "x1,x2,label\n1,2,1\n3,4,-1\n")
    process = start(
        f"""
        window.opener.open(Path({str(path)!r}))
        model.edit("Add", editing.add(model.dataset, np.ones((900_000, 2)), 1))
        window.saver.save_work(mind_settings=False)
        """
    )
    wait_for(lambda: list(tmp_path.glob("*.part")))
    kill(process)
    assert path.read_text() == text
    with atomic.replacing(path) as file:
        file.write(b"next")
    assert not list(tmp_path.glob("*.part"))


def test_the_process_ends_with_its_window_though_another_is_open(start):
    process = start(
        """
        from PySide6.QtWidgets import QMessageBox
        window.stray = QMessageBox()
        window.stray.closeEvent = lambda event: event.ignore()
        window.stray.show()
        QTimer.singleShot(100, window.close)
        """
    )
    process.communicate(timeout=30)
    assert process.returncode == 0


def test_closing_during_background_work_exits_cleanly(start):
    process = start(
        """
        from core.learners.perceptron.settings import PerceptronRule
        document.adopt(sample("thin-gap", Recipe(300_000)), "large")
        model.configure(PerceptronRule(passes=10**9, bias=False, variant="pocket"))
        QTimer.singleShot(700, window.close)
        """
    )
    _, complaints = process.communicate(timeout=60)
    assert process.returncode == 0
    assert "Traceback" not in complaints


def test_a_home_that_cannot_be_written_does_not_stop_it(start, monkeypatch):
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, "/dev/null/home")
    process = start(
        adding(1) + "for slot in (print, model.history.undo, window.close):\n"
        "    window.state.display.notice.connect(slot)"
    )
    out, complaints = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in complaints) == (0, False)
    assert "No copy is kept" in out


@pytest.mark.parametrize("display", [None, ":987"])
def test_without_a_display_one_line_says_what_to_do(monkeypatch, display):
    for variable in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    if display:
        monkeypatch.setenv("DISPLAY", display)
    done = subprocess.run([sys.executable, ROOT / "main.py"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no display" in done.stderr or "apt install" in done.stderr


def test_the_wheel_holds_everything_and_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    sources = (
        path for top in ("core", "perceptron_gui", "assets") for path in (ROOT / top).rglob("*")
    )
    assert packed == {
        str(p.relative_to(ROOT)) for p in sources if p.is_file() and "__pycache__" not in p.parts
    }
    assert (
        "perceptron-gui = perceptron_gui.cli:main"
        in next(site.glob("*/entry_points.txt")).read_text()
    )
    code = (
        "import assets, perceptron_gui.cli as cli\n"
        "cli.main(['train', '--sample', 'nba-boston', '--json'])\n"
        "print(assets.__file__)"
    )
    result, where = subprocess.check_output(
        [sys.executable, "-c", code], cwd=site, text=True
    ).splitlines()
    assert json.loads(result)["weights"] == [1.225, 1.121]
    assert where.startswith(str(site))


@pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="needs Xvfb and xdotool; CI always runs it",
)
def test_a_real_window_on_a_real_x_server(tmp_path, home, monkeypatch):
    def xdotool(*words):
        return subprocess.run(
            ["xdotool", *map(str, words)], capture_output=True, text=True
        ).stdout.strip()

    (path := tmp_path / "start.csv").write_text("x1,x2,label\n-4,-3,-1\n4,3,1\n")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    command.append("-noreset")  # Or it restarts after each xdotool, and may turn the app away.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        app = subprocess.Popen(
            [sys.executable, ROOT / "main.py", path], stderr=subprocess.PIPE, text=True
        )
        try:
            window = wait_for(
                lambda: xdotool("search", "--onlyvisible", "--name", "^start.csv")
            ).split()[0]
            xdotool("windowfocus", "--sync", window)
            for x, y, button in ((600, 250, 1), (300, 400, 3)):
                xdotool("mousemove", "--window", window, x, y, "click", button)
            wait_for(lambda: "*" in xdotool("getwindowname", window))
            xdotool("key", "End", "ctrl+s")
            wait_for(lambda: "*" not in xdotool("getwindowname", window))
            xdotool("key", "ctrl+q")
            assert "Traceback" not in app.communicate(timeout=60)[1]
            assert app.returncode == 0
        finally:
            app.kill()
            server.terminate()
    rows = [[float(cell) for cell in line.split(",")] for line in path.read_text().split()[3:]]
    assert [(x > 0, y > 0, label) for x, y, label in rows] == [(True, True, 1), (False, False, -1)]
