"""A run as a table of steps, and that table as CSV, Markdown or LaTeX."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, islice
from pathlib import Path

from core.data.dataset import Dataset
from core.data.names import pretty
from core.errors import InputError
from core.export.latex import latex
from core.export.preface import preface, rule_text
from core.files.guard import guard
from core.files.writing import atomic
from core.learners.common.notation import label_number, units_suffix
from core.learners.common.rule import Need
from core.learners.common.run import Moment, Run, Visit
from core.learners.common.text.words import Paragraph
from core.learners.registry import learner_of
from core.progress import Progress, unwatched
from core.text.numbers import in_full

MAX_ROWS = 10_000_000
_HARMLESS = re.compile(r"(?:(?:-?[\d.]++(?:e[-+]\d++)?+|[a-z][a-z ]*+|),)*+-?[\d.]++")
MOST_LISTED = 8
"""The points of a larger batch are only counted."""


@dataclass(frozen=True)
class Trace:
    """Rows are made when they are asked for, so its length costs nothing."""

    dataset: Dataset
    run: Run
    updates_only: bool = False

    def __len__(self) -> int:
        return self.run.updates if self.updates_only else self.run.steps

    def header(self, plain: bool = False) -> list[str]:
        """In the rule's notation; or `plain`, as w1, w2 and bias, for spreadsheets and scripts."""
        run = self.run
        names = run.space.transform.names([column.name for column in self.dataset.features])
        names = names if plain else [*map(pretty, names)]
        units = units_suffix(run.space)
        label = "label" if plain else "target" if run.rule.symbols.zero_one else "y"
        aims = [column.name for column in self.dataset.targets] or [label]
        own = learner_of(run.rule).trace_header(run, names, plain)
        return ["step", "pass", "point", *(name + units for name in names), *aims, *own]

    @property
    def point_columns(self) -> range:
        """Those with the point's features and its label."""
        return range(3, 3 + self.run.features.x.shape[1] + len(self.dataset.choice.aims))

    @property
    def weight_columns(self) -> range:
        """Those with the weights after the step; none where they are too many."""
        count = len(self.header())
        return range(count - learner_of(self.run.rule).trace_weights(self.run), count)

    def moment(self, row: int) -> Moment:
        return self.run.at(self.run.step_of(row + 1) if self.updates_only else row + 1)

    def row_of(self, moment: Moment) -> int:
        """The last row that has happened by this moment; −1 if none has."""
        return (moment.updates if self.updates_only else moment.step) - 1

    def cells(self, row: int, plain: bool = False) -> list[str]:
        run, moment = self.run, self.moment(row)
        visit = moment.visit
        assert visit is not None
        if visit.single:
            name = self.dataset.name(int(run.points.rows[visit.point])) or str(visit.point + 1)
            given = [name, *map(in_full, visit.x), *self._aims(visit)]
        else:
            numbers = " ".join(str(point + 1) for point in visit.points[: MOST_LISTED + 1])
            name = numbers if len(visit.points) <= MOST_LISTED else f"{len(visit.points)} points"
            given = [name, *[""] * (run.features.x.shape[1] + len(self.dataset.choice.aims))]
        own = learner_of(run.rule).trace_cells(visit, plain)
        return [str(moment.step), str(moment.passes or ""), *given, *own]

    def _aims(self, visit: Visit) -> list[str]:
        if (targets := self.run.points.targets) is not None:
            return [*map(in_full, targets[visit.point].tolist())]
        if Need.CLASS_SCORES in self.run.offers:
            return [self.dataset.class_name(visit.label)]
        return [label_number(self.run.rule, visit.label)]

    def lines(
        self, suffix: str, progress: Progress = unwatched, most: int = MAX_ROWS
    ) -> Iterator[str]:
        if suffix not in FORMATS:
            raise InputError(f"A trace must be named with one of: {', '.join(FORMATS)}.")
        if len(self) > most:
            raise InputError(
                f"This trace has {len(self):,} rows, and the limit is {most:,}. "
                "Use fewer passes, or the updates only."
            )
        form = FORMATS[suffix]
        plain = form.plain
        return form.lines(self._preface(plain), self.header(plain), self._rows(plain, progress))

    def _preface(self, plain: bool) -> list[Paragraph]:
        run = self.run
        if plain:
            start = f"({', '.join(map(in_full, run.weights(0)))})"
            return [Paragraph("rule", rule_text(run.rule)), Paragraph("start", start)]
        all_shown = not self.updates_only and run.pass_steps == len(run.points)
        return preface(self.dataset, run, not all_shown or bool(run.space.transform.hidden))

    def _rows(self, plain: bool, progress: Progress) -> Iterator[list[str]]:
        for row in range(len(self)):
            if row % 256 == 0:
                progress(row / len(self))
            yield self.cells(row, plain)

    def _is_ascii(self) -> bool:
        captions = (self.dataset.table.columns[index] for index in self.dataset.choice.captions[:1])
        return all(
            "".join(t).isascii()
            for t in (
                self.header(True),
                self.dataset.choice.classes,
                *(c.texts() for c in captions),
            )
        )

    def save(self, path: Path, progress: Progress = unwatched) -> None:
        lines = self.lines(path.suffix.lower(), progress)
        with atomic.replacing(path) as file:
            if FORMATS[path.suffix.lower()].plain and not self._is_ascii():
                file.write(codecs.BOM_UTF8)  # Without it, Excel on Windows garbles the names.
            for batch in batched(lines, 1000, strict=False):
                file.write("".join(batch).encode())


def _csv(
    preface: Sequence[Paragraph], header: Sequence[str], rows: Iterator[list[str]]
) -> Iterator[str]:
    """The preface is in columns of the first row, so that it stays one plain table.

    They follow the step, the pass and the point, since scripts expect the weights last.
    """

    def line(cells: Sequence[str]) -> str:
        text = io.StringIO()
        csv.writer(text).writerow(map(guard, cells))
        return text.getvalue().removesuffix("\r\n") + "\n"

    def whole(cells: Sequence[str], more: Sequence[str]) -> list[str]:
        return [*cells[:3], *more, *cells[3:]]

    yield line(whole(header, [each.title for each in preface]))
    yield from (line(whole(cells, [each.text for each in preface])) for cells in islice(rows, 1))
    for cells in rows:  # Only the names of points and classes can need quotes or a guard.
        text = ",".join(cells := whole(cells, [""] * len(preface)))
        harmless = text.count(",") < len(cells) and _HARMLESS.fullmatch(text)
        yield text + "\n" if harmless else line(cells)


def _markdown(
    preface: Sequence[Paragraph], header: Sequence[str], rows: Iterator[list[str]]
) -> Iterator[str]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$!:@]", r"\\\g<0>", " ".join(text.split()))

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(escaped, cells))} |\n"

    yield from (f"**{title}.** {escaped(text)}\n\n" for title, text in preface)
    yield line(header)
    yield "|" + " ---: |" * len(header) + "\n"
    yield from map(line, rows)


@dataclass(frozen=True)
class TraceFormat:
    title: str
    lines: Callable[[Sequence[Paragraph], Sequence[str], Iterator[list[str]]], Iterator[str]]
    plain: bool = False
    """Whether programs read it, so that it keeps to plain names and to the bias."""


FORMATS = {
    ".csv": TraceFormat("CSV", _csv, plain=True),
    ".md": TraceFormat("Markdown", _markdown),
    ".tex": TraceFormat("LaTeX", latex),
}
