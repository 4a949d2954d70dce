"""Gradient descent by backpropagation. Training, replay and the worked sums all come here.

It is plain Python, and numba compiles these very functions for speed. Both ways do the same
operations in the same order, so they give the same bits.
"""

from math import exp
from typing import Any, NamedTuple

LINEAR, SIGMOID, TANH, BIPOLAR, RELU, SOFTMAX = range(6)
HALF_SQUARED, SQUARED, CROSS_ENTROPY, HINGE = range(4)


class Net(NamedTuple):
    """Units are numbered through all the layers, and the inputs are layer 0.

    The weight from unit j to unit k is w[row[k] + j], and k's bias follows its last weight.
    """

    first: Any
    """Each layer's first unit, and lastly the number of units."""
    row: Any
    w: Any
    slope: Any
    """Of the loss along each weight, summed over the batch."""
    z: Any
    """Each unit's sum."""
    a: Any
    """Each unit's output."""
    delta: Any
    """The slope of the loss along each unit's sum."""


class Method(NamedTuple):
    hidden: int
    output: int
    loss: int
    mean: bool
    rate: Any
    """For each weight: 0 for a bias that is off or fixed."""
    l2: Any
    """For each weight: 0 for a bias."""


def learn(net: Net, method: Method, xs: Any, ts: Any, batch: Any, error: float) -> float:
    """One update, on the points in `batch`. Gives `error` with their (t − o)² added."""
    w, slope = net.w, net.slope
    for i in range(len(w)):
        slope[i] = 0.0
    for point in batch:
        forward(net, method, xs, point)
        error += compare(net, method, ts, point)
        backward(net, method)
    share = 1 / len(batch) if method.mean else 1.0
    for i in range(len(w)):
        w[i] -= method.rate[i] * (share * slope[i] + method.l2[i] * w[i])
    return error


def forward(net: Net, method: Method, xs: Any, point: int) -> None:
    """z = w·a + bias and a = f(z), from the inputs to the outputs."""
    first, row, w, _, z, a, _ = net
    last = len(first) - 2
    for j in range(first[1]):
        a[j] = xs[point, j]
    for layer in range(1, last + 1):
        for k in range(first[layer], first[layer + 1]):
            total = 0.0
            for j in range(first[layer - 1], first[layer]):
                total += w[row[k] + j] * a[j]
            z[k] = total + w[row[k] + first[layer]]
        for k in range(first[layer], first[layer + 1]):
            a[k] = activate(method.output if layer == last else method.hidden, z[k])
    if method.output == SOFTMAX:
        softmax(z, a, first[last], first[last + 1])


def compare(net: Net, method: Method, ts: Any, point: int) -> float:
    """Each output's delta, from its target. Gives the sum of (t − o)²."""
    first, error = net.first[len(net.first) - 2], 0.0
    for k in range(ts.shape[1]):
        o, t = net.a[first + k], ts[point, k]
        if method.loss == CROSS_ENTROPY:
            net.delta[first + k] = o - t  # The slope of the sigmoid or the softmax cancels out.
        else:
            net.delta[first + k] = loss_slope(method.loss, o, t) * derivative(method.output, o)
        error += (t - o) * (t - o)
    return error


def backward(net: Net, method: Method) -> None:
    """From the outputs back: slope += delta × input, and delta = f′ × Σ w × later delta."""
    first, row, w, slope, _, a, delta = net
    for layer in range(len(first) - 2, 0, -1):
        for k in range(first[layer], first[layer + 1]):
            for j in range(first[layer - 1], first[layer]):
                slope[row[k] + j] += delta[k] * a[j]
            slope[row[k] + first[layer]] += delta[k]
        if layer > 1:
            for j in range(first[layer - 1], first[layer]):
                total = 0.0
                for k in range(first[layer], first[layer + 1]):
                    total += w[row[k] + j] * delta[k]
                delta[j] = total * derivative(method.hidden, a[j])


def activate(f: int, z: float) -> float:
    if f == SIGMOID:
        return sigmoid(z)
    if f == TANH:
        return 2 * sigmoid(2 * z) - 1
    if f == BIPOLAR:
        return 2 * sigmoid(z) - 1
    return 0.0 if f == RELU and z <= 0 else z


def sigmoid(z: float) -> float:
    return 1 / (1 + exp(min(-z, 700.0)))  # Past 709, exp overflows.


def softmax(z: Any, a: Any, first: int, end: int) -> None:
    top, total = z[first], 0.0
    for k in range(first, end):
        top = max(top, z[k])
    for k in range(first, end):
        a[k] = exp(z[k] - top)
        total += a[k]
    for k in range(first, end):
        a[k] /= total


def derivative(f: int, a: float) -> float:
    """The slope of an activation, from its output."""
    if f == SIGMOID:
        return a * (1 - a)
    if f == TANH:
        return 1 - a * a
    if f == BIPOLAR:
        return (1 - a * a) / 2
    return 0.0 if f == RELU and a <= 0 else 1.0


def loss_slope(loss: int, o: float, t: float) -> float:
    """Along the output."""
    if loss == HINGE:
        return -t if t * o <= 1 else 0.0
    return 2 * (o - t) if loss == SQUARED else o - t
