"""Worked examples from courses, and the traps that perceptron programs fall into."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from core.data.points import Points
from core.data.transform import Transform
from core.errors import InputError
from core.learners.common.run import Stop
from core.learners.perceptron.settings import COURSES, PerceptronRule
from core.learners.perceptron.training import train
from core.learners.perceptron.variants import variant_of
from core.samples import SAMPLES, Recipe, sample

EXAMPLES = json.loads(Path(__file__).with_name("course_examples.json").read_text())


def floats(values):
    return [float(value) for value in values]


def run_of(*rows, transform=None, **settings):
    table = np.array(rows)
    return train(Points.of(table[:, :-1], table[:, -1]), PerceptronRule(**settings), transform)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_worked_example(example):
    rule = PerceptronRule(**example["settings"] | {"start": tuple(example["settings"]["start"])})
    run, size = train(Points.of(example["x"], example["y"]), rule), len(example["y"])
    variant = variant_of(run)
    *weights, bias = floats((variant.at(run.steps) if variant else run.end).classifier.weights)
    updates = [run.at(run.step_of(k + 1)) for k in range(min(run.updates, 50))]
    found = {
        "weights": weights,
        "bias": bias,
        "updates": run.updates,
        "passes": run.end.passes,
        "converged": run.converged,
        "trace": [floats(moment.weights) for moment in updates],
        "trace_prefix": [floats(moment.weights) for moment in updates[:3]],
        "updated_rows": [moment.visit.point + 1 for moment in updates],
        "updates_per_point": run.update_counts(run.updates).tolist(),
        "updates_per_pass": [run.at(size * (k + 1)).updates_in_pass for k in range(4)],
    }
    assert {key: found[key] for key in example["expected"]} == example["expected"]


@pytest.mark.parametrize(
    ("name", "weights", "updates", "passes"),
    [
        ("or", [2, 2, -1], 9, 6),
        ("and", [3, 2, -4], 18, 9),
        ("nba-boston", [1.225, 1.121, -1], 45, 13),
    ],
)
def test_samples_that_converge(name, weights, updates, passes):
    end = train(sample(name).points, PerceptronRule()).end
    assert (floats(end.weights), end.updates, end.passes, end.wrong) == (
        weights,
        updates,
        passes,
        0,
    )
    assert end.stop is Stop.CONVERGED


@pytest.mark.parametrize("passes", [100, 1000])
def test_golden_state_stays_half_wrong(passes):
    end = train(sample("nba-golden-state").points, PerceptronRule(passes=passes)).end
    assert (end.stop, end.wrong) == (Stop.PASSES, 3)


def test_the_starter_takes_a_handful_of_updates():
    run = train(sample("starter").points, PerceptronRule())
    assert run.converged
    assert 6 <= run.updates <= 12


@pytest.mark.parametrize("name", [name for name, each in SAMPLES.items() if each.generated])
def test_generators_follow_their_recipe(name):
    def x(**recipe):
        return sample(name, Recipe(**recipe)).points.x.tolist()

    assert len(x(size=37)) == 37
    assert x(seed=1) == x(seed=1) != x(seed=2)
    assert x(noise=0.1) != x(noise=0.9)
    assert set(sample(name, Recipe(size=2)).points.y) == {1, -1}


def test_with_zero_weights_the_first_point_is_a_mistake():
    run = run_of((1, 0, 1), (-1, 0, -1))
    assert not run.at(0).classifier.exists
    assert run.at(1).visit.updated
    assert run.end.weights == (2, 0, 0)


def test_no_tolerance_stops_it_early():
    assert run_of((1, 0, -1), (2, 0, -1), (3, 0, -1), (4, 0, 1)).end.wrong == 0


def test_the_pass_limit_is_not_convergence():
    assert run_of((10, 0, -1), (11, 0, 1), passes=100).stop is Stop.PASSES
    assert run_of((10, 0, -1), (11, 0, 1)).end.passes == 234


def test_standardising_is_quick_and_reports_in_the_datas_units():
    rows = (100, 0, -1), (101, 0, 1)
    assert run_of(*rows, passes=30_000).end.passes == 20_304
    end = run_of(*rows, transform=Transform(standardize=True)).end
    w1, w2, bias = end.classifier.own
    assert (end.passes, -bias / w1, w2) == (2, 100.5, 0)


def test_xor_returns_to_zero_after_each_pass():
    run = train(sample("xor").points, PerceptronRule())
    assert {run.at(4 * k).weights for k in (1, 2, 1000)} == {(0, 0, 0)}


@pytest.mark.parametrize(
    "transform", [None, Transform("product"), Transform("product", standardize=True)]
)
def test_values_that_could_overflow_are_refused(transform):
    big = 1e60 if transform else 1e200
    with pytest.raises(InputError, match="overflow"):
        run_of((big, big, 1), (big, -big, -1), transform=transform)


def test_scaled_integers_do_not_wrap():
    run = run_of((350000, 0.1234, 1), (420000, 0.5678, -1), passes=10**6)
    assert (run.converged, run.updates, run.end.wrong, run.exact) == (
        True,
        11,
        0,
        True,
    )


def test_updates_and_wrong_points_are_two_things():
    from sklearn.datasets import load_iris

    points = Points.of(load_iris().data[:100, [0, 2]], [-1] * 50 + [1] * 50)
    end = train(points, PerceptronRule(passes=1)).end
    assert (end.updates_in_pass, end.wrong) == (2, 50)


def test_each_update_is_seen_by_the_next_point():
    assert run_of((2, 0, 1), (3, 0, 1), (-1, 0, -1)).at(3).updates == 1


@pytest.mark.parametrize("rate", [1, 0.5, 0.1])
def test_the_rate_only_scales_the_weights(rate):
    run = train(sample("and").points, PerceptronRule(rate=rate))
    assert run.updates == 18
    assert floats(run.end.weights) == pytest.approx([3 * rate, 2 * rate, -4 * rate])


def test_no_points_is_not_success():
    assert train(Points.of(np.empty((0, 2)), []), PerceptronRule()).stop is Stop.EMPTY


def test_courses_differ_as_the_table_says():
    updates = {name: train(sample("and").points, c.rule).updates for name, c in COURSES.items()}
    assert [updates[name] for name in ("mit", "numpy", "hagan", "ntu", "sklearn")] == [
        18,
        8,
        11,
        10,
        18,
    ]


@pytest.mark.parametrize(
    ("name", "transform"),
    [
        ("xor", Transform("product")),
        ("circles", Transform("quadratic", standardize=True)),
        ("xor", Transform(hidden=((2, 2, -1), (-3, -2, 4)))),
        ("xor", Transform(hidden=((20, 20, -10), (-30, -20, 40)), activation="sigmoid")),
        ("xor", Transform(hidden=((1, 1, 0), (1, 1, -1)), activation="relu")),
    ],
)
def test_more_features_learn_what_a_line_cannot(name, transform):
    points = sample(name).points
    run = train(points, PerceptronRule(), transform)
    assert run.converged
    assert run.end.classifier.predict(points.x).tolist() == points.labels.tolist()


def test_products_come_in_order_and_stay_exact():
    run = run_of((0.1, 0.7, 1), transform=Transform("quadratic"))
    assert floats(run.at(1).visit.x) == [0.1, 0.7, 0.01, 0.07, 0.49]
    assert run.exact


def test_a_picked_point_must_be_wrong_where_every_step_is_an_update():
    rule, points = COURSES["li-hang"].rule, sample("or").points
    assert train(points, replace(rule, picks=((0, 3),))).at(1).visit.point == 3
    with pytest.raises(InputError, match="step 2"):
        train(points, replace(rule, picks=((0, 3), (1, 3))))
