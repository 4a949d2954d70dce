import os
import subprocess
import sys

import pytest

from core.errors import InputError
from perceptron_gui.app import launch
from tests.paths import ROOT


@pytest.mark.parametrize(
    ("platform", "advice"), [("linux", "apt"), ("win32", "Windows"), ("darwin", "macOS")]
)
def test_when_qt_does_not_load_the_advice_suits_the_system(monkeypatch, platform, advice):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setitem(sys.modules, "PySide6.QtWidgets", None)
        with pytest.raises(InputError) as refusal:
            launch.application()
    assert {"apt", "Windows", "macOS"} & set(str(refusal.value).split()) == {advice}


def test_a_piped_error_keeps_its_letters_in_a_narrow_code_page(tmp_path):
    command = [sys.executable, ROOT / "main.py", "train", tmp_path / "θ.csv"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "θ.csv" in subprocess.run(command, env=narrow, capture_output=True).stderr.decode()


def test_the_first_screen_imports_nothing_that_it_does_not_show():
    code = (
        "import sys; from perceptron_gui import cli; from perceptron_gui.app import launch, window;"
        "app = launch.application(); window.Window().grab(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "perceptron_gui.app.window" in loaded
    libraries = {"numba", "pandas", "scipy", "PIL"}
    packages = {"core.nba", "core.files.reading", "perceptron_gui.export", "perceptron_gui.view3d"}
    assert not (libraries | packages) & set(loaded)
