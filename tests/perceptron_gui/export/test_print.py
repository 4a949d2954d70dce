"""A figure on a sheet of paper."""

import pypdfium2
import pytest

from perceptron_gui.cli import main

pytestmark = pytest.mark.usefixtures("new_app")
HALF_A4, DIGIT_HEIGHT = 297.6, 0.727
"""In points; and Inter's, as a share of the type's size."""


def page_of(tmp_path, words):
    assert main(["export", *words.split(), "--out", str(tmp_path / "figure.pdf")]) == 0
    return pypdfium2.PdfDocument((tmp_path / "figure.pdf").read_bytes())[0]


@pytest.mark.parametrize("words", ["--sample nba-boston --variant pocket", "--sample or --step 3"])
def test_at_half_a_pages_width_no_digit_is_under_seven_points(tmp_path, words):
    page = page_of(tmp_path, words)
    text = page.get_textpage()
    digits = [
        k for k in range(text.count_chars()) if text.get_text_range(k, 1) in set("0123456789")
    ]
    least = min(top - bottom for _, bottom, _, top in map(text.get_charbox, digits))
    assert least / DIGIT_HEIGHT * HALF_A4 / page.get_width() >= 7


@pytest.mark.parametrize(("start", "shown"), [("0,0,0", False), ("7,1,37", True)])
def test_a_question_gives_its_start_and_no_count(tmp_path, start, shown):
    page = page_of(tmp_path, f"--sample nba-boston --step 0 --start={start}")
    text = page.get_textpage().get_text_range()
    assert "Game 1" in text
    assert ("wrong" in text, "θ₀" in text) == (False, shown)
