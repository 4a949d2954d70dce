import io
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageColor
from PySide6.QtWidgets import QApplication
from scipy.ndimage import gaussian_filter

from perceptron_gui.cli import main
from perceptron_gui.widgets.theme import FONT_FILE, LIGHT
from tests.paths import ROOT


def export(path, *words):
    assert main(["export", "--sample", "starter", "--out", str(path), *words]) == 0
    return path


def pixels(path, size=(400, 280)):
    """As a renderer other than Qt sees the file, or the last frame of it."""
    if path.suffix == ".svg":
        fonts = {"font_files": [str(FONT_FILE)], "skip_system_fonts": True}
        drawn = resvg_py.svg_to_bytes(svg_path=str(path), dpi=96, **fonts)
        image = Image.open(io.BytesIO(bytes(drawn)))
    elif path.suffix == ".pdf":
        image = pypdfium2.PdfDocument(path.read_bytes())[0].render(scale=2).to_pil()
    else:
        image = Image.open(path)
        image.seek(image.n_frames - 1)
    return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), float)


def text_boxes(pdf, text):
    """Where PDFium finds a text, as slices of a picture of 800 × 560."""
    page = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage()
    # It guesses at spaces and line breaks, and in upright text it guesses wrong.
    marks = {
        k: mark for k in range(page.count_chars()) if (mark := page.get_text_range(k, 1).strip())
    }
    for found in re.finditer(re.escape(text.replace(" ", "")), "".join(marks.values())):
        boxes = np.array([*map(page.get_charbox, list(marks)[slice(*found.span())])]) / 0.75
        (left, bottom), (right, top) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
        yield np.s_[int(560 - top) - 1 : int(560 - bottom) + 2, int(left) - 1 : int(right) + 2]


def share_of(projection, color):
    return np.mean(np.abs(projection - ImageColor.getrgb(color)).max(axis=2) < 6)


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize(
    "words", [("--step", "6"), ("--expand", "quadratic"), ("--sample", "nba-boston")]
)
def test_png_svg_and_pdf_show_the_same_picture(tmp_path, words):
    png, svg, pdf = (export(tmp_path / f"plane.{kind}", *words) for kind in ("png", "svg", "pdf"))
    reference = pixels(png)
    assert (
        min(share_of(reference, LIGHT.positive_side), share_of(reference, LIGHT.negative_side))
        > 0.1
    )
    for vector in (svg, pdf):
        assert np.mean(np.abs(pixels(vector) - reference).max(axis=2) > 60) < 0.015
    assert b"<image" not in svg.read_bytes()
    assert b"/Subtype /Image" not in pdf.read_bytes()
    assert (
        "Perceptron" in pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage().get_text_range()
    )


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "gif"])
def test_every_kind_of_text_leaves_its_letters_in_the_picture(tmp_path, kind):
    table = tmp_path / "pets.csv"
    table.write_text("name,weight,height,pet\nRex,20,60,dog\nTom,-20,20,cat\nFido,40,40,dog\n")
    pdf, path = tmp_path / "reference.pdf", tmp_path / f"pets.{kind}"
    for out in (pdf, path):
        assert main(["export", str(table), "--features", "weight,height", "--out", str(out)]) == 0
    reference, picture = (pixels(each, (800, 560)).mean(axis=2) for each in (pdf, path))
    # Axis titles, a tick, a point's name, the legend, and the status line.
    for text in ("weight", "height", "50", "3", "cat", "Perceptron", "0 of 3 wrong"):
        box = next(text_boxes(pdf, text))
        assert np.mean(picture[box] < 190) > 0.1, text
        # Blurred, as renderers differ in where they put a letter by a pixel or so.
        wanted, seen = (gaussian_filter(each[box], 1).ravel() for each in (reference, picture))
        assert np.corrcoef(wanted, seen)[0, 1] > 0.5, text


@pytest.mark.usefixtures("new_app")
def test_lines_grow_with_the_picture(tmp_path):
    small, large = (export(tmp_path / f"{w}.png", "--width", str(w)) for w in (800, 3200))
    assert Image.open(large).size == (3200, 2240)
    assert np.mean(np.abs(pixels(small) - pixels(large)).max(axis=2) > 60) < 0.01


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize(("sample", "frames"), [("starter", 10), ("nba-golden-state", 100)])
def test_a_gif_has_a_frame_for_each_update_or_a_sample(tmp_path, sample, frames):
    path = export(tmp_path / "run.gif", "--sample", sample, "--width", "300")
    assert frames - 1 <= Image.open(path).n_frames <= frames


def test_export_needs_no_display(tmp_path):
    # Under Wine, Windows itself needs the display.
    unset = ["QT_QPA_PLATFORM", *["DISPLAY"] * (sys.platform == "linux")]
    bare = {k: v for k, v in os.environ.items() if k not in unset}
    words = [
        "export",
        "--sample",
        "nba-golden-state",
        "--variant",
        "pocket",
        "--out",
        tmp_path / "a.png",
    ]
    subprocess.run([sys.executable, ROOT / "main.py", *words], env=bare, check=True)
    assert share_of(pixels(tmp_path / "a.png"), LIGHT.warning) > 0


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize(
    "words", ["--out a.bmp", "--out a.png --width 5", "--out a.png --step 999", "--out no/a.gif"]
)
def test_a_failed_export_says_why_and_leaves_nothing(tmp_path, monkeypatch, capsys, words):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    assert main(["export", "--sample", "or", *words.split()]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "gif", "py"])
def test_the_window_exports_without_moving_its_cursor(app, tmp_path, kind):
    app.do("sample_or", "step")
    app.will_answer(*["OK"] * (kind in ("png", "gif")), tmp_path / "or")
    app.do(f"export_{kind}")
    assert (tmp_path / f"or.{kind}").stat().st_size > 500
    assert app.model.moment.step == 1


def test_the_plane_goes_to_the_clipboard(app):
    app.do("sample_or", "run_to_end", "copy_plane")
    assert QApplication.clipboard().image().size().toTuple() == (1600, 1120)


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize("odd", ["\x1b", "\ufffe"])
def test_a_character_that_xml_forbids_leaves_an_svg_well_formed(tmp_path, odd):
    table, svg = tmp_path / "odd.csv", tmp_path / "odd.svg"
    table.write_text(f"a{odd}b,c{odd}d,kind\n1,2,e{odd}f\n3,4,no\n", encoding="utf-8")
    assert main(["export", str(table), "--out", str(svg)]) == 0
    words = "".join("".join(ElementTree.parse(svg).getroot().itertext()).split())
    assert all(name in words for name in ("a\ufffdb", "c\ufffdd", "e\ufffdf"))


def test_names_stay_text_in_an_svg(app, tmp_path):
    app.open_text(tmp_path / "odd.csv", "a<b,R&D,kind\n1,2,<yes>\n3,4,no\n")
    app.will_answer(tmp_path / "odd.svg", tmp_path / "plain.csv")
    app.do("export_svg", "export_points")
    words = "".join(ElementTree.parse(tmp_path / "odd.svg").getroot().itertext())
    assert all(name in words for name in ("a<b", "R&D", "<yes>"))
    assert sorted(row.split(",")[2] for row in (tmp_path / "plain.csv").read_text().split()) == [
        "-1",
        "1",
        "label",
    ]


@pytest.mark.usefixtures("new_app")
def test_a_networks_shading_lines_and_inset_reach_every_format(tmp_path):
    words = "--sample", "xor", "--rule", "network", "--layers", "2", "--passes", "1"
    start = "--rate", "0.001", "--start=4,4,-1,3,3,-5,5,-5,-4"
    paths = [
        export(tmp_path / f"n.{kind}", *words, *start) for kind in ("png", "svg", "pdf", "gif")
    ]
    reference = pixels(paths[0], (800, 560))
    for path in paths:
        picture = pixels(path, (800, 560))
        blueness = picture[..., 2] - picture[..., 0]
        assert min(np.mean(blueness > 10), np.mean(blueness < -10)) > 0.1, path.suffix
        assert np.abs(picture - reference).mean() < 4, path.suffix
        for color in (LIGHT.first, LIGHT.second):
            assert np.sum(np.abs(picture - ImageColor.getrgb(color)).max(axis=2) < 50) > 100
    assert next(text_boxes(paths[2], "What the output sees"))
