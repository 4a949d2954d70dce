"""Points in brackets, as in `(3, 1), +1`, and lists of them, as Python and MATLAB have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from core.errors import InputError
from core.files.reading.csv_reader import Record
from core.progress import Progress
from core.text.cells import fold, is_number, quote, spell

_OPEN, _CLOSE = "([{⟨", ")]}⟩"
_NUMBER = r"[-+−–]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_POINT = re.compile(rf"[(\[⟨]\s*+{_NUMBER}(?:[\s,;]++{_NUMBER})++[\s,;]*+(?:[)\]⟩]|$)")
_LONE_NUMBER = re.compile(rf"(?<![\w.]){_NUMBER}")
_ROW_WITH_WORD = re.compile(rf"[(\[](?:\s*+{_NUMBER}\s*+,){{2,}}+[^()\[\]\n,]++[)\]]")
_WORD = r"[^\s,;:=()\[\]{}⟨⟩→⇒#'\"]++"
_NOISE = re.compile(
    r"#.*|^[ \t]*+(?:\d+[.)]|\(?[a-z]\)|[-*•])[ \t]++(?=[^\d\s.+−-])|^import .*"
    r"|(?<=[)\]])(?:\^?T\b|[ᵀ'′])|\^\(\d+\)|\b(?:\w+\.)?(?:array|tensor|matrix|c)(?=\()"
    r"|\bdtype *= *[\w.]+|\band\b|(?<=[)\]}\d])\.(?=[ \t]*$)(?<!\d\.)",
    re.MULTILINE,
)
_BEFORE_LABEL = re.compile(
    r"(?i)(?<=[)\]])[ ,]*+(?:(?:with|has|is|in|of|belongs to|a|the) )*+"
    r"(?:(?:label(?:l?ed)?|target|output)(?: is)? |class (?=[-+−]))?(?=[-+−\w])"
)
_TOKEN = re.compile(
    rf"(?P<name>{_WORD}(?: {_WORD})??) *[=:](?!>)|'(?P<single>[^'\n]*)'|\"(?P<double>[^\"\n]*)\""
    rf"|(?P<atom>(?=[^\W\d]){_WORD}(?: (?!{_WORD} *=){_WORD})*+|{_WORD})"
    r"|(?P<mark>[()\[\]{}⟨⟩;\n])"
)
_CLASS_NAME = re.compile(
    r"(class|label|category|group|[cω])[ _]?[-+−]?\w|[-+−]?[01]|[-+−]|[sdc]_?[-+−]"
    r"|(pos|neg)([ia]tives?)?( .*)?|red|blue|green|yes|no|true|false"
)
_WEIGHTS_NAME = re.compile(r"(.* )?(w|θ|theta|weights?|weight vector)[ _]?(0|init\w*)?")
_FRACTION = re.compile(r"(?<![\w./])(\d{1,15})/([1-9]\d{0,14})(?![\w./])")
_BETWEEN_CELLS = r"(?<!\s)\s*[,;\t]\s*|[,;]\s*"
"""Here and elsewhere, looking behind keeps a search from starting again all along a long run."""
_DEEPEST = 8


class Row(NamedTuple):
    line: int
    cells: Sequence[str | list[str]]
    """A list is a point."""


@dataclass
class _Group:
    """What stands between two brackets, or on one line outside all brackets."""

    line: int
    items: list["str | _Group"] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    breaks: list[tuple[int, int]] = field(default_factory=list)
    """After how many items there was a semicolon or a line end, and the line that follows."""

    @property
    def flat(self) -> list[str]:
        return [cell for i in self.items for cell in ([i] if isinstance(i, str) else i.flat)]

    @property
    def groups(self) -> list["_Group"]:
        return [item for item in self.items if isinstance(item, _Group)]


def is_balanced(text: str) -> bool:
    return sum(map(text.count, _OPEN)) == sum(map(text.count, _CLOSE))


def as_point(cell: str) -> list[str] | None:
    """The coordinates, if a cell is a point such as `(3, 1)` or `x = (3, 1)`."""
    cell = _plain(cell).rpartition("=")[2].strip()
    if not _POINT.fullmatch(cell) or not is_balanced(cell):
        return None
    return re.findall(_NUMBER, _with_points(cell))


def holds_points(text: str) -> bool:
    """Whether most numbers, or most lines of numbers, belong to points and their labels."""
    if not any(mark in text for mark in "([⟨<"):
        return False
    text = _cleaned(text)
    rest = _ROW_WITH_WORD.sub("\0", _POINT.sub("\0", text))
    lines = [line for line in rest.split("\n") if re.search(r"[\d\0]", line)]
    points = sum("\0" in line and len(_LONE_NUMBER.findall(line)) <= 2 for line in lines)
    outside, numbers = (len(_LONE_NUMBER.findall(each)) for each in (rest, text))
    quoted = re.search(r'"[(\[]', text)
    return not quoted and (2 * points > len(lines) or 0 < numbers >= 2 * outside)


def is_prose(line: str) -> bool:
    return len(re.findall(r"\b[^\W\d]{2,}\b", line)) > 3


def _cleaned(text: str) -> str:
    text = re.sub(r"<([-+−\d., ]+,[-+−\d. ]+)>", r"(\1)", text)
    return re.sub(r"(?<!-)-++>|=>", "→", _plain(text))


def _plain(text: str) -> str:
    """Without what only decorates the points, and with fractions as decimals."""
    return _FRACTION.sub(lambda found: spell(int(found[1]) / int(found[2])), _NOISE.sub("", text))


def _with_points(point: str) -> str:
    """Where semicolons part the coordinates, as in (1,5; 2), the commas are decimal marks."""
    if ";" in point and not re.search(r", |,\d+,|\d +[-\d]", point) and point[0] != "[":
        return point.replace(",", ".")
    if ";" not in point and re.search(r"[(\[ ][-+−]?\d+,\d+,? +[-+−]?\d+,\d+[^\d.]", point):
        raise InputError(
            f"The commas in {quote(point)} may be decimal marks. Write decimals with a point."
        )
    return point


def rows(text: str, progress: Progress) -> list[Row]:
    """A row for each point in a text, and for each line that may be a header or a faulty point."""
    text = _POINT.sub(lambda point: _with_points(point[0]), _cleaned(text))
    statements = _statements(_BEFORE_LABEL.sub(" ", text), progress)
    lists = [
        each
        for each in statements
        if each.groups and not any(_WEIGHTS_NAME.fullmatch(fold(name)) for name in each.names[:1])
    ]
    points = _by_class(lists) or _with_labels(lists)
    first, lines = points[0].line if points else 0, text.split("\n")
    for each in statements:
        line = lines[each.line - 1].strip().removesuffix(";")
        is_setting = each.names and len(each.items) <= len(each.names)
        cells = re.split(_BETWEEN_CELLS if re.search("[,;\t]", line) else " +", line)
        wanted = _may_be_header(cells, points[0]) if each.line < first else not is_prose(line)
        if wanted and not each.groups and not is_setting:
            points.append(Row(each.line, cells))
    return sorted(points, key=lambda row: row.line)


def _may_be_header(cells: list[str], point: Row) -> bool:
    """The sentence that opens an exercise is none."""
    width = sum(1 if isinstance(cell, str) else len(cell) for cell in point.cells)
    sentence = cells[-1].endswith((":", ".", "?")) or any(map(is_prose, cells))
    return len(cells) <= width and not sentence


def _with_labels(lists: Sequence[_Group]) -> list[Row]:
    """The points of all statements, whose labels may be in a list of their own."""
    found = [_points(statement) for statement in lists]
    tables = [i for i, each in enumerate(lists) if len(found[i]) > 1 and len(each.items) == 1]
    if not tables or len(lists) == 1:
        return [row for points in found for row in points]
    if len(lists) == 2:
        points, other = found[tables[0]], lists[1 - tables[0]]
        if len(other.flat) == len(points):
            pairs = zip(points, other.flat, strict=True)
            return [Row(row.line, [*row.cells, label]) for row, label in pairs]
        if len(tables) == 1 and len(other.flat) == len(points[0].cells) and other.names:
            return [*points, Row(other.line, other.flat)]  # The points stand in columns.
    raise InputError(
        f"The lists on lines {lists[0].line} and {lists[1].line} do not make one table. "
        "Keep one list of points, and at most one list with a label for each."
    )


def _statements(text: str, progress: Progress) -> list[_Group]:
    line = 1
    statements, stack = [], [_Group(line)]
    for count, token in enumerate(_TOKEN.finditer(text + "\n")):
        if count % 4096 == 0:
            progress(token.start() / len(text))
        group, mark = stack[-1], token["mark"]
        if token["name"]:
            group.names.append(token["name"])
        elif not mark:
            group.items.append(token[token.lastgroup or 0])
        elif mark in _OPEN:
            group.items.append(inner := _Group(line))
            stack.append(inner)
        elif mark in _CLOSE:
            stack.pop()
        else:
            line += mark == "\n"
            group.breaks.append((len(group.items), line))
            if len(stack) == 1 and mark == "\n":
                statements.append(group)
                stack = [_Group(line)]
        if not 0 < len(stack) < _DEEPEST:
            break
    if len(stack) != 1:
        raise InputError(f"The brackets on line {stack[-1].line if stack else line} do not match.")
    return [each for each in statements if each.items or each.names]


def _points(statement: _Group) -> list[Row]:
    """The one point that a statement is, or the several that it lists."""
    group, names = statement, statement.names
    while len(group.items) == 1 and group.groups:
        group = group.groups[0]
    items, groups = group.items, group.groups
    if len(groups) == len(items) > 1 and min(len(each.flat) for each in groups) > 1:
        return [_row(each.line, each.items) for each in groups]
    if len(groups) > 1 and items[::2] == groups and len(items) == 2 * len(groups):
        return [_row(each.line, items[2 * i : 2 * i + 2]) for i, each in enumerate(groups)]
    starts = dict([(0, group.line), *group.breaks])
    bounds = list(pairwise(sorted({*starts, len(items)})))
    if not groups and len(bounds) > 1 and min(stop - start for start, stop in bounds) > 1:
        return [_row(starts[start], items[start:stop]) for start, stop in bounds]
    if group is not statement and not groups and names:
        if len(names) > 1:  # One of them may be the label.
            raise InputError(f"This is not a table: line {statement.line} names a point twice.")
        return [Row(statement.line, [names[0], *group.flat])]
    return [_row(statement.line, items)]


def _row(line: int, items: Sequence[str | _Group]) -> Row:
    return Row(line, [item if isinstance(item, str) else item.flat for item in items])


def _by_class(lists: Sequence[_Group]) -> list[Row]:
    """The points of statements such as `Class 1: (3, 1), (4, 0)`, if all are such."""
    found = []
    for statement in lists:
        if len(statement.names) != 1 or not _CLASS_NAME.fullmatch(fold(statement.names[0])):
            return []
        name = statement.names[0]
        name = re.sub(r"(?i)^(?:class|label|[sdc]_?) ?(?=[-+−])|(?<=tive)s?(?: .*)?$", "", name)
        for row in _points(replace(statement, names=[])):
            if not all(isinstance(cell, str) for cell in row.cells):
                return []
            found.append(Row(row.line, [*row.cells, name]))
    return found if len(lists) > 1 else []


def spread(rows: Sequence[Row]) -> list[Record]:
    """With a cell for each coordinate."""
    pointed = [row for row in rows if any(isinstance(cell, list) for cell in row.cells)]
    model = pointed[len(pointed) // 2] if pointed else None
    records = []
    for row in rows:
        cells = row.cells or [""]
        is_header = pointed and row.line < pointed[0].line and not is_number(str(cells[-1]))
        if model and is_header and len(cells) == len(model.cells):
            cells = [_headed(name, cell) for name, cell in zip(cells, model.cells, strict=True)]
        flat = [each for cell in cells for each in ([cell] if isinstance(cell, str) else cell)]
        records.append(Record(row.line, flat))
    if model and len(records) == len(pointed) and _begin_with_row_numbers(pointed):
        records = [Record(line, cells[1:]) for line, cells in records]
    return records


def _headed(name: str | list[str], cell: str | list[str]) -> str | list[str]:
    """A name for each coordinate, from `(a, b)` or from `x`."""
    if isinstance(cell, str) or not isinstance(name, str):
        return name
    listed = re.search(r"(?<![^()\[\]])([^()\[\]]*,[^()\[\]]*)", name)
    names = [each.strip() for each in listed[1].split(",")] if listed else []
    stem = re.sub(r"[_^]\(?[ijkn]\)?$", "", name) or "x"
    return names if len(names) == len(cell) else [f"{stem}{j + 1}" for j in range(len(cell))]


def _begin_with_row_numbers(rows: Sequence[Row]) -> bool:
    firsts = [row.cells[0] if len(row.cells) > 2 else "" for row in rows]
    return any(firsts == [str(i + start) for i in range(len(rows))] for start in (0, 1))
