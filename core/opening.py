"""Opening a table: the general reader, and the kinds of file that the app knows more about."""

from core.data.dataset import Dataset
from core.data.table import Table
from core.files.proposing import propose


def default_dataset(table: Table) -> Dataset:
    """The choice that the window makes or proposes for a table, knowing nothing but its cells."""
    return propose(table)
