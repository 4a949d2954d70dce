"""Writing a table so that our reader gets it back, and a spreadsheet runs none of it."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from core.data.table import Table
from core.errors import InputError
from core.files import atomic
from core.files.form import SPACES, USUAL, Format
from core.files.guard import guard
from core.progress import Progress, unwatched
from core.text.cells import is_number, quote

_BATCH = 1000
_SIMPLE_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def write(path: Path, table: Table, form: Format = USUAL, progress: Progress = unwatched) -> None:
    encoding = form.encoding or "utf-8"
    encoder = codecs.getincrementalencoder(encoding)()
    rest, done = lines(table, form), 0
    with atomic.replacing(path) as file:
        while batch := "".join(islice(rest, _BATCH)):
            progress(done / (len(table) + 1))
            done += _BATCH
            try:
                file.write(encoder.encode(batch))
            except UnicodeEncodeError as error:
                letter = quote(batch[error.start])
                raise InputError(
                    f"Cannot write {path.name}: {encoding} has no {letter}. Use Save As."
                ) from error


def as_text(table: Table) -> str:
    """For the clipboard."""
    return "".join(lines(table, Format(separator="\t")))


def lines(table: Table, form: Format) -> Iterator[str]:
    separator, newline = form.separator or ",", form.newline or "\n"
    # Other separators are quoted too, so that no reader takes one of them for ours.
    marks = r"\s" if separator == SPACES else re.escape(separator)
    needs_quotes = re.compile(rf'^ |["\r\n\t;|{marks}]').search

    def written(text: str) -> str:
        if form.decimal != "," and _SIMPLE_NUMBER.fullmatch(text):
            return text
        text = text.replace(".", ",") if form.decimal == "," and is_number(text) else guard(text)
        if needs_quotes(text) or (not text and separator == SPACES):
            return '"' + text.replace('"', '""') + '"'
        return text

    if form.header is not False:
        yield separator.join(map(written, table.names)) + newline
    for row in range(len(table)):
        yield separator.join([written(column.text(row)) for column in table.columns]) + newline
