"""The View menu."""

from collections.abc import Callable
from functools import partial

from core.data.pixels import picture_widths
from core.learners.common.rule import Need
from core.teaching.lesson import Camera
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.panels.tabs.registry import Tabs
from perceptron_gui.panels.workspace.main_view import MainView
from perceptron_gui.pictures.offer import switch_pictures
from perceptron_gui.state.app_state import Showing
from perceptron_gui.widgets import theme


def view_menu(
    view: MainView, tabs: Tabs, switch_theme: Callable[[], None], present: Callable[[bool], None]
) -> Menu:
    plane, state = view.plane, view.plane.state
    display = state.display

    def zooms() -> bool:
        return not state.shows_pictures

    def tilted() -> bool:
        return state.showing is Showing.THIRD_DIMENSION

    def overlay(name: str, title: str, short: str, needs: Need) -> Action:
        def shown() -> bool:
            return name in display.show.overlays

        return Action(
            name,
            title,
            lambda: display.set_overlay(name, not shown()),
            short=short,
            checked=shown,
            needs=needs,
        )

    def toggle_glide() -> None:
        plane.glides = not plane.glides

    tab_actions = [
        Action(
            f"tab_{name}",
            title,
            partial(display.change, tab=name),
            f"Ctrl+{number}",
            enabled=partial(tabs.allows, name),
        )
        for number, (name, title) in enumerate(tabs.titles.items(), 1)
    ]
    return Menu(
        "&View",
        [
            Action("fit", "Fit the points", view.fit, "F", "fit", "Fit", enabled=zooms),
            Action("zoom_in", "Zoom in", partial(view.zoom, 1.25), "+ =", enabled=zooms),
            Action("zoom_out", "Zoom out", partial(view.zoom, 0.8), "-", enabled=zooms),
            None,
            Action(
                "third_dimension",
                "Third dimension",
                lambda: display.change(camera=None if tilted() else Camera(), tool="add"),
                "D",
                enabled=lambda: state.answer.can_lift and not state.shows_pictures,
                checked=tilted,
            ),
            Action(
                "pictures",
                "Features as a picture",
                partial(switch_pictures, state, view),
                enabled=lambda: picture_widths(len(state.model.dataset.features)),
                checked=lambda: state.shows_pictures,
            ),
            None,
            overlay("margin", "Margin of the line", "Margin band", Need.LINE),
            overlay("best", "Maximum-margin line", "Best line", Need.LINE),
            overlay("proof", "Proof of the verdict", "Show proof", Need.LINE),
            overlay("blame", "Updates caused by each point", "Updates per point", Need.MISTAKES),
            Action("glide", "Glide from line to line", toggle_glide, checked=lambda: plane.glides),
            None,
            Menu("Tab", [*tab_actions]),
            Action(
                "dark",
                "Dark theme",
                switch_theme,
                "Ctrl+D",
                checked=lambda: theme.colors() is theme.DARK,
            ),
            Action(
                "present",
                "Present",
                lambda: present(not display.show.presenting),
                "F5 Ctrl+Shift+Return",
                mac_keys="Ctrl+Shift+Return F5",
                checked=lambda: display.show.presenting,
            ),
        ],
    )
