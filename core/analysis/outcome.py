"""How a run ended, in a few words, and what may help."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from core.analysis.answer import Answer
from core.analysis.verdict.verdict import has_verdict
from core.analysis.verdict.words import verdict_text
from core.data.dataset import Choice
from core.data.points import NO_CLASS
from core.data.transform import Transform
from core.learners.common.notation import label_text
from core.learners.common.rule import Need, Rule
from core.learners.common.run import Cycle, Run, Stop
from core.learners.registry import learner_of
from core.text.columns import second_bias
from core.text.numbers import counted, figure, percent, vector

OVERSHOT = "The rate is too large for these features: each step overshoots"
UNLIKE = 5
"""Features slow a run when their spreads or their distance from 0 differ by more than this."""


class Next(Enum):
    CONTINUE = auto()
    FINISH = auto()
    """Run to the end with other settings."""
    RESTART = auto()
    """Take other settings, and stay at the start."""
    VERDICT = auto()
    IN_WORDS = auto()
    CHOOSE = auto()
    """Take another choice of columns."""


@dataclass(frozen=True)
class Offer:
    title: str
    kind: Next
    rule: Rule | None = None
    transform: Transform | None = None
    choice: Choice | None = None


@dataclass(frozen=True)
class Outcome:
    headline: str = ""
    good: bool = False
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()


def outcome_of(answer: Answer) -> Outcome:
    run, moment, verdict = answer.run, answer.moment, answer.verdict
    if not len(run.points):
        return Outcome()
    if answer.lone_class is not None:
        return Outcome("Only one class: nothing to tell apart yet")
    if moment.stop:
        return _ended(answer)
    if answer.cycle:
        lines = (cycle_text(run, answer.cycle),)
        return Outcome("The weights repeat: it will never finish", False, lines)
    if not moment.step and (warning := second_bias_text(answer)):
        choice = answer.dataset.choice
        rest = tuple(index for index in choice.features if index not in answer.dataset.bias_inputs)
        drop = Offer("Drop it", Next.CHOOSE, choice=replace(choice, features=rest))
        return Outcome(lines=(warning,), offers=(drop,) * bool(rest))
    figures = _present(variant_text(answer), _test_text(answer), _floats_text(run))[:2]
    if verdict:
        return Outcome(verdict_text(run, verdict.separable), bool(verdict.separable), figures)
    if any(run.rule.start or ()) and not moment.step and not run.rule.fixed_bias:
        again = Offer("Start afresh", Next.RESTART, replace(run.rule, start=None))
        return Outcome(lines=("Starting from given weights.",), offers=(again,))
    if answer.reveals and has_verdict(run):
        return Outcome(lines=figures, offers=(Offer("Does a line exist?", Next.VERDICT),))
    return Outcome(lines=figures)


def _ended(answer: Answer) -> Outcome:
    run, verdict = answer.run, answer.verdict
    prospect = verdict_text(run, verdict.separable, not run.converged) if verdict else ""
    if run.overshot:
        return Outcome(ending(run), False, (OVERSHOT,), (*_offers(answer),)[:2])
    headline = ending(run) + ", in floats" * bool(run.why_floats)
    if verdict and verdict.separable and answer.findings.cycle:
        prospect = "A line exists, but the weights repeat at this rate"
    lines = _present(variant_text(answer) or prospect, accuracy_text(answer))
    if asked := "; ".join(prediction_lines(answer)[:3]):
        lines = (*lines[:1], asked)
    return Outcome(
        f"✓ {headline}" if run.converged else headline,
        run.converged or (Need.LOSS in run.offers and not answer.shown.wrong),
        lines,
        (*_offers(answer),)[:2],
    )


def _offers(answer: Answer) -> Iterator[Offer]:
    run, separable = answer.run, answer.verdict.separable if answer.verdict else None
    if answer.findings.in_words and answer.reveals:
        yield Offer("In words", Next.IN_WORDS)
    if run.converged:
        return
    for remedy in learner_of(run.rule).remedies(run, separable):
        yield Offer(remedy.title, Next.FINISH, remedy.rule)
    if (separable is not False or Need.LOSS in run.offers) and _is_badly_scaled(run):
        standardised = replace(run.space.transform, standardize=True)
        yield Offer("Standardise", Next.FINISH, transform=standardised)
    if run.stop is Stop.PASSES and not run.overshot:
        yield Offer("Continue", Next.CONTINUE)


def _is_badly_scaled(run: Run) -> bool:
    x = run.features.x[:: len(run.points) // 500 + 1]
    spreads = x.std(axis=0)
    sizes = np.append(spreads[spreads > 0], 1)
    unlike = sizes.max() > UNLIKE * sizes.min() or (np.abs(x.mean(axis=0)) > UNLIKE * spreads).any()
    large = run.overshot and (x * x).mean() > 2
    return run.space.mean is None and run.rule.learns_bias and bool(unlike or large)


def _present(*lines: str) -> tuple[str, ...]:
    return tuple(filter(None, lines))


def ending(run: Run) -> str:
    """Why the run ended."""
    passes = run.end.passes
    if run.converged:
        return learner_of(run.rule).success(run)
    first, last = run.loss(0), run.end.loss
    if run.stop is Stop.PASSES and passes and first is not None and last is not None:
        change = f"{'fell' if last < first else 'rose'} from {figure(first, 3)} to"
        change = "stayed at" if figure(first, 3) == figure(last, 3) else change
        return f"The loss {change} {figure(last, 3)} in {counted(passes, 'pass')}"
    if run.stop is Stop.PASSES and passes:
        return f"Stopped at the limit of {counted(passes, 'pass')}"
    if run.stop is Stop.BLOWN:
        return f"The weights blew up at update {run.updates + 1:,}"
    if run.stop is Stop.WORK:
        return f"Stopped at the work limit, after {counted(run.updates, 'update')}"
    return f"Stopped at the limit of {counted(run.updates, 'update')}"


def arithmetic_text(run: Run) -> str:
    if run.exact:
        return "exact arithmetic"
    return f"float arithmetic, because {run.why_floats}" if run.why_floats else "float arithmetic"


def _floats_text(run: Run) -> str:
    return "In float arithmetic" * bool(run.why_floats)


def cycle_text(run: Run, cycle: Cycle) -> str:
    length = counted(run.updates_by(cycle.last) - run.updates_by(cycle.first), "update")
    unit, size = ("pass", run.pass_steps) if run.pass_steps else ("update", 1)
    earlier = f"after {unit} {cycle.first // size:,}" if cycle.first else "at the start"
    return f"A cycle of {length}: after {unit} {cycle.last // size:,} the weights are as {earlier}"


def second_bias_text(answer: Answer) -> str:
    return second_bias(list(answer.dataset.bias_inputs.values())) * answer.run.rule.bias


def predicted_class(answer: Answer, label: int) -> str | None:
    """As the table has it; None for a spot that no class wins."""
    return None if label == NO_CLASS else answer.dataset.class_name(label)


def prediction_lines(answer: Answer) -> list[str]:
    if not answer.run.classifies:
        spots = answer.dataset.to_predict.x if answer.reveals else ()
        return [f"Prediction for {vector(x.tolist())}: {vector(answer.outputs(x))}" for x in spots]
    pairs = zip(answer.dataset.to_predict.x.tolist(), answer.asked_rows.values(), strict=False)
    return [
        f"Prediction for {vector(x)}: {predicted_class(answer, label) or 'neither class'}"
        for x, label in pairs
    ]


def variant_text(answer: Answer) -> str:
    if not (answer.variant and answer.alternative):
        return ""
    wrong = f"{answer.variant.name}: {answer.variant.wrong:,} wrong"
    return ", ".join(_present(wrong, answer.alternative.note))


def _test_text(answer: Answer) -> str:
    accuracy = answer.shown.test_accuracy if answer.reveals else None
    if accuracy is None:
        loss = answer.shown.test_loss if answer.reveals else None
        return "" if loss is None else f"Test loss: {figure(loss)}"
    whose = f"{answer.whose}’s test" if answer.whose else "Test"
    tested = len(answer.dataset.test_points)
    return (
        f"{whose}: {tested - answer.shown.test_wrong:,} of {tested:,} right ({percent(accuracy)})"
    )


def accuracy_text(answer: Answer) -> str:
    """Of the answer, beside what it takes no learning to reach."""
    shown, dataset = answer.shown, answer.dataset
    if not (answer.reveals and answer.run.classifies):
        return _test_text(answer)
    text = f"{percent(shown.accuracy)} right"
    if not shown.wrong:
        return " · ".join(_present(text, _test_text(answer)))
    if shown.test_accuracy is not None:
        text += f", {percent(shown.test_accuracy)} on the test"
    counts = np.bincount(dataset.points.labels)
    label = len(counts) - 1 - int(counts[::-1].argmax())
    name = dataset.class_name(label)
    if name in ("1", "-1") and Need.CLASS_SCORES not in answer.run.offers:
        name = label_text(answer.run.rule, label)
    return f"{text}; always guessing {name}: {percent(counts.max() / counts.sum())}"
