"""Sequences of text that are too long to build or to copy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload


class Lazy(Sequence[str]):
    """Texts that are made when they are asked for."""

    def __init__(self, size: int, text: Callable[[int], str]) -> None:
        self._indices, self._text = range(size), text

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self._text(each) for each in self._indices[index]]
        return self._text(self._indices[index])


class Chain(Lazy):
    """One sequence after another."""

    first: Sequence[str]
    rest: Sequence[str]

    def __init__(self, first: Sequence[str], rest: Sequence[str]) -> None:
        # Each edit of a column adds a word, and must not add a level of nesting.
        if isinstance(first, Chain) and isinstance(first.rest, tuple):
            rest = (*first.rest, *rest)
            first = first.first
        self.first, self.rest = first, rest
        split = len(first)
        super().__init__(split + len(rest), lambda i: first[i] if i < split else rest[i - split])
