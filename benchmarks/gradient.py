"""Gradient descent beside scikit-learn, doing the same updates."""

from dataclasses import replace
from functools import partial

from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from benchmarks.measure import Row, noisy, side_by_side
from core.learners.registry import COURSES, train
from core.samples import Recipe, sample

PASSES, RATE = 1000, 0.03


def _network(points, batch, passes):
    network = MLPClassifier(
        (8, 8),
        "tanh",
        solver="sgd",
        alpha=0,
        batch_size=batch,
        learning_rate_init=RATE,
        momentum=0,
        shuffle=False,
        max_iter=passes,
        n_iter_no_change=passes,
    ).fit(points.x, points.y)
    assert network.n_iter_ == passes


def training():
    points = sample("spirals", Recipe(500)).points
    rule = replace(COURSES["network"].rule, layers=(8, 8), rate=RATE, passes=PASSES)
    # scikit-learn takes over a minute for all the passes of the first row.
    for name, batch, share, target in (("an update a point", 1, 50, 300), ("one batch", 500, 1, 2)):
        ours, theirs = side_by_side(
            partial(train, points, replace(rule, batch=batch)),
            partial(_network, points, batch, PASSES // share),
            rounds=3,
        )
        yardstick = "`MLPClassifier`" + f", {PASSES // share} passes × {share}" * (share > 1)
        work = f"2-8-8-1 on 500 points, {PASSES:,} passes, {name}"
        yield Row(work, yardstick, ours, theirs * share, faster=target)

    points, rule = noisy(50_000).points, replace(COURSES["logistic"].rule, rate=RATE, passes=100)
    neuron = SGDClassifier(
        "log_loss",
        penalty=None,
        learning_rate="constant",
        eta0=RATE,
        max_iter=100,
        tol=None,
        shuffle=False,
    )
    times = side_by_side(partial(train, points, rule), partial(neuron.fit, points.x, points.y))
    yield Row("Logistic on 50,000 points, 100 passes", "`SGDClassifier`", *times, faster=2)
