"""What all groups of options share."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from core.errors import InputError

T = TypeVar("T")


def typed(parse: Callable[[str], T]) -> Callable[[str], T]:
    def checked(text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(error) from error

    return checked


def given_fields(options: Namespace, kind: type[Any]) -> dict[str, Any]:
    """The options that were given and are named like the fields of a dataclass."""
    values = {field.name: getattr(options, field.name, None) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}
