"""A field of a rule, described once for Settings, the command line and the Rule button."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any

from core.text.numbers import in_full
from core.text.typed import typed_number


class Scope(Enum):
    """How long a value lasts."""

    COURSE = auto()
    """Until another course is chosen."""
    USER = auto()
    """Until the user changes it."""
    DATA = auto()
    """Until other data is opened."""


@dataclass(frozen=True)
class Setting:
    title: str
    """Its name in Settings; empty if it is set elsewhere in the window."""
    brief: str
    """A few words for a value that differs from the course's; {} stands for the value."""
    scope: Scope = Scope.COURSE
    choices: Mapping[Any, str] | None = None
    """The values on offer, with their words. Otherwise it is typed, or is a switch."""
    parse: Callable[[str], Any] = typed_number
    show: Callable[[Any], str] = in_full
    option: str = ""
    """On the command line, where that is not the field's name."""
    metavar: str = "N"
    help: str = ""
    cosmetic: bool = False
    """Whether the same steps are taken, whatever its value."""
    slider: tuple[float, float] | None = None
    """The ends of a slider that multiplies the value, where it is worth dragging."""

    def text(self, value: Any) -> str:
        return "" if value is None else str(value) if self.choices else self.show(value)


def setting(default: Any, title: str, brief: str, scope: Scope = Scope.COURSE, **more: Any) -> Any:
    """A dataclass field with its description."""
    return field(default=default, metadata={"setting": Setting(title, brief, scope, **more)})


def settings_of(kind: type[Any]) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(kind)}
