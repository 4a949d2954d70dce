import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import editing
from core.data.dataset import Choice
from core.data.table import Column, LeftOut, Table
from core.data.transform import Transform
from core.errors import InputError
from core.learners.registry import rule_from_json, rule_to_json
from core.samples import Recipe, sample
from core.teaching.lesson import Lesson, Scene, View
from core.teaching.storage import lesson_file
from tests.paths import RELEASED

OR, XOR = (list(lesson_file.built_in().values())[index] for index in (1, 5))


def cells(table):
    return [column.texts() for column in table.columns]


def through_a_file(lesson, folder):
    lesson_file.save(folder / "lesson.json", lesson)
    return lesson_file.load(folder / "lesson.json")


def test_every_part_of_a_scene_comes_back(tmp_path):
    dataset = editing.remove(sample("nba-boston"), np.array([1]))
    table = replace(
        dataset.table,
        lines=np.arange(5) + 3,
        left_out=(LeftOut(2, "a comment"),),
        aliases={"1": "date"},
    )
    where = ((table.names.index("venue"), "home"),)
    choice = replace(dataset.choice, test_share=0.4, test_seed=4, where=where)
    rule = rule_from_json({"order": "shuffled", "seed": 9, "rate": 0.3, "start": [1, 0.1, -2]})
    view = View((0, 1, -2, 2), "trace", ("best",), (0, 1, 2, 3))
    scene = Scene(table, choice, rule, Transform(standardize=True), 3, view, "“a”\n<b>", 5, "flip")
    (back,) = through_a_file(Lesson("T", (scene,)), tmp_path).scenes
    assert replace(back, table=table) == scene
    assert cells(back.table) == cells(table)
    assert [column.title for column in back.table.columns] == [c.title for c in table.columns]
    assert (back.table.left_out, back.table.aliases) == (table.left_out, table.aliases)
    assert back.table.lines.tolist() == [3, 4, 5, 6, 7]
    assert back.table.ids.tolist() == table.ids.tolist()


@given(st.lists(st.text(), max_size=5))
def test_any_text_in_a_cell_comes_back(tmp_path_factory, texts):
    numbers = Column.of_numbers("x", np.arange(len(texts)) / 3)
    table = Table.of(numbers, Column.of_text("label", texts))
    lesson = Lesson("", (Scene(table, Choice((0,), 1)),))
    (back,) = through_a_file(lesson, tmp_path_factory.getbasetemp()).scenes
    assert cells(back.table) == cells(table)
    assert back.table.columns[0].numbers.tolist() == numbers.numbers.tolist()


def test_a_table_that_scenes_share_is_stored_and_loaded_once(tmp_path):
    dataset = sample("moons", Recipe(20_000))
    scenes = tuple(Scene(dataset.table, dataset.choice, step=step) for step in range(5))
    sizes = []
    for lesson in (Lesson("", scenes[:1]), Lesson("", scenes).to_hand_out()):
        back = through_a_file(lesson, tmp_path)
        sizes.append((tmp_path / "lesson.json").stat().st_size)
    assert sizes[1] < 1.02 * sizes[0]
    assert len({scene.table for scene in back.scenes}) == 1
    assert cells(back.scenes[4].table) == cells(dataset.table)


def test_a_lesson_to_hand_out_holds_only_the_rows_that_pass(tmp_path):
    dataset = sample("nba-boston")
    choice = replace(dataset.choice, where=((dataset.table.names.index("venue"), "home"),))
    lesson = Lesson("", (Scene(dataset.table, choice),))
    (back,) = through_a_file(lesson.to_hand_out(), tmp_path).scenes
    assert len(back.table) == 3
    assert back.dataset.points.x.tolist() == lesson.scenes[0].dataset.points.x.tolist()
    assert "away" not in (tmp_path / "lesson.json").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_of_version_1_opens_whole(tmp_path, encoding):
    text = (RELEASED / "lesson.json").read_text("utf-8")
    (path := tmp_path / "old.json").write_text(text, encoding)
    lesson, stored = lesson_file.load(path), json.loads(text)
    assert lesson.title == stored["title"]
    for scene, keys in zip(lesson.scenes, stored["scenes"], strict=True):
        assert [list(row) for row in zip(*cells(scene.table), strict=True)] == keys["data"]["rows"]
        assert json.loads(json.dumps(rule_to_json(scene.rule))).items() >= keys["rule"].items()
        for key in ("caption", "step", "until", "task"):
            assert getattr(scene, key) == keys[key]
    first, hidden, product = lesson.scenes
    assert first.choice == Choice((1, 2), 3, "70", "40", 50, (), 0.25, 7, ("Pass", "Fail"), (0, 4))
    assert first.view == View(
        (0, 10, 2, 11), "verdict", ("best", "blame", "margin", "proof"), (1, 3, 9, 10)
    )
    assert first.dataset.test_points.rows.tolist() == [2, 5]
    assert first.table.columns[1].title == "Hours of study"
    assert [scene.transform for scene in lesson.scenes] == [
        Transform(standardize=True),
        Transform(hidden=((2, 2, -1), (-3, -2, 4)), activation="relu"),
        Transform("product"),
    ]
    assert hidden.table is product.table


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 2', '"version": 3', "newer"),
        ('"version": 2', '"version": "2"', "no format version"),
        ('"format"', '"kind"', "not a Perceptron Lab"),
        ('"scenes": [', '"scenes": ', "not JSON"),
        ('"title"', '"titel"', "titel"),
        ('"rate": 1.0', '"rate": 0', "above 0"),
        ('"rate": 1.0', '"rat": 0.5', "'rat'"),
        ('"tab"', '"tap"', "'tap'"),
        ('"until"', '"till"', "'till'"),
        ('"passes": 1000', '"passes": "many"', "Scene 1.*passes"),
        ('"label": 2', '"label": 7', "not there"),
        ('"table": 0', '"table": 9', "number of a table"),
        ('["0","0","-1"]', '["0","-1"]', "3 cells"),
        ('["0","0","-1"]', "[0,0,-1]", "in quotes"),
        ('"rows"', '"ids": [0,1,1,2], "rows"', "same id"),
        ('"start": null', '"start": [1]', "Scene 1: Give 3"),
    ],
)
def test_a_damaged_or_newer_lesson_is_refused_with_the_reason(tmp_path, old, new, reason):
    (path := tmp_path / "bad.json").write_text(OR.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(InputError, match=reason):
        lesson_file.load(path)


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


@pytest.mark.parametrize("file", [XOR, RELEASED / "lesson.json"], ids=["today's", "version 1"])
@given(st.data())
def test_a_lesson_changed_anywhere_opens_or_is_refused(tmp_path_factory, file, data):
    raw = json.loads(file.read_bytes())
    raw["scenes"] = raw["scenes"][-2:-1]
    holder, key = data.draw(st.sampled_from(list(places(raw))))
    holder[key] = data.draw(ANYTHING)
    (path := tmp_path_factory.getbasetemp() / "fuzzed.json").write_text(json.dumps(raw))
    with suppress(InputError):
        for scene in lesson_file.load(path).scenes:
            assert len(scene.dataset.points) <= 4
