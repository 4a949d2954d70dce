"""From the records under the header to a table, with an account of those that do not fit."""

from collections.abc import Iterable

import numpy as np

from core.data.table import Column, LeftOut, Table
from core.errors import InputError
from core.files import limits
from core.files.layout import Layout, filled, is_comment, signature
from core.files.records import Record
from core.progress import Progress
from core.text.cells import is_number


def tabulate(
    records: Iterable[Record], layout: Layout, progress: Progress, others: int = 0
) -> tuple[Table, bool]:
    """The table, and whether it holds every record. `others` more rows are known to fit."""
    width, whole = len(layout.names), True
    texts: list[list[str]] = [[] for _ in range(width)]
    lines: list[int] = []
    left_out = list(layout.left_out)
    title_line = 0
    for line, cells in records:
        fits = layout.least <= len(cells) and filled(cells) <= width
        if not any(map(is_number, cells)) or not layout.sure:
            if signature(cells) in layout.headers and (layout.sure or not cells[0]):
                if title_line == line - 1 > 0:
                    left_out.pop()  # It was the title of this next part.
                whole = False
                continue
            title_line = 0 if fits or is_comment(cells) else line
        if is_comment(cells) and (layout.numeric[0] or not fits):
            whole = False
            if fits and any(map(is_number, cells)):
                left_out.append(LeftOut(line, "it is marked as a comment"))
        elif fits:
            lines.append(line)
            limits.check_table(len(lines), width)
            for text, cell in zip(texts, cells + [""] * (width - len(cells)), strict=False):
                text.append(cell)
        else:
            count = filled(cells)
            left_out.append(LeftOut(line, f"it has {count} cell{'s' * (count != 1)}, not {width}"))
    if len(left_out) > max(len(lines) + others, 2):
        line, reason = left_out[-1].line, left_out[-1].reason
        raise InputError(
            f"This is not a table: most lines do not fit, such as line {line}: {reason}."
        )
    columns: list[Column] = []
    for name, text in zip(layout.names, texts, strict=True):
        progress(len(columns) / width)
        columns.append(Column.of_text(name, text))
    table = Table(tuple(columns), np.array(lines, np.int64), tuple(left_out))
    return table, whole and not left_out
