import re

import numpy as np
import pytest

from core.analysis.answer import Answer
from core.learners.perceptron.training import train
from core.teaching.storage import lesson_file

FILES = list(lesson_file.built_in().values())


class Facts:
    def __init__(self, scene):
        self.rule, self.points = scene.rule, scene.dataset.points
        self.run = train(self.points, scene.rule, scene.transform)
        self.now, self.end = self.run.at(scene.step), self.run.end
        self.answer = Answer.at_end(scene.dataset, self.run)
        self.verdict = self.answer.verdict
        self.size, self.wins = len(self.points), int(np.sum(self.points.y > 0))


# For each lesson and scene, what the engine says of each number in the caption, in order.
NUMBERS = [
    [
        lambda f: [*f.now.visit.x, *f.now.weights, f.now.visit.score],
        lambda f: [],
        lambda f: [f.now.weights[2], f.now.wrong],
        lambda f: [],
    ],
    [
        lambda f: [f.wins, f.size],
        lambda f: [f.now.weights[2]],
        lambda f: [f.now.updates, f.now.wrong],
        lambda f: [f.end.passes, f.end.updates, *f.end.weights],
        lambda f: [],
    ],
    [
        lambda f: [f.end.updates],
        lambda f: [*f.end.weights],
        lambda f: [f.end.updates],
        lambda f: [f.rule.rate, f.end.updates],
        lambda f: [f.end.updates, f.now.visit.score],
    ],
    [
        lambda f: [f.answer.shown.margin.distance, f.verdict.max_margin],
        lambda f: [],
        lambda f: [f.verdict.mistake_bound, f.end.updates],
        lambda f: [f.rule.first_row, f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
    ],
    [
        lambda f: [f.wins, f.size],
        lambda f: [f.end.updates, *f.end.weights[:2], f.answer.shown.margin.distance],
        lambda f: [f.verdict.max_margin],
        lambda f: [f.points.x[f.points.y > 0].min(), f.points.x[f.points.y < 0].max()],
        lambda f: [*f.end.weights[:2], f.end.weights[0] / f.end.weights[1]],
        lambda f: [f.end.passes, f.end.wrong, f.size],
        lambda f: [f.answer.shown.wrong, f.answer.alternative.facts["pocket_update"]],
    ],
    [
        lambda f: [f.run.updates_by(f.run.cycle().last)],
        lambda f: [*f.verdict.meeting],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [],
    ],
    [lambda f: [*f.points.x.shape], lambda f: [], lambda f: [f.end.updates]],
    [
        lambda f: [f.end.weights[2]],
        lambda f: [*set(f.answer.lift.spots(f.points.x)[:, 2])],
        lambda f: [*f.answer.lift.plane(f.end.classifier)[:3]],
        lambda f: [],
        lambda f: [f.size],
        lambda f: [f.end.updates],
        lambda f: sorted(set(f.answer.lift.spots(f.points.x)[:, 2]), reverse=True),
    ],
]


@pytest.mark.parametrize(
    ("file", "numbers"), [*zip(FILES, NUMBERS, strict=True)], ids=[f.name for f in FILES]
)
def test_each_number_in_a_caption_is_what_the_engine_computes(file, numbers):
    for scene, expected in zip(lesson_file.load(file).scenes, numbers, strict=True):
        words = re.sub(r"0/1|±1|\b(1943|1958|1969|1986)\b", "", scene.caption).replace("−", "-")
        said = re.findall(r"-?\d+(?:,\d{3})*(?:\.(\d+))?(e-\d+)?", words)
        written = re.finditer(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?", words)
        for (places, power), text, value in zip(said, written, expected(Facts(scene)), strict=True):
            assert (
                text[0].replace(",", "") == f"{float(value):.{len(places)}{'e' if power else 'f'}}"
            ), scene.caption


def test_what_the_captions_claim_in_words():
    scenes = [lesson_file.load(file).scenes for file in FILES]
    assert Facts(scenes[4][3]).run.converged, "field goals alone separate Boston's games"
    assert Facts(scenes[4][5]).verdict.separable is False
    assert all(Facts(scene).run.converged for scene in scenes[5][2:])
    assert np.sign(np.array(Facts(scenes[6][2]).end.weights[:4], float)).tolist() == [1, 1, -1, -1]
    assert "Made-up" in scenes[6][0].caption


def test_a_stray_file_among_the_lessons_is_passed_over(tmp_path, monkeypatch):
    (folder := tmp_path / "lessons").mkdir()
    for name in (".DS_Store", "._1-neuron.json", "Thumbs.db", "1-neuron.json~"):
        (folder / name).write_bytes(b"\0\1")
    (folder / FILES[0].name).write_bytes(FILES[0].read_bytes())
    monkeypatch.setattr(lesson_file, "files", lambda _: tmp_path)
    assert [file.name for file in lesson_file.built_in().values()] == [FILES[0].name]
