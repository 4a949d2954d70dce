"""A parser whose complaints are one line, like all other bad input."""

from argparse import ArgumentParser
from typing import NoReturn

from core.errors import InputError


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)
