"""A second perceptron, as slow and plain as possible, for the engine to be compared with."""

from fractions import Fraction
from itertools import count

import numpy as np

from core.analysis.margins import mistake_bound, radius_of


def steps(x, y, rule):
    """Each step as (point, updated, weights after), and whether the run converged."""
    number = (lambda value: Fraction(repr(float(value)))) if rule.arithmetic == "exact" else float
    x = [[number(value) for value in row] + [number(rule.bias)] for row in x]
    w = [number(value) for value in rule.start or [0] * len(x[0])]
    rows = [(rule.first_row - 1 + k) % len(x) for k in range(len(x))]
    picks, chance, done = dict(rule.picks), np.random.PCG64(rule.seed), []

    def wrong(i):
        score = number(0)
        for weight, value in zip(w, x[i], strict=True):
            score += weight * value
        if score == 0:
            return {"mistake": 0, "positive": 1, "negative": -1}[rule.tie] != y[i]
        return (score > 0) != (y[i] > 0)

    def visit(i):
        if updated := wrong(i):
            w[:] = [a + number(rule.rate) * y[i] * b for a, b in zip(w, x[i], strict=True)]
        done.append((i, updated, tuple(w)))
        return updated

    if rule.has_passes:
        for _ in range(rule.passes):
            order, free = rows, len(done) > max(picks, default=-1)
            if rule.order == "shuffled":
                keys = [int(key) >> 24 for key in chance.random_raw(len(x))]
                order = [rows[k] for k in sorted(range(len(x)), key=keys.__getitem__)]
            if not sum(visit(picks.get(len(done), i)) for i in order) and free:
                return done, True
        return done, False
    while any(map(wrong, rows)) and len(done) < rule.passes * len(x):
        drawn = (rows[chance.random_raw() % len(x)] for _ in count())
        visit(next(filter(wrong, rows if rule.order == "first-wrong" else drawn)))
    return done, not any(map(wrong, rows))


def bound_of(points, line, bias=True):
    """R, γ and the mistake bound that a given line proves."""
    signed = np.column_stack([points.x, np.full(len(points), float(bias))]) * points.y[:, None]
    radius, gamma = radius_of(points, bias), (signed @ line).min() / np.linalg.norm(line)
    return radius, gamma, mistake_bound(radius, gamma)
