import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.history import cycle_of
from core.errors import InputError
from core.export.report import Report
from core.learners.perceptron.rule import Rule
from core.learners.perceptron.training import train
from core.samples import sample
from core.teaching import lesson

FILES = list(lesson.built_in().values())


class Facts:
    def __init__(self, scene):
        self.rule, self.points = scene.rule, scene.data.dataset.points
        self.run = train(self.points, scene.rule, scene.transform)
        self.now, self.end = self.run.at(scene.step), self.run.end
        self.report = Report.of(scene.data.dataset, self.run)
        self.verdict = self.report.verdict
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
        lambda f: [f.report.margin, f.verdict.max_margin],
        lambda f: [f.verdict.mistake_bound, f.end.updates],
        lambda f: [f.rule.first_row, f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
    ],
    [
        lambda f: [f.wins, f.size],
        lambda f: [f.end.updates, *f.end.weights[:2], f.report.margin],
        lambda f: [f.verdict.max_margin],
        lambda f: [f.points.x[f.points.y > 0].min(), f.points.x[f.points.y < 0].max()],
        lambda f: [*f.end.weights[:2], f.end.weights[0] / f.end.weights[1]],
        lambda f: [f.end.passes, f.end.wrong, f.size],
        lambda f: [f.report.answer.wrong, f.report.answer.update],
    ],
    [
        lambda f: [f.run.updates_by(cycle_of(f.run).last)],
        lambda f: [*f.verdict.meeting],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [],
    ],
    [lambda f: [*f.points.x.shape], lambda f: [], lambda f: [f.end.updates]],
]


@pytest.mark.parametrize(
    ("file", "numbers"), [*zip(FILES, NUMBERS, strict=True)], ids=[f.name for f in FILES]
)
def test_each_number_in_a_caption_is_what_the_engine_computes(file, numbers):
    for scene, expected in zip(lesson.load(file).scenes, numbers, strict=True):
        words = re.sub(r"0/1|±1|\b(1943|1958|1969|1986)\b", "", scene.caption).replace("−", "-")
        said = re.findall(r"-?\d+(?:,\d{3})*(?:\.(\d+))?(e-\d+)?", words)
        written = re.finditer(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?", words)
        for (places, power), text, value in zip(said, written, expected(Facts(scene)), strict=True):
            assert (
                text[0].replace(",", "") == f"{float(value):.{len(places)}{'e' if power else 'f'}}"
            ), scene.caption


def test_what_the_captions_claim_in_words():
    scenes = [lesson.load(file).scenes for file in FILES]
    assert Facts(scenes[4][3]).run.converged, "field goals alone separate Boston's games"
    assert Facts(scenes[4][5]).verdict.separable is False
    assert all(Facts(scene).run.converged for scene in scenes[5][2:])
    assert np.sign(np.array(Facts(scenes[6][2]).end.weights[:4], float)).tolist() == [1, 1, -1, -1]
    assert "Made-up" in scenes[6][0].caption


def test_a_saved_lesson_gives_the_very_same_run(tmp_path):
    dataset = sample("moons")
    dataset = replace(dataset, choice=replace(dataset.choice, test_share=0.2, test_seed=4))
    rule = Rule(order="shuffled", seed=9, rate=0.3, passes=7, picks=((2, 5),))
    scene = lesson.Scene("a “caption”\n<b>", lesson.Data.of(dataset), rule, step=3)
    lesson.save(tmp_path / "l.json", lesson.Lesson("T", (scene,)))
    (back,) = lesson.load(tmp_path / "l.json").scenes
    assert back == scene
    assert (
        train(back.data.dataset.points, back.rule).log.tolist()
        == train(dataset.points, rule).log.tolist()
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"format"', '"kind"', "not a Perceptron Lab lesson"),
        ('"scenes": [', '"scenes": ', "not JSON"),
        ('"rate": 1.0', '"rate": 0', "above 0"),
        ('"rate": 1.0', '"rat": 0.5', "'rat' is not a setting"),
        ('"passes": 1000', '"passes": "many"', r"scenes\[0\].rule.passes"),
        ('"label": 2', '"label": 7', "not there"),
        ('["0", "0", "-1"]', '["0", "-1"]', "3 cells"),
        ('"start": null', '"start": [1]', "Scene 1: Give 3 start values"),
    ],
)
def test_a_damaged_or_newer_lesson_is_refused_with_the_reason(tmp_path, old, new, reason):
    (path := tmp_path / "bad.json").write_text(
        FILES[1].read_text("utf-8").replace(old, new, 1), "utf-8"
    )
    with pytest.raises(InputError, match=reason):
        lesson.load(path)


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=5,
)


def places(value):
    for key in (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


@given(st.data())
def test_a_lesson_changed_anywhere_opens_or_is_refused(tmp_path_factory, data):
    raw = json.loads(FILES[5].read_bytes())
    raw["scenes"] = raw["scenes"][3:4]
    holder, key = data.draw(st.sampled_from(list(places(raw))))
    holder[key] = data.draw(ANYTHING)
    (path := tmp_path_factory.getbasetemp() / "fuzzed.json").write_text(json.dumps(raw))
    with suppress(InputError):
        for scene in lesson.load(path).scenes:
            run = train(scene.data.dataset.points, scene.rule, scene.transform, time_limit=0)
            assert 0 <= run.at(scene.step).wrong <= 4
