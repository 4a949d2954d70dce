"""The Edit menu."""

from functools import partial

from core.data import editing
from core.data.points import NEGATIVE, POSITIVE
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.state.app_state import AppState, Showing
from perceptron_gui.state.display import Display


def tool_action(state: AppState, name: str, title: str, keys: str, icon: str = "") -> Action:
    display = state.display

    def toggle() -> None:
        display.change(tool="add" if display.show.tool == name else name)

    return Action(
        name,
        title,
        toggle,
        keys,
        icon,
        enabled=lambda: state.showing is Showing.PLANE,
        checked=lambda: display.show.tool == name,
    )


def _class(display: Display, name: str, label: int, keys: str) -> Action:
    adding = ("add", "brush")

    def choose() -> None:
        display.change(
            label=label, tool=display.show.tool if display.show.tool in adding else "add"
        )

    def chosen() -> bool:
        return display.show.label == label and display.show.tool in adding

    return Action(name, f"Add {name} points", choose, keys, checked=chosen)


def edit_menu(state: AppState) -> Menu:
    model, display, history = state.model, state.display, state.model.history

    def selected() -> int:
        return len(model.selection)

    def any_rows() -> int:
        return len(model.dataset.table)

    return Menu(
        "&Edit",
        [
            Action("undo", "Undo", history.undo, "Ctrl+Z", "undo", enabled=history.canUndo),
            Action(
                "redo",
                "Redo",
                history.redo,
                "Ctrl+Shift+Z Ctrl+Y",
                "redo",
                enabled=history.canRedo,
                mac_keys="Ctrl+Shift+Z",
            ),
            None,
            _class(display, "positive", POSITIVE, "1"),
            _class(display, "negative", NEGATIVE, "2"),
            tool_action(state, "brush", "Brush", "B", "brush"),
            tool_action(state, "erase", "Erase", "E", "erase"),
            tool_action(state, "my_line", "My line", "L", "my_line"),
            Action(
                "remove_my_line",
                "Remove my line",
                partial(display.change, my_line=None),
                enabled=lambda: display.show.my_line,
            ),
            None,
            Action(
                "select_all",
                "Select all",
                lambda: model.select(model.dataset.usable.rows),
                "Ctrl+A",
                enabled=any_rows,
            ),
            Action("flip", "Flip the selected labels", state.flip_selection, "X", enabled=selected),
            Action(
                "delete",
                "Delete the selected points",
                state.delete_selection,
                "Del Backspace",
                enabled=selected,
                mac_keys="Backspace Del",
            ),
            Action(
                "clear",
                "Clear all points",
                lambda: model.edit("Clear", editing.clear(model.dataset)),
                enabled=any_rows,
            ),
        ],
    )
