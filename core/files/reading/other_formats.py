"""Formats that we do not read, known well enough to be refused by name."""

import re
from collections.abc import Sequence

from core.errors import InputError

_BY_BYTES = {
    rb"\xd0\xcf\x11\xe0": "an old Office file (xls), or a workbook with a password",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd.oasis": "an OpenDocument file (ods)",
    rb"\x93NUMPY": "a NumPy array (npy)",
    rb"MATLAB \d": "a MATLAB file (mat)",
    rb"\x89HDF": "an HDF5 file",
    rb"PAR1\x15": "a Parquet file",
    rb"SQLite format": "an SQLite database",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\0\0\x08[\x01\x03]": "an IDX file, as MNIST comes",
    rb"\x1f\x8b": "a gzip archive",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
}
_LIBSVM_ROW = r"[-+]?[\d.]+( qid:\d+)?([ \t]+\d+:[-+\d.eE]+)++\s*+(#.*\n)?"
_BY_TEXT = {
    r"(?im)^@relation": "a Weka ARFF file",
    rf"\A(#.*\n|\n)*+({_LIBSVM_ROW}){{2}}": "a LIBSVM file",
    r'\A\s*(\[\s*)?\{\s*"': "JSON",
    r"(?i)\A\s*<(\?xml|!doctype|html|table)": "XML or a web page",
    r"\A%%MatrixMarket": "a Matrix Market file",
}
_ADVICE = "which the app does not read. Save the table as CSV."


def refuse_bytes(data: bytes) -> None:
    for pattern, name in _BY_BYTES.items():
        if re.match(pattern, data, re.DOTALL):
            raise InputError(f"This is {name}, {_ADVICE}")


def refuse_text(top: Sequence[str]) -> None:
    text = "".join(top)
    for pattern, name in _BY_TEXT.items():
        if re.search(pattern, text):
            raise InputError(f"This is {name}, {_ADVICE}")
