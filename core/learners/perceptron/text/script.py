"""A run as a short program that stands alone and prints the same weights.

Its loop is not the shared one: with plain variables and whole numbers it is many times faster.
"""

from collections.abc import Iterable
from fractions import Fraction

from core.data.dataset import Dataset
from core.learners.common.mistakes.text.script import ORDERS, chance, data_of, update_limit
from core.learners.common.text.script import spaced
from core.learners.perceptron.run import PerceptronRun
from core.learners.perceptron.variants import pocket_reach
from core.text.numbers import in_full

MOST_NAMED = 10
"""Up to so many weights are plain variables, which Python handles many times faster."""

_PROGRAM = """\
\"\"\"The perceptron, with its data. Exported from Perceptron Lab; it needs only NumPy.\"\"\"
{imports}
import numpy as np

# One row a point: {names}, then the label.
DATA = \"\"\"
{rows}
\"\"\"
{number}

rows = [line.split() for line in DATA.strip().splitlines()]
X = np.array([[number(value, X_SCALE) for value in row[:-1]] for row in rows], dtype={dtype})
Y = np.array([int(row[-1]) for row in rows])
{standardize}points = [{point} for x, y in zip(X, Y.tolist())]
in_turn = points[{first}:] + points[:{first}]
{chance}

def train():
    {w} = np.array([number(value, W_SCALE) for value in "{start}".split()], dtype={dtype}){tolist}
    bias = number("{bias}", W_SCALE * X_SCALE)
    rate, bias_rate = number("{rate}", W_SCALE // X_SCALE), number("{bias_rate}", W_SCALE * X_SCALE)
{loop}
{result}

*weights, bias = train()
weights, bias = [value / W_SCALE for value in weights], bias / (W_SCALE * X_SCALE)
{own_units}print("weights:", [float(value) for value in weights])
print("bias:", float(bias))
"""
_EXACT = """\
# To be as exact as on paper, it counts in whole numbers: each value times its scale.
X_SCALE, W_SCALE = {x}, {w}


def number(text, scale):
    return int(Fraction(text) * scale)
"""
_FLOATS = """\
X_SCALE = W_SCALE = 1


def number(text, scale):
    return float(text)
"""
_FEWEST_WRONG = """\
    states = np.array(kept + [{state}], dtype={dtype})
    scores = (np.cumsum(X * state[:-1], axis=1)[:, -1] + state[-1] for state in states)
    return states[np.argmin([np.sum({wrong}) for score in scores])].tolist()
"""


class _Source:
    """The pieces of code that depend on the rule and on the number of features."""

    def __init__(self, run: PerceptronRun) -> None:
        self.run, self.rule, width = run, run.rule, run.features.x.shape[1]
        self.dtype = "object" if run.exact else "float"
        self.named = width <= MOST_NAMED
        self.parts = [str(j + 1) for j in range(width)] if self.named else [""]
        self.w = ", ".join(f"w{j}" for j in self.parts) + "," * (self.named and width == 1)
        self.x = ", ".join(f"x{j}" for j in self.parts) + ", y"
        self.state = f"[{self.w.rstrip(',')}, bias]" if self.named else "[*w, bias]"

    @property
    def mistake(self) -> str:
        products = " + ".join(f"w{j} * x{j}" for j in self.parts)
        score = f"{products if self.named else f'np.cumsum({products})[-1]'} + bias"
        if self.rule.band is not None or self.rule.tie == "mistake":
            return f"y * ({score}) <= {0 if self.rule.band is None else 'band'}"
        return f"({score} {self._above} 0) != (y > 0)"

    @property
    def _above(self) -> str:
        return ">=" if self.rule.tie == "positive" else ">"

    @property
    def update(self) -> list[str]:
        return [*(f"w{j} += rate * y * x{j}" for j in self.parts), "bias += bias_rate * y"]

    @property
    def keep(self) -> list[str]:
        """What the pocket does after an update."""
        if self.rule.variant != "pocket":
            return []
        return [f"if len(kept) <= {pocket_reach(self.run)}:", f"    kept.append({self.state})"]

    @property
    def tally(self) -> list[str]:
        """What the average does after a step."""
        if self.rule.variant != "averaged":
            return []
        return [f"total, steps = [a + b for a, b in zip(total, {self.state})], steps + 1"]

    def loop(self) -> list[str]:
        rule, run = self.rule, self.run
        lines = {
            "pocket": [f"kept = [{self.state}]"],
            "averaged": [f"total, steps = [0] * {len(run.arithmetic.start)}, 0"],
        }.get(rule.variant, [])
        if rule.band is not None:
            lines.append(f'band = number("{in_full(rule.band)}", W_SCALE * X_SCALE)')
        if rule.picks:
            lines.append(f"picks = {dict(rule.picks)}  # step: point, both from 0")
        return lines + (self._passes() if rule.has_passes else self._search())

    def _passes(self) -> list[str]:
        rule, order, clean = self.rule, ORDERS[self.rule.order], "True"
        if rule.picks:
            order = f"[points[picks[s]] if s in picks else p for s, p in enumerate({order}, done)]"
            clean = "done > max(picks)"
        if rule.batch:
            body = [f"wrong = [({self.x}) for {self.x} in points if {self.mistake}]"]
            body += [f"for {self.x} in wrong:", *_indented(self.update), "clean = not wrong"]
            body += self.keep + self.tally
        else:
            update = _indented([*self.update, "clean = False", *self.keep])
            visit = [f"if {self.mistake}:", *update, *self.tally]
            body = [f"clean = {clean}", f"for {self.x} in {order}:", *_indented(visit)]
        # The average goes on through all the passes.
        body += [] if rule.variant == "averaged" else ["if clean:", "    break"]
        passes = f"done in range(0, {rule.passes} * len(X), len(X))"
        return [f"for {passes if rule.picks else f'_ in range({rule.passes})'}:", *_indented(body)]

    def _search(self) -> list[str]:
        rule, run, order = self.rule, self.run, ORDERS[self.rule.order]
        if rule.picks:
            order = f"[points[picks[step]]] if step in picks else {order}"
        found = _indented([f"if {self.mistake}:", "    break"])
        body = [f"if not any({self.mistake} for {self.x} in points):", "    break"]
        body += [f"for {self.x} in {order}:", *found, *self.update, *self.keep, *self.tally]
        return [f"for step in range({update_limit(run)}):", *_indented(body)]

    def result(self) -> str:
        rule = self.rule
        if rule.variant == "pocket":
            strict = rule.tie == "mistake"
            wrong = "Y * score <= 0" if strict else f"(score {self._above} 0) != (Y > 0)"
            return _FEWEST_WRONG.format(state=self.state, dtype=self.dtype, wrong=wrong)
        if rule.variant == "averaged":
            mean = "Fraction(value, steps)" if self.run.exact else "value / steps"
            return f"    return [{mean} for value in total] if steps else {self.state}\n"
        return f"    return {self.state}\n"


def script_of(dataset: Dataset, run: PerceptronRun) -> str:
    rule, space, source = run.rule, run.space, _Source(run)
    *start, bias = rule.start_weights(run.features.x.shape[1])
    own_units = "weights, bias = weights / deviation, bias - weights / deviation @ mean\n"
    return _PROGRAM.format(
        imports="\nfrom fractions import Fraction\n" * run.exact,
        number=_EXACT.format(**_scales(run)) if run.exact else _FLOATS,
        dtype=source.dtype,
        **data_of(dataset, run, run.points.y.tolist()),
        point="(*x.tolist(), y)" if source.named else "(x, y)",
        first=rule.first_row - 1,
        chance=chance(rule),
        w=source.w,
        tolist=".tolist()" * source.named,
        start=spaced(start),
        bias=in_full(bias),
        rate=in_full(rule.step_size),
        bias_rate=in_full(rule.step_size * rule.learns_bias),
        loop="\n".join(_indented(source.loop())),
        result=source.result(),
        own_units=own_units * (space.mean is not None),
    )


def _scales(run: PerceptronRun) -> dict[str, int]:
    """The least powers of ten that make the features, and then the weights, whole."""
    x_scale = w_scale = (run.arithmetic.x_unit or Fraction(1)).denominator
    while w_scale % (run.arithmetic.w_unit or Fraction(1)).denominator or (
        Fraction(in_full(run.rule.step_size)) * (w_scale // x_scale) % 1
    ):
        w_scale *= 10
    return {"x": x_scale, "w": w_scale}


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
