"""The lines under the header that are no rows: blanks, comments, misfits and the header again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Mask
from core.data.table import LeftOut, Table
from core.errors import InputError
from core.files.reading.csv_reader import Record
from core.files.reading.layout import Layout, filled, is_comment, signature
from core.text.cells import fold, is_number


def without_other_lines(
    table: Table, misfits: Sequence[Record], layout: Layout
) -> tuple[Table, bool]:
    """The rows alone, with an account of the rest; and whether only blank lines were dropped."""
    width, whole, title_line = len(layout.names), True, 0
    suspects = (
        Record(table.lines.item(row), [column.text(row) for column in table.columns])
        for row in np.flatnonzero(_suspects(table, layout)).tolist()
    )
    left_out, dropped = list(layout.left_out), []
    for line, cells in sorted([*suspects, *misfits]):
        fits, numbered = layout.fits(cells), any(map(is_number, cells))
        if not filled(cells):
            dropped.append(line)
            continue
        if signature(cells) in layout.headers and (not numbered if layout.sure else not cells[0]):
            if title_line == line - 1 > 0:
                left_out.pop()  # It was the title of this next part.
        elif is_comment(cells) and (layout.numeric[0] or not fits):
            if fits and numbered:
                left_out.append(LeftOut(line, "it is marked as a comment"))
        elif fits:
            continue
        else:
            count, title_line = filled(cells), 0 if numbered else line
            left_out.append(LeftOut(line, f"it has {count} cell{'s' * (count != 1)}, not {width}"))
        dropped.append(line)
        whole = False
    table = replace(table, columns=table.columns[:width], left_out=tuple(left_out))
    if len(kept := np.flatnonzero(~np.isin(table.lines, dropped))) < len(table):
        table = replace(table.take(kept), serials=None)
    if len(left_out) > max(len(table), 2):
        line, reason = left_out[-1].line, left_out[-1].reason
        raise InputError(
            f"This is not a table: most lines do not fit, such as line {line}: {reason}."
        )
    return table, whole and not left_out


def _suspects(table: Table, layout: Layout) -> Mask:
    """The few rows that have the right number of cells, and yet may be something else."""
    first, beginnings = table.columns[0], {"", *(header[0] for header in layout.headers)}
    wordy = np.isnan(first.numbers)
    for column in table.columns[1:] if layout.sure else ():
        wordy &= np.isnan(column.numbers)
    rows = np.flatnonzero(wordy)
    wordy[rows] = first.take(rows).says(lambda word: fold(word) in beginnings)
    if layout.numeric[0]:
        wordy |= first.says(lambda word: is_comment([word]))
    for extra in table.columns[len(layout.names) :]:
        wordy |= ~extra.says(lambda word: not word.strip())
    return wordy
