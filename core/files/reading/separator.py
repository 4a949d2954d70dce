"""Which mark stands between the cells of a row."""

import re
from collections import Counter
from collections.abc import Sequence

from core.files.form import SPACES
from core.files.reading.decimal_marks import with_point
from core.text.cells import is_number

_SAMPLE_LINES, _SAMPLE_SIZE = 30, 3000
_QUOTED = re.compile(r'"[^"]*"')
_FIGURE = r"[-+]?[.,]?\d+([.,]\d*)?([eE][-+]?\d+)?(?<!,)"
_SPACED_FIGURES = rf"(^|\t) *{_FIGURE}( (?!\d{{3}}\b(?!\.))|  +){_FIGURE}\s"
"""Two numbers with only spaces between them, which are not the groups of 1 234."""


def detect_separator(lines: Sequence[str]) -> str:
    """Judged on the rows at the end of `lines`, which are clear of titles and comments."""
    text = _QUOTED.sub("text", "".join(lines))
    filled = [line for line in text.split("\n") if line.strip()]
    rows = [line for line in filled if line[0] != "#" and re.search(r"\d", line)]
    rows = rows if len(rows) > 1 else filled
    rows = rows[-max(2, min(_SAMPLE_LINES, _SAMPLE_SIZE // len(rows[-1]))) :] if rows else []

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, row + "\n")) for row in rows) > len(rows)

    # Commas and spaces also occur inside cells, so they need a reason to be offered.
    offered = [mark for mark in ";\t|" if mostly(re.escape(mark))]
    aligned = len({len(row.split()) for row in rows}) == 1 < len({row.count("\t") for row in rows})
    if offered in ([], ["\t"]) and (mostly(_SPACED_FIGURES) or (offered and aligned)):
        return SPACES
    if offered and mostly(r"[^\d\s;],|,[^\d\s]"):
        offered.append(",")
    offered = offered or [mark for mark in ", " if mostly(mark)][:1] or [","]
    return max(offered, key=lambda mark: _fitness(rows, mark))


def _fitness(rows: Sequence[str], mark: str) -> float:
    """The right mark gives rows of one width, with numbers among their cells."""
    cut = [row[:_SAMPLE_SIZE].split(mark) for row in rows]
    alike = max(Counter(map(len, cut)).values(), default=0)
    numbers = sum(is_number(with_point(cell, None)) for cells in cut for cell in cells)
    return alike * (numbers + 1) / (sum(map(len, cut)) + 1)
