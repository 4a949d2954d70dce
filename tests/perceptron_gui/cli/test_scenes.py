"""`train` and `export` on a work file or a lesson."""

import json
import os
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from core.samples import Recipe, sample
from core.teaching.lesson import Lesson, Scene, View
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from tests.paths import RELEASED, ROOT

AND = ROOT / "assets" / "lessons" / "3-your-turn.json"


@pytest.mark.parametrize(
    ("file", "words", "expected"),
    [
        (AND, "", {"updates": 18}),
        (AND, "--scene 6", {"updates": 8, "arithmetic": "float"}),
        (AND, "--scene 6 --arithmetic exact", {"updates": 11, "bias": -0.3}),
        (AND, "--scene 6 --rule mit", {"updates": 18}),
        (AND, "--features x2 --passes 2", {"features": ["x2"], "passes": 2}),
        (AND, "--test-share 0.25", {"points": 3}),
        (RELEASED / "lesson.json", "", {"points": 5, "test_points": 2, "skipped": 1}),
        (RELEASED / "lesson.json", "--scene 2", {"weights": [-4, -3], "bias": 11}),
    ],
)
def test_train_takes_a_scene_and_options_override_it(capsys, file, words, expected):
    assert main(["train", str(file), *words.split(), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([AND, "--scene", 0], "6 scenes"),
        ([AND, "--scene", 7], "6 scenes"),
        ([AND, "--sample", "or"], "FILE or --sample"),
        (["--sample", "or", "--scene", 1], "lesson"),
        (["missing.json"], "missing.json"),
    ],
)
def test_bad_input_is_named(capsys, words, cause):
    assert main(["train", *map(str, words)]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
@pytest.mark.parametrize(
    "words", ["train --trace nodir/../or.csv", "export --out link.svg", "train --trace loop.csv"]
)
def test_no_output_replaces_the_input(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "or.csv").write_text(text := "a,b,y\n0,0,0\n1,1,1\n")
    (tmp_path / "link.svg").symlink_to(path)
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    assert main([*words.split(), "or.csv"]) == 2
    assert path.read_text() == text


@pytest.fixture
def picture(qapp, tmp_path):
    """Of a work file of many blobs, whose analysis goes on in the background."""
    dataset = sample("blobs", Recipe(400))

    def draw(*words, **changes):
        scene = replace(Scene(dataset.table, dataset.choice, step=1), **changes)
        lesson_file.save(work := tmp_path / "work.json", Lesson("", (scene,)))
        out = tmp_path / "out.png"
        assert main(["export", str(work), "--out", str(out), "--width", "400", *words]) == 0
        with Image.open(out) as image:
            return image.copy()

    return draw


def same(first, second):
    return ImageChops.difference(first, second).getbbox() is None


def test_export_draws_the_scenes_step_unless_the_options_change_the_step_or_the_run(picture):
    assert same(picture(), picture("--step", "1", step=0))
    assert not same(picture(), picture(step=10**6))
    assert same(picture("--rate", "2"), picture("--rate", "2", step=10**6))


@pytest.mark.parametrize(
    "view", [View((-9, 9, -9, 9)), View(overlays=("best",)), View(my_line=(0, 1, 1, 0))]
)
def test_export_draws_the_scenes_view(picture, view):
    assert not same(picture(), picture(view=view))
