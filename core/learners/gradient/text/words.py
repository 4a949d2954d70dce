"""The rule in words, complete enough to follow on paper."""

from core.learners.common.layers import neuron_names
from core.learners.common.text.words import Paragraph
from core.learners.gradient.functions import ACTIVATIONS, LOSSES
from core.learners.gradient.run import GradientRun
from core.text.numbers import ALL_DIGITS, counted, figure, vector

MOST_LISTED = 60
"""A network with more weights has its start in the CSV form of a trace only."""
_FORMULAS = {
    "linear": "z",
    "sigmoid": "1 / (1 + exp(−z))",
    "tanh": "tanh(z)",
    "bipolar": "tanh(z / 2)",
    "relu": "max(0, z)",
    "softmax": "exp(z) / Σ exp(z), with Σ over the outputs",
}


def in_words(run: GradientRun, steps: int) -> list[Paragraph]:
    paragraphs = [
        Paragraph("Start", _start(run)),
        Paragraph("Order", _order(run) if run.steps != 1 else ""),
        Paragraph("Forward", _forward(run)),
        Paragraph("Loss", _loss(run)),
        Paragraph("Back", _back(run)),
        Paragraph("Update", _update(run)),
    ]
    return [each for each in paragraphs if each.text]


def _names(run: GradientRun) -> list[list[str]]:
    return neuron_names(run.descent.shape.sizes[1:])


def _start(run: GradientRun) -> str:
    start, bias = run.at(0), run.rule.bias
    if len(start.weights) > MOST_LISTED:
        return f"{len(start.weights):,} weights, which the CSV form of this trace lists."
    neurons = (
        f"{name}: w = {vector(row[:-1], ALL_DIGITS, MOST_LISTED)}"
        + f", b = {figure(row[-1], ALL_DIGITS)}" * bias
        for names, layer in zip(_names(run), start.classifier.layers, strict=True)
        for name, row in zip(names, layer.table.tolist(), strict=True)
    )
    listed = ";  ".join(each.replace(" ", "\xa0") if len(each) < 50 else each for each in neurons)
    return f"{listed}." + " There is no bias." * (not bias)


def _order(run: GradientRun) -> str:
    rule, batch = run.rule, run.descent.batch
    order = "in a new random order each pass" if rule.order == "shuffled" else "in turn"
    goal = f", or until a pass has Σ(t − o)² < {figure(rule.stop_error)}" if rule.stop_error else ""
    passes = counted(rule.passes, "pass")
    return f"Take the points {order}, {batch:,} to an update, for {passes}{goal}."


def _forward(run: GradientRun) -> str:
    shape, bias = run.descent.shape, " + b" * run.rule.bias
    output = f"o = {_FORMULAS[shape.output]}"
    if not run.rule.layers:
        return f"The score is z = w·x{bias}, and the output is {output}."
    layers = (", ".join(n) if len(n) <= 6 else f"{n[0]} to {n[-1]}" for n in _names(run))
    return (
        f"The layers are {' → '.join(['x', *layers])}. A neuron has the score z = w·a{bias}, where "
        f"a is the layer before. A hidden one gives h = {_FORMULAS[shape.hidden]}, and an output "
        f"gives {output}."
    )


def _loss(run: GradientRun) -> str:
    shape = run.descent.shape
    loss = "−{t} × ln {o}" if shape.output == "softmax" else LOSSES[shape.loss].text
    text = f"A point with the target t has the loss {loss.format(o='o', t='t')}"
    if shape.sizes[-1] == 1:
        return f"{text}."
    text += ", summed over the outputs."
    if run.points.targets is not None:
        return text
    others = "0" if run.rule.symbols.zero_one else "−1"
    classes = ", ".join(run.points.names)
    return f"{text} They are for the classes {classes}; t is 1 for the point’s, and else {others}."


def _back(run: GradientRun) -> str:
    shape = run.descent.shape
    factors = [LOSSES[shape.loss].slope_text.format(o="o", t="t")]
    if shape.loss != "cross-entropy":
        factors.append(ACTIVATIONS[shape.output].slope_text.format("o"))
    text = f"An output has δ = {' × '.join(filter(None, factors))}."
    if run.rule.layers:
        factors = [ACTIVATIONS[shape.hidden].slope_text.format("h"), "Σ w × δ"]
        text += (
            f" A hidden neuron has δ = {' × '.join(filter(None, factors))}, with Σ over the "
            "neurons that it feeds and its old weights to them."
        )
    return text + " […] is 1 if true, and else 0." * ("[" in text)


def _update(run: GradientRun) -> str:
    rule, rate = run.rule, figure(run.rule.rate, ALL_DIGITS)
    text = "A weight’s slope is its neuron’s δ × its input" + ", and b’s is δ" * rule.learns_bias
    if run.descent.batch > 1:
        text += f"; take the {rule.reduce} over the points"
    if rule.l2:
        text += f". Take {rate} × (slope + {figure(rule.l2, ALL_DIGITS)} × w) from each weight"
        text += f", and {rate} × slope from b." if rule.learns_bias else "."
    else:
        text += f". Take {rate} × slope from each."
    return text + " No bias changes." * (rule.bias and rule.fixed_bias)
