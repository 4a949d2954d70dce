"""A table as LaTeX that needs no package, breaks over pages and fits the width of the text."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, islice
from unicodedata import east_asian_width, normalize

from anyascii import anyascii

from core.learners.common.text.words import Paragraph
from core.text.cells import is_number

BLOCK = 20
"""Rows to a `tabular`. A page can end after any of them, and each has the header."""
LINE, PART, PADDING = 88, 78, 1.5
"""In digits' widths: a plain article's text at \\scriptsize, the part of a table that is wider
than that, and the gap between columns."""
LONGEST, DIGITS = 30, 6
"""The characters of a name, and the digits of a number where the table is too wide for all."""

_OPENING = r"""% Use this with \input, or compile it as it is.
\ifdefined\section\def\traceend{}\else
  \documentclass{article}\begin{document}\def\traceend{\end{document}}\fi
\begingroup\par\small\raggedright\setlength{\parindent}{0pt}\setlength{\tabcolsep}{3pt}
\def\fitted#1{\par\medskip\sbox0{#1}%
  \ifdim\wd0>\linewidth\sbox0{\footnotesize#1}\fi
  \ifdim\wd0>\linewidth\sbox0{\scriptsize#1}\fi
  \ifdim\wd0>\linewidth\sbox0{\tiny#1}\fi\noindent\usebox0\par}
"""
_SPELLING = r"""% Where the font lacks a letter, it is spelled in Latin ones.
\ifdefined\Uchar
  \def\spell#1#2{\iffontchar\font`#1\else\catcode`#1=13
    \begingroup\lccode`\~=`#1\lowercase{\endgroup\def~}{#2}\fi}
\else
  \def\spell#1#2{\gdef\lacking{0}\sbox0{\def\TextSymbolUnavailable##1{\gdef\lacking{1}}%
    \expandafter\let\csname UTFviii@undefined@err\endcsname\TextSymbolUnavailable#1}%
    \ifnum\lacking=1 \expandafter\def\csname u8:\detokenize{#1}\endcsname{#2}\fi}
\fi
"""
_CLOSING = "\\endgroup\\traceend\n"
_MATHS = {
    "·": r"\cdot",
    "×": r"\times",
    "−": "-",
    "±": r"\pm",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "→": r"\to",
    "½": r"\frac12",
} | {small: f"^{digit}" for digit, small in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu pi sigma phi omega Delta Sigma"
_MATHS |= {
    letter: f"\\{name}" for letter, name in zip("αβγδεηθλμπσφωΔΣ", _GREEK.split(), strict=True)
}
_MATHS |= {small: f"_{mark}" for mark, small in zip("0123456789j", "₀₁₂₃₄₅₆₇₈₉ⱼ", strict=True)}
_TEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*"}
    | {mark: f"${maths}$" for mark, maths in _MATHS.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "’": "'",
        "“": "``",
        "”": "''",
        "…": r"\ldots{}",
    }
)


def latex(
    preface: Sequence[Paragraph], header: Sequence[str], rows: Iterator[list[str]]
) -> Iterator[str]:
    spelled: dict[str, str] = {}
    for piece in _pieces(preface, header, rows):
        if not piece.isascii() and (new := {c for c in piece if not c.isascii()} - spelled.keys()):
            yield "" if spelled else _SPELLING
            for letter in sorted(new):
                spelled[letter] = _spelling(letter, spelled.values())
                yield f"\\spell{{{letter}}}{{{spelled[letter].translate(_TEX)}}}\n"
        yield piece


def _spelling(letter: str, taken: Collection[str]) -> str:
    """Many Chinese characters sound alike, and a number tells those apart."""
    sound = anyascii(letter) or f"U+{ord(letter):X}"
    if east_asian_width(letter) != "W":
        return sound
    return next(
        each for each in chain([sound], (f"{sound}{k}" for k in count(2))) if each not in taken
    )


def _pieces(
    preface: Sequence[Paragraph], header: Sequence[str], rows: Iterator[list[str]]
) -> Iterator[str]:
    yield _OPENING
    yield from (f"\\textbf{{{title}.}} {_escaped(text)}\\par\n" for title, text in preface)
    titles = [[*map(_shortened, _wrapped(title))] for title in header]
    noted, block = False, list(islice(rows, BLOCK))
    while True:
        block = [[*map(_shortened, row)] for row in block]
        if len(_parts(titles, block)) > 1:
            full, block = block, [[*map(_rounded, row)] for row in block]
            if block != full and not noted:
                noted = True
                yield f"Where room is short, numbers are rounded to {DIGITS} digits.\\par\n"
        for columns in _parts(titles, block):
            yield _tabular([titles[k] for k in columns], [[r[k] for k in columns] for r in block])
        if not (block := list(islice(rows, BLOCK))):
            break
    yield _CLOSING


def _escaped(text: str) -> str:
    # A long line of input can overflow TeX's buffer.
    words = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", normalize("NFC", text)).translate(_TEX).split()
    return "\n".join(" ".join(words[k : k + 100]) for k in range(0, len(words), 100))


def _cell(text: str) -> str:
    return _escaped(text.replace("-", "−") if is_number(text) else text)


def _wrapped(title: str) -> list[str]:
    return textwrap.wrap(title, 9, break_long_words=False) or [""]


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST or is_number(text) else text[: LONGEST - 1] + "…"


def _rounded(text: str) -> str:
    long = re.fullmatch(r"-?\d+\.\d+(e[-+]\d+)?", text) and len(text) > DIGITS + 3
    return f"{float(text):.{DIGITS}g}" if long else text


def _parts(titles: list[list[str]], rows: list[list[str]]) -> list[list[int]]:
    """The columns, in groups that fit a line. Each begins with the first, which counts the rows."""
    widths = [
        max(map(_width, chain(title, (row[k] for row in rows)))) + PADDING
        for k, title in enumerate(titles)
    ]
    parts, room = [[0]], LINE if sum(widths) <= LINE else PART
    for k in range(1, len(titles)):
        if sum(widths[j] for j in (*parts[-1], k)) > room:
            parts.append([0])
        parts[-1].append(k)
    return parts


def _width(text: str) -> float:
    if not text.isascii():
        text = "".join(mark if mark in _MATHS else anyascii(mark) for mark in text)
    wide = sum(mark.isupper() or mark in "-→mw" for mark in text)
    return len(text) + 0.55 * wide - 0.35 * sum(mark in ". ijlft()" for mark in text)


def _tabular(titles: list[list[str]], rows: list[list[str]]) -> str:
    heads = (
        _cell(lines[0]) if len(lines) == 1 else _stacked([*map(_cell, lines)]) for lines in titles
    )
    body = (" & ".join(map(_cell, row)) + " \\\\\n" for row in rows)
    return (
        f"\\fitted{{\\begin{{tabular}}{{{'r' * len(titles)}}}\n"
        f"{' & '.join(heads)} \\\\\n\\hline\n{''.join(body)}\\end{{tabular}}}}\n"
    )


def _stacked(lines: list[str]) -> str:
    return "\\shortstack[r]{" + "\\\\".join(f"\\strut {line}" for line in lines) + "}"
