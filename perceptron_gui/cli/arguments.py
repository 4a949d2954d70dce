"""What all groups of options share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.samples import SAMPLES


def typed[T](parse: Callable[[str], T]) -> Callable[[str], T]:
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


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of points")
    parser.add_argument("--sample", choices=SAMPLES, metavar="NAME", help=", ".join(SAMPLES))
