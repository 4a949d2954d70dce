"""The shortcuts, and what Help says of them, on a Mac and elsewhere."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from perceptron_gui.widgets import system

Key, Modifier = Qt.Key, Qt.KeyboardModifier
NEED_FN = {Key.Key_Home, Key.Key_End, Key.Key_PageUp, Key.Key_PageDown, Key.Key_Insert}
NEED_FN |= {Key.Key_Delete, *(Key[f"Key_F{number}"] for number in range(1, 13))}
# As Qt spells them: Ctrl is ⌘, Alt is Option and Meta is Control.
MAC_RESERVES = """
    Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+W Ctrl+Tab Ctrl+` Ctrl+Space Ctrl+Alt+Space Ctrl+.
    Ctrl+? Ctrl+Shift+/ Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+Q Ctrl+Alt+D Ctrl+Alt+8
    Ctrl+Alt+Esc Ctrl+Meta+D Ctrl+Meta+F Ctrl+Meta+Q Ctrl+Meta+Space Meta+Space Meta+Left Meta+Right
    Meta+Up Meta+Down F11
"""


@pytest.fixture
def on_system(new_app, monkeypatch):
    def start(mac):
        monkeypatch.setattr(system, "MAC", mac)
        return new_app()

    return start


def shortcuts(app):
    return [(name, keys) for name, action in app.actions.items() for keys in action.shortcuts()]


def held(keys):
    return keys[0].keyboardModifiers() & ~Modifier.ShiftModifier


@pytest.mark.parametrize("mac", [False, True])
def test_each_shortcut_is_a_real_key_and_has_one_meaning(on_system, mac):
    app = on_system(mac)
    assert [name for name, keys in shortcuts(app) if keys[0].key() == Key.Key_unknown] == []
    taken = [keys.toString() for _, keys in shortcuts(app)]
    taken += [f"Alt+{menu.text().lstrip('&')[0]}" for menu in app.window.menuBar().actions()]
    assert [keys for keys, count in Counter(taken).items() if count > 1] == []


def test_no_shortcut_is_one_that_a_mac_reserves_or_types_with(on_system):
    reserved = [QKeySequence(keys) for keys in MAC_RESERVES.split()]
    used = shortcuts(on_system(mac=True))
    assert [name for name, keys in used if keys in reserved] == []
    assert [name for name, keys in used if held(keys) == Modifier.AltModifier] == []


def test_no_shortcut_is_one_that_windows_reserves_or_types_with(on_system):
    alt_gr = Modifier.ControlModifier | Modifier.AltModifier
    used = shortcuts(on_system(mac=False))
    assert [name for name, keys in used if held(keys) == alt_gr] == []
    assert [name for name, keys in used if held(keys) & Modifier.MetaModifier] == []


def test_a_laptop_needs_no_fn_key(on_system):
    used = shortcuts(on_system(mac=False))
    assert {name for name, keys in used if keys[0].key() not in NEED_FN} == dict(used).keys()
    shown = {name: action.shortcut() for name, action in on_system(mac=True).actions.items()}
    assert [name for name, keys in shown.items() if keys.count() and keys[0].key() in NEED_FN] == []


@pytest.mark.parametrize("mac", [False, True])
def test_the_keys_of_a_laptop_drive_a_run(on_system, mac):
    app = on_system(mac)
    app.sample("or")
    app.key("Ctrl+Down")
    assert app.model.moment.updates == 1
    app.key("Ctrl+Right")
    assert app.model.moment.stop
    app.key("Ctrl+Left")
    assert app.model.moment.step == 0


@pytest.mark.parametrize(("mac", "select"), [(False, "Ctrl+click"), (True, "⌘-click")])
def test_help_shows_the_systems_own_gestures_and_has_a_button_to_close_it(on_system, mac, select):
    app = on_system(mac)
    app.key("Ctrl+/")
    dialog = QApplication.activeModalWidget()
    lines = dialog.text.toPlainText().splitlines()
    assert select in lines
    assert any(line.startswith("F1") for line in lines) != mac
    next_update = app.actions["next_update"]
    keys = next_update.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    assert lines[lines.index(next_update.text()) + 1] == keys
    app.button("Close", dialog).click()
    assert QApplication.activeModalWidget() is None
