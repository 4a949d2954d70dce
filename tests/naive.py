"""A second perceptron, as slow and plain as possible, for the engine to be compared with."""

from fractions import Fraction
from itertools import count

import numpy as np

from core.analysis.evaluation.margins import mistake_bound, radius_of

TIES = {"mistake": 0, "positive": 1, "negative": -1}


def numbers(values, exact):
    return [
        Fraction(repr(float(v)))
        if exact and not isinstance(v, Fraction)
        else v
        if exact
        else float(v)
        for v in values
    ]


def score(w, x):
    """`w` ends with the bias."""
    total = 0
    for weight, value in zip(w, [*x, 1], strict=True):
        total += weight * value
    return total


def output(w, x, tie):
    """+1, −1, or 0 for neither."""
    value = score(w, x)
    return 1 if value > 0 else -1 if value < 0 else TIES[tie]


def wrong_points(w, x, y, tie):
    return [i for i in range(len(x)) if output(w, x[i], tie) != y[i]]


def steps(x, y, rule):
    """Each step as (points, updated, weights after), and whether the run converged."""
    exact = rule.arithmetic == "exact"
    x = [numbers(row, exact) for row in x]
    w = numbers([*(rule.start or [0] * len(x[0])), 0][: len(x[0]) + 1], exact)
    rate, band = numbers([rule.rate, rule.band or 0], exact)
    rows = [(rule.first_row - 1 + k) % len(x) for k in range(len(x))]
    picks, chance, done = dict(rule.picks), np.random.PCG64(rule.seed), []

    def wrong(i):
        if rule.band is not None:
            return y[i] * score(w, x[i]) <= band
        return output(w, x[i], rule.tie) != y[i]

    def visit(*points):
        mistakes = [i for i in points if wrong(i)]
        for i in mistakes:
            inputs = [*x[i], int(rule.bias and not rule.fixed_bias)]
            step = rate * (2 if rule.doubled else 1) * y[i]
            w[:] = [a + step * b for a, b in zip(w, inputs, strict=True)]
        done.append((mistakes if rule.batch else list(points), bool(mistakes), tuple(w)))
        return bool(mistakes)

    if rule.has_passes:
        for _ in range(rule.passes):
            order, free = rows, len(done) > max(picks, default=-1)
            if rule.order == "shuffled":
                keys = [int(key) >> 24 for key in chance.random_raw(len(x))]
                order = [rows[k] for k in sorted(range(len(x)), key=keys.__getitem__)]
            if rule.batch:
                updated = visit(*range(len(x)))
            else:
                updated = sum(visit(picks.get(len(done), i)) for i in order)
            if not updated and free:
                return done, True
        return done, False
    while any(map(wrong, rows)) and len(done) < rule.passes * len(x):
        drawn = (rows[chance.random_raw() % len(x)] for _ in count())
        wanted = filter(wrong, rows if rule.order == "first-wrong" else drawn)
        visit(picks[len(done)] if len(done) in picks else next(wanted))
    return done, not any(map(wrong, rows))


def bound_of(points, line, bias=True):
    """R, γ and the mistake bound that a given line proves."""
    signed = np.column_stack([points.x, np.full(len(points), float(bias))]) * points.y[:, None]
    radius, gamma = radius_of(points, bias), (signed @ line).min() / np.linalg.norm(line)
    return radius, gamma, mistake_bound(radius, gamma)
