"""Second learners, as slow and plain as possible, for the real ones to be compared with."""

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


def exactly(value):
    return Fraction(repr(float(value)))


def visits(size, rule, is_mistake, update):
    """Gives each step's point and whether it updated."""
    order = [*range(rule.first_row - 1, size), *range(rule.first_row - 1)]
    if rule.order == "first-wrong":
        for _ in range(rule.passes * size):
            if (point := next(filter(is_mistake, order), None)) is None:
                return
            update(point)
            yield point, True
        return
    for _ in range(rule.passes):
        clean = True
        for point in order:
            if wrong := is_mistake(point):
                update(point)
            clean = clean and not wrong
            yield point, wrong
        if clean:
            return


def multiclass_steps(x, labels, classes, rule):
    x = [[*map(exactly, row), Fraction(1)] for row in x]
    start = [*map(exactly, rule.start or [0] * classes * len(x[0]))]
    lines = np.array(start).reshape(classes, -1)

    def rivals(i):
        scores = (lines @ x[i]).tolist()
        if rule.rivals == "best":
            return {scores.index(max(scores))} - {labels[i]}
        return {k for k in range(classes) if scores[k] >= scores[labels[i]]} - {labels[i]}

    def update(i):
        change = np.array([*x[i][:-1], rule.learns_bias]) * exactly(rule.rate)
        lines[list(rivals(i))] -= change
        lines[labels[i]] += change

    for point, updated in visits(len(x), rule, lambda i: bool(rivals(i)), update):
        yield point, updated, tuple(lines.flat), sum(bool(rivals(i)) for i in range(len(x)))


def kernel_steps(x, y, rule):
    x = np.array([[*map(exactly, row)] for row in x])
    state = [*map(exactly, rule.start or [0] * (len(x) + 1))]

    def kernel(a, b):
        return a @ b if rule.kernel == "linear" else (a @ b + exactly(rule.coef0)) ** rule.degree

    def is_mistake(i):
        total = sum(state[j] * y[j] * kernel(x[j], x[i]) for j in range(len(x)))
        return y[i] * (total + state[-1]) <= 0

    def update(i):
        state[i] += exactly(rule.rate)
        state[-1] += exactly(rule.rate) * y[i] * rule.learns_bias

    for point, updated in visits(len(x), rule, is_mistake, update):
        yield point, updated, tuple(state), sum(map(is_mistake, range(len(x))))


ACTIVATIONS = {
    "linear": lambda z: z,
    "sigmoid": lambda z: (1 + np.tanh(z / 2)) / 2,
    "tanh": np.tanh,
    "bipolar": lambda z: np.tanh(z / 2),
    "relu": lambda z: np.maximum(z, 0),
}


def output_sums(x, weights, sizes, activation):
    """Of a network with so many neurons in each layer: a row for each point."""
    values, weights = np.array(x, float), iter(weights)
    for size in sizes:
        neurons = [[next(weights) for _ in range(values.shape[1] + 1)] for _ in range(size)]
        sums = np.array([[score(neuron, row) for neuron in neurons] for row in values])
        values = ACTIVATIONS[activation](sums)
    return sums
