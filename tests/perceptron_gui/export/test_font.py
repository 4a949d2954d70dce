import sys
import unicodedata

import pypdfium2
import pytest
from PySide6.QtGui import QFontDatabase, QFontInfo, QRawFont
from PySide6.QtWidgets import QTableView

from perceptron_gui.cli import main
from perceptron_gui.widgets import theme

pytestmark = pytest.mark.usefixtures("new_app")


def test_the_app_has_inter_in_both_weights():
    plain, bold = theme.font(13), theme.font(13, bold=True)
    assert QFontInfo(plain).family() == QFontInfo(bold).family() == "Inter"
    assert all(map(QRawFont.fromFont(plain).supportsCharacter, map(ord, "−×θγ₁²≤→")))


@pytest.mark.skipif(sys.platform == "win32", reason="Wine 8 sees one weight of a variable font")
def test_bold_is_a_weight_of_the_font_and_not_thickened_letters():
    assert "Bold" in QFontDatabase.styles("Inter")


def test_menus_and_tables_have_it_too(app):
    app.sample("or")
    table = app.tab("data").findChild(QTableView)
    assert {each.fontInfo().family() for each in (app.window.menuBar(), table)} == {"Inter"}


def test_signs_and_brackets_can_be_copied_from_a_pdf(tmp_path):
    path = tmp_path / "and.pdf"
    assert main(["export", "--sample", "and", "--out", str(path)]) == 0
    text = pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range()
    assert "θ=(3,2),θ₀=−4" in "".join(text.split())


def test_accents_typed_apart_from_their_letters_are_drawn_on_them(app, tmp_path):
    def drawn(form):
        one, other = (unicodedata.normalize(form, name) for name in ("Größe", "Évián"))
        app.open_text(tmp_path / f"{form}.csv", f"a,b,label\n1,2,{one}\n3,-1,{other}\n")
        app.do("run_to_end")
        return [each.grab().toImage() for each in (app.plane, app.window.tabs.pages["step"].sums)]

    app.do("rule_multiclass")
    assert drawn("NFD") == drawn("NFC")
