"""The Edit menu."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from core.data import editing
from core.data.classes import label_of, next_name, with_new_class
from core.data.points import NEGATIVE, POSITIVE
from core.learners.common.rule import Need
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.state.app_state import AppState, Showing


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


def _class(state: AppState, name: str, side: int, place: int) -> Action:
    """Where the classes are listed, its key takes the one in this place."""
    display = state.display

    def label() -> int:
        return place if state.model.dataset.choice.classes else side

    return Action(
        name,
        f"Add {name} points",
        lambda: display.choose_class(label()),
        str(place + 1),
        enabled=lambda: not state.model.dataset.targets,
        checked=lambda: display.show.label == label() and display.adding,
    )


def _new_class(state: AppState, window: QWidget) -> None:
    """Numbers and letters go on by themselves; any other name is asked for."""
    model = state.model
    name = next_name(model.dataset) or QInputDialog.getText(window, "New class", "Its name:")[0]
    if name.strip():
        dataset = with_new_class(model.dataset, name)
        if dataset.choice != model.dataset.choice:
            model.edit("New class", dataset)
        state.display.choose_class(label_of(model.dataset, name.strip()) or 0)


def edit_menu(state: AppState, window: QWidget) -> Menu:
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
            _class(state, "positive", POSITIVE, 0),
            _class(state, "negative", NEGATIVE, 1),
            Action(
                "next_class",
                "Add points of the next class",
                lambda: display.choose_class((display.show.label + 1) % len(model.dataset.classes)),
                "3",
                needs=Need.CLASS_SCORES,
            ),
            Action("new_class", "New class", partial(_new_class, state, window)),
            tool_action(state, "brush", "Brush", "B", "brush"),
            tool_action(state, "erase", "Erase", "E", "erase"),
            replace(
                tool_action(state, "my_line", "My line", "L", "my_line"), needs=Need.TWO_CLASSES
            ),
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
