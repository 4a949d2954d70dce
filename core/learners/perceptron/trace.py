"""The perceptron's columns of a trace."""

import re
from collections.abc import Sequence

from core.learners.common.classifier import class_of
from core.learners.common.notation import label_number
from core.learners.common.run import Run, Visit
from core.learners.common.sums import RESULT, RIGHT, WRONG
from core.learners.perceptron.sums import result_of
from core.text.numbers import in_full, subscript


def trace_header(run: Run, features: Sequence[str], plain: bool) -> list[str]:
    symbols = run.rule.symbols
    w, bias = ("w", "bias") if plain else (symbols.weights, symbols.bias)
    weights = [w + subscript(k + 1) for k in range(len(features))]
    if plain:
        weights = [w + n[1:] if re.fullmatch(r"x\d+", n) else f"{w}({n})" for n in features]
    units = "" if run.space.mean is None else " standardised"
    return [
        "score",
        "output" if plain else "out",
        RESULT,
        *(name + units for name in (*weights, bias)),
    ]


def trace_cells(visit: Visit, plain: bool) -> list[str]:
    rule = visit.run.rule
    weights = map(in_full, visit.after if plain else rule.symbols.written(visit.after))
    if not visit.single:
        return ["", "", WRONG if visit.updated else RIGHT, *weights]
    output = label_number(rule, class_of(visit.score, rule.tie_class))
    return [in_full(visit.score), output, result_of(visit), *weights]
