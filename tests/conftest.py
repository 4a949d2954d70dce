import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.paths import ROOT

pytest.register_assert_rewrite("tests.agreement", "tests.random_user")

# On Windows, Qt's offscreen platform has no fonts, and the driver cannot answer native dialogs.
os.environ.setdefault(
    "QT_QPA_PLATFORM", "windows:dialogs=none" if sys.platform == "win32" else "offscreen"
)

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=1000, derandomize=False
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's real files, which lies beside the checkout or nowhere."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real files in ../shared, which are not ours to ship")
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty place for settings and recovery copies, here and in the apps that a test starts."""
    from PySide6.QtCore import QSettings

    from perceptron_gui.app.documents import copies

    folder = tmp_path / "home"
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.setattr(copies, "root", lambda: folder / "perceptron-lab/perceptron-lab/recovery")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    return folder


@pytest.fixture
def new_app(qapp, qtbot, home):
    """Opens windows. A test fails on a dialog that it did not expect, or one that never came."""
    from perceptron_gui.widgets import theme
    from tests.driver import Driver

    qapp.setOrganizationName("perceptron-lab-tests")
    if theme.colors() is theme.DARK or not qapp.styleSheet():
        theme.apply(qapp)
    drivers = []

    def start():
        drivers.append(Driver())
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
        assert (driver.surprises, driver.answers) == ([], [])


@pytest.fixture
def app(new_app):
    return new_app()
