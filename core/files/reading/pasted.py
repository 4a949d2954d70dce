"""Tables as textbooks and course pages write them, turned into cells for the CSV reader."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from core.errors import InputError
from core.files import limits
from core.files.reading import brackets
from core.files.reading.brackets import Row
from core.files.reading.csv_reader import Reader, Record, split
from core.files.reading.layout import filled, is_comment
from core.progress import Progress
from core.text.cells import is_number, spell

_BARS = re.compile(r"(?<!\\)[|│┃]")
_RULE = re.compile(r"[\s|:+=~`\-\u2500-\u257f]*|```\w*")
_AMPERSAND = re.compile(r"(?<!\\)&")
_LATEX_ROW_END = re.compile(r"\\\\\*?(?:\[[\d. ]+\w\w\])?|\\(?:cr|tabularnewline)\b")
_LATEX_TABLE = re.compile(r"(?m)^[^,;\t\"\n]*\\begin\{(tabular|array|longtable|[pb]?matrix)")
_BRACED = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_LATEX_LAYOUT = re.compile(
    rf"(?m)(?<![\\\d])%.*|\\begin\{{\w+\*?\}}(?:\[\w*!?\w*\]|{_BRACED})*|\\(?:end|c?label|caption|cline"
    rf"|cmidrule(?:\(\w*\))?|rowcolor|hhline){_BRACED}|\\(?:hline|hdashline|(?:top|mid|bottom)rule"
    r"|centering|small)\b|\$\$|(?<!\\)\\[\[\]]"
)
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\$([^$]+)\$|\\\(((?:(?!\\\().)+?)\\\)|\*\*(.+?)\*\*|`(.+?)`|^\*(.+)\*$", r"\1\2\3\4\5"),
        (r"\\(?:[hv]?phantom|(?:cell|text)?color|hspace)\{[^{}]*\}|\\(?:left|right|bf)\b", ""),
        (r"\\[,;:! ]|\\q?quad\b|\^\{?(?:\\top|T)\}?", ""),
        (r"\\(?:text|math)\w*\s*|\\(?:bm|boldsymbol|vec|num|mbox)\b\s*|(?<!\\)[{}]", ""),
        (r"\\([%&_#$|{}])", r"\1"),
        (r"\\(?=[a-zA-Z]+)", ""),
        (r"~|&nbsp;|<br\s*/?>", " "),
        (r"^\s*(?:--|&minus;)", "-"),
        (r"^\s*([-+−])\s+(?=[\d.])", r"\1"),
    )
]
_FRACTION = re.compile(r"\\[dt]?frac\s*\{(-?\d{1,15})\}\{([1-9]\d{0,14})\}")
_SPAN = re.compile(r"\s*\\multicolumn\{(\d{1,3})\}" + _BRACED)
_MATRIX = re.compile(r"\\begin\{([pb]?matrix)\}([^\n]{0,1000}?)\\end\{\1\}")
_FULL_WIDTH = re.compile("[\uff01-\uff5e\u3000]")
_HINT = re.compile(r"[(\[⟨$]")
_MATH = re.compile(r"\$[^$\s,;]+\$")


def as_cells(
    data: bytes, top: Sequence[str], separator: str | None, progress: Progress
) -> str | None:
    """Tab-separated text, or None if `data` is none of these kinds of table."""
    if (reader := _reader(top, separator)) is None:
        return None
    limits.check(len(data), limits.MARKED_UP, "characters in a table of this kind")
    return _as_text(brackets.spread(reader(_narrow(data.decode()), progress)))


def transposed(records: Iterable[Record]) -> str:
    """Tab-separated text with a row for each column. Titles and comments are dropped."""
    rows = [record for record in records if not is_comment(record.cells)]
    width = max((filled(cells) for _, cells in rows), default=0)
    while rows and filled(rows[0].cells) < width - 1 and not any(map(is_number, rows[0].cells)):
        del rows[0]
    limits.check(len(rows), limits.COLUMNS, "rows to become columns")
    if len(rows) > 1 and len(rows[0].cells) == width - 1 and not is_number(rows[1].cells[0]):
        rows[0].cells.insert(0, "")  # Nothing stands above the names of the rows.
    for line, cells in rows:
        if len(cells) < width:
            raise InputError(f"Line {line} has {len(cells)} cells, and another has {width}.")
    columns = zip(*(cells[:width] for _, cells in rows), strict=True)
    return _as_text(Record(line, list(cells)) for line, cells in enumerate(columns, 1))


def _narrow(text: str) -> str:
    """With the brackets, commas and digits of Chinese and Japanese keyboards as ours."""
    return _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _as_text(rows: Iterable[Record]) -> str:
    """Each row keeps its line, unless it shared that with others."""
    writer, written = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n"), 0
    for line, cells in rows:
        text.write("\n" * (line - written - 1))
        writer.writerow(cell.replace("\n", " ") for cell in cells)
        written = max(line, written + 1)
    return text.getvalue()


def _reader(
    top: Sequence[str], separator: str | None
) -> Callable[[str, Progress], list[Row]] | None:
    lines = [_narrow(line.strip()[:2000]) for line in top if not _RULE.fullmatch(line.strip())]
    lines = [line for line in lines if not line.startswith("#")]

    telling = ([line for line in lines if re.search(r"\d", line)] or lines)[-50:]

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in telling) > len(telling)

    if separator:
        cleaned = mostly(partial(_needs_cleaning, separator))
        return partial(_separated, separator) if cleaned else None
    sample = _MATRIX.sub(_as_tuple, "\n".join(lines))
    if "&" in sample and (
        _LATEX_TABLE.search(sample)
        or mostly(lambda line: _AMPERSAND.search(line) and _LATEX_ROW_END.search(line))
    ):
        return _latex
    ruled = any(_BARS.search(line) and "--" in line and _RULE.fullmatch(line) for line in top)
    if ruled or mostly(lambda line: _BARS.match(line) and _BARS.fullmatch(line[-1])):
        return _markdown
    for mark in "\t;,|":
        if mostly(partial(_needs_cleaning, mark)):
            return partial(_separated, mark)
    as_matlab = mostly(lambda line: re.fullmatch(r"[-+\d.]+([, ]+[-+\d.]+){2,} ?;", line))
    return _bracketed if as_matlab or brackets.holds_points(_without_math(sample)) else None


def _needs_cleaning(separator: str, line: str) -> bool:
    """Whether a row has mathematics in a cell, or a point where it has few other numbers."""
    cells = next(split([line], separator)) if separator in line and _HINT.search(line) else []
    if len(cells) < 2 or not all(map(brackets.is_balanced, cells)):
        return False
    if any(isinstance(_cell(cell), list) for cell in cells):
        return sum(map(is_number, cells)) <= 2
    return any(_MATH.fullmatch(cell.strip()) and is_number(_plain(cell)) for cell in cells)


def _numbered(text: str, progress: Progress) -> Iterable[tuple[int, str]]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if number % 1024 == 0:
            progress(number / len(lines))
        yield number, line.strip(" ")


def _separated(separator: str, text: str, progress: Progress) -> list[Row]:
    rows, size = [], text.count("\n")
    for line, cells in Reader(text.encode(), separator).records():
        progress(line / size)
        rows.append(Row(line, [_cell(cell) for cell in cells]))
    return rows


def _markdown(text: str, progress: Progress) -> list[Row]:
    rows = []
    for number, line in _numbered(text, progress):
        if not _RULE.fullmatch(line) and (_BARS.search(line) or not brackets.is_prose(line)):
            cells = _BARS.split(line.strip())
            inner = cells[not cells[0] : len(cells) - (not cells[-1])]
            rows.append(Row(number, [_cell(cell) for cell in inner]))
    return rows


def _latex(text: str, progress: Progress) -> list[Row]:
    text = _LATEX_LAYOUT.sub(
        lambda found: "\n" * found[0].count("\n"), _MATRIX.sub(_as_tuple, text)
    )
    rows, number = [], 1
    for row in _LATEX_ROW_END.split(text):
        progress(0)
        if "&" in row:
            # What stands on the lines before the first cell is the text round the table.
            first, ampersand, rest = row.partition("&")
            above, _, first = first.rstrip().rpartition("\n")
            cells = _AMPERSAND.split(first + ampersand + rest.partition("\n\n")[0])
            line = number + above.count("\n") + (row.lstrip(" ")[:1] == "\n" or bool(above))
            rows.append(Row(line, [_cell(each) for cell in cells for each in _spanned(cell)]))
        number += row.count("\n")
    return rows


def _spanned(cell: str) -> list[str]:
    span = _SPAN.match(cell)
    return [cell[span.end() :], *[""] * (int(span[1]) - 1)] if span else [cell]


def _bracketed(text: str, progress: Progress) -> list[Row]:
    return brackets.rows(_without_math(_MATRIX.sub(_as_tuple, text)), progress)


def _as_tuple(matrix: re.Match[str]) -> str:
    """A row vector or a column vector as a point. Any other matrix is a table."""
    if "&" in matrix[2] and "\\\\" in matrix[2].strip().removesuffix("\\\\"):
        return matrix[0]
    return "(" + ", ".join(re.split(r"&|\\\\", matrix[2].strip().removesuffix("\\\\"))) + ")"


def _without_math(text: str) -> str:
    if "$" not in text and "\\" not in text:
        return text
    text = re.sub(r"\\(?:to|rightarrow|mapsto)\b", "→", text).replace("\\\\", "")
    return "\n".join(_plain(line).replace("$", "") for line in text.split("\n"))


def _cell(text: str) -> str | list[str]:
    return brackets.as_point(plain := _plain(text)) or plain


def _plain(cell: str) -> str:
    """Without the markup of Markdown and LaTeX."""
    if is_number(cell := cell.strip()):
        return cell
    cell = _FRACTION.sub(lambda found: spell(int(found[1]) / int(found[2])), cell)
    for pattern, replacement in _MARKUP:
        cell = pattern.sub(replacement, cell)
    return cell.strip()
