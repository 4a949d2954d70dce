"""The limit that ends every search, at the same place on every machine."""

from dataclasses import dataclass

from core.progress import Progress

LIMIT = 6e10
"""Roughly in operations on machine words: under a minute's worth."""


class BudgetSpentError(Exception):
    """The next piece of work would pass the limit."""


@dataclass
class Budget:
    progress: Progress
    spent: float = 0.0

    def spend(self, operations: float) -> None:
        """Pay before the work, so that a hopeless piece is never begun."""
        if self.spent + operations > LIMIT:
            raise BudgetSpentError
        self.spent += operations
        self.report()

    def report(self) -> None:
        self.progress(self.spent / LIMIT)
