"""The sums of each phase of an update, and the chain rule of any weight."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from core.analysis.backpropagation.diagram import Diagram, Part
from core.arrays import Floats
from core.data.names import point_name
from core.learners.common.layers import Working
from core.learners.common.run import Visit
from core.text.numbers import equals, factor, figure, vector
from core.text.sums import Row, Span, Sums, times

MOST_TERMS, MOST_ROWS = 3, 5
NUDGE = 1e-5
HINT = "Click any weight or neuron for its own sums."


def sums_of(diagram: Diagram, visit: Visit, working: Working) -> Sums:
    writer, part = _Writer(diagram, visit, working), diagram.chosen
    if diagram.phase == "error":
        return writer.error()
    if part is None:
        phases = {"forward": writer.forward, "backward": writer.backward, "update": writer.update}
        return phases[diagram.phase]()
    if part.source is None or diagram.phase == "forward":
        return writer.neuron(part)
    return writer.chain(part, part.source)


def nudged_slope(visit: Visit, working: Working, place: int) -> float:
    """The slope along a weight, from the loss just above and just below it."""
    weights = [float(each) for each in visit.before]
    value, losses = weights[place], []
    nudge = NUDGE * max(abs(value), 1)
    for weights[place] in (value + nudge, value - nudge):
        losses.append(working.loss_at(weights))
    return (losses[0] - losses[1]) / (2 * nudge)


@dataclass(frozen=True)
class _Writer:
    diagram: Diagram
    visit: Visit
    working: Working

    # The phases

    def forward(self) -> Sums:
        layers = self.working.layers
        rows = self._rows(range(len(layers)), self._output, "", lambda n: layers[n].outputs[0])
        given = "x", [Span(_all(layers[0].inputs[0]))]
        return Sums(f"Forward: {self._point} goes through", [given, *rows], self._note(HINT))

    def error(self) -> Sums:
        working, last = self.working, len(self.working.layers) - 1
        outputs, targets = working.layers[last].outputs[0].tolist(), working.targets[0].tolist()
        terms = [
            working.loss_text.format(o=factor(o), t=factor(t))
            for o, t in zip(outputs, targets, strict=True)
            if t or working.layers[last].before.activation != "softmax"
        ]
        rows = [self._error(), ("loss", _worked(_joined(terms), working.losses[0], *outputs))]
        if working.batch > 1:
            rows.append(("batch", _worked(f"{self._joining} of the losses", working.loss)))
        rows += self._delta_rows([last])
        about = "δ is how fast the loss grows with a neuron’s sum."
        return Sums(f"Error: how far off it is at {self._point}", rows, self._note(about))

    def backward(self) -> Sums:
        rows = self._delta_rows(range(len(self.working.layers))[::-1])
        return Sums("Backward: each neuron’s share in the error", rows, self._note(HINT))

    def update(self) -> Sums:
        working = self.working
        after = working.loss_at([float(each) for each in self.visit.after])
        slope = f"(slope + {figure(working.l2)} × w)" if working.l2 else "slope"
        joined = f"{self._joining} of " * (working.batch > 1)
        rows = [
            ("slope", [Span(f"{joined}δ of its neuron × its input")]),
            ("update", [Span(f"w − {figure(working.rate)} × {slope}", "change")]),
            ("loss", [Span(f"from {figure(working.loss)} to "), Span(figure(after), "strong")]),
        ]
        return Sums("Update: every weight moves against its slope", rows, HINT)

    # One part

    def neuron(self, part: Part) -> Sums:
        layer, k = self.working.layers[part.layer], part.neuron
        name, total = self.diagram.name_of(part._replace(source=None)), float(layer.sums[0, k])
        used = [*layer.before.table[k, : MOST_TERMS + 1], *layer.inputs[0, :MOST_TERMS]]
        output = _worked(self._activated(part.layer, figure(total)), layer.outputs[0, k], total)
        rows = [("sum", _worked(self._sum(part.layer, k), total, *used)), (name, output)]
        if self.diagram.has_reached("backward"):
            rows += self._path(part)
        return Sums(f"Neuron {name} at {self._point}", rows, self._note(self._why_off(part)))

    def chain(self, part: Part, source: int) -> Sums:
        diagram, working = self.diagram, self.working
        layer, k, bias = working.layers[part.layer], part.neuron, diagram.is_bias(part)
        before, slope, after = (
            float(table[k, source])
            for table in (layer.before.table, layer.slopes, layer.after.table)
        )
        deltas = layer.deltas[:, k].tolist()
        inputs = [1.0] * len(deltas) if bias else layer.inputs[:, source].tolist()
        formula = f"δ {diagram.names[part.layer + 1][k]}"
        formula += " × 1" if bias else f" × {diagram.names[part.layer][source]}"
        terms = _products(deltas, inputs, working.batch)
        if working.batch > 1:
            formula = f"{self._joining} of {formula}"
            terms = f"({terms}) ÷ {working.batch:,}" if working.mean else terms
        sign = equals([*deltas, *inputs, slope])
        found = Span(f"{formula} {sign} {terms} {sign} {figure(slope)}", "key")

        step = factor(slope)
        if working.l2 and not bias:
            step = f"({figure(slope)} + {figure(working.l2)} × {factor(before)})"
        moved = _worked(f"{figure(before)} − {figure(working.rate)} × {step}", after, before, slope)
        if bias and not self.visit.run.rule.learns_bias:
            moved = [Span(f"The bias is fixed at {figure(after)}")]
        last = "update" if diagram.has_reached("update") else "next"
        rows = [*self._path(part), ("slope", [found]), (last, moved)]
        where = self._point if working.batch == 1 else f"{working.batch:,} points"
        note = self._note(self._why_off(part), self._check(part, slope))
        return Sums(f"{diagram.name_of(part)}, at {where}", rows, note)

    def _path(self, part: Part) -> list[Row]:
        """From the error back to this neuron's δ."""
        later = range(len(self.working.layers) - 1, part.layer, -1)
        own = f"δ {self.diagram.names[part.layer + 1][part.neuron]}"
        rows = self._delta_rows(later, MOST_ROWS - 2)
        return [self._error(), *rows, (own, self._delta(part.layer, part.neuron))]

    def _check(self, part: Part, slope: float) -> str:
        nudged = nudged_slope(self.visit, self.working, self.diagram.place_of(part))
        noise = 1e-15 * max(self.working.loss, 1) / NUDGE
        if math.isclose(nudged, slope, rel_tol=1e-3):
            return f"Nudging it changes the loss at the same rate: {figure(nudged)}."
        if abs(nudged - slope) < noise:
            return "Nudging it changes the loss by too little to measure."
        return f"A nudge gives {figure(nudged)} instead, since the loss bends sharply here."

    def _why_off(self, part: Part) -> str:
        layer = self.working.layers[part.layer]
        off = layer.before.activation == "relu" and layer.outputs[0, part.neuron] == 0
        return "This ReLU is off, so no error passes through it." * bool(off)

    # Rows

    def _rows(
        self,
        layers: Sequence[int],
        worked: Callable[[int, int], list[Span]],
        prefix: str,
        values: Callable[[int], Floats],
        most: int = MOST_ROWS,
    ) -> list[Row]:
        """A row for each neuron where they are few, and else one for each layer."""
        few = sum(self.diagram.sizes[layer + 1] for layer in layers) <= most

        def rows(layer: int) -> Iterator[Row]:
            names = self.diagram.names[layer + 1]
            if few or len(names) == 1:
                yield from ((prefix + name, worked(layer, k)) for k, name in enumerate(names))
            else:
                text = f"{names[0]}…{names[-1]} {equals(values(layer).tolist()[:4])}"
                yield prefix.strip(), [Span(f"{text} {vector(values(layer).tolist(), most=4)}")]

        return [row for layer in layers for row in rows(layer)]

    def _delta_rows(self, layers: Sequence[int], most: int = MOST_ROWS) -> list[Row]:
        return self._rows(
            layers, self._delta, "δ ", lambda layer: self.working.layers[layer].deltas[0], most
        )

    def _error(self) -> Row:
        outputs, targets = self.working.layers[-1].outputs[0], self.working.targets[0]
        if len(outputs) > 1:
            return "error", [Span(f"o − t {equals(outputs.tolist())} {_all(outputs - targets)}")]
        o, t = outputs.item(), targets.item()
        return "error", _worked(f"o − t {equals([o, t])} {figure(o)} − {factor(t)}", o - t, o, t)

    def _sum(self, layer: int, k: int) -> str:
        worked = self.working.layers[layer]
        *weights, bias = worked.before.table[k].tolist()
        products = _products(weights, worked.inputs[0].tolist())
        return products + f" + {factor(bias)}" * self.diagram.has_bias

    def _activated(self, layer: int, total: str) -> str:
        worked = self.working.layers[layer]
        name = worked.before.activation
        if name == "softmax":
            powers = [f"exp({figure(z)})" for z in worked.sums[0].tolist()]
            return f"exp({total}) ÷ ({_joined(powers)})"
        return total if name == "linear" else f"{name}({total})"

    def _output(self, layer: int, k: int) -> list[Span]:
        worked = self.working.layers[layer]
        short = worked.before.activation != "softmax" and len(worked.inputs[0]) <= 2
        total = self._sum(layer, k) if short else figure(float(worked.sums[0, k]))
        return _worked(self._activated(layer, total), worked.outputs[0, k], worked.sums[0, k])

    def _delta(self, layer: int, k: int) -> list[Span]:
        working, worked = self.working, self.working.layers[layer]
        output = float(worked.outputs[0, k])
        if worked is working.layers[-1]:
            target = float(working.targets[0, k])
            reaching = working.loss_slope_text.format(o=figure(output), t=factor(target))
        else:
            later = working.layers[layer + 1]
            reaching = _products(later.deltas[0].tolist(), later.before.weights[:, k].tolist())
            reaching = f"({reaching})" if len(later.deltas[0]) > 1 else reaching
        factors = filter(None, (reaching, worked.derivative_text.format(factor(output))))
        return _worked(times(*factors), worked.deltas[0, k], output)

    # Words

    @property
    def _point(self) -> str:
        return point_name(self.diagram.dataset, self.visit.point)

    @property
    def _joining(self) -> str:
        return "mean" if self.working.mean else "sum"

    def _note(self, *sentences: str) -> str:
        first = f"Each neuron is worked for {self._point}, the batch’s first."
        scaled = "The inputs are standardised." * (self.visit.run.space.mean is not None)
        return " ".join(filter(None, [*sentences, first * (self.working.batch > 1), scaled]))


def _joined(terms: Sequence[str], count: int = 0) -> str:
    """A sum of so many terms, of which the first are given."""
    return " + ".join(terms if max(count, len(terms)) <= MOST_TERMS + 1 else [*terms[:2], "…"])


def _products(left: Sequence[float], right: Sequence[float], count: int = 0) -> str:
    pairs = zip(left[: MOST_TERMS + 2], right, strict=False)
    terms = [times(factor(a) if n else figure(a), factor(b)) for n, (a, b) in enumerate(pairs)]
    return _joined(terms, count)


def _worked(text: str, result: float, *used: float) -> list[Span]:
    sign = equals([float(value) for value in (result, *used)])
    return [Span(f"{text} {sign} "), Span(figure(float(result)), "strong")]


def _all(values: Floats) -> str:
    return vector(values.tolist())
