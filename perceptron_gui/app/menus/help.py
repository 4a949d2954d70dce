"""The Help menu."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.dialogs.help import ABOUT, ShortcutsDialog
from perceptron_gui.widgets import asking


def help_menu(window: QWidget) -> Menu:
    def show_shortcuts() -> None:
        asking.show(ShortcutsDialog(window.actions(), window))

    def show_about() -> None:
        asking.tell(window, "Perceptron Lab", ABOUT, asking.Icon.NoIcon)

    return Menu(
        "&Help",
        [
            Action("shortcuts", "Mouse and keys", show_shortcuts, "F1 Ctrl+/", mac_keys="Ctrl+/"),
            Action("about", "About Perceptron Lab", show_about),
        ],
    )
