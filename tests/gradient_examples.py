"""Worked examples of gradient descent, from books and courses.

`on_the_way` has the source's own figures, as rounded there. Where `compared_with_source` is false,
they were recalled and recomputed, and not seen in print.
"""

import json

from tests.paths import ROOT

CASES = {
    case["name"]: case
    for case in json.loads((ROOT / "tests/gradient_examples.json").read_text("utf-8"))
}


def csv_text(case):
    return "".join(",".join(map(str, row)) + "\n" for row in (case["columns"], *case["rows"]))


def flat(layers):
    return [weight for layer in layers for neuron in layer for weight in neuron]
