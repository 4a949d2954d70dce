"""What a drawing should show, worked out from rows of (x…, ±1) without the app."""

import numpy as np


def weights_by_step(rows):
    """By the usual rule: the weights at the start and after each step, for at most 100 passes."""
    weights = [np.zeros(len(rows[0]))]
    for _ in range(100):
        finished = not wrong_rows(rows, weights[-1])
        for *x, y in rows:
            wrong = y * (weights[-1] @ (*x, 1)) <= 0
            weights.append(weights[-1] + wrong * y * np.array((*x, 1)))
        if finished:
            break
    return np.array(weights)


def wrong_rows(rows, weights):
    return [row for row in rows if row[-1] * np.dot(weights, (*row[:-1], 1)) <= 0]


def wrong_by_step(rows):
    return [len(wrong_rows(rows, weights)) for weights in weights_by_step(rows)]


def spots(rows):
    return {row[:2] for row in rows}
