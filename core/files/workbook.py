"""The rows of an xlsx workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook

from core.errors import InputError
from core.files import limits
from core.files.notation import Exact
from core.files.records import Record
from core.progress import Progress
from core.text.cells import spell

_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,7})(\d{1,12})["']""")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


class Workbook:
    def __init__(self, data: bytes, progress: Progress) -> None:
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

    def records(self, name: str) -> Iterator[Record]:
        """The rows of one sheet that are not blank."""
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            return
        for line, row in enumerate(sheet.iter_rows(), 1):
            if line % 1024 == 0:
                self._progress(line / (sheet.end[0] + 1))
            cells = [Exact(spell(cell)) if isinstance(cell, float) else str(cell) for cell in row]
            if "".join(cells).strip():
                yield Record(line, cells)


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
