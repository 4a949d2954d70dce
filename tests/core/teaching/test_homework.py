"""The search for problems, and the folder that a set is written to."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core.errors import InputError
from core.learners.registry import COURSES, learner_of, train
from core.teaching.homework import folder
from core.teaching.homework.problems import find_problems
from core.teaching.homework.request import ROWS, Request


def request(course="mit", rule=None, **given):
    return Request.usual(replace(COURSES[course].rule, **(rule or {})), **{"students": 8, **given})


@pytest.mark.parametrize(
    "asked",
    [
        *(request(course) for course in COURSES if course != "kernel"),
        request("kernel", {"kernel": "poly"}),
        request(rule={"band": 2, "fixed_bias": True, "start": (1, -0.5, 1), "rate": 0.25}),
        request(rule={"batch": "all"}, points=6, updates=3),
        request(rule={"order": "shuffled", "seed": 7, "first_row": 3}),
        request(rule={"bias": False}),
        request(points=10, updates=12),
        request("multiclass", {"rivals": "all"}, classes=4, points=6, updates=6),
        request("network", {"layers": (2,), "activation": "relu"}, classes=3, points=3),
        request("logistic", {"bias": False}, points=4),
    ],
)
def test_each_student_gets_a_problem_as_asked_with_an_answer_of_their_own(asked):
    problems = find_problems(asked)
    runs = [train(each.dataset.points, each.rule) for each in problems]
    assert len({tuple(np.round(run.path([run.updates])[0], 4)) for run in runs}) == asked.students
    for problem, run in zip(problems, runs, strict=True):
        x, labels = run.points.x, run.points.labels
        assert run.updates == asked.updates
        assert run.converged or asked.one_update
        assert (run.updates if asked.updates_only else run.steps) <= ROWS
        assert len(np.unique(x, axis=0)) == asked.points
        assert np.array_equal(x, x.round().clip(-asked.reach, asked.reach))
        assert len(set(labels)) == min(asked.classes, asked.points)
        assert run.path([run.updates]) == pytest.approx(problem.run.path([run.updates]))
        if asked.one_update:
            assert all(round(weight, 1) == weight for weight in run.weights(0))


def test_a_seed_gives_the_same_set_everywhere_and_a_larger_class_adds_to_it():
    def rows(**given):
        found = (each.dataset.points for each in find_problems(request(**given)))
        return [np.column_stack([points.x, points.y]).tolist() for points in found]

    assert rows(seed=1)[0] == [[3, 0, -1], [0, -3, -1], [4, 3, 1], [-4, 2, 1]]
    assert rows(seed=1, students=12)[:8] == rows(seed=1) != rows(seed=2)


@pytest.mark.parametrize("order", ["cyclic", "shuffled", "first-wrong", "random-wrong"])
def test_the_words_are_alike_for_every_run_and_so_tell_nothing_of_one(order):
    words = {
        tuple(learner_of(each.rule).in_words(each.run, ROWS))
        for updates in (2, 9)
        for each in find_problems(request(rule={"order": order}, updates=updates))
    }
    assert len(words) == 1


@pytest.mark.parametrize(
    ("asked", "advice"),
    [
        (request(updates=1, reach=2, students=99), "fewer students"),
        (request(rule={"passes": 1}), "more passes"),
        (request("hinge", {"rate": 1e-9}), "larger rate"),
        (request(points=1), "2 points"),
        (request(points=9, reach=1), "larger reach"),
        (request(students=0), "students"),
        (request(classes=3), "two classes"),
        (request(rule={"start": (1, 2)}), "3 start values"),
        (request("adaline", updates=5), "1 update"),
        (request("network", {"layers": (8,)}), "fewer neurons"),
        (request("network", points=5), "fewer points"),
    ],
)
def test_a_request_that_cannot_be_met_is_soon_refused_with_what_to_loosen(asked, advice):
    tries = []
    with pytest.raises(InputError, match=advice):
        find_problems(asked, tries.append)
    assert len(tries) <= 5000


def homework(students):
    asked = request(students=students, seed=students)
    return folder.Homework(asked, find_problems(asked), b"sheets %d" % students, b"keys")


def contents(path):
    return {
        each.relative_to(path).as_posix(): each.is_file() and each.read_bytes()
        for each in path.rglob("*")
    }


def test_only_agreed_files_are_replaced_and_none_of_a_larger_set_is_left(tmp_path):
    folder.save(tmp_path, homework(5))
    (tmp_path / "students/notes.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="already has"):
        folder.save(tmp_path, homework(2), folder.earlier_files(tmp_path)[1:])
    assert contents(tmp_path) == before
    folder.save(tmp_path, homework(2), folder.earlier_files(tmp_path))
    after = contents(tmp_path)
    assert before.keys() - after.keys() == {f"students/0{n}.json" for n in (3, 4, 5)}
    assert (after["students/sheets.pdf"], after["students/notes.txt"]) == (b"sheets 2", b"mine")


def test_a_cancel_leaves_not_even_a_folder(tmp_path):
    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        folder.save(tmp_path / "term/week3", homework(4), progress=cancel)
    assert contents(tmp_path) == {}


def test_a_failure_among_the_last_moves_brings_the_earlier_set_back(tmp_path, monkeypatch):
    folder.save(tmp_path, homework(3))
    before, rename, failed = contents(tmp_path), Path.rename, []

    def failing(source, target):
        if target == tmp_path / "teacher/keys.pdf" and not failed:
            failed.append(source)
            raise PermissionError(13, "It is open elsewhere")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(InputError, match="open elsewhere"):
        folder.save(tmp_path, homework(2), folder.earlier_files(tmp_path))
    assert contents(tmp_path) == before
