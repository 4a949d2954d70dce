"""The sheets of an xlsx workbook, as text for the CSV reader."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from core.data.table import Vocabulary
from core.errors import InputError
from core.files import limits
from core.files.reading.csv_reader import Cells
from core.files.reading.decimal_marks import decimal_mark
from core.progress import Progress
from core.text.cells import fold, quote, spell

_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,7})(\d{1,12})["']""")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


class Workbook:
    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        self._progress = progress
        with _damage_reported():
            archive = zipfile.ZipFile(io.BytesIO(data))
        parts = archive.infolist()
        if not any(part.filename == "xl/workbook.xml" for part in parts):
            raise InputError("This is an archive, not a table. Save the table as CSV or xlsx.")
        unpacked = sum(part.file_size for part in parts)
        limits.check(unpacked, limits.UNPACKED_BYTES, "bytes in the unpacked workbook")
        for part in parts:
            self._check_extent(archive, part)
        with _damage_reported():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = tuple(self._book.sheet_names)
        self.visible = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        )

    def find(self, wanted: str) -> str:
        """A sheet by its name, or else by its number."""
        by_number = {str(number): sheet for number, sheet in enumerate(self.sheets, 1)}
        if sheet := (by_number | {fold(sheet): sheet for sheet in self.sheets}).get(fold(wanted)):
            return sheet
        names = ", ".join(map(quote, self.sheets))
        raise InputError(f"There is no sheet {quote(wanted)}.", f"Give --sheet one of {names}.")

    def _check_extent(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
        """A sheet is loaded as a full grid, so one cell in a far corner could take all memory."""
        rows, columns, tail = 0, 0, b""
        with _damage_reported():
            file = archive.open(part)
        while True:
            with _damage_reported():
                chunk = file.read(2**18)
            if not chunk:
                return
            self._progress(0)
            found, tail = _CELL.findall(tail + chunk), chunk[-40:]
            rows = max([rows, *(int(row) for _, row in found)])
            columns = max([columns, *map(_column_number, {letters for letters, _ in found})])
            limits.check(rows * columns, limits.WORKBOOK_CELLS, "cells in the span of a sheet")

    def as_csv(self, name: str, decimal: str | None, progress: Progress) -> tuple[str, str]:
        """A sheet with a line for each row, and the decimal mark of its numbers."""
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        rows = [] if sheet.end is None else list(sheet.iter_rows())
        # Numbers that were typed as text tell the mark. Those stored as numbers are given it.
        typed = [
            (line, cell)
            for line, row in enumerate(rows, 1)
            for cell in row
            if isinstance(cell, str) and ("," in cell or "." in cell)
        ]
        vocabulary, lines = Vocabulary(), np.array([line for line, _ in typed], np.int64)
        codes = vocabulary.codes([cell.replace("\0", "") for _, cell in typed])
        mark = decimal or decimal_mark(Cells(codes, vocabulary.words), lines)
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        for line, row in enumerate(rows):
            if line % 1024 == 0:
                progress(line / len(rows))
            writer.writerow(
                spell(cell).replace(".", mark)
                if isinstance(cell, float)
                else " ".join(str(cell).splitlines())
                for cell in row
            )
        return text.getvalue(), mark


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(letters.upper()[::-1]))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library's Rust code is not an Exception.
        raise InputError("The workbook is damaged, or locked with a password.") from error
