"""From bytes to text, and from text to lines that all end alike."""

import codecs
import locale
import re

import numpy as np

from core.errors import InputError
from core.progress import Progress

_NARROW = ["utf_8", locale.getencoding(), "cp1252"]
"""Excel saves a plain CSV in the code page of the system."""
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be", *_NARROW]
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_BINARY = "This is a binary file, not a table. Save it as CSV or xlsx."
_ADVICE = "Name its encoding with --encoding, or save it as UTF-8."
_STEP = 2**20


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    try:
        encoding = codecs.lookup(encoding or _detect(data)).name
        if encoding == "utf-8" and data.startswith(codecs.BOM_UTF8):
            encoding = "utf-8-sig"
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not in the encoding {encoding}.", _ADVICE) from error
    except (LookupError, ValueError) as error:
        raise InputError(f"The file cannot be read as {encoding} text.", _ADVICE) from error
    if _CONTROL.search(text, 0, 200):
        raise InputError(_BINARY)
    return text, encoding


def _detect(data: bytes) -> str:
    import charset_normalizer

    # Tables of figures and symbols look like noise to the library, so it may reject none for that.
    names = _WIDE if b"\0" in data else _NARROW
    matches = charset_normalizer.from_bytes(data, cp_isolation=names, threshold=100)
    if (best := matches.best()) is None:
        if b"\0" in data:
            raise InputError(_BINARY)
        raise InputError("The encoding is none of UTF-8, UTF-16 and Windows-1252.", _ADVICE)
    # Text in another encoding is all but never valid UTF-8, however likely its letters look.
    utf8 = names is _NARROW and any("utf_8" in each.could_be_from_charset for each in matches)
    return "utf-8" if utf8 else best.encoding


def as_lines(text: str, progress: Progress) -> bytes:
    """The text in UTF-8, with one line feed at the end of every line."""
    parts: list[bytes] = []
    start = 0
    while start < len(text):
        progress(start / len(text))
        stop = text.find("\n", start + _STEP) + 1 or len(text)
        # Joined files have a byte order mark at the start of each.
        part = text[start:stop].replace("\ufeff", "").encode(errors="replace")
        if b"\r" in part:
            # Python's csv module on Windows is known for ending lines with CR CR LF.
            part = part.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if b"\0" in part:
            line = sum(each.count(b"\n") for each in (*parts, part.partition(b"\0")[0])) + 1
            raise InputError(f"Line {line} has a NUL byte. {_BINARY}")
        parts.append(part)
        start = stop
    return b"".join(parts if text.endswith(("\n", "\r")) else [*parts, b"\n"])


def count_lines(data: bytes) -> int:
    view = np.frombuffer(data, np.uint8)
    parts = (view[start : start + _STEP] for start in range(0, len(view), _STEP))
    return sum(int(np.count_nonzero(part == ord("\n"))) for part in parts)
