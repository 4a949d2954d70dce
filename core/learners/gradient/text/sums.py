"""One update, worked as on paper."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.names import point_name, point_names
from core.learners.common.layers import LayerWorking, Working, neuron_lines, neuron_names
from core.learners.common.notation import weights_text
from core.learners.common.run import Moment, Stop, Visit
from core.learners.common.text.sums import MOST_TERMS, signed, start_sums
from core.learners.gradient.loops import LARGEST_WEIGHT
from core.learners.gradient.run import GradientRun
from core.text.decimals import Value
from core.text.numbers import ALL_DIGITS, counted, equals, factor, figure, vector
from core.text.sums import Row, Span, Sums, times

MOST_ASKED = 12
"""The neurons whose weights a question lists."""


def sums_of(moment: Moment, dataset: Dataset) -> Sums:
    run, visit = cast(GradientRun, moment.run), moment.visit
    notes = [*_notes(run, moment)]
    if visit is None:
        start = start_sums(moment, dataset)
        if not len(run.points) or len(run.neurons) == 1:
            return Sums(start.headline, start.rows, " ".join(notes) or start.note)
        first = [*_weight_rows(run, 0), *start.rows[1:]]
        drawn = f"The start weights are random, from seed {run.rule.seed}."
        notes += [drawn] * (run.rule.start is None and bool(run.rule.layers))
        return Sums("Ready: press Step or Play", first, " ".join(notes))
    working = cast(Working, visit.working)
    if len(run.neurons) > 1:
        rows = _network(run, working)
    else:
        rows = [*(_point if working.batch == 1 else _batch)(run, working), *_update(run, working)]
    rows.insert(0, _given(run, visit, dataset))
    return Sums(_headline(run, visit, working, dataset), rows, " ".join(notes))


def question_of(visit: Visit, dataset: Dataset) -> Sums:
    run = cast(GradientRun, visit.run)
    rule, shape = run.rule, run.descent.shape
    given = [figure(rule.rate, ALL_DIGITS), f"{shape.loss} loss", f"{shape.output} output"]
    given += [f"{shape.hidden} hidden neurons"] * bool(rule.layers)
    given += [f"L2 {figure(rule.l2, ALL_DIGITS)}"] * bool(rule.l2)
    given += [f"{rule.reduce} of slopes"] * (len(visit.points) > 1)
    rows = [
        _given(run, visit, dataset, 6),
        *_weight_rows(run, visit.earlier, "now", 6),
        ("rate", [Span(", ".join(given))]),
    ]
    units = " in these standardised units," * (run.space.mean is not None)
    name = point_name(dataset, visit.point) if len(visit.points) == 1 else "A batch"
    return Sums(f"{name} is next", rows, f"Answer{units} to three decimals.")


def success_of(run: GradientRun) -> str:
    goal = figure(run.rule.stop_error or 0)
    return f"The error fell below {goal} in {counted(run.end.passes or 0, 'pass')}"


def _notes(run: GradientRun, moment: Moment) -> Iterator[str]:
    if moment.stop is Stop.BLOWN:
        yield f"The next update would take a weight past {figure(LARGEST_WEIGHT, 1)}."
    if moment.step and run.rule.stop_error and not moment.step % run.pass_steps:
        error = run.state(moment.step).error
        yield f"Over this pass, Σ(t − o)² {_is(error)}."
    if run.space.mean is not None and moment.step:
        yield "These sums are in standardised units."


def _headline(run: GradientRun, visit: Visit, working: Working, dataset: Dataset) -> str:
    name = point_name(dataset, visit.point) if working.batch == 1 else f"{working.batch:,} points"
    if not any(layer.slopes.any() for layer in working.layers):
        result = "the weights only decay" if visit.after != visit.before else "nothing changes"
        return f"{name}: the slope is 0, so {result}"
    before, after = working.loss, working.loss_at(run.weights(visit.step))
    whose = "its" if working.batch == 1 else "their"
    if figure(before) == figure(after):
        return f"{name}: {whose} loss stays near {figure(before)}"
    moves = "falls" if after < before else "rises"
    return f"{name}: {whose} loss {moves} from {figure(before)} to {figure(after)}"


def _given(run: GradientRun, visit: Visit, dataset: Dataset, digits: int = 4) -> Row:
    if len(visit.points) > 1:
        return "points", [Span(_batch_names(run, visit, dataset))]
    targets = run.descent.targets[visit.point].tolist()
    text = f"x {_are(visit.x, digits)}, t {equals(targets, digits)} "
    two_classes = run.classifies and len(targets) == 1
    return "point", [Span(text), signed(vector(targets, digits), visit.y * two_classes)]


def _batch_names(run: GradientRun, visit: Visit, dataset: Dataset) -> str:
    points = visit.points
    if len(points) <= 4:
        return point_names(dataset, points.tolist())
    if len(points) == len(run.points):
        return f"all {len(points):,}"
    if run.rule.order == "shuffled":
        return f"{len(points):,} of this pass’s shuffle"
    return f"{points[0] + 1:,} to {points[-1] + 1:,}"


def _weight_rows(run: GradientRun, updates: int, name: str = "start", digits: int = 4) -> list[Row]:
    weights = run.weights(updates)
    if len(run.neurons) == 1:
        return [(name, [Span(weights_text(run.rule, weights, 60))])]
    if len(run.neurons) > MOST_ASKED:
        return [(name, [Span(f"{len(weights):,} weights and biases")])]
    return [
        (neuron, [Span(f"w {_are(w, digits)}" + f", b {_is(b, digits)}" * run.rule.bias)])
        for neuron, (*w, b) in neuron_lines(run.classifier(weights).layers).items()
    ]


# One neuron


def _point(run: GradientRun, working: Working) -> list[Row]:
    (layer,) = working.layers
    *w, bias = layer.before.table[0].tolist()
    x, t = layer.inputs[0].tolist(), working.targets.item()
    z, o, delta = layer.sums.item(), layer.outputs.item(), layer.deltas.item()
    terms = [times(factor(a), factor(b)) for a, b in zip(w[:MOST_TERMS], x, strict=False)]
    terms = terms if len(w) <= MOST_TERMS else [*terms[:2], "…"]
    score = " + ".join(terms + [factor(bias)] * run.rule.bias)
    activation = layer.before.activation
    output = "o = score" if activation == "linear" else f"o = {activation}({figure(z)})"
    numbers = {"o": factor(o), "t": factor(t)}
    factors = working.loss_slope_text.format(**numbers), layer.derivative_text.format(factor(o))
    loss = _loss_text(run, working, t).format(**numbers)
    return [
        ("score", [Span(f"{score} {equals([*w, bias, *x, z])} "), signed(figure(z), z)]),
        ("output", _worked(output, o)),
        ("loss", _worked(loss, working.losses.item(), o, t)),
        ("δ", _worked(times(*factors), delta, o, t)),
        ("slope", _slope(run, layer, "δ × x")),
    ]


def _loss_text(run: GradientRun, working: Working, t: float) -> str:
    """Cross-entropy has one term where the target is 0 or 1."""
    if run.descent.shape.loss == "cross-entropy" and t in (0, 1):
        return "−ln {o}" if t else "−ln(1 − {o})"
    return working.loss_text


def _batch(run: GradientRun, working: Working) -> list[Row]:
    (layer,) = working.layers
    more = working.batch > len(working.points)
    return [
        ("scores", [Span(_each(layer.sums[:, 0], more))]),
        ("outputs", [Span(_each(layer.outputs[:, 0], more))]),
        _batch_loss(working),
        ("δ", [Span(_each(layer.deltas[:, 0], more))]),
        ("slope", _slope(run, layer, f"{'mean' if working.mean else 'Σ'} δ × x")),
    ]


def _batch_loss(working: Working) -> Row:
    loss = _worked("mean" if working.mean else "sum", working.loss)
    return "loss", [*loss, Span(f", mean |t − o| {_is(working.mean_error)}")]


def _slope(run: GradientRun, layer: LayerWorking, how: str) -> list[Span]:
    *slopes, bias = layer.slopes[0].tolist()
    spans = [Span(f"{how} {equals(slopes)} "), Span(vector(slopes), "change")]
    if run.rule.learns_bias:
        spans += [Span(", for b "), Span(figure(bias), "change")]
    return spans


def _update(run: GradientRun, working: Working) -> list[Row]:
    (layer,), rule = working.layers, run.rule
    before, slopes, after = (
        table[0].tolist() for table in (layer.before.table, layer.slopes, layer.after.table)
    )

    def row(symbol: str, part: slice, decay: float) -> list[Span]:
        slope = vector(slopes[part]) if len(slopes[part]) > 1 else factor(slopes[part][0])
        if decay:
            slope = f"({slope} + {figure(decay)} × w)"
        return [
            Span(f"{symbol} = {vector(before[part])} − "),
            Span(times(figure(rule.rate), slope), "change"),
            Span(f" {equals([*before[part], *slopes[part], *after[part]])} "),
            Span(vector(after[part]), "strong"),
        ]

    rows = [("update", row("w", slice(-1), rule.l2))]
    if rule.learns_bias:
        rows.append(("", row("b", slice(-1, None), 0)))
    elif rule.bias:
        rows.append(("", [Span(f"b is fixed at {figure(after[-1])}")]))
    return rows


# A network


def _network(run: GradientRun, working: Working) -> list[Row]:
    *hidden, last = working.layers
    names = [_span_of(each) for each in neuron_names(run.descent.shape.sizes[1:])]
    decay = f"(slope + {figure(working.l2)} × w)" if working.l2 else "slope"
    update = Span(f"w −= {figure(working.rate)} × {decay}", "change")
    if working.batch > 1:
        more = working.batch > len(working.points)
        outputs = [("outputs", [Span(_each(last.outputs[:, 0], more))])] * (len(last.slopes) == 1)
        slope = f"{'mean' if working.mean else 'Σ'} δ × input"
        return [*outputs, _batch_loss(working), ("slope", [Span(slope)]), ("update", [update])]

    def by_layer(title: str, lines: Iterable[tuple[str, Floats]]) -> list[Row]:
        return [
            (title * (not place), [Span(f"{name} {_are(values[0].tolist())}")])
            for place, (name, values) in enumerate(lines)
        ]

    forward = [(name, layer.outputs) for name, layer in zip(names, hidden, strict=False)]
    back = [(f"δ {name}", layer.deltas) for name, layer in zip(names, working.layers, strict=True)]
    if len(hidden) > 2:  # The layers next to the output, so that the diagram keeps its room.
        forward, back = forward[-1:], back[-2:]
    outputs_text = f"{last.before.activation} of {vector(last.sums[0].tolist())}"
    return [
        *by_layer("hidden", forward),
        ("output", [Span(f"{outputs_text} "), Span(_are(last.outputs[0].tolist()), "strong")]),
        ("loss", _worked(run.descent.shape.loss, working.losses.item())),
        *by_layer("back", reversed(back)),
        ("update", [update, Span(", where slope = δ × input")]),
    ]


def _span_of(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]}…{names[-1]}"


def _worked(text: str, result: float, *used: float) -> list[Span]:
    return [Span(f"{text} {equals([result, *used])} "), Span(figure(result), "strong")]


def _is(value: float, digits: int = 4) -> str:
    return _are([value], digits)


def _are(values: Sequence[Value], digits: int = 4) -> str:
    return f"{equals(values[: MOST_TERMS + 1], digits)} {vector(values, digits, MOST_TERMS)}"


def _each(values: Floats, more: bool) -> str:
    shown = values[:3] if more else values
    return ", ".join([*map(figure, shown.tolist()), *["…"] * more])
