from dataclasses import replace

import numpy as np
import pytest

from core.data import editing
from core.data.points import NEGATIVE
from core.errors import InputError
from core.files.choosing.choosing import choose
from core.files.reading import read_text
from core.samples import sample
from core.teaching.lesson import Lesson, Scene

FLOWERS = read_text("a,b,kind\n1,2,rose\n3,4,lily\n5,6,iris\n7,8,rose\n9,1,lily\n2,2,iris\n").table
FIRST = np.array([0])


def labels(dataset):
    return [dataset.label.text(row) for row in range(len(dataset.table))]


def test_clearing_keeps_the_rows_that_are_not_points():
    cleared = editing.clear(choose(FLOWERS, positive="rose", negative="lily"))
    assert labels(cleared) == ["iris", "iris"]


def test_a_flip_never_makes_up_a_value():
    with pytest.raises(InputError, match="several classes"):
        editing.flip(choose(FLOWERS, positive="rose"), FIRST)
    dataset = sample("or")
    with pytest.raises(InputError, match="follows from label"):
        editing.flip(replace(dataset, choice=replace(dataset.choice, threshold=0)), FIRST)


def test_new_labels_are_spelled_like_the_others():
    dataset = choose(read_text("a,b,out\n1,2,TRUE\n3,4,FALSE\n").table)
    assert labels(editing.add(dataset, np.ones((1, 2)), NEGATIVE)) == ["TRUE", "FALSE", "FALSE"]


def test_a_typed_zero_stays_a_zero_unless_a_file_spells_the_class():
    dataset = sample("and")
    typed = editing.type_in(dataset, 3, 2, "0")
    assert (labels(typed), typed.points.y.tolist()) == (["0"] * 4, [-1] * 4)
    assert labels(editing.type_in(typed, 3, 2, "-1")) == ["-1"] * 4
    from_file = choose(read_text("1,2,1\n3,4,-1\n").table)
    assert labels(editing.type_in(from_file, 0, 2, "0")) == ["-1", "-1"]


def test_features_in_words_are_edited_as_words():
    dataset = choose(read_text("sky,warm,walk\nclear,yes,yes\nwet,no,no\nwet,yes,no\n").table)
    assert editing.type_in(dataset, 0, 1, "no").points.x[0].tolist() == [1, 0, 0]
    assert editing.add_row(dataset, NEGATIVE).points.x[3].tolist() == [1, 0, 0]
    with pytest.raises(InputError, match="words"):
        editing.move(dataset, FIRST, np.zeros((1, 3)))
    with pytest.raises(InputError, match="words"):
        editing.type_in(dataset, 0, 0, "1")


def test_a_point_added_under_a_filter_is_seen():
    dataset = sample("nba-boston")
    venue = dataset.table.names.index("venue")
    home = replace(dataset, choice=replace(dataset.choice, where=((venue, "home"),)))
    assert len(editing.add(home, np.ones((1, 2)), 1).points) == 4


def test_an_edit_and_a_scene_leave_the_test_split_as_it_was():
    dataset = sample("blobs")
    dataset = replace(dataset, choice=replace(dataset.choice, test_share=0.3))
    edited = editing.remove(dataset, dataset.points.rows[:1])
    (scene,) = Lesson("", (Scene(edited.table, edited.choice),)).to_hand_out().scenes
    for each in (edited, scene.dataset):
        assert each.test_points.x.tolist() == dataset.test_points.x.tolist()
