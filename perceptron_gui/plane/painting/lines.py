"""Every boundary on the plane, and the bands and hulls of the verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor

from core.analysis.answer import Answer
from core.analysis.separability.judge import Verdict
from core.analysis.verdict.verdict import held_bias
from core.arrays import Floats
from core.data.points import NEGATIVE, NO_CLASS, POSITIVE, Points
from core.geometry.halfplanes import cut
from core.geometry.hull import hull
from core.learners.common.classifier import Classifier, Line
from core.learners.common.notation import weights_text
from core.learners.common.rule import Need
from core.learners.common.run import Cycle, Run
from core.text.numbers import subscript
from perceptron_gui.drawing.canvas import DASHED, DOTTED, Canvas, Stroke
from perceptron_gui.plane.painting.markers import radius_for
from perceptron_gui.plane.painting.network import MOST_DASHED, first_layer
from perceptron_gui.plane.painting.placement import Taken
from perceptron_gui.plane.projections.projection import Projection
from perceptron_gui.state.app_state import AppState
from perceptron_gui.widgets import theme

MOST_CYCLE_LINES, MOST_CURVES = 24, 40


@dataclass(frozen=True)
class Named:
    """A boundary, with its words for the legend if it has any."""

    line: Classifier
    stroke: Stroke
    name: str = ""


def shown_stroke(answer: Answer, colors: theme.Colors) -> Stroke:
    """A variant's line keeps its colour when it becomes the answer."""
    return Stroke(colors.text, 2.5) if answer.shown is answer.learned else Stroke(colors.warning, 3)


def other_lines(state: AppState, colors: theme.Colors) -> Iterator[Named]:
    model, answer, show = state.model, state.answer, state.display.show
    run = answer.run
    for number, weights in enumerate(model.transform.hidden, 1):
        stroke = Stroke(colors.of_series(number - 1), 2, DASHED)
        yield Named(Line.plain(weights), stroke, f"Hidden h{subscript(number)}")
    if model.line_before_edit:
        yield Named(
            model.line_before_edit,
            Stroke(theme.wash(colors.faint, 0.6), 2.5),
            "Line before the edit",
        )
    if not answer.reveals:
        return
    for letter, pin in state.pinned.pins.items():
        wanted = state.pinned.is_recent(pin) or show.tab == "compare" or show.card == "comparison"
        line = pin.classifier.line
        if wanted and not (line and tuple(map(float, line.own)) in model.transform.hidden):
            stroke = Stroke(colors.of_pin(letter), 2)
            yield Named(
                pin.classifier, stroke, pin.caption(letter, state.model.title, state.model.dataset)
            )
    if cycle := answer.cycle:
        for number, passed in enumerate(_cycle_lines(run, cycle)):
            stroke = Stroke(theme.wash(colors.current, 0.55), 1.5)
            yield Named(passed, stroke, "" if number else "Lines of the cycle")
    if "best" in show.overlays and answer.best:
        yield Named(answer.best.classifier, Stroke(colors.good, 2), "Maximum margin")
    if answer.variant and answer.shown is answer.learned:
        line = answer.variant.classifier.line
        found = weights_text(run.rule, line.own, room=36) if line else ""
        stroke = Stroke(colors.warning, 3)
        yield Named(answer.variant.classifier, stroke, f"{answer.variant.name}: {found}")
    elif answer.variant:
        name = f"Last weights: {answer.learned.wrong:,} wrong"
        yield Named(answer.learned.classifier, Stroke(colors.text, 1), name)
    if Need.TWO_CLASSES in run.offers and (drawn := state.display.my_line):
        yield Named(drawn.classifier, Stroke(colors.mine, 2.5), f"My line: {drawn.wrong:,} wrong")
    if show.probe:
        yield Named(show.probe, Stroke(colors.current, 2, DOTTED))


def draw_boundaries(
    canvas: Canvas, projection: Projection, state: AppState, shown: Classifier
) -> list[tuple[str, Stroke]]:
    """The one on show, the one before the update, and the others. Gives their legend."""
    answer, colors = state.answer, canvas.colors
    stroke = shown_stroke(answer, colors)
    others = [each for each in other_lines(state, colors) if projection.can_draw(each.line)]
    if (update := answer.update) and not (answer.diagram and state.player.playing):
        old = answer.run.classifier(update.before)
        projection.draw_line(canvas, old, Stroke(colors.faint, 1.5, DASHED))
    projection.draw_line(canvas, shown, stroke)
    for other in others:  # On top, where one that is the same line can still be seen.
        projection.draw_line(canvas, other.line, other.stroke)
    named = [(other.name, other.stroke) for other in others if other.name and other.line.exists]
    if shown.exists and (named or answer.whose or canvas.exporting):
        named.insert(0, (answer.shown.name, stroke))
    return named


def _cycle_lines(run: Run, cycle: Cycle) -> list[Classifier]:
    updates = range(run.updates_by(cycle.first), run.updates_by(cycle.last))[:MOST_CYCLE_LINES]
    return [line for made in updates if (line := run.classifier(run.weights(made))).exists]


def draw_many_runs(canvas: Canvas, projection: Projection, state: AppState) -> None:
    if many := state.pinned.many:
        run = state.model.run
        weights = many.weights if run.space.straight else many.weights[:MOST_CURVES]
        stroke = Stroke(theme.wash(canvas.colors.current, 0.07 if run.space.straight else 0.3))
        for each in weights:
            projection.draw_line(canvas, run.classifier(each), stroke, cell=20)


def draw_evidence(
    canvas: Canvas, projection: Projection, answer: Answer, overlays: frozenset[str]
) -> None:
    """The margins and the proof, as far as they are asked for."""
    verdict, shown, colors = answer.verdict, answer.shown, canvas.colors
    if (score := answer.run.zero_loss_score) and shown.classifier.exists:
        _draw_band(canvas, projection, shown.classifier, score, [], colors.muted)
    if "margin" in overlays and (margin := shown.margin):
        _draw_band(canvas, projection, shown.classifier, margin.score, [margin.point], colors.muted)
    if verdict and "best" in overlays and answer.best:
        support = list(verdict.support[:200])
        _draw_band(canvas, projection, answer.best.classifier, 1, support, colors.good)
    if verdict and "proof" in overlays and verdict.separable is not None:
        _draw_proof(canvas, projection, answer.run, verdict)


def keep_in_sight(taken: Taken, state: AppState) -> None:
    """The lines that a margin is shown for and those that are pinned; at rest, all the others.

    In play, a card that gave way to every line would jump about.
    """
    answer, overlays = state.answer, state.display.show.overlays
    wanted = [pin.classifier for pin in state.pinned.pins.values() if state.pinned.is_recent(pin)]
    wanted += [answer.shown.classifier] * bool(wanted or overlays & {"margin", "best"})
    if "best" in overlays and answer.best:
        *slopes, bias = (best := answer.best.classifier).weights
        wanted += [replace(best, weights=(*slopes, bias + shift)) for shift in (-1, 0, 1)]
    taken.has_evidence = any([*map(taken.add_line, wanted)])
    if answer.run.classifies and not state.player.playing:
        shown = answer.shown.classifier
        dashed = first_layer(shown)[:MOST_DASHED] if answer.diagram else []
        others = (other.line for other in other_lines(state, taken.canvas.colors))
        taken.boundaries += [shown, *dashed, *others]


def _draw_band(
    canvas: Canvas,
    projection: Projection,
    line: Classifier,
    reach: float,
    touching: list[int],
    color: str,
) -> None:
    """The strip in which the line's score is within `reach` of 0."""
    if projection.by_score is None:
        *slopes, bias = line.weights
        edges = [replace(line, weights=(*slopes, bias + shift)) for shift in (reach, -reach)]
        low, high = map(projection.flat, edges)
        if low and high:
            strip = cut(cut(canvas.frame.corners, low)[0], [-value for value in high])[0]
            canvas.fill(strip, theme.wash(color, 0.14))
        for edge in edges:
            projection.draw_line(canvas, edge, Stroke(color, 1, DOTTED))
    canvas.rings(projection.of_points(touching), radius_for(len(projection.points)) + 4, color, 2)


def _draw_proof(canvas: Canvas, projection: Projection, run: Run, verdict: Verdict) -> None:
    colors, witness = canvas.colors, list(verdict.witness)
    if projection.by_score is None and run.space.straight and run.end.classifier.line:
        space = run.space
        centre = np.zeros((1, space.inputs)) if space.mean is None else space.mean[None]
        origin = projection.place(centre)[0]
        pivot = None if held_bias(run) != 0 else (float(origin[0]), float(origin[1]))
        for label, corners in _hulls_of_all(projection, run.points, pivot):
            _draw_polygon(canvas, corners, colors.of_class(label), 0.13, 1)
        if witness:
            for label, corners in _hulls(projection, run.points.take(np.array(witness)), pivot):
                _draw_polygon(canvas, corners, colors.of_class(label), 0.15, 3)
        if verdict.meeting is not None:
            meeting = (
                verdict.meeting if space.deviation is None else verdict.meeting * space.deviation
            )
            canvas.rings(projection.place(centre + meeting), 3, colors.text, 3)
    canvas.rings(
        projection.of_points(witness), radius_for(len(projection.points)) + 13, colors.warning, 2.5
    )


def _hulls(
    projection: Projection, points: Points, pivot: tuple[float, float] | None
) -> list[tuple[int, Floats]]:
    """The hull of each class; or, about a pivot, the one hull of the y·x."""
    xy = projection.place(points.x)
    if pivot is None:
        return [(label, hull(xy[points.labels == label])) for label in (POSITIVE, NEGATIVE)]
    return [(NO_CLASS, hull(pivot + (xy - pivot) * points.y[:, None]))]


_hulls_of_all = lru_cache(1)(_hulls)


def _draw_polygon(
    canvas: Canvas, corners: Floats, color: str, opacity: float, width: float
) -> None:
    painter = canvas.outline(Stroke(color, width))
    painter.setBrush(QColor(theme.wash(color, opacity)))
    painter.drawPolygon(canvas.polygon(corners))
