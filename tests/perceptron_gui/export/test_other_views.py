"""The proof's curves, the third dimension and the pictures, in every format."""

import numpy as np
import pytest
from PIL import Image

from core.data.transform import Transform
from perceptron_gui.cli import main
from perceptron_gui.widgets.theme import LIGHT
from tests.paths import ROOT
from tests.perceptron_gui.export.test_export import pixels, share_of, text_boxes

LESSONS = ROOT / "assets" / "lessons"
SCENES = [
    ("4-why-it-stops.json", 3, "they cross at k"),
    ("8-third-dimension.json", 2, "origin"),
    ("8-third-dimension.json", 7, "0.5"),
    ("9-pixels.json", 4, "Your drawing"),
]


@pytest.mark.usefixtures("new_app")
@pytest.mark.parametrize(("lesson", "scene", "words"), SCENES)
def test_all_formats_show_the_scenes_view(tmp_path, lesson, scene, words):
    png, *others = paths = [tmp_path / f"view.{kind}" for kind in ("png", "svg", "gif", "pdf")]
    for path in paths:
        command = "export", LESSONS / lesson, "--scene", scene, "--out", path
        assert main(list(map(str, command))) == 0
    assert list(text_boxes(others[-1], words))
    reference = pixels(png, (200, 140))
    for other in others:
        assert np.mean(np.abs(pixels(other, (200, 140)) - reference).max(axis=2) > 40) < 0.01
    assert Image.open(paths[2]).n_frames > 8


@pytest.mark.parametrize("kind", [".svg", ".gif"])
def test_the_window_exports_the_view_that_it_shows(app, tmp_path, kind):
    app.sample("letters")
    app.do("run_to_end")
    path = tmp_path / f"view{kind}"
    app.will_answer(*["OK"] * (kind == ".gif"), path)
    app.window.exporter.save(kind)
    assert share_of(pixels(path), LIGHT.text) > 0.015, "the input's ink"
    assert share_of(pixels(path), LIGHT.positive_side) < 0.02


@pytest.mark.usefixtures("new_app")
def test_the_picture_width_must_fit_the_features(tmp_path, capsys):
    table, out = tmp_path / "bars.csv", tmp_path / "bars.pdf"
    table.write_text("a,b,c,d,e,f,label\n1,1,1,0,0,0,1\n0,0,0,1,1,1,-1\n1,0,1,0,1,0,1\n")
    assert main(["export", str(table), "--picture-width", "3", "--out", str(out)]) == 0
    assert list(text_boxes(out, "Weights"))
    assert main(["train", str(table), "--picture-width", "4"]) != 0
    assert "2, 3" in capsys.readouterr().err


@pytest.mark.usefixtures("new_app")
def test_a_scene_is_exported_with_its_pins(tmp_path):
    command = "export", LESSONS / "4-why-it-stops.json", "--scene", 4, "--out", tmp_path / "a.pdf"
    assert main(list(map(str, command))) == 0
    assert list(text_boxes(tmp_path / "a.pdf", "from point 1"))


@pytest.mark.usefixtures("new_app")
def test_a_figure_names_its_kernel(tmp_path):
    path = tmp_path / "view.svg"
    assert (
        main(["export", str(LESSONS / "11-kernels.json"), "--scene", "5", "--out", str(path)]) == 0
    )
    assert "(x·z + 1)²" in path.read_text("utf-8")


def test_a_narrow_box_keeps_the_title_of_its_third_axis(app, tmp_path):
    app.sample("xor")
    app.model.configure(transform=Transform(expand="product"))
    app.do("third_dimension", "run_to_end", "tab_verdict")
    app.will_answer(path := tmp_path / "view.svg")
    app.window.exporter.save(".svg")
    assert "x₁·x₂" in path.read_text("utf-8")
