"""A search that started again at each mark of these runs would take minutes."""

import pytest

from core.errors import InputError
from core.files.reading import read_text

POINTS = "(3, 1) +1\n(0, 2) -1\n(4, 0) +1\n(1, 3) -1\n(5, 1) +1\na{}b,c\n"
MARKDOWN = "| x | y | label |\n|---|---|---|\n| 3 | 1 | 1 |\n| 0 | a{} | -1 |\n"


@pytest.mark.parametrize(
    ("text", "mark"),
    [(POINTS, "-"), (POINTS, " "), (MARKDOWN, "\\(")],
    ids=["arrow", "spaces", "maths"],
)
def test_a_long_run_of_one_mark_is_refused_at_once(text, mark):
    with pytest.raises(InputError, match="too long"):
        read_text(text.format(mark * 200_000))
