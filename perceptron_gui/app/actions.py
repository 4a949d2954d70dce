"""A command as a record. Menus, buttons and Help are made from these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from core.learners.common.rule import Need


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, with spaces between them."""
    icon: str = ""
    short: str = ""
    """The text of its button, where that is not the title."""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    needs: Need | None = None
    """It is offered only under a rule that has this."""
    mac_keys: str = ""
    """Its shortcuts on a Mac, where they differ. There Ctrl means ⌘, and Meta means Control."""


@dataclass(frozen=True)
class Menu:
    title: str
    items: list[Action | Menu | None]
    """None is a separator."""
    name: str = ""
    """For a menu that other code needs to find."""
