"""From bytes to lines of text."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial

import charset_normalizer

from core.errors import InputError
from core.progress import Progress

_SAMPLE = 2**16
_LONGEST_LINE = 2**20
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_ADVICE = "Choose its encoding in the import dialog, or save the file as UTF-8."
_UNREADABLE = "The file cannot be read as {} text."
_BINARY = "This is a binary file, not a table. Save it as CSV or xlsx."


def detect_encoding(data: bytes) -> str:
    sample = data[:_SAMPLE]
    marked = sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    wide = marked or 10 * sample.count(0) > len(sample)
    names = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"] if wide else ["utf_8", "cp1252"]
    # Tables of figures and symbols look like noise to the library, so it may reject none for that.
    found = charset_normalizer.from_bytes(
        sample if wide else _telling_lines(data), cp_isolation=names, threshold=100
    )
    best = next((match for match in found if "utf_8" in match.could_be_from_charset), found.best())
    if _CONTROL.search(str(best)[:200] if best and wide else sample[:200].decode("latin-1")):
        raise InputError(_BINARY)
    if best is None:
        raise InputError(f"The text is not in UTF-8, UTF-16 or Windows-1252. {_ADVICE}")
    if "utf_8" in best.could_be_from_charset:
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    return codecs.lookup(best.encoding).name


def _telling_lines(data: bytes) -> bytes:
    """The first stretch of whole lines that is not plain ASCII, as only that tells anything."""
    for start in range(0, len(data), _SAMPLE):
        if not data[start : start + _SAMPLE].isascii():
            end = data.find(b"\n", start + _SAMPLE, start + _LONGEST_LINE)
            return data[start : end if end > 0 else start + _LONGEST_LINE]
    return b"ASCII"


def is_wide(encoding: str) -> bool:
    """Whether even a line feed takes more than one byte."""
    return encoding.startswith(("utf-16", "utf-32"))


def as_utf8(file: io.BufferedIOBase, encoding: str, progress: Progress) -> io.BufferedIOBase:
    size, result = file.seek(0, io.SEEK_END), io.BytesIO()
    file.seek(0)
    try:
        for text in codecs.iterdecode(iter(partial(file.read, _LONGEST_LINE), b""), encoding):
            progress(file.tell() / size)
            result.write(text.encode())
    except UnicodeError as error:
        raise InputError(_UNREADABLE.format(encoding)) from error
    result.seek(0)
    return result


def lines(data: bytes, encoding: str, progress: Progress) -> Iterator[tuple[int, str]]:
    """Each line with its end, and its number from 1."""
    stream, number, previous = io.BytesIO(data), 0, ""
    try:
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
        while line := text.readline(_LONGEST_LINE):
            # Python's csv module on Windows is known for ending lines with CR CR LF.
            number += not (line == "\r\n" and previous.endswith("\r"))
            previous = line
            if number % 1024 == 0:
                progress(stream.tell() / len(data))
            if "\0" in line:
                raise InputError(f"Line {number} has a NUL byte. {_BINARY}")
            if len(line) == _LONGEST_LINE:
                raise InputError(f"Line {number} is too long to be a row of a table.")
            if not line.isascii() and _UNDECODED.search(line):
                raise InputError(f"Line {number} is not in the encoding {encoding}. {_ADVICE}")
            yield number, line.removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(_UNREADABLE.format(encoding)) from error
